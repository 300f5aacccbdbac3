"""What gets loaded, and what gets shipped. `lint-imports` checks the layers themselves."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MODEL_LIBRARIES = {"ctranslate2", "onnx", "onnxruntime", "spacy", "tokenizers", "torch", "transformers", "xllamacpp"}
DEFAULT_JOBS = """
import pkgutil, importlib, quizwright.cli, quizwright.quiz, quizwright.summary
for package in (quizwright.quiz, quizwright.summary):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
quizwright.cli.main(["bio", str(quizwright.sample_paths()[0])])
"""


def loaded_by(code):
    script = f"{code}\nimport sys\nprint(*sys.modules)"
    return set(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.decode().split())


def test_the_package_and_its_command_line_load_no_model_library_and_no_qt():
    loaded = loaded_by("import quizwright, quizwright.cli")
    assert "quizwright.engine" in loaded and not loaded & {*MODEL_LIBRARIES, "PySide6"}


def test_the_default_jobs_load_neither_the_baselines_nor_the_lab():
    loaded = loaded_by(DEFAULT_JOBS)
    assert {"quizwright.quiz.pipeline", "Lovelace"} <= loaded
    assert not loaded & {"quizwright.baselines", "quizwright.lab"}


def test_the_wheel_has_the_weights_but_no_labels_lessons_or_rows():
    builder = pytest.importorskip("hatchling.builders.wheel").WheelBuilder(str(ROOT))
    shipped = {Path(file.distribution_path).as_posix() for file in builder.recurse_included_files()}
    assert {"quizwright/engine.py", "quizwright_desktop/__init__.py", "quizwright/_assets/icon.svg"} <= shipped
    assets = {path for path in (ROOT / "assets").rglob("*") if path.is_file()}
    left_out = {path for path in assets if f"quizwright/_{path.relative_to(ROOT).as_posix()}" not in shipped}
    lessons = {ROOT / "assets" / "writer" / "lessons.txt", ROOT / "assets" / "checker" / "pairs.txt"}
    assert left_out == {path for path in assets if path.suffix == ".jsonl"} | lessons
    assert ROOT / "assets" / "drafter" / "items.jsonl" in left_out
    # The frozen app's recipe reads the same patterns in this way.
    assert left_out == {path for pattern in builder.target_config["exclude"] for path in ROOT.glob(pattern)}


def test_the_assets_stay_under_80_mb():
    assert sum(path.stat().st_size for path in (ROOT / "assets").rglob("*")) < 80e6
