import os
from functools import partial

import pytest
from desktop.fake_engine import FakeEngine
from desktop.teacher import Teacher
from PySide6.QtCore import QSettings

from quizwright_desktop.profile import settings, start_log
from quizwright_desktop.session.engine_choices import DRAFT_AHEAD_SETTING
from quizwright_desktop.shell.app import configure
from quizwright_desktop.worker.connection import Worker

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(autouse=True)
def profile(tmp_path, monkeypatch):
    """Fresh settings, log and autosave folder, and no way to a real printer."""
    monkeypatch.setenv("QUIZWRIGHT_PROFILE", str(tmp_path / "profile"))
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "no-printers"))
    start_log()
    settings().setValue(DRAFT_AHEAD_SETTING, "0")  # Its jobs would come between a test's own, at no fixed time.
    return tmp_path / "profile"


@pytest.fixture(scope="session")
def app(qapp, tmp_path_factory):
    # Qt's file dialog has settings of its own.
    for format in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
        QSettings.setPath(format, QSettings.Scope.UserScope, str(tmp_path_factory.mktemp("qt")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUIZWRIGHT_PROFILE", str(tmp_path_factory.mktemp("profile")))
        configure(qapp)
    return qapp


@pytest.fixture(scope="session")
def switches(tmp_path_factory):
    return tmp_path_factory.mktemp("switches")


@pytest.fixture(scope="session")
def worker(app, switches):
    """One process serves many tests, since starting it takes longer than most of them do."""
    worker = Worker(partial(FakeEngine, switches), grace_ms=60_000)
    yield worker
    worker.close()


@pytest.fixture
def teacher(app, profile, qtbot, tmp_path, worker, switches):
    teacher = Teacher(qtbot, worker, switches)
    teacher.window.dialogs.folder = tmp_path
    yield teacher
    teacher.leave()


@pytest.fixture
def with_quiz(teacher):
    """A teacher who has just made a quiz of four questions."""
    teacher.paste()
    teacher.generate()
    return teacher
