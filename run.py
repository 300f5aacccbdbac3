"""Sets Quizwright up in a virtual environment beside this file, then runs it. It needs only Python.

python3 run.py [FILE]             opens the window
python3 run.py quiz FILE ...      runs the command line
python3 run.py shortcut           lets the desktop's menu and file manager start Quizwright
python3 run.py add EXTRA          installs an extra: torch, classic or evaluate
python3 run.py test [ARGUMENTS]   runs the tests, passing the arguments to pytest
python3 run.py package            builds an app that needs no Python, in dist/
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)
EXTRAS = ("torch", "classic", "evaluate")
NEEDS_TORCH = re.compile(
    r"""
    ^--method[=\n](eard-rnn|seq2seq|bert-) | ^--backend[=\n]torch | ^--device[=\n]cuda
    | ^--drafter[=\n](?!.*(gguf|:\d|\#))   # It is neither in a GGUF file nor on a server.
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def extra_for(arguments: list[str]) -> str:
    """The extra that a command of Quizwright's needs. The default methods need none."""
    if arguments[:1] in (["train"], ["evaluate"]):
        return "evaluate"
    return "torch" if NEEDS_TORCH.search("\n".join(arguments)) else ""


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Quizwright needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    # An older Python could not import these.
    sys.path.insert(0, str(ROOT / "packaging"))
    from setting_up import computers, shortcuts
    from setting_up.environment import Environment

    computer = computers.this_computer()
    environment = Environment(ROOT, computer)
    python, name, rest = str(environment.python), "".join(arguments[:1]), arguments[1:]
    if name == "add":
        if len(rest) != 1 or rest[0] not in EXTRAS:
            sys.exit(f"Name one extra to add: {', '.join(EXTRAS)}.")
        environment.install(rest[0])
        return 0
    if name == "shortcut":
        environment.ensure("")
        try:
            print(shortcuts.add_shortcut(ROOT, computer.system))
        except OSError as error:  # A school may lock the desktop's settings, and Quizwright runs all the same.
            print(f"No shortcut was made ({error}).", file=sys.stderr)
        return 0
    if name in ("test", "package"):
        environment.ensure(name)
        program = ["-m", "pytest"] if name == "test" else ["-P", "packaging/build.py"]
        return subprocess.call([python, *program, *rest], cwd=ROOT)
    environment.ensure(extra_for(arguments))
    # -P keeps a file in the teacher's folder from being imported in place of a library.
    command = [python, "-P", "-m", "quizwright", *arguments]
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
