import psutil
import pytest
from desktop.teacher import press, texts, tool, type_in
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from quizwright import BLANK, QUESTION_TYPES
from quizwright_desktop.widgets import theme


def numbers(teacher):
    """The paragraph that each question is about."""
    return [int(stem[-6]) for stem in teacher.stems]


@pytest.fixture
def with_two(teacher):
    """A quiz on two of the text's four paragraphs."""
    teacher.paste()
    teacher.page.form.count.setValue(2)
    teacher.generate()
    return teacher


@pytest.fixture
def with_all_kinds(teacher):
    teacher.paste("\n\n".join(f"The tide comes in on day {day}. Then it goes out." for day in range(6)))
    for box in teacher.page.form.types.values():
        box.setChecked(True)
    teacher.generate()
    return teacher


def edit(teacher, kind):
    teacher.page.cards.select([item.type for item in teacher.page.items].index(kind))
    teacher.keys("Return")
    return teacher.editor


def test_an_edit_is_checked_in_the_background_and_undone_in_one_step(with_quiz):
    teacher, before = with_quiz, with_quiz.page.result
    teacher.switch("hold")
    teacher.qtbot.mouseDClick(teacher.page.cards.cards[1].option_labels[3], Qt.MouseButton.LeftButton)
    assert teacher.editor.rows[3].field.hasFocus() and teacher.highlighted == [before.questions[1].evidence.text]
    teacher.type(teacher.editor.rows[3].field, "Spring tides")
    teacher.type(teacher.editor.stem, "Which is <i>highest</i>?")
    teacher.editor.rows[0].key.click()
    teacher.keys("Return")
    edited = teacher.page.items[1]
    assert (edited.stem, edited.key, edited.options[3]) == ("Which is <i>highest</i>?", "Basalt", "Spring tides")
    assert "Checking…" in texts(teacher.page.cards.selected) and teacher.page.export_button.isEnabled()

    teacher.switch("hold", False)
    teacher.wait()
    assert "“Spring tides” may be a right answer too." in texts(teacher.page.cards.selected)
    assert "1 to check" in teacher.page.facts.text()
    checked = teacher.page.result
    teacher.keys("Ctrl+Z")
    assert teacher.page.result == before
    teacher.keys("Ctrl+Shift+Z")
    assert teacher.page.result == checked


def test_a_late_check_neither_marks_a_newer_edit_nor_closes_the_editor(with_quiz):
    teacher = with_quiz
    teacher.switch("hold")
    teacher.keys("F2")
    teacher.type(teacher.editor.rows[0].field, "Moon")
    teacher.keys("Return")
    teacher.keys("F2")
    teacher.type(teacher.editor.rows[0].field, "Marble")
    teacher.switch("hold", False)
    teacher.wait()
    assert teacher.page.items[0].warning and teacher.editor.rows[0].field.hasFocus()
    teacher.keys("Return")
    teacher.wait()
    assert [item.options[0] for item in teacher.page.items] == ["Marble", "Basalt", "Basalt", "Basalt"]
    assert teacher.page.items[0].warning is None and "Ready" in texts(teacher.page.cards.cards[0])


def test_a_job_waits_for_a_check_and_can_be_cancelled_meanwhile(with_two):
    teacher = with_two
    teacher.switch("hold")
    teacher.reword(0, "First?")
    teacher.keys("Ctrl+M")
    teacher.keys("Esc")
    teacher.wait()
    assert len(teacher.stems) == 2 and "Stopped" in teacher.told and "Not checked" in texts(teacher.page.cards)
    teacher.reword(0, "Second?")
    teacher.keys("Ctrl+M")
    teacher.switch("hold", False)
    teacher.wait()
    assert len(teacher.stems) == 3 and "Ready" in texts(teacher.page.cards.cards[0])


def test_an_edit_outlives_a_worker_that_dies_checking_it(with_quiz):
    teacher = with_quiz
    teacher.switch("hold")
    teacher.reword(0, "Why?")
    psutil.Process(teacher.window.worker.pid).kill()
    teacher.wait()
    assert teacher.stems[0] == "Why?" and "Not checked" in texts(teacher.page.cards.selected)
    teacher.switch("hold", False)
    teacher.window.menus.check.trigger()
    teacher.wait()
    assert "Ready" in texts(teacher.page.cards.selected)


def test_an_edit_never_starts_a_download(with_quiz):
    with_quiz.switch("fresh")
    with_quiz.reword(0, "Why?")
    with_quiz.wait()
    assert "Not checked" in texts(with_quiz.page.cards.selected) and (with_quiz.folder / "fresh").exists()


