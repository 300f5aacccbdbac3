"""Opening the window from the command line or a file manager."""

import sys
from pathlib import Path

import pytest

import quizwright_desktop
from quizwright.cli import window

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems bring all that Qt needs")


@pytest.fixture
def opened(monkeypatch):
    """The file of each window, on an X11 desktop that lacks libxcb-cursor."""
    opened = []
    monkeypatch.setattr(quizwright_desktop, "main", opened.append)
    monkeypatch.setattr(window, "can_load", lambda library: "cursor" not in library)
    monkeypatch.setenv("DISPLAY", ":0")
    for name in ("WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    return opened


@linux_only
def test_a_missing_x11_library_is_named_with_its_fix_before_qt_starts(run, opened):
    result = run()
    assert (result.status, opened) == (1, [])
    assert "`sudo apt install libxcb-cursor0`" in result.err


@pytest.mark.parametrize("variable", ["WAYLAND_DISPLAY", "QT_QPA_PLATFORM"])
def test_a_file_alone_opens_in_the_window_which_needs_no_x11_library_elsewhere(run, opened, monkeypatch, variable):
    monkeypatch.setenv(variable, "wayland")
    Path("my quiz.json").touch()
    assert (run("my quiz.json").status, run().status) == (0, 0)
    assert opened == [Path("my quiz.json").absolute(), None]


def test_a_command_or_an_absent_file_is_not_taken_for_a_file_to_open(run):
    Path("models").touch()
    assert [window.file_to_open([name]) for name in ("models", "absent.json", "a" * 999 + ".json")] == [None] * 3
