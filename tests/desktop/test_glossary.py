"""The glossary's page, and the revision sheet."""

import docx
import pytest
from desktop.teacher import RAIN, destination, name_file, press, texts
from PySide6.QtCore import Qt

import quizwright


@pytest.fixture
def with_glossary(teacher):
    teacher.keys("Ctrl+4")
    teacher.paste()
    teacher.type(teacher.page.form.terms, "ebb, flow")
    teacher.generate()
    return teacher


def terms(teacher):
    return [entry.term for entry in teacher.page.items]


def add_term(teacher, term, definition):
    teacher.keys("Ctrl+N")
    teacher.type(teacher.editor.term, term)
    teacher.type(teacher.editor.definition, definition)
    teacher.keys("Return")
    teacher.wait()


def test_each_term_shows_its_definition_and_its_place_in_the_text(with_glossary):
    teacher = with_glossary
    assert teacher.options_given["terms"] == ["ebb", "flow"] and "4 terms" in teacher.page.facts.text()
    teacher.click(teacher.page.cards.cards[3])
    assert "Neap\nMeaning paeN." in texts(teacher.page.cards.cards[3])
    assert teacher.highlighted == ["Neap tides come at the quarters"]


def test_an_edit_is_checked_can_be_undone_and_is_saved_with_its_source(with_glossary, tmp_path):
    teacher = with_glossary
    teacher.keys("F2")
    teacher.type(teacher.editor.term, "Geyser")
    teacher.keys("Return")
    teacher.wait(lambda: teacher.page.items[0].status == "doubt")
    teacher.keys("Ctrl+Z")
    assert terms(teacher)[0] == "Bulge"
    teacher.choose(teacher.menus.redo)
    edited = teacher.page.result
    teacher.choose(teacher.menus.save, name_file(tmp_path / "terms.json"))
    teacher.start_again()
    teacher.open(tmp_path / "terms.json")
    assert teacher.page.result == edited and teacher.window.tabs.currentIndex() == 3
    teacher.page.select(1)
    assert teacher.highlighted == [edited.entries[1].evidence[0].text]


def test_a_new_term_takes_its_place_in_the_alphabet_and_needs_both_fields(with_glossary):
    teacher = with_glossary
    add_term(teacher, "Coasts", "")
    assert "Type both" in texts(teacher.editor) and len(terms(teacher)) == 4
    teacher.type(teacher.editor.definition, "Where land ends.")
    teacher.keys("Return")
    assert terms(teacher)[:3] == ["Bulge", "Coasts", "Ebb"]
    teacher.wait(lambda: teacher.page.items[1].status == "ready")


def test_a_term_that_is_being_typed_has_a_safety_copy(with_glossary, profile):
    teacher = with_glossary
    teacher.keys("F2")
    teacher.type(teacher.editor.definition, "Half typed")
    teacher.wait(lambda: any("Half typed" in path.read_text("utf-8") for path in profile.rglob("glossary.json")))
    assert quizwright.load(next(profile.rglob("glossary.json"))).entries[0].status == "unchecked"


def test_a_doubted_term_can_be_left_off_the_cards(with_glossary, tmp_path):
    teacher = with_glossary
    add_term(teacher, "Geyser", "A hot spring.")
    teacher.export("Anki", tmp_path / "cards.txt", press("Leave them out"))
    assert "1 of 5 terms is not ready" in teacher.asked[0]
    cards = (tmp_path / "cards.txt").read_text("utf-8")
    assert "Bulge" in cards and "Geyser" not in cards


def test_the_terms_become_a_matching_question_of_the_quiz(with_glossary):
    teacher = with_glossary
    teacher.choose(teacher.menus.matching, lambda dialog: dialog.accept())
    (question,) = teacher.window.workspace.quiz.items
    assert [pair.term for pair in question.pairs] == ["Bulge", "Ebb", "Flow", "Neap"]


def test_another_document_does_not_replace_an_unsaved_glossary_unasked(with_glossary):
    with_glossary.will(press("Cancel"))
    with_glossary.paste(RAIN)
    assert "Save the glossary" in with_glossary.asked[0] and len(terms(with_glossary)) == 4


def exported_sheet(teacher, path, prepare):
    def answer(dialog):
        prepare(dialog)
        press("Export…")(dialog)

    teacher.choose(teacher.menus.revision, answer, destination("Word"), name_file(path))
    teacher.wait(path.exists)
    return [paragraph.text for paragraph in docx.Document(path).paragraphs]


def test_a_revision_sheet_writes_its_missing_parts_and_leaves_them_to_review(with_glossary, tmp_path):
    teacher = with_glossary
    lines = exported_sheet(teacher, tmp_path / "sheet.docx", lambda dialog: dialog.count.setValue(2))
    assert [line for line in lines if line in ("Summary", "Glossary", "Questions")] == [
        "Summary",
        "Glossary",
        "Questions",
    ]
    assert [len(page.items) for page in teacher.window.workspace.document_pages] == [2, 4, 4]


def test_the_answers_to_earlier_questions_join_the_sheet(teacher, tmp_path):
    teacher.keys("Ctrl+2")
    teacher.paste()
    for query in ("spring", "neap", "neap"):
        teacher.type(teacher.page.form.query, query)
        teacher.generate()

    def only_summaries(dialog):
        for item in dialog.parts.findItems("to be written", Qt.MatchFlag.MatchContains):
            item.setCheckState(Qt.CheckState.Unchecked)

    lines = exported_sheet(teacher, tmp_path / "sheet.docx", only_summaries)
    assert [line for line in lines if line in ("spring", "neap", "Glossary")] == ["spring", "neap"]


def test_an_edit_made_while_the_questions_are_written_is_on_the_sheet(with_glossary, tmp_path):
    teacher, path = with_glossary, tmp_path / "sheet.docx"
    teacher.switch("hold")
    teacher.will(press("Export…"))
    teacher.menus.revision.trigger()
    teacher.wait(lambda: "Checking question 3" in teacher.window.status.step.text())
    teacher.keys("Ctrl+4")
    teacher.page.select(0)
    teacher.keys("F2")
    teacher.type(teacher.editor.definition, "A heap of water.")
    teacher.will(press("Include them"), destination("Word"), name_file(path))
    teacher.switch("hold", False)
    teacher.wait(path.exists)
    assert any("A heap of water." in paragraph.text for paragraph in docx.Document(path).paragraphs)


def test_she_is_told_if_the_text_does_not_answer_the_sheets_question(with_glossary, tmp_path):
    teacher = with_glossary
    teacher.window.workspace.summary.form.query.setText("geysers")
    exported_sheet(teacher, tmp_path / "sheet.docx", lambda dialog: None)
    teacher.wait()
    assert "does not answer “geysers”" in teacher.told
