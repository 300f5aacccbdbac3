"""Set-up on computers of each kind. No test here starts pip."""

import configparser
import importlib.util
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import replace
from pathlib import Path

import pytest

from quizwright.core.options import CLASSIC_METHODS, DEFAULT_METHOD, QUIZ_METHODS
from setting_up import computers, shortcuts
from setting_up.computers import Computer, this_computer
from setting_up.environment import Environment

ROOT = Path(__file__).parents[1]
LINUX = Computer("Linux", "x86-64", (2, 36), (3, 11))
WINDOWS = Computer("Windows", "x86-64", (10,), (3, 14))
INTEL_MAC = Computer("macOS", "x86-64", (13,), (3, 13))
INDEX = "--index-url https://download.pytorch.org/whl"
posix_only = pytest.mark.skipif(os.name != "posix", reason="this is for Linux and macOS")


@pytest.fixture
def script(tmp_path, monkeypatch):
    """run.py in a folder of its own on `computer`, whose NVIDIA driver answers with `gpu`.

    `calls` stands in for the processes that it starts. One fails if it matches any of `failing`.
    """
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.calls, module.failing, module.computer, module.gpu, module.variables = [], [], LINUX, None, {}

    def call(command, env=None, **options):
        module.calls.append(" ".join(command[1:]))
        module.variables |= env or {}
        if "venv" in command:
            python = Environment(module.ROOT, module.computer).python
            python.parent.mkdir(parents=True, exist_ok=True)
            python.touch()
        return int(any(re.search(pattern, module.calls[-1]) for pattern in module.failing))

    def ask_driver(command, **options):
        if module.gpu is None:
            raise FileNotFoundError(command[0])
        return module.gpu

    monkeypatch.setattr(subprocess, "call", call)
    monkeypatch.setattr(subprocess, "check_output", ask_driver)
    monkeypatch.setattr(os, "execv", lambda *arguments: None)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(computers, "this_computer", lambda: module.computer)
    return module


def installs(script):
    """What each run of pip was asked for."""
    wanted = [call.partition("--prefer-binary ")[2] for call in script.calls if call.startswith("-m pip install")]
    return [each.removeprefix("--no-deps --retries 1 ").replace("--editable ", "") for each in wanted]


def test_set_up_runs_once_and_again_when_the_requirements_change(script):
    script.main(["test", "-k", "moodle"])
    assert script.calls[-1] == "-m pytest -k moodle"
    script.calls.clear()
    for arguments in (["quiz", "a.txt"], ["bio", "a.txt", "--method", "eard-rnn"], ["train", "refnet"]):
        script.main(arguments)
        assert script.calls.pop() == f"-P -m quizwright {' '.join(arguments)}"
    assert script.calls == []
    (script.ROOT / "pyproject.toml").write_text("changed")
    script.main([])
    assert installs(script) == ["."]
    assert not any("venv" in call for call in script.calls)


def test_a_failed_set_up_is_tried_again(script):
    script.failing = ["pip install"]
    with pytest.raises(SystemExit, match=r"Set-up failed.*HTTPS_PROXY"):
        script.main([])
    script.failing = []
    script.main([])
    assert installs(script) == [".", "."]


def test_an_environment_of_a_python_with_no_wheels_is_made_again(script):
    script.main([])
    script.failing = ["sys.version_info"]
    script.main(["add", "classic"])
    assert sum(call.startswith("-m venv --clear") for call in script.calls) == 2


def test_packaging_installs_its_own_tools_and_passes_flags_on(script):
    script.main(["test"])
    script.main(["package", "--clean"])
    assert script.calls[-2].endswith(".[package]")
    assert script.calls[-1].endswith("packaging/build.py --clean")


@pytest.mark.parametrize("computer", [LINUX, WINDOWS, INTEL_MAC], ids=str)
@pytest.mark.parametrize("gpu", [None, b"No devices were found", b"470.256.02, 3.5\n", b"572.16, 12.0\r\n"])
def test_with_no_usable_gpu_the_default_job_installs_no_pytorch(script, computer, gpu):
    script.computer, script.gpu = computer, gpu
    script.main(["quiz", "a.txt"])
    assert installs(script) == ["."]
    assert script.variables["WITH_EXTENSION"] == "optional"


@pytest.mark.parametrize(
    ("computer", "gpu", "build"),
    [
        (LINUX, b"580.65.06, 8.6\n", "torch===2.13.0"),
        (LINUX, b"550.54.14, 8.6\n", f"torch==2.13.0+cu126 {INDEX}/cu126"),
        (WINDOWS, b"581.29, 12.0\r\n581.29, 6.1\r\n", f"torch==2.14.1+cu130 {INDEX}/cu130"),
        (WINDOWS, b"581.29, 6.1\r\n", f"torch==2.14.1+cu126 {INDEX}/cu126"),
    ],
)
def test_an_nvidia_gpu_gets_the_build_that_suits_it(script, computer, gpu, build):
    script.computer, script.gpu, script.failing = computer, gpu, [r"\+cu\d+$"]
    script.main([])
    *_, placed, last = installs(script)
    assert placed == build
    assert last == f"{'torch==2.14.1' if computer is WINDOWS else 'torch==2.13.0'} .[torch]"


@pytest.mark.parametrize(("macos", "last"), [(14, "torch==2.13.0 .[torch]"), (13, ".")])
def test_apple_silicon_gets_pytorch_where_it_is_built(script, macos, last):
    script.computer = Computer("macOS", "ARM64", (macos,), (3, 13))
    script.main([])
    assert installs(script)[-1] == last


