import os
import subprocess
import sys
from contextlib import suppress

import psutil
from desktop.teacher import texts
from PySide6.QtWidgets import QPlainTextEdit, QPushButton


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_cancel_keeps_the_finished_questions_and_the_worker(teacher):
    teacher.paste()
    pid = teacher.window.worker.pid
    teacher.generate_two_and_hold()
    teacher.click(teacher.window.status.cancel_button)
    teacher.wait()
    assert len(teacher.page.items) == 2 and "Stopped" in teacher.told
    assert teacher.page.export_button.isEnabled()
    assert teacher.window.worker.pid == pid != os.getpid()


def test_a_worker_that_ignores_cancel_is_ended(teacher, monkeypatch):
    monkeypatch.setattr(teacher.window.worker, "grace_ms", 50)
    teacher.paste()
    teacher.switch("deaf")
    teacher.generate_two_and_hold()
    process = psutil.Process(teacher.window.worker.pid)
    teacher.keys("Esc")
    teacher.wait()
    assert has_ended(process) and len(teacher.page.items) == 2 and "Stopped" in teacher.told


def test_the_window_outlives_its_worker_and_starts_another(teacher):
    teacher.paste()
    process = psutil.Process(teacher.window.worker.pid)
    process.kill()
    teacher.wait(lambda: has_ended(process) and (not process.is_running() or process.num_threads() <= 1))
    teacher.generate_two_and_hold()
    assert not teacher.told
    psutil.Process(teacher.window.worker.pid).kill()
    teacher.wait()
    assert "stopped unexpectedly" in teacher.told and len(teacher.page.items) == 2
    teacher.switch("hold", False)
    teacher.generate()
    assert len(teacher.page.items) == 4 and not teacher.told


def test_a_busy_worker_ends_when_the_windows_process_is_killed(qtbot, tmp_path):
    (tmp_path / "hold").touch()
    script = """
import sys
from functools import partial
from pathlib import Path
from PySide6.QtCore import QCoreApplication
from desktop.fake_engine import FakeEngine
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.connection import Worker
app, worker = QCoreApplication(), Worker(partial(FakeEngine, Path(sys.argv[1])))
worker.reported.connect(lambda message: print(worker.pid, flush=True))
worker.start(jobs.install)
app.exec()
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], stdout=subprocess.PIPE, env=environment) as window:
        try:
            worker = psutil.Process(int(window.stdout.readline()))
        finally:
            window.kill()
    qtbot.waitUntil(lambda: has_ended(worker), timeout=60_000)


def test_a_failed_task_is_explained_and_keeps_the_last_result(with_quiz, profile):
    teacher, quiz = with_quiz, with_quiz.page.result
    teacher.switch("bug")
    teacher.generate()
    assert "Something went wrong" in teacher.told and "KeyError" not in teacher.told
    teacher.switch("refuse")
    details = next(each for each in teacher.window.banner.findChildren(QPushButton) if each.text() == "Details")
    seen = []
    teacher.answers.insert(0, lambda dialog: seen.append(dialog.findChild(QPlainTextEdit).toPlainText()))
    teacher.click(details)
    teacher.wait(lambda: bool(seen))
    assert "KeyError: 'a bug'" in seen[0] and "KeyError: 'a bug'" in (profile / "quizwright.log").read_text()
    teacher.generate()
    assert "The text is not in <i>English</i>." in texts(teacher.window.banner)
    assert teacher.page.result == quiz
