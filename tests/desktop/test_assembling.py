"""A test paper from several documents and from questions that already exist."""

from dataclasses import replace

import pytest
from desktop.teacher import RAIN, TEXT, name_file, press, texts
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import quizwright

BANK = """::a:: What falls as rain? {=Water ~Sand ~Smoke}

::b:: The Sun is a planet. {F}

::c:: This only describes the test.

::d:: Who wrote “Éloge”? {=Ana ~Bo}
"""


@pytest.fixture
def with_two_sources(with_quiz, tmp_path):
    (tmp_path / "rain.md").write_text(RAIN)
    with_quiz.choose(with_quiz.menus.add_source, name_file(tmp_path / "rain.md"))
    return with_quiz


def pick(*searches):
    def answer(dialog):
        for words in searches:
            dialog.search.setText(words)
            press("Tick all")(dialog)
        press("Add to the quiz")(dialog)

    return answer


def test_an_added_source_keeps_the_questions_and_each_leads_to_its_own_document(with_two_sources, tmp_path):
    teacher = with_two_sources
    assert len(teacher.stems) == 4 and teacher.sources.document_view.document.title == "Rain"
    teacher.choose(teacher.menus.add_from_document)
    assert teacher.given("documents") == ["Rain"]
    assert [item.evidence.document for item in teacher.page.items] == ["Tides"] * 4 + ["Rain"] * 2
    teacher.choose(teacher.menus.save, name_file(tmp_path / "unit.json"))
    teacher.start_again()
    teacher.open(tmp_path / "unit.json")
    for index in (4, 0):
        teacher.page.select(index)
        assert teacher.highlighted == [teacher.page.selected.evidence.text]
    assert "“Rain falls from clouds” (Rain)" in texts(teacher.page.cards)
    teacher.choose(teacher.menus.add_one)
    assert teacher.given("documents") == ["Tides", "Rain"]


def test_opening_one_source_again_keeps_the_other_that_questions_rest_on(with_two_sources, tmp_path):
    teacher = with_two_sources
    teacher.choose(teacher.menus.add_from_document)
    teacher.drop(tmp_path / "rain.md")
    assert [each.label for each in teacher.window.workspace.documents.all] == ["Tides", "Rain"]
    teacher.choose(teacher.menus.close_source)
    assert len(teacher.stems) == 6 and teacher.sources.document_view.title.text() == "Tides"


def test_another_document_can_join_the_quiz_and_several_can_be_dropped(with_quiz, tmp_path):
    with_quiz.will(press("Add to this quiz"))
    with_quiz.paste(RAIN)
    assert len(with_quiz.stems) == 4 and "questions are kept" in with_quiz.told
    for name, text in (("tides.md", TEXT), ("snow.md", "# Snow\n\nSnow is white. It is cold.")):
        (tmp_path / name).write_text(text, "utf-8")
    with_quiz.drop(tmp_path / "tides.md", tmp_path / "snow.md")
    with_quiz.generate()
    assert with_quiz.given("documents") == ["Tides", "Snow"]


def test_imported_questions_are_picked_and_then_checked_against_whichever_source_covers_them(
    with_two_sources, tmp_path
):
    teacher = with_two_sources
    (tmp_path / "bank.gift").write_text(BANK, "utf-8")
    teacher.page.select(1)

    def leave_the_last(dialog):
        assert "Item 3" in texts(dialog.notices)
        dialog.questions.item(2).setCheckState(Qt.CheckState.Unchecked)
        dialog.accept()

    teacher.choose(teacher.menus.import_bank, name_file(tmp_path / "bank.gift"), leave_the_last)
    assert [item.status for item in teacher.page.items[4:]] == ["unchecked"] * 2
    teacher.click(teacher.window.banner.offer_button)
    teacher.wait()
    assert [(item.status, item.evidence.document) for item in teacher.page.items[4:]] == [
        ("ready", "Rain"),
        ("ready", "Tides"),
    ]
    teacher.keys("Ctrl+Z")
    assert len(teacher.stems) == 4


def test_a_bank_starts_a_quiz_and_a_damaged_one_changes_nothing(teacher, tmp_path):
    (tmp_path / "bank.gift").write_text(BANK, "utf-8")
    (tmp_path / "cut.xml").write_text("<?xml version='1.0'?><quiz><question type='multi")
    teacher.open(tmp_path / "bank.gift", press("Add to the quiz"))
    quiz = teacher.page.result
    teacher.choose(teacher.menus.import_bank, name_file(tmp_path / "cut.xml"))
    assert "cut.xml" in teacher.told and teacher.page.result == quiz and len(quiz.questions) == 3


