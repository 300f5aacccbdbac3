import json
import subprocess
import sys
from dataclasses import replace
from io import BytesIO

import typst
from desktop.teacher import TEXT, name_file, press, texts, type_in
from pypdf import PdfWriter
from PySide6.QtCore import Qt

import quizwright
from quizwright import Document, Evidence, Paragraph, Section
from quizwright_desktop.session.documents import OpenDocument

PAGED = Document(
    title="Rivers",
    page_count=3,
    notices=("Page 2 was a <b>picture</b>.",),
    sections=(
        Section("Source", (Paragraph("Rivers begin high up. They flow down.", 1),)),
        Section("Springs", (Paragraph("A spring is where water comes out.", 2),), level=2),
        Section("Mouth", (Paragraph("Rivers end at the sea. They flow down.", 3, "item"),)),
    ),
)


def show(teacher, document):
    teacher.window.workspace.documents.replace([OpenDocument.of(document)])
    teacher.window.workspace.show_page(teacher.page)
    return teacher.sources.document_view


def test_the_window_appears_without_a_model_library_or_a_worker():
    script = """
import json, psutil, sys, quizwright_desktop
assert "PySide6" not in sys.modules
from PySide6.QtWidgets import QApplication
def look(app):
    shown = [each.windowTitle() for each in app.topLevelWidgets() if each.isVisible()]
    heavy = {"torch", "transformers", "ctranslate2"} & set(sys.modules)
    print(json.dumps([shown, [*heavy], len(psutil.Process().children()), app.windowIcon().pixmap(32).width()]))
    return 0
QApplication.exec = look
sys.exit(quizwright_desktop.main())
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert json.loads(output) == [["Quizwright[*]"], [], 0, 32]


def test_the_empty_window_offers_a_sample_and_cannot_generate_yet(teacher):
    assert not teacher.page.generate_button.isEnabled()
    teacher.click(teacher.sources.document_welcome.samples[0])
    teacher.wait()
    first = next(path for path in quizwright.sample_paths() if path.name != "ada-lovelace.txt")
    assert teacher.sources.document_view.document == quizwright.read_document(first)
    assert teacher.page.generate_button.isEnabled()


def test_what_cannot_be_opened_is_explained_and_replaces_nothing(with_quiz, tmp_path):
    teacher, quiz = with_quiz, with_quiz.page.result
    (tmp_path / "empty.txt").touch()
    (tmp_path / "cut.json").write_text('{"format_version": 1, "kind": "qu')
    teacher.drop(tmp_path / "empty.txt")
    assert "empty.txt is empty" in teacher.told
    teacher.open(tmp_path / "cut.json")
    assert "cut.json is damaged" in teacher.told
    teacher.drop(tmp_path / "empty.txt", tmp_path / "cut.json")
    assert "one file at a time" in teacher.told
    teacher.paste(" ")
    assert "no text to paste" in teacher.told
    assert (teacher.page.result, teacher.sources.document_view.title.text()) == (quiz, "Tides")


def test_a_locked_pdf_asks_until_the_password_is_right(teacher, tmp_path):
    sentence = "Spring tides come at new and full Moon."
    writer = PdfWriter(clone_from=BytesIO(typst.compile(sentence.encode())))
    writer.encrypt("sésame", algorithm="RC4-128")
    writer.write(tmp_path / "locked.pdf")

    teacher.will(press("Cancel"))
    teacher.drop(tmp_path / "locked.pdf")
    assert not teacher.sources.has_source and not teacher.told
    teacher.will(type_in("wrong"), type_in("sésame"))
    teacher.drop(tmp_path / "locked.pdf")
    assert "locked.pdf is locked" in teacher.asked[1] and "does not open" in teacher.asked[2]
    assert sentence in teacher.sources.document_view.document.text


def test_some_pages_of_a_pdf_can_be_opened_without_reading_the_rest(teacher, tmp_path):
    source = "It rains on page one. #pagebreak() It snows on page two. #pagebreak() It hails on page three."
    (tmp_path / "weather.pdf").write_bytes(typst.compile(source.encode()))
    teacher.will(name_file(tmp_path / "weather.pdf"), type_in("2"))
    teacher.window.menus.open_pages.trigger()
    teacher.wait()
    view = teacher.sources.document_view
    assert view.document.text == "It snows on page two." and "Pages 2 of 3" in view.facts.text()


def test_only_the_chosen_pages_and_sections_are_used(teacher):
    view = show(teacher, PAGED)
    assert "Page 2 was a <b>picture</b>." in texts(view)

    def choose_pages(dialog):
        dialog.pages.setText("2-9")
        dialog.accept()
        assert dialog.isVisible() and "no page 9" in texts(dialog)
        dialog.pages.setText("2-3")
        dialog.accept()

    def untick_first_chapter(dialog):
        dialog.sections.item(0).setCheckState(Qt.CheckState.Unchecked)
        dialog.accept()

    teacher.will(choose_pages, untick_first_chapter)
    teacher.click(view.parts_button)
    assert [section.heading for section in view.document.sections] == ["Springs", "Mouth"]
    teacher.click(view.parts_button)
    teacher.generate()
    assert [question.evidence for question in teacher.page.items] == [Evidence("Rivers end at the sea", 3)]
    assert "(page\u00a03)" in texts(teacher.page.cards)


def test_repeated_words_are_highlighted_on_their_own_page(teacher):
    view = show(teacher, PAGED)
    view.text.mark((), [Evidence("They flow down.", 3), Evidence("Not in the text.")])
    assert teacher.highlighted == ["They flow down."]
    assert "Rivers end" in view.text.cursor_at(view.text.highlighted[0]).block().text()
    show(teacher, replace(PAGED, sections=PAGED.sections[:1]))
    assert teacher.highlighted == []


def test_another_document_asks_before_it_clears_the_quiz(with_quiz, tmp_path):
    teacher = with_quiz
    (tmp_path / "tides.md").write_text(TEXT, "utf-8")
    teacher.drop(tmp_path / "tides.md")
    assert teacher.page.items and not teacher.asked
    other = "# Rain\n\nRain falls from clouds when their drops grow heavy."
    teacher.will(press("Cancel"), press("Start a new quiz"), press("Don’t save"))
    teacher.paste(other)
    assert teacher.page.items and teacher.sources.document_view.title.text() == "Tides"
    teacher.paste(other)
    assert teacher.page.result is None and teacher.sources.document_view.title.text() == "Rain"


def test_the_models_load_while_the_teacher_chooses(teacher):
    teacher.paste()
    teacher.wait()
    assert teacher.given("prepared") == "The pasted text"
    assert teacher.page.generate_button.isEnabled()
