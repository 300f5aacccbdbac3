import pytest
from desktop.teacher import TEXT


@pytest.fixture
def batch(teacher, tmp_path):
    """The batch page, after a folder was dropped on the window."""
    (tmp_path / "notes" / "sea").mkdir(parents=True)
    (tmp_path / "notes" / "sea" / "tides.md").write_text(TEXT, "utf-8")
    (tmp_path / "notes" / "torn.txt").touch()
    teacher.drop(tmp_path / "notes")
    teacher.window.batch.form.out.setText(f'"{tmp_path / "out"}"')
    teacher.window.batch.form.formats["pdf"].setChecked(False)
    return teacher.window.batch


def outcomes(batch):
    return [(batch.report.item(i, 0).text(), batch.report.item(i, 1).text()) for i in range(batch.report.rowCount())]


def test_a_cancelled_batch_can_be_finished_and_reports_each_file(teacher, batch, tmp_path):
    batch.form.formats["gift"].setChecked(True)
    batch.form.bank.setChecked(True)
    teacher.switch("hold")
    teacher.click(batch.start_button)
    teacher.wait_for_step("Checking question 3")
    assert "left" in teacher.window.status.step.text()
    teacher.click(teacher.window.status.cancel_button)
    teacher.wait()
    assert "start again" in teacher.told

    teacher.switch("hold", False)
    teacher.click(batch.start_button)
    teacher.wait()
    assert outcomes(batch) == [("torn.txt", "Failed"), ("sea/tides.md", "Done")]
    assert sorted(path.suffix for path in (tmp_path / "out" / "sea").iterdir()) == [".txt", ".xml"]
    assert "quiz-bank.xml" in batch.facts.text()
    assert batch.report.item(0, 2).text().startswith("torn.txt is empty")


def test_a_batch_needs_a_folder_and_a_format_that_suits_its_task(teacher, batch, tmp_path):
    batch.form.formats["moodle"].setChecked(False)
    batch.form.formats["kahoot"].setChecked(True)
    batch.form.task.setCurrentText("Summary")
    assert not batch.form.formats["kahoot"].isVisible()
    teacher.click(batch.start_button)
    assert "at least one format" in teacher.told
    batch.form.folder.setText(str(tmp_path / "nowhere"))
    teacher.click(batch.start_button)
    assert "a folder that exists" in teacher.told


def test_a_batch_reports_doubts_and_a_row_opens_its_result(teacher, batch):
    batch.form.formats["json"].setChecked(True)
    teacher.switch("weak")
    teacher.click(batch.start_button)
    teacher.wait()
    assert outcomes(batch)[1] == ("sea/tides.md", "Done\n4 to check") and "in doubt" in teacher.told
    assert "The text does not say so." in batch.report.item(1, 2).text()
    batch.report.setCurrentCell(1, 0)
    batch.report.setFocus()
    teacher.keys("Return")
    teacher.wait()
    assert teacher.page.isVisible() and "4 to check" in teacher.page.facts.text()
