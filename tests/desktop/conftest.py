import os
from functools import partial

import pytest
from desktop.fake_engine import FakeEngine
from desktop.teacher import Teacher

from quizwright_desktop.app import configure
from quizwright_desktop.window import Window
from quizwright_desktop.worker import Worker

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(scope="session")
def app(qapp):
    configure(qapp)
    return qapp


@pytest.fixture
def make_engine(tmp_path):
    return partial(FakeEngine, tmp_path)


@pytest.fixture
def grace_ms():
    return 60_000


@pytest.fixture
def teacher(app, qtbot, tmp_path, make_engine, grace_ms):
    window = Window(Worker(make_engine, grace_ms))
    window.dialogs.folder = tmp_path
    window.show()
    teacher = Teacher(qtbot, window, tmp_path)
    yield teacher
    teacher.leave()


@pytest.fixture
def with_quiz(teacher):
    """A teacher who has just made a quiz of four questions."""
    teacher.paste()
    teacher.generate()
    return teacher
