"""Review that stays still, and the tools around it."""

import shutil
from dataclasses import replace
from functools import partial

import pytest
from desktop.fake_engine import FakeEngine
from desktop.teacher import TEXT, press, texts
from PySide6.QtCore import QModelIndex, QPoint
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from quizwright import FORMATS, save
from quizwright_desktop.shell.app import OpenWindows
from quizwright_desktop.shell.help import GuideDialog


def settle():
    for _ in range(10):
        QApplication.processEvents()


def places_of_fields(teacher):
    settle()
    fields = teacher.editor.stem, *(row.field for row in teacher.editor.rows), teacher.editor.done_button
    return [(field.mapTo(teacher.window, QPoint()), field.size()) for field in fields]


@pytest.mark.parametrize("edited", [1, 3, None])
def test_a_check_that_ends_does_not_move_the_editor(with_quiz, edited):
    teacher = with_quiz
    teacher.switch("hold")
    teacher.keys("F2")
    teacher.type(teacher.editor.rows[0].field, "Spring tides")
    teacher.keys("Return")
    teacher.page.select(edited or 0)
    teacher.keys("F2" if edited else "Ctrl+N")
    before = places_of_fields(teacher)
    teacher.switch("hold", False)
    teacher.wait()
    teacher.window.banner.tell("info", ["A notice."])
    assert teacher.page.items[0].warning and places_of_fields(teacher) == before
    assert "In doubt" in texts(teacher.page.cards)
    teacher.keys("Esc")
    assert (
        "may be a right answer too" in texts(teacher.page.cards) and texts(teacher.page.cards).count("Question 1") == 1
    )


def test_questions_that_arrive_do_not_move_the_editor_and_the_count_agrees_with_the_list(teacher):
    teacher.paste()
    teacher.generate_two_and_hold()
    assert teacher.window.status.outlook.text() == "2 of 10 questions" and len(teacher.stems) == 2
    teacher.keys("Ctrl+N")
    before = places_of_fields(teacher)
    teacher.switch("hold", False)
    teacher.wait()
    assert len(teacher.stems) == 4 and places_of_fields(teacher) == before


def test_a_verdict_that_comes_while_marks_are_changed_is_kept(with_quiz):
    teacher = with_quiz
    teacher.switch("hold")
    teacher.reword(0, "Why?")
    teacher.keys("F2")
    teacher.editor.marks.setValue(2)
    teacher.switch("hold", False)
    teacher.wait()
    teacher.keys("Return")
    assert (teacher.page.selected.status, teacher.page.selected.marks) == ("ready", 2)


def test_the_options_fold_away_once_there_is_a_quiz(with_quiz):
    assert not with_quiz.page.form.isVisible()
    with_quiz.click(with_quiz.page.options_button)
    assert with_quiz.page.form.isVisible()


def test_the_compact_list_reorders_by_dragging_and_opens_the_editor(with_quiz):
    teacher, (first, second, third, fourth) = with_quiz, with_quiz.stems
    outline = teacher.page.views.outline
    teacher.keys("Ctrl+Shift+L")
    assert outline.hasFocus() and not teacher.page.cards.isVisible()
    outline.model().moveRow(QModelIndex(), 0, QModelIndex(), 3)  # What a drop does.
    teacher.wait(lambda: teacher.stems == [second, third, first, fourth])
    assert outline.item(2).text() == f"3.  {first}" and outline.selected_places == [2]
    teacher.keys("Return")
    assert teacher.editor.isVisible() and teacher.editor.stem.text() == first
    teacher.keys("Esc")
    teacher.keys("Shift+Down")
    teacher.keys("Del")
    assert teacher.stems == [second, third] and outline.count() == 2


def test_words_are_found_in_the_source_round_its_end(teacher):
    teacher.paste(TEXT.replace("The Sun", "The Sun’s (weak) pull"))
    view = teacher.sources.document_view
    teacher.keys("Ctrl+F")
    teacher.type(view.find_bar.field, "BULGE")
    places = []
    for _ in range(3):
        places.append(view.text.textCursor().position())
        teacher.keys("Return")
    assert places[0] == places[2] < places[1]
    teacher.type(view.find_bar.field, "sun's (weak")
    assert view.text.textCursor().selectedText() == "Sun’s (weak"
    teacher.type(view.find_bar.field, "football")
    assert "Not found" in texts(view)
    teacher.keys("Esc")
    assert view.text.hasFocus() and not view.find_bar.isVisible()


