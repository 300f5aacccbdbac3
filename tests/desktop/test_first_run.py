"""The download of the models, and what goes on meanwhile."""

import pytest
from desktop.teacher import RAIN, press
from PySide6.QtWidgets import QApplication


@pytest.fixture
def downloading(teacher):
    """A teacher whose first quiz is waiting for the models."""
    teacher.switch("fresh")
    teacher.switch("hold")
    teacher.paste()
    teacher.will(press("Download"))
    teacher.click(teacher.page.generate_button)
    teacher.wait_for_download()
    return teacher


def paste_meanwhile(teacher, text):
    QApplication.clipboard().setText(text)
    teacher.keys("Ctrl+V")
    teacher.wait(lambda: teacher.window.runner.free)


def test_a_download_that_is_declined_does_not_start(teacher):
    teacher.switch("fresh")
    teacher.paste()
    teacher.will(press("Cancel"))
    teacher.generate()
    assert "4.3 GB" in teacher.asked[0] and teacher.page.result is None and (teacher.folder / "fresh").exists()


def test_a_download_shows_progress_and_can_be_cancelled_and_finished(downloading):
    teacher, status = downloading, downloading.window.set_up_status
    assert status.bar.value() / status.bar.maximum() == 0.4
    teacher.will(press("Cancel"))
    assert not teacher.window.close() and "still working" in teacher.asked[-1]
    teacher.click(status.cancel_button)
    teacher.wait()
    assert "goes on from where it stopped" in teacher.told and not status.isVisible() and not teacher.page.items
    teacher.switch("hold", False)
    teacher.will(press("Download"))
    teacher.generate()
    assert len(teacher.page.items) == 4 and not (teacher.folder / "fresh").exists()


def test_a_biography_is_written_during_the_download_and_the_quiz_follows_it(downloading):
    teacher = downloading
    teacher.keys("Ctrl+3")
    paste_meanwhile(teacher, "Name: Grace Hopper\nOccupation: Programmer")
    teacher.click(teacher.page.generate_button)
    teacher.wait(lambda: teacher.page.result is not None)
    assert "Programmer" in teacher.page.result.text and teacher.window.set_up_status.isVisible()
    teacher.switch("hold", False)
    teacher.wait()
    assert len(teacher.window.workspace.quiz.items) == 4


@pytest.mark.parametrize("asks_again", [False, True])
def test_a_quiz_on_a_document_that_was_closed_meanwhile_is_not_written(downloading, asks_again):
    teacher = downloading
    paste_meanwhile(teacher, RAIN)
    if asks_again:
        teacher.click(teacher.page.generate_button)
        assert "as soon as the models are ready" in teacher.told
    teacher.switch("hold", False)
    teacher.wait()
    assert (len(teacher.page.items), "ask again" in teacher.told) == ((2, False) if asks_again else (0, True))
