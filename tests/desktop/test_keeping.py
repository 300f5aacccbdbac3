"""Work and settings that outlive the window."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from desktop.teacher import name_file, press, texts
from PySide6.QtGui import QPalette

import quizwright
from quizwright_desktop.shell.window import MainWindow
from quizwright_desktop.widgets import theme
from quizwright_desktop.worker.connection import Worker

KILLED_WHILE_WORKING = """
import sys
from PySide6.QtWidgets import QApplication
import quizwright
from desktop.fake_engine import first_sentences, make_question
from desktop.teacher import TEXT
from quizwright_desktop.session.documents import OpenDocument
from quizwright_desktop.shell.window import MainWindow
from quizwright_desktop.worker.connection import Worker
app, document = QApplication(), quizwright.read_text(TEXT)
window = MainWindow(Worker(quizwright.Engine))
window.workspace.documents.add([OpenDocument.of(document)])
question = make_question("multiple_choice", 1, first_sentences(document)[0])
window.workspace.quiz.history.change("Generate", quizwright.Quiz(title="Tides", questions=(question,)))
app.exec()
"""


def copies(profile):
    return sorted(profile.glob("autosave/*/*.json"))


def save(teacher, path):
    teacher.will(name_file(path))
    teacher.keys("Ctrl+S")


def test_work_is_recovered_with_its_source_after_the_process_is_killed(teacher, profile):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", KILLED_WHILE_WORKING], env=environment) as other:
        try:
            teacher.wait(lambda: bool(copies(profile)) or other.poll() is not None)
            teacher.start_again()
            assert teacher.page.result is None and copies(profile)  # That window is still open.
        finally:
            other.kill()
    teacher.start_again()
    assert "quiz “Tides” has been recovered" in teacher.told and teacher.page.unsaved
    teacher.click(teacher.page.cards.cards[0])
    assert teacher.highlighted == ["The Moon 🌕 pulls on the oceans"]
    teacher.will(press("Don’t save"))
    teacher.start_again()
    assert teacher.page.result is None and not copies(profile)


def test_the_safety_copy_follows_edits_and_goes_once_the_work_is_saved(with_quiz, profile, tmp_path):
    with_quiz.reword(0, "Why?")
    with_quiz.wait()
    with_quiz.wait(lambda: [quizwright.load(path) for path in copies(profile)] == [with_quiz.page.result])
    save(with_quiz, tmp_path / "tides.json")
    with_quiz.wait(lambda: not copies(profile))
    assert quizwright.load(tmp_path / "tides.json").questions[0].stem == "Why?"


def crash_with_draft(teacher, profile, holding):
    """Open another window on the files as they were once the draft held these words."""
    folder = profile / "autosave"
    teacher.wait(lambda: any(holding in path.read_text() for path in folder.glob("*/question.draft")))
    shutil.copytree(copies(profile)[0].parent, folder / "crashed")
    teacher.keys("Esc")
    teacher.page.history.begin(None)
    teacher.start_again()


def test_an_edit_to_a_saved_quiz_is_recovered_in_its_editor(with_quiz, profile, tmp_path):
    teacher, stems = with_quiz, with_quiz.stems
    save(teacher, tmp_path / "tides.json")
    teacher.click(teacher.page.cards.cards[1])
    teacher.keys("F2")
    teacher.editor.rows[0].key.click()
    teacher.type(teacher.editor.stem, "Half typed")
    crash_with_draft(teacher, profile, "Half typed")
    assert "typing is open again" in teacher.told and teacher.stems == stems
    teacher.click(teacher.editor.done_button)
    teacher.wait()
    assert teacher.stems == [stems[0], "Half typed", *stems[2:]] and teacher.page.items[1].key == "Basalt"
    teacher.wait(lambda: not list(profile.glob("autosave/*/question.draft")))


def test_an_unfinished_first_question_is_recovered_with_the_source(teacher, profile):
    teacher.paste()
    teacher.keys("Ctrl+N")
    teacher.editor.question_type.setCurrentIndex(teacher.editor.question_type.findData("short_answer"))
    teacher.click(teacher.editor.add_button)
    teacher.type(teacher.editor.rows[4].field, "the Moon")
    draft = teacher.editor.draft()
    crash_with_draft(teacher, profile, "the Moon")
    assert teacher.editor.draft() == draft and teacher.editor.original is None and teacher.sources.has_source


def test_a_damaged_draft_does_not_cost_the_quiz(with_quiz, profile):
    with_quiz.wait(lambda: bool(copies(profile)))
    crashed = shutil.copytree(copies(profile)[0].parent, profile / "autosave" / "crashed")
    (crashed / "question.draft").write_text('{"draft": {"kind": "riddle"')
    with_quiz.page.history.begin(None)
    with_quiz.start_again()
    assert "typing could not be recovered" in with_quiz.told and len(with_quiz.stems) == 4


def test_a_damaged_safety_copy_is_set_aside(teacher, profile):
    (profile / "autosave" / "7").mkdir(parents=True)
    (profile / "autosave" / "7" / "quiz.json").write_text('{"format_version": 1, "ki')
    teacher.start_again()
    assert "could not be recovered" in teacher.told and (profile / "autosave" / "7" / "quiz.damaged").exists()


def test_the_teacher_is_told_when_no_safety_copy_can_be_kept(teacher, profile):
    (profile / "autosave").touch()
    teacher.window.autosave.recover()
    assert "Save often" in teacher.told


def test_saved_work_comes_back_from_the_recent_files_with_its_source(with_quiz, tmp_path):
    teacher, quiz, path = with_quiz, with_quiz.page.result, tmp_path / "Tides, R&D é.json"
    save(teacher, path)
    teacher.start_again()
    teacher.click(teacher.sources.document_welcome.recent[0])
    teacher.wait()
    assert teacher.page.result == quiz and teacher.highlighted == [quiz.questions[0].evidence.text]
    assert not teacher.page.unsaved and not teacher.told

    path.unlink()
    menu = teacher.window.menus.recent
    menu.aboutToShow.emit()
    assert "R&&D é.json" in menu.actions()[0].text()
    menu.actions()[0].trigger()
    teacher.wait()
    assert "does not exist" in teacher.told and teacher.page.result == quiz


def test_a_biography_is_saved_with_its_fields(teacher, tmp_path):
    teacher.keys("Ctrl+3")
    teacher.paste("Name: Grace Hopper\nOccupation: Programmer")
    teacher.generate()
    save(teacher, tmp_path / "grace.json")
    teacher.paste("Name: Alan Turing\nOccupation: Mathematician")
    teacher.open(tmp_path / "grace.json")
    assert teacher.sources.infobox_view.fields() == (("Name", "Grace Hopper"), ("Occupation", "Programmer"))


def test_a_file_without_its_source_says_so_and_is_not_given_another(with_quiz, tmp_path):
    teacher, path = with_quiz, tmp_path / "bare.json"
    quizwright.export(teacher.page.result, path)
    teacher.will(press("Start a new quiz"), press("Don’t save"))
    teacher.paste("# Rain\n\nRain falls from clouds when their drops grow heavy.")
    teacher.open(path)
    assert "does not hold its source" in teacher.told
    teacher.reword(0, "Why?")
    assert "Not checked" in texts(teacher.page.cards)
    teacher.keys("Ctrl+S")
    assert quizwright.load_with_source(path) == (teacher.page.result, None)


def test_a_file_from_a_newer_version_is_not_called_damaged(teacher, tmp_path):
    (tmp_path / "new.json").write_text('{"format_version": 99, "kind": "quiz"}')
    teacher.open(tmp_path / "new.json")
    assert "newer Quizwright" in teacher.told and "damaged" not in teacher.told


def test_a_failed_save_leaves_the_old_file_whole(with_quiz, tmp_path, monkeypatch):
    def disk_full(*arguments):
        raise OSError(28, "No space left on device")

    teacher, path = with_quiz, tmp_path / "out" / "tides.json"
    path.parent.mkdir()
    save(teacher, path)
    before = path.read_bytes()
    teacher.page.cards.select(0)
    teacher.keys("Del")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", disk_full)
        teacher.keys("Ctrl+S")
    assert "No space left" in teacher.told and teacher.window.isWindowModified()
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_a_file_that_something_else_has_changed_is_not_replaced_unasked(with_quiz, tmp_path):
    teacher, path = with_quiz, tmp_path / "tides.json"
    save(teacher, path)
    path.write_text("A colleague's")
    os.utime(path, (1, 1))
    teacher.will(press("Save a copy…"), name_file(tmp_path / "mine.json"))
    teacher.keys("Ctrl+S")
    assert path.read_text() == "A colleague's" and quizwright.load(tmp_path / "mine.json") == teacher.page.result


def test_a_new_quiz_is_not_saved_over_the_last_one(with_quiz, tmp_path):
    save(with_quiz, tmp_path / "first.json")
    with_quiz.page.form.count.setValue(1)
    with_quiz.generate()
    save(with_quiz, tmp_path / "second.json")
    assert [len(quizwright.load(tmp_path / f"{name}.json").questions) for name in ("first", "second")] == [4, 1]


def test_closing_keeps_what_is_being_typed_or_asks(with_quiz, tmp_path):
    teacher = with_quiz
    save(teacher, tmp_path / "tides.json")
    teacher.keys("F2")
    teacher.type(teacher.editor.stem, "")
    teacher.will(press("Cancel"))
    assert not teacher.window.close() and "not finished" in teacher.asked[-1]
    teacher.type(teacher.editor.stem, "Why?")
    teacher.will(press("Save"))
    assert teacher.window.close() and quizwright.load(tmp_path / "tides.json").questions[0].stem == "Why?"


def test_settings_are_remembered(teacher, app):
    form = teacher.page.form
    form.count.setValue(7)
    form.types["matching"].setChecked(True)
    form.types["multiple_choice"].setChecked(False)
    teacher.window.resize(teacher.window.width(), 555)
    system, _, dark = teacher.window.menus.colours.actions()
    dark.trigger()
    assert app.palette().color(QPalette.ColorRole.Window).name() == theme.DARK.window
    teacher.start_again()
    options = teacher.page.form.options()
    assert (options.count, options.types, teacher.window.height()) == (7, ("matching",), 555)
    assert teacher.window.menus.colours.checkedAction().data() == "dark"
    theme.choose(system.data())


def test_damaged_settings_give_way_to_the_defaults(app, profile):
    (profile / "settings.ini").write_text(
        "[quiz]\ncount=many\nmultiple_choice=0\n[window]\ngeometry=1,2\n[print]\npaper=9"
    )
    window = MainWindow(Worker(quizwright.Engine))
    assert window.workspace.quiz.form.options() == quizwright.QuizOptions()
    assert window.batch.form.print_form.paper.currentData() in ("a4", "letter")
    assert window.close()


def test_a_fault_in_the_window_is_told_plainly_and_logged(teacher, profile):
    teacher.window.report_fault(KeyError("a bug"))
    assert "Your work is still here" in teacher.told and "a bug" in (profile / "quizwright.log").read_text()