def test_a_gpu_on_windows_with_only_pypi_still_sets_up_and_can_try_again(script, capsys):
    script.computer, script.gpu, script.failing = WINDOWS, b"581.29, 8.6", ["cu130"]
    script.main([])
    assert installs(script)[-1] == "."
    assert "run.py add torch" in capsys.readouterr().err
    script.failing = []
    script.main(["add", "torch"])
    assert installs(script)[-2:] == ["torch==2.14.1+cu130", "torch==2.14.1 .[torch]"]


@pytest.mark.parametrize("failing", [[], [r"\+cpu"]])
def test_linux_takes_the_cpu_build_where_it_can_be_had_and_else_pypis(script, failing):
    script.failing = failing
    script.main(["quiz", "a.txt", "--backend", "torch"])
    elsewhere = [f"torch==2.13.0+cpu {INDEX}/cpu"] if failing else []
    assert installs(script) == ["torch==2.13.0+cpu", *elsewhere, "torch==2.13.0 .[torch]"]


def test_pytorch_is_added_for_what_needs_it(script):
    networks = set(QUIZ_METHODS) - {DEFAULT_METHOD, *CLASSIC_METHODS}
    assert {method for method in QUIZ_METHODS if script.extra_for(["quiz", "--method", method])} == networks
    for flag in ("--device=cuda", "--drafter=org/model", "--drafter=C:\\models\\mine"):
        assert script.extra_for(["quiz", flag, "-o", "a.gguf"]) == "torch"
    for drafter in ("a.gguf", "org/model-GGUF:Q8_0", "localhost:11434", "https://school.example#model"):
        assert script.extra_for(["quiz", "--drafter", drafter, "--device", "cpu"]) == ""


@pytest.mark.parametrize(
    ("computer", "arguments", "cause"),
    [
        (replace(LINUX, python=(3, 15)), [], r"CPython 3\.15 on Linux.*3\.11 to 3\.14"),
        (replace(INTEL_MAC, python=(3, 14)), [], r"3\.14 on macOS 13 on x86-64.*3\.11 to 3\.13"),
        (replace(LINUX, python_kind="free-threaded CPython"), [], "free-threaded"),
        (replace(INTEL_MAC, version=(12,)), [], "macOS 12.*needs macOS 13"),
        (replace(LINUX, version=()), [], r"without glibc.*glibc 2\.28"),
        (replace(WINDOWS, processor="ARM64"), [], "Windows 10 on ARM64.*x86-64"),
        (replace(LINUX, processor="armv7l"), [], "armv7l"),
        (INTEL_MAC, ["add", "torch"], "PyTorch, which is not built for macOS 13"),
        (LINUX, ["add", "nothing"], "Name one extra"),
    ],
)
def test_what_has_no_wheels_is_refused_by_name_before_anything_runs(script, computer, arguments, cause):
    script.computer = computer
    with pytest.raises(SystemExit, match=cause):
        script.main(arguments)
    assert script.calls == []


def test_a_folder_too_deep_for_windows_is_refused(script):
    script.computer, script.ROOT = WINDOWS, script.ROOT / ("OneDrive" * 14)
    with pytest.raises(SystemExit, match="too long for Windows"):
        script.main([])
    assert script.calls == []


@pytest.mark.parametrize(
    ("system", "machine", "build", "expected"),
    [
        ("Windows", "ARM64", "win-amd64", "Windows 10 on x86-64"),
        ("Windows", "AMD64", "win32", "Windows 10 on 32-bit x86"),
        ("Darwin", "arm64", "macosx-10.13-universal2", "macOS 13 on ARM64"),
        ("Linux", "aarch64", "linux-aarch64", "Linux with glibc 2.36 on ARM64"),
    ],
)
def test_a_computer_is_recognised(monkeypatch, system, machine, build, expected):
    answers = {"system": system, "machine": machine, "version": "10.0.26100", "release": "22.6.0"}
    for name, answer in (answers | {"libc_ver": ("glibc", "2.36")}).items():
        monkeypatch.setattr(platform, name, lambda answer=answer: answer)
    monkeypatch.setattr(sysconfig, "get_platform", lambda: build)
    assert str(this_computer()) == expected


@posix_only
def test_the_desktop_entry_opens_a_saved_quiz(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    shortcuts.add_shortcut(Path('/mes "leçons" 100%'), "Linux")
    reader = configparser.ConfigParser(interpolation=None)
    reader.read(tmp_path / "applications" / "quizwright.desktop", "utf-8")
    entry = reader["Desktop Entry"]
    assert shlex.split(entry["Exec"].replace("\\\\", "\\")) == [sys.executable, '/mes "leçons" 100%%/run.py', "%f"]
    assert entry["MimeType"] == "application/json;"


def test_windows_offers_quizwright_for_json_files_and_keeps_their_usual_program():
    values = {(key, name): value for key, name, value in shortcuts.windows_values(ROOT)}
    [(_, kind)] = [place for place in values if place[0].startswith(".json")]
    assert values[rf"{kind}\shell\open\command", ""].endswith('run.py" "%1"')
    assert (".json", "") not in values


@posix_only
@pytest.mark.parametrize("launcher", ["Quizwright.sh", "Quizwright.command"])
def test_a_launcher_passes_its_file_on_from_any_folder(tmp_path, launcher):
    folder = tmp_path / "mes leçons"
    (folder / ".venv" / "installed-app").mkdir(parents=True)
    for name in ("Quizwright.sh", "Quizwright.command"):
        shutil.copy(ROOT / name, folder)
    (folder / "run.py").write_text("import sys; print(sys.argv[1:], file=sys.stderr); sys.exit('.json' in sys.argv[1])")
    result = subprocess.run([folder / launcher, "my quiz.json"], capture_output=True, text=True, input="", cwd="/")
    assert (result.returncode, result.stderr.splitlines()) == (1, ["['shortcut']", "['my quiz.json']"])