def test_a_documents_own_questions_are_offered(teacher):
    own = "## Review questions\n\n1. What pulls on the oceans?\n\na. The Moon\n\nb. Mars\n\nc. Wind\n\nAnswer: a\n"
    teacher.paste()
    assert not teacher.sources.document_view.own_button.isVisible()
    teacher.paste(f"{TEXT}\n{own}")
    teacher.will(press("Add to the quiz"))
    teacher.click(teacher.sources.document_view.own_button)
    teacher.wait()
    assert [(item.stem, item.key) for item in teacher.page.items] == [("What pulls on the oceans?", "The Moon")]


def test_questions_are_copied_whole_into_another_quiz_and_never_twice(with_quiz):
    teacher, copied = with_quiz, with_quiz.page.items[:2]
    teacher.keys("Ctrl+Shift+L")
    teacher.keys("Shift+Down")
    teacher.keys("Ctrl+C")
    assert copied[1].stem in QApplication.clipboard().text()
    teacher.page.history.begin(None)
    teacher.start_again()
    teacher.keys("Ctrl+V")
    assert teacher.page.items == tuple(
        replace(each, evidence=replace(each.evidence, document="Tides")) for each in copied
    )
    teacher.keys("Ctrl+V")
    assert len(teacher.stems) == 2 and "Already in the quiz: 2" in teacher.told
    QApplication.clipboard().clear()


def test_saved_quizzes_are_searched_and_picked_from(teacher, tmp_path):
    (tmp_path / "mine" / "year 9").mkdir(parents=True)
    (tmp_path / "bank.gift").write_text(BANK, "utf-8")
    quizwright.save(quizwright.read_questions(tmp_path / "bank.gift"), tmp_path / "mine" / "year 9" / "old.json")
    first_time = press("Choose the folder…"), name_file(tmp_path / "mine")
    teacher.choose(teacher.menus.search_saved, *first_time, pick("ELOGE", "falls rain"))
    assert teacher.stems == ["What falls as rain?", "Who wrote “Éloge”?"]
    teacher.choose(teacher.menus.search_saved, pick("planet"))
    assert len(teacher.stems) == 3


def test_a_written_question_with_marks_a_section_and_instructions_reach_the_quiz(with_quiz):
    teacher = with_quiz

    def instruct(dialog):
        dialog.instructions.setPlainText("Answer all.\nNo notes.")
        dialog.accept()

    teacher.choose(teacher.menus.rename, instruct)
    teacher.keys("Ctrl+N")
    editor = teacher.editor
    editor.question_type.setCurrentText("Written answer")
    teacher.type(editor.stem, "Explain tides.")
    teacher.keys("Return")
    assert "model answer" in editor.problem.text()
    teacher.type(editor.model_answer, "The Moon pulls.")
    teacher.type(editor.section, "Part B")
    teacher.keys("Return")
    teacher.wait()
    quiz = teacher.page.result
    written = quiz.questions[-1]
    assert (written.type, written.options, written.marks, written.section) == (
        "essay",
        ("The Moon pulls.",),
        4,
        "Part B",
    )
    assert quiz.instructions == "Answer all.\nNo notes." and "8 marks" in teacher.page.facts.text()


def test_marks_and_a_heading_leave_a_question_checked_and_the_heading_runs_on(with_quiz):
    teacher = with_quiz
    teacher.switch("fresh")
    teacher.page.select(2)
    teacher.keys("F2")
    teacher.editor.marks.setValue(1.5)
    teacher.type(teacher.editor.section, "Causes")
    teacher.keys("Return")
    assert [(item.marks, item.section) for item in teacher.page.items[1:]] == [(1, ""), (1.5, "Causes"), (1, "Causes")]
    assert teacher.page.selected.status == "ready" and texts(teacher.page.cards).count("Causes") == 1


def test_a_bank_with_every_key_first_is_pointed_out_and_can_be_shuffled(teacher, tmp_path):
    items = [f"Which is rock {number}? {{=Basalt ~Oak ~Wool ~Ice}}" for number in range(8)]
    (tmp_path / "bank.gift").write_text("\n\n".join([*items, "Ice is a rock. {F}"]), "utf-8")
    teacher.open(tmp_path / "bank.gift", press("Add to the quiz"))
    before = teacher.page.items
    assert "all have one letter" in teacher.told
    teacher.choose(teacher.menus.shuffle)
    *choices, statement = teacher.page.items
    assert sorted(item.answer for item in choices) == [0, 0, 1, 1, 2, 2, 3, 3] and statement == before[-1]
    assert all(item.key == "Basalt" and set(item.options) == set(before[0].options) for item in choices)
    teacher.keys("Ctrl+Z")
    assert teacher.page.items == before
