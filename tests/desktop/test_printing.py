import pypdfium2
import pytest
from desktop.teacher import name_file, press, texts
from PySide6.QtPrintSupport import QPrinter
from PySide6.QtWidgets import QLabel

import quizwright
from quizwright import ExportOptions
from quizwright_desktop.pages.preview import print_pdf


def sizes(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return [tuple(map(round, page.get_size())) for page in pdf]


def file_printer(path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(path))
    return printer


@pytest.fixture
def pdf(with_quiz, tmp_path):
    quizwright.export(with_quiz.page.result, tmp_path / "quiz.pdf", options=ExportOptions(versions=2))
    return (tmp_path / "quiz.pdf").read_bytes()


def test_the_preview_follows_the_last_choices_and_saves_what_it_shows(with_quiz, tmp_path):
    def look(dialog):
        dialog.form.paper.setCurrentText("Letter")
        dialog.form.copy.setCurrentText("Pupil’s copy only")
        dialog.form.versions.setCurrentIndex(2)
        with_quiz.wait(dialog.print_button.isEnabled)
        pages = [each.pixmap() for each in dialog.pages.findChildren(QLabel)]
        assert [page.height() / page.width() for page in pages] == [pytest.approx(11 / 8.5, 0.01)] * 3
        assert "3 pages" in texts(dialog)
        press("Save as PDF…")(dialog)

    with_quiz.will(look, name_file(tmp_path / "tides"))
    with_quiz.keys("Ctrl+P")
    with_quiz.wait()
    assert sizes(tmp_path / "tides.pdf") == [(612, 792)] * 3


def test_the_preview_prints_through_the_print_dialog(with_quiz, tmp_path):
    def print_to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.done(dialog.DialogCode.Accepted)

    def look(dialog):
        dialog.form.paper.setCurrentText("A4")
        with_quiz.wait(dialog.print_button.isEnabled)
        dialog.print_button.click()
        assert "Sent to the printer" in texts(dialog)

    with_quiz.will(look, print_to_file)
    with_quiz.keys("Ctrl+P")
    assert sizes(tmp_path / "printed.pdf") == [(595, 842)] * 2


def test_the_chosen_pages_are_printed_as_they_look(pdf, tmp_path):
    printer = file_printer(tmp_path / "printed.pdf")
    printer.setFromTo(2, 3)
    printer.setCopyCount(2)
    assert print_pdf(pdf, printer)
    with pypdfium2.PdfDocument(tmp_path / "printed.pdf") as printed, pypdfium2.PdfDocument(pdf) as original:
        ink = [
            [each.render(scale=2, grayscale=True).to_numpy().mean() for each in document]
            for document in (printed, original)
        ]
    assert ink[0] == pytest.approx(ink[1][1:3] * 2, abs=0.5) and max(ink[0]) < 255


def test_a_printer_that_refuses_is_reported(pdf, tmp_path):
    assert not print_pdf(pdf, file_printer(tmp_path / "gone" / "printed.pdf"))
