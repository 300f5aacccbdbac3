import importlib.util
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def script(tmp_path, monkeypatch):
    """run.py in a folder of its own, with `calls` in place of the processes that it starts."""
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.calls, module.failing = [], None

    def call(command, **options):
        module.calls.append(" ".join(command[1:]))
        module.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        module.PYTHON.touch()
        return int(module.failing in command)

    monkeypatch.setattr(module.subprocess, "call", call)
    monkeypatch.setattr(module.os, "execv", lambda *arguments: None)
    return module


def installs(script):
    return sum(" install " in call for call in script.calls)


def test_set_up_runs_once_and_again_when_the_requirements_change(script):
    script.main(["test", "-k", "moodle"])
    assert script.calls[-1] == "-m pytest -k moodle"
    script.main(["quiz", "a.txt"])
    assert script.calls[-1].endswith("-m quizwright quiz a.txt")
    assert installs(script) == 1
    (script.ROOT / "pyproject.toml").write_text("changed")
    script.main([])
    assert installs(script) == 2


def test_a_failed_set_up_is_tried_again(script):
    script.failing = "install"
    with pytest.raises(SystemExit, match="Set-up failed"):
        script.main([])
    script.failing = None
    script.main([])
    assert installs(script) == 2


def test_packaging_installs_its_own_tools_and_passes_flags_on(script):
    script.main(["test"])
    script.main(["package", "--clean"])
    assert script.calls[-2].endswith(".[package]")
    assert script.calls[-1].endswith("packaging/build.py --clean")