def test_a_spare_changes_places_with_a_wrong_option(with_quiz):
    with_quiz.keys("F2")
    rows = with_quiz.editor.rows
    assert [each.swap.isEnabled() for each in rows] == [True, True, False, True]
    rows[0].spares.aboutToShow.emit()
    with_quiz.wait()
    rows[0].spares.actions()[0].trigger()
    with_quiz.click(with_quiz.editor.done_button)
    question = with_quiz.page.items[0]
    assert (question.options[0], question.spares, question.key) == (
        "Chalk & clay",
        ("Flint", "Marl", "Shale", "Basalt"),
        "Pumice & ash",
    )
    with_quiz.wait()


def test_opening_the_editor_and_leaving_it_changes_nothing(with_all_kinds):
    teacher, before, steps = with_all_kinds, with_all_kinds.page.result, with_all_kinds.page.history.count()
    for kind in QUESTION_TYPES:
        edit(teacher, kind)
        teacher.keys("Return")
        teacher.type(edit(teacher, kind).stem, "Dropped")
        teacher.keys("Esc")
    assert (teacher.page.result, teacher.page.history.count(), teacher.editor) == (before, steps, None)


def test_the_key_of_every_kind_can_be_changed(with_all_kinds):
    teacher = with_all_kinds
    edit(teacher, "true_false").truths[0].click()
    teacher.keys("Return")
    assert teacher.page.selected.key == "True"
    editor = edit(teacher, "fill_blank")
    teacher.type(editor.stem, "No gap here.")
    teacher.keys("Return")
    assert "three underscores" in editor.problem.text()
    teacher.type(editor.stem, "It is ___.")
    teacher.click(editor.add_button)
    teacher.type(editor.rows[1].field, "melt")
    teacher.keys("Return")
    assert (teacher.page.selected.stem, teacher.page.selected.options) == (f"It is {BLANK}.", ("magma", "melt"))
    editor = edit(teacher, "matching")
    teacher.type(editor.rows[0].term, "magma")
    teacher.type(editor.rows[1].term, "lava")
    teacher.keys("Return")
    assert {pair.term: pair.option for pair in teacher.page.selected.pairs} == {"magma": 0, "lava": 1}
    teacher.wait()


def test_a_teachers_own_question_must_be_whole_and_is_given_evidence(teacher):
    teacher.paste()
    teacher.keys("Ctrl+N")
    editor = teacher.editor
    for field, text, lack in (
        (editor.stem, "What pulls?", "two options"),
        (editor.rows[0].field, "Wind", "two options"),
        (editor.rows[2].field, "Wind", "Mark the right answer"),
    ):
        teacher.type(field, text)
        teacher.keys("Ctrl+S")
        assert lack in editor.problem.text()
    editor.rows[2].key.click()
    teacher.keys("Return")
    assert "are the same" in editor.problem.text()
    teacher.type(editor.rows[2].field, "The Moon")
    teacher.keys("Return")
    teacher.wait()
    (question,) = teacher.page.items
    assert (teacher.page.result.title, question.options, question.answer) == ("Tides", ("Wind", "The Moon"), 1)
    assert teacher.highlighted == [question.evidence.text]


def test_every_change_can_be_undone_and_redone(with_two):
    teacher, page = with_two, with_two.page
    teacher.will(type_in("Unit 4"))
    versions = [None, page.result]
    for change in ("Ctrl+Down", "Ctrl+R", "Del", "Ctrl+M", teacher.window.menus.rename.trigger):
        page.cards.select(page.cards.index)
        teacher.keys(change) if isinstance(change, str) else change()
        teacher.wait()
        versions.append(page.result)
    assert len(set(versions)) == 7 and page.result.title == "Unit 4"
    assert numbers(teacher) == [1, 4]  # Neither the replaced question nor the removed one has come back.
    for version in reversed(versions[:-1]):
        teacher.click(tool(page, "Undo"))
        assert page.result == version
    for version in versions[1:]:
        teacher.click(tool(page, "Redo"))
        assert page.result == version


def test_generating_again_asks_only_about_the_teachers_own_changes(with_two):
    teacher, first = with_two, with_two.page.result
    teacher.page.form.count.setValue(3)
    teacher.generate()
    teacher.click(tool(teacher.page, "Undo"))
    assert teacher.page.result == first
    teacher.reword(0, "Mine?")
    teacher.will(press("Cancel"))
    teacher.generate()
    assert teacher.stems[0] == "Mine?"


