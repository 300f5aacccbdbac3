import gc
import shutil
import weakref
from xml.etree import ElementTree

import pytest
from engine.batch.fakes import FakeEngine, raising, statuses, write_texts
from engine.export.samples import ORDERED, SHORT

from quizwright.batch import BatchOptions, progress, run_batch
from quizwright.core.errors import Cancelled, InputError, OutputError
from quizwright.core.monitor import Monitor
from quizwright.core.options import BiographyOptions, SummaryOptions

JSON = BatchOptions(formats=("json",))
BANK = BatchOptions(formats=(), bank=True)


def test_bad_files_are_reported_and_the_rest_go_on(run, fake, folder, out):
    (folder / "a.docx").write_bytes(b"\x00\x01 not a zip")
    (folder / "b.md").touch()
    fake.before = raising(ZeroDivisionError("a bug"), at="b.txt")
    files = run()
    assert statuses(files) == {
        "a.docx": "failed",
        "a.txt": "done",
        "b.md": "failed",
        "b.txt": "failed",
        "c.txt": "done",
    }
    report = (out / "quiz-report.txt").read_text(encoding="utf-8")
    assert report.startswith("Files: 2 done, 3 failed.")
    assert all(words in report for words in ("b.md is empty", "a bug", "-> c-txt-quiz-moodle.xml"))
    fake.before = lambda name: None
    assert run()["b.txt"].status == "done"


def test_a_locked_pdf_fails_with_advice_that_suits_a_batch(run, folder, shared_data):
    shutil.copyfile(shared_data / "documents" / "password-openpassword.pdf", folder / "locked.pdf")
    file = run()["locked.pdf"]
    assert file.status == "failed"
    assert "Open it on its own" in file.messages[0]


def test_one_bad_person_does_not_stop_a_spreadsheet(run, fake, folder):
    (folder / "people.csv").write_text("name,occupation,birth_place\nAnn Lee,chemist,Leeds\nBo Yang,poet,York\n")
    fake.before = raising(InputError("Too few facts."), at="Ann Lee")
    file = run(task=BiographyOptions(), formats=("json",))["people.csv"]
    assert (file.status, file.messages) == ("failed", ("Ann Lee: Too few facts.",))
    assert file.outputs == ("people-csv-Bo Yang-biography.json",)


def test_a_text_that_does_not_address_the_query_gives_a_notice_on_every_run_and_no_file(run):
    for status in ("done", "unchanged"):
        files = run(task=SummaryOptions(query="b.txt"), formats=("json",))
        assert (files["a.txt"].status, files["a.txt"].outputs) == (status, ())
        assert files["a.txt"].messages[0] == "Not addressed."
        assert files["b.txt"].outputs == ("b-txt-summary.json",)


def bank_contents(path):
    return [
        entry.findtext("category/text") if entry.get("type") == "category" else entry.get("type")
        for entry in ElementTree.parse(path).getroot().iter("question")
    ]


def test_the_bank_has_a_category_for_each_document_of_this_and_earlier_runs(fake, folder, out):
    run_batch(fake, folder, out, BANK)
    (folder / "b.txt").unlink()
    write_texts(folder, "a.md", "sub/a.txt")
    contents = bank_contents(run_batch(fake, folder, out, BANK).bank)
    assert contents[1::2] == ["multichoice"] * 4
    assert len(set(contents[::2])) == 4
    assert all(
        category.endswith(name)
        for category, name in zip(contents[::2], ("a.md", "a.txt", "c.txt", "a.txt"), strict=True)
    )


def test_a_bank_that_the_batch_did_not_write_is_kept_and_reported(fake, folder, out):
    write_texts(out, "quiz-bank.xml")
    report = run_batch(fake, folder, out, BANK)
    assert (report.bank, report.files[-1].source, report.files[-1].status) == (None, "quiz-bank.xml", "failed")
    assert "says the file" in (out / "quiz-bank.xml").read_text()


def test_finished_results_are_not_kept_in_memory(folder, out):
    made, alive = [], []

    class Watched(FakeEngine):
        def quiz(self, *arguments, **keywords):
            gc.collect()
            alive.append(sum(question() is not None for question in made))
            quiz = super().quiz(*arguments, **keywords)
            made.append(weakref.ref(quiz.questions[0]))
            return quiz

    run_batch(Watched(), folder, out, BatchOptions(formats=("json",), bank=True))
    assert alive == [0, 0, 0]


def test_progress_names_the_file_the_count_and_the_time_that_unfinished_files_need(folder, out, monkeypatch):
    run_batch(FakeEngine(), folder, out, JSON)
    write_texts(folder, "0.txt", "1.txt", "2.txt")
    slow, steps = FakeEngine(), []
    monkeypatch.setattr(progress, "monotonic", lambda: 120 * len(slow.calls))
    run_batch(slow, folder, out, JSON, monitor=Monitor(progress=lambda *step: steps.append(step)))
    texts, shares = zip(*steps, strict=True)
    assert "0.txt (1 of 6, working out the time left): Writing" in texts
    assert "1.txt (2 of 6, about 4 min left)" in texts
    assert "a.txt (4 of 6, under a minute left)" in texts
    assert list(shares) == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_a_request_to_stop_is_heard_between_files(fake, folder, out):
    with pytest.raises(Cancelled):
        run_batch(fake, folder, out, JSON, monitor=Monitor(should_stop=lambda: bool(fake.calls)))
    assert fake.calls == ["a.txt"]


def test_a_second_batch_on_the_same_output_folder_is_refused(folder, out):
    def start_another(name):
        with pytest.raises(OutputError, match="Another batch"):
            run_batch(FakeEngine(), folder, out, JSON)

    assert {file.status for file in run_batch(FakeEngine(start_another), folder, out, JSON).files} == {"done"}


def test_the_report_names_the_items_in_doubt_on_every_run(fake, folder, out):
    fake.also_asked = (ORDERED, SHORT)
    for _ in range(2):
        report = run_batch(fake, folder, out, JSON)
        assert "Questions in doubt or unchecked: 6." in report.text
        assert report.files[0].messages == (
            f"Question 2 (“{ORDERED.stem}”) is in doubt: {ORDERED.warning}",
            "Question 3 is not checked against a source.",
        )


def test_items_in_doubt_can_be_left_out_of_every_output_with_no_new_work(fake, folder, out):
    fake.also_asked = (ORDERED, SHORT)
    run_batch(fake, folder, out, BatchOptions(formats=("moodle",), bank=True))
    report = run_batch(fake, folder, out, BatchOptions(formats=("moodle",), bank=True, leave_out=("doubt",)))
    assert len(fake.calls) == 3
    assert report.files[0].messages[0].startswith("Left out, as it is in doubt")
    assert bank_contents(out / report.files[0].outputs[0])[1:] == ["multichoice", "shortanswer"]
    assert bank_contents(report.bank).count("multichoice") == 3
