"""Runs the built app that QUIZWRIGHT_APP names, as a teacher with no Python would. See docs/developers/packaging.md."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from PIL import Image, ImageDraw, ImageFont

import quizwright
from quizwright.core.assets import asset_path

APP = os.environ.get("QUIZWRIGHT_APP", "")
pytestmark = pytest.mark.skipif(not APP, reason="QUIZWRIGHT_APP does not name a built app")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(asset_path("samples"), tmp_path / "mes leçons 课")


@pytest.fixture
def app(folder):
    program = os.path.abspath(APP)  # noqa: PTH100
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "LD_"))}

    def run(*arguments, **options):
        options |= {"cwd": folder, "env": environment | {"PATH": str(folder)}, "encoding": "utf-8"}
        result = subprocess.run([program, *arguments], capture_output=True, **options)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run


def test_a_biography_is_written_and_read_back(app, folder):
    app("bio", str(folder / "ada-lovelace.txt"), "-o", "é.pdf", "-o", "é.docx")
    assert "Lovelace" in app("text", "é.pdf")
    assert "Lovelace" in app("text", "é.docx")


def test_a_photo_is_read(app, folder):
    photo = Image.new("RGB", (900, 200), "white")
    ImageDraw.Draw(photo).text((30, 70), "The Moon causes the tides.", "black", ImageFont.load_default(50))
    photo.save(folder / "photo.png")
    assert "Moon causes" in app("text", "photo.png")


@pytest.mark.skipif(sys.platform == "win32", reason="only POSIX can start a process with no streams")
def test_it_runs_with_no_console(app, folder):
    app("bio", "ada-lovelace.txt", "-o", "ada.json", preexec_fn=lambda: os.closerange(0, 3))
    assert quizwright.load(folder / "ada.json").sentences


@pytest.mark.models
def test_a_quiz_is_written_and_the_models_are_installed_if_need_be(app, folder):
    app("quiz", "volcanoes.txt", "-n", "4", "-o", "quiz.json", "-o", "quiz.xml", "-o", "quiz.pdf")
    assert 2 <= len(quizwright.load(folder / "quiz.json").questions) <= 4  # A sound quiz may be short.
    app("export", "quiz.json", "-o", "quiz.xlsx", "--format", "kahoot")
    assert zipfile.is_zipfile(folder / "quiz.xlsx")


@pytest.mark.models
def test_a_query_is_answered(app):
    assert "magma" in app("summary", "volcanoes.txt", "--query", "Why does magma rise?").lower()


def test_a_classic_method_is_refused_with_advice(app):
    with pytest.raises(AssertionError, match="not part of the packaged app"):
        app("quiz", "volcanoes.txt", "--method", "cloze-wordnet")