def test_a_text_with_no_more_to_give_says_so(with_quiz):
    before = with_quiz.page.result
    with_quiz.keys("Ctrl+R")
    with_quiz.wait()
    assert "this one stays" in with_quiz.told
    with_quiz.keys("Ctrl+Shift+M")
    with_quiz.wait()
    assert "0 of the 5" in with_quiz.told and with_quiz.page.result == before


def test_questions_can_be_edited_while_others_arrive(teacher):
    teacher.paste()
    teacher.generate_two_and_hold()
    teacher.click(teacher.page.cards.cards[0])
    teacher.keys("F2")
    teacher.keys("Esc")
    assert teacher.editor is None and teacher.window.status.cancel_button.isEnabled()
    teacher.reword(0, "What does paragraph 9 say?")
    teacher.switch("hold", False)
    teacher.wait()
    assert numbers(teacher) == [9, 2, 3, 4] and "Ready" in texts(teacher.page.cards.cards[0])


def test_selected_words_can_be_asked_about(with_two):
    teacher, view = with_two, with_two.sources.document_view
    assert not view.ask_button.isEnabled()
    view.text.find("quarters")
    teacher.click(view.ask_button)
    teacher.wait()
    within = "Neap tides come at the quarters. The two pulls then partly cancel."
    assert teacher.given("ask_about") == {"words": "quarters", "within": within, "besides": 2}
    assert teacher.page.selected.stem == "What about quarters?" == teacher.stems[2]
    view.text.moveCursor(view.text.textCursor().MoveOperation.Start)
    view.text.find("the", view.text.document().FindFlag.FindCaseSensitively)
    teacher.keys("Ctrl+K")
    teacher.wait()
    assert "No new question" in teacher.told and len(teacher.stems) == 3


def test_the_source_shows_what_is_covered_and_leads_to_its_question(with_two):
    teacher, view = with_two, with_two.sources.document_view
    assert teacher.marked(theme.COVERED) == ["The Moon 🌕 pulls on the oceans"] and len(teacher.highlighted) == 1
    assert "1 of 2 sections" in view.coverage.text()
    place = view.text.cursorRect(view.text.document().find("pulls on")).center()
    teacher.qtbot.mouseClick(view.text.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert teacher.page.cards.index == 1
    teacher.keys("Ctrl+M")
    teacher.wait()
    assert "2 of 2 sections" in view.coverage.text()


def test_a_weak_question_can_be_found_and_passed_as_fine(with_all_kinds):
    teacher = with_all_kinds
    assert not tool(teacher.page.cards, "It’s fine").isVisible()
    teacher.keys("F8")
    assert teacher.page.selected.warning
    teacher.click(tool(teacher.page.cards, "It’s fine"))
    assert not any(item.warning for item in teacher.page.items) and "to check" not in teacher.page.facts.text()


def test_f6_goes_between_the_sides_and_delete_in_the_source_removes_nothing(with_quiz):
    with_quiz.page.cards.select(2)
    with_quiz.keys("F6")
    assert QApplication.focusWidget() is with_quiz.sources.document_view.text
    with_quiz.keys("Del")
    with_quiz.keys("F6")
    assert QApplication.focusWidget() is with_quiz.page.cards.cards[2] and len(with_quiz.stems) == 4


def test_the_quiz_can_be_taken_with_the_source_and_keys_out_of_sight(with_all_kinds):
    teacher, seen = with_all_kinds, []

    def take(dialog):
        assert not teacher.page.isVisible() and not teacher.sources.isVisible()
        for question in teacher.page.items:
            attempt = dialog.attempt
            assert "✓" not in texts(attempt) and question.evidence.text not in texts(attempt)
            for box, pair in zip(attempt.matches, question.pairs, strict=True):
                box.setCurrentIndex(box.findData(pair.option))
            if attempt.choices.buttons():
                attempt.choices.button(1).click()
            attempt.typed.setText(f" {question.options[-1].upper()}.")
            dialog.go_on.click()
            QApplication.processEvents()
            seen.append(texts(attempt))
            dialog.go_on.click()
        seen.append(texts(dialog))

    teacher.will(take)
    teacher.keys("Ctrl+T")
    assert "Compare yours with this: The Moon pulls" in seen[0]
    assert all("✓  Right\nIt says so." in text and "The tide comes in" in text for text in seen[1:5])
    assert "The answer is: Pumice & ash" in seen[5] and "4 out of 5\nMissed: 6" in seen[6]
    assert teacher.page.isVisible()
