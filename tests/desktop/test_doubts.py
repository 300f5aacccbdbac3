"""Nothing in doubt leaves the window without a word, and no choice about one source is applied to another."""

import json
from dataclasses import replace

import pytest
from desktop.teacher import RAIN, TEXT, name_file, press, texts, tool
from PySide6.QtWidgets import QApplication

import quizwright
from quizwright import FORMATS


@pytest.fixture
def with_doubts(with_quiz):
    """The second question is in doubt, and the fourth is not checked."""
    quiz = with_quiz.page.result
    first, second, third, fourth = quiz.questions
    questions = first, replace(second, warning="“Slate” may be right too."), third, replace(fourth, checked=False)
    with_quiz.page.history.change("Doubt", replace(quiz, questions=questions))
    return with_quiz


@pytest.mark.parametrize("keys", ["Ctrl+E", "Ctrl+P", "Ctrl+Shift+C"])
def test_every_way_out_names_the_doubts_first_and_can_go_to_one(with_doubts, keys):
    def go_to_last(dialog):
        lines = [dialog.questions.item(row).text() for row in range(dialog.questions.count())]
        assert lines == [
            "2.  What does paragraph 3 say?\n“Slate” may be right too.",
            "4.  What does paragraph 1 say?\nNot checked against a source.",
        ]
        dialog.questions.setCurrentRow(1)
        press("Go to it")(dialog)

    with_doubts.will(go_to_last)
    with_doubts.keys(keys)
    assert with_doubts.page.index == 3 and QApplication.clipboard().text() == TEXT


@pytest.mark.parametrize(("answer", "count"), [("Leave them out", 2), ("Include them", 4)])
def test_doubts_are_left_out_of_the_copy_only(with_doubts, tmp_path, answer, count):
    with_doubts.export(FORMATS["moodle"].label, tmp_path / "tides.xml", press(answer))
    assert len(quizwright.read_questions(tmp_path / "tides.xml").questions) == count and len(with_doubts.stems) == 4


def test_an_unchecked_edit_is_still_unchecked_when_the_file_is_opened_again(with_quiz, tmp_path):
    teacher = with_quiz
    teacher.switch("fresh")
    teacher.keys("F2")
    teacher.editor.rows[0].key.click()
    teacher.keys("Return")
    teacher.choose(teacher.menus.save, name_file(tmp_path / "tides.json"))
    teacher.start_again()
    teacher.open(tmp_path / "tides.json")
    assert [item.status for item in teacher.page.items] == ["unchecked", "ready", "ready", "ready"]
    assert "Not checked" in texts(teacher.page.cards.cards[0])
    teacher.click(tool(teacher.page.cards, "It’s fine"))
    assert teacher.page.items[0].status == "ready"


def test_unknown_keys_and_the_whole_source_survive_open_change_and_save(with_quiz, tmp_path):
    teacher, path = with_quiz, tmp_path / "tides.json"
    teacher.choose(teacher.menus.save, name_file(path))
    saved = json.loads(path.read_text("utf-8"))
    for record in (saved, saved["source"], *saved["questions"], saved["questions"][0]["evidence"]):
        record["mine"] = {"year": 9}
    path.write_text(json.dumps(saved))
    teacher.open(path)
    teacher.reword(0, "Why?")
    teacher.wait()
    teacher.keys("Ctrl+Down")
    teacher.keys("Ctrl+S")
    again = json.loads(path.read_text("utf-8"))
    assert again["questions"][1]["stem"] == "Why?" and again["source"] == saved["source"]
    assert all(each["mine"] == {"year": 9} for each in (again, *again["questions"], again["questions"][1]["evidence"]))


def test_a_focus_and_a_query_do_not_carry_to_the_next_document(teacher):
    quiz, summary = teacher.window.workspace.quiz.form, teacher.window.workspace.summary.form
    quiz.focus.setText("Moon")
    summary.query.setText("What is a neap tide?")
    teacher.paste()
    assert quiz.options().focus == ("Moon",)  # It was typed for this one.
    teacher.paste(RAIN)
    assert (quiz.options().focus, summary.options().query) == ((), "")


def test_a_pronoun_does_not_carry_to_the_next_person(teacher, tmp_path):
    (tmp_path / "people.csv").write_text("Name,Occupation\nAlbert Einstein,Physicist\nElizabeth II,Queen\n")
    teacher.drop(tmp_path / "people.csv")
    form, view = teacher.page.form, teacher.sources.infobox_view
    form.pronoun.setCurrentText("he")
    view.table.item(1, 1).setText("Clerk")
    teacher.keys("Ctrl+Z")
    assert form.options().pronoun == "he"
    view.person.setCurrentIndex(1)
    assert form.options().pronoun is None
    view.person.setCurrentIndex(0)
    form.pronoun.setCurrentText("he")
    teacher.page.take_focus()
    teacher.paste("Name: Grace Hopper\nOccupation: Programmer")
    assert form.options().pronoun is None


def test_a_batch_forgets_the_focus_and_the_suggested_place_of_the_last_folder(teacher, tmp_path):
    form = teacher.window.batch.form
    for name in ("tides", "rain"):
        (tmp_path / name).mkdir()
    teacher.drop(tmp_path / "tides")
    form.forms[form.result_type].focus.setText("Moon")
    teacher.drop(tmp_path / "rain")
    assert form.options().task.focus == () and form.out.text() == str(tmp_path / "rain" / "Quizwright")
