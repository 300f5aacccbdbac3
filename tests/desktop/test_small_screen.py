"""A screen of 1366 by 768 at 200%, less its task bar and title bar."""

import pytest
from desktop.teacher import TEXT
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from quizwright_desktop.pages.export_dialog import ExportDialog
from quizwright_desktop.pages.preview import PreviewDialog

SMALL = (683, 310)


@pytest.fixture
def small(teacher):
    teacher.window.showNormal()
    teacher.window.resize(*SMALL)
    QApplication.processEvents()
    return teacher


def is_whole(widget):
    """Whether all of it can be seen, in a window that has not grown."""
    QApplication.processEvents()
    window = widget.window()
    inside = window.rect().contains(QRect(widget.mapTo(window, QPoint()), widget.size()))
    return widget.isVisible() and inside and window.size().toTuple() == SMALL


def test_a_quiz_is_made_read_and_edited_one_side_at_a_time(small):
    page, text = small.page, small.sources.document_view.text
    assert is_whole(small.sources.document_welcome.open_button)
    small.paste()
    assert is_whole(page.generate_button) and not text.isVisible()
    small.generate_two_and_hold()
    assert is_whole(small.window.status.cancel_button)
    small.switch("hold", on=False)
    small.wait()
    page.notices.clear()
    assert is_whole(page.export_button) and is_whole(page.cards) and page.cards.height() > 150

    small.click(page.options_button)
    assert is_whole(page.generate_button)
    small.click(small.window.side_button)
    assert is_whole(text) and not page.isVisible()
    small.keys("Ctrl+N")
    assert small.editor.isVisible() and is_whole(page.cards)
    small.keys("Esc")
    small.keys("F6")
    assert text.hasFocus()

    small.window.resize(1200, 700)
    QApplication.processEvents()
    assert text.isVisible() and page.generate_button.isVisible()
    assert not small.window.side_button.isVisible()


def test_a_batch_shows_its_options_and_then_its_report(small, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "tides.txt").write_text(TEXT, encoding="utf-8")
    batch = small.window.batch
    small.drop(tmp_path / "notes")
    batch.form.formats["pdf"].setChecked(False)
    assert is_whole(batch.start_button)
    small.click(batch.start_button)
    small.wait()
    assert is_whole(batch.report) and batch.report.rowCount() == 1
    small.click(batch.back_button)
    assert is_whole(batch.start_button)


def test_the_largest_dialogs_fit(with_quiz):
    window, quiz = with_quiz.window, with_quiz.page.result
    for dialog in (ExportDialog(window, quiz, "pdf"), PreviewDialog(window, quiz, window.runner)):
        assert dialog.minimumSizeHint().width() <= SMALL[0] and dialog.minimumSizeHint().height() <= SMALL[1]
        dialog.reject()
    with_quiz.wait()
