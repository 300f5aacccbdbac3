"""Sets Quizwright up in a virtual environment beside this file, then runs it. It needs only Python.

python3 run.py                    opens the window
python3 run.py quiz FILE ...      runs the command line
python3 run.py test [ARGUMENTS]   runs the tests, passing the arguments to pytest
python3 run.py package            builds an app that needs no Python, in dist/
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TESTED_TORCH = "torch==2.13.0"
OLDEST_PYTHON = (3, 11)


def install(extra: str) -> None:
    """Install Quizwright with an extra, unless that has been done since its requirements or its folder changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + f"{ROOT} {TESTED_TORCH}".encode()).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'app'}"
    stamps = [stamp] if extra else ENVIRONMENT.glob("installed-*")
    if PYTHON.exists() and any(path.exists() and path.read_text() == wanted for path in stamps):
        return
    print("Setting Quizwright up. This takes a few minutes, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    if not PYTHON.exists() or subprocess.call([*pip, "--version"], stdout=subprocess.DEVNULL):
        step([sys.executable, "-m", "venv", str(ENVIRONMENT)], "On Debian or Ubuntu, install python3-venv first.")
    step(
        [*pip, "install", "--quiet", TESTED_TORCH, "--editable", f".[{extra}]" if extra else "."],
        "Check the internet connection and free disk space, then run the same command again.",
    )
    stamp.write_text(wanted)


def step(command: list[str], advice: str) -> None:
    # Standard input and output belong to the command that the user asked for.
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"Set-up failed. {advice}")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Quizwright needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("test")
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if arguments[:1] == ["package"]:
        install("package")
        return subprocess.call([str(PYTHON), "-P", "packaging/build.py", *arguments[1:]], cwd=ROOT)
    install("")
    # -P keeps a file in the teacher's folder from being imported in place of a library.
    command = [str(PYTHON), "-P", "-m", "quizwright", *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
