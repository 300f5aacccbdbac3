"""A biography's second source, and a display sheet of several people."""

import pytest
from desktop.teacher import name_file, press, texts
from engine.export.samples import QUIZ
from PIL import Image
from pypdfium2 import PdfDocument, raw

import quizwright
from quizwright import Biography, BiographySentence

PEOPLE = "Name,Occupation\nJo Hill,Poet\nAl Reed,Chemist\n"
DEED = "Jo Hill founded the first free library in Leeds."


@pytest.fixture
def with_people(teacher):
    teacher.switch("fresh")
    teacher.keys("Ctrl+3")
    teacher.paste(PEOPLE)
    return teacher


def test_an_article_adds_its_sentences_for_one_person_until_it_is_removed(with_people, tmp_path):
    teacher, view = with_people, with_people.sources.infobox_view
    (tmp_path / "life.txt").write_text(DEED)
    teacher.will(name_file(tmp_path / "life.txt"))
    teacher.click(view.article_button)
    teacher.wait()
    teacher.generate()
    assert teacher.page.result.text == f"Jo Hill is a poet. {DEED}" and not teacher.window.workspace.documents.all
    assert "From: life.txt" in texts(teacher.page.cards.cards[1])
    view.person.setCurrentIndex(1)
    assert view.article is None and "life.txt" not in texts(view)
    view.person.setCurrentIndex(0)
    teacher.click(view.drop_article_button)
    teacher.generate()
    assert DEED not in teacher.page.result.text


def test_a_sheet_has_the_biography_in_view_the_other_people_a_saved_one_and_their_pictures(with_people, tmp_path):
    teacher, sheet = with_people, tmp_path / "wall.pdf"
    teacher.generate()
    teacher.page.select(0)
    teacher.choose(teacher.menus.remove)
    Image.new("RGB", (8, 8)).save(tmp_path / "al.png")
    quizwright.save(QUIZ, tmp_path / "quiz.json")
    quizwright.save(Biography(title="Eva", sentences=(BiographySentence("Eva flew.", ()),)), tmp_path / "eva.json")

    def fill_in(dialog):
        dialog.people.setCurrentRow(2)
        dialog.picture_button.click()
        dialog.add_button.click()
        assert "does not hold a biography" in texts(dialog)
        dialog.add_button.click()
        press("Export…")(dialog)

    files = (tmp_path / name for name in ("al.png", "quiz.json", "eva.json", "wall.pdf"))
    teacher.choose(teacher.menus.display, fill_in, *map(name_file, files))
    pages = list(PdfDocument(sheet.read_bytes()))
    first, second = (" ".join(page.get_textpage().get_text_bounded().split()) for page in pages)
    assert first == "Jo Hill The Occupation is Poet. Al Reed The Name is Al Reed. The Occupation is Chemist."
    assert second == "Eva Eva flew." and teacher.options_given["length"] == "short"
    assert [len(list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))) for page in pages] == [1, 0]