def test_evidence_that_runs_over_a_paragraphs_end_is_highlighted(with_quiz):
    quiz = with_quiz.page.result
    evidence = replace(quiz.questions[0].evidence, text="on the near side. A second bulge")
    with_quiz.page.history.change("Edit", replace(quiz, questions=(replace(quiz.questions[0], evidence=evidence),)))
    assert [" ".join(text.split()) for text in with_quiz.highlighted] == [evidence.text]


def test_an_export_can_be_opened_and_its_versions_are_remembered(with_quiz, tmp_path, monkeypatch):
    opened, offered = [], []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url.toLocalFile()))
    with_quiz.choose(with_quiz.menus.export, lambda dialog: dialog.print_form.versions.setCurrentIndex(1))
    with_quiz.choose(with_quiz.menus.export, lambda dialog: offered.append(dialog.print_form.options().versions))
    with_quiz.export(FORMATS["moodle"].label, tmp_path / "tides.xml")
    with_quiz.click(with_quiz.window.banner.offer_button)
    assert offered == [2] and opened == [str(tmp_path / "tides.xml")]


def test_the_guide_is_under_help(teacher):
    teacher.keys("F1")
    assert "Shortcuts" in teacher.window.findChild(GuideDialog).pages.toPlainText()


def test_after_two_windows_crash_both_quizzes_come_back(with_quiz, profile, switches):
    with_quiz.wait(lambda: any(profile.glob("autosave/*/quiz.json")))
    for title in ("Rocks", "Rivers"):
        copy = shutil.copytree(profile / "autosave" / "1", profile / "autosave" / title) / "quiz.json"
        copy.write_text(copy.read_text("utf-8").replace('"Tides"', f'"{title}"'), "utf-8")
    windows = OpenWindows(partial(FakeEngine, switches))
    windows.open_first()
    assert sorted(window.workspace.quiz.name for window in windows.all) == ["Rivers", "Rocks"]
    with_quiz.will(press("Don’t save"), press("Don’t save"))
    windows.all[0].menus.quit.trigger()
    assert not windows.all


def test_a_saved_quiz_that_the_file_manager_names_opens_in_a_window_of_its_own(with_quiz, switches, tmp_path):
    save(with_quiz.page.result, path := tmp_path / "tides.json")
    windows = OpenWindows(partial(FakeEngine, switches))
    windows.open_first(path)
    [window] = windows.all
    with_quiz.wait(lambda: window.workspace.quiz.result is not None)
    assert window.workspace.quiz.result == with_quiz.page.result
    window.close()


def swap_menu(teacher, row):
    menu = teacher.editor.rows[row].spares
    menu.aboutToShow.emit()
    teacher.wait()
    return {action.text(): action for action in menu.actions()}


def test_swap_finds_checked_options_for_a_question_of_her_own(teacher):
    teacher.paste()
    teacher.keys("Ctrl+N")
    assert [*swap_menu(teacher, 1)] == ["Type the question and mark its right answer first"]
    teacher.type(teacher.editor.stem, "Which rock floats?")
    teacher.type(teacher.editor.rows[0].field, "Pumice")
    teacher.editor.rows[0].key.click()
    swap_menu(teacher, 1)["Marl"].trigger()
    assert teacher.given("more_options") == {"stem": "Which rock floats?", "key": "Pumice"}
    assert teacher.editor.question().options == ("Pumice", "Marl") and [*swap_menu(teacher, 2)] == ["Flint", "Shale"]


def test_spares_and_the_explanation_of_one_key_are_not_kept_for_another(with_quiz):
    teacher = with_quiz
    teacher.keys("F2")
    rows = teacher.editor.rows
    rows[0].key.click()
    assert teacher.editor.explanation.text() == "" and "Chalk && clay" not in swap_menu(teacher, 1)
    rows[2].key.click()
    assert teacher.editor.explanation.text() == "It says so."
    teacher.type(teacher.editor.explanation, "It is full of gas.")
    teacher.keys("Return")
    assert (teacher.page.selected.explanation, teacher.page.selected.status) == ("It is full of gas.", "ready")


def test_replace_keeps_a_ready_question_over_one_in_doubt_and_keeps_its_marks(teacher):
    teacher.paste()
    teacher.page.form.count.setValue(1)
    teacher.generate()
    quiz = teacher.page.result
    old = replace(quiz.questions[0], marks=3, section="Causes")
    teacher.page.history.change("Edit", replace(quiz, questions=(old,)))
    teacher.switch("weak")
    teacher.choose(teacher.menus.replace)
    assert teacher.page.items == (old,) and "was worse, so this one stays" in teacher.told
    teacher.switch("weak", False)
    teacher.choose(teacher.menus.replace)
    assert [(item.stem[-6], item.marks, item.section) for item in teacher.page.items] == [("3", 3, "Causes")]
