"""Where every process of the packaged app starts: the window, the command line, the worker and a model's process."""

import os
import runpy
import sys
from pathlib import Path


def start() -> int:
    # With no console these are None, and a library that prints would crash.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115

    from quizwright import cli
    from quizwright.cli import window
    from quizwright.core import child

    if sys.argv[1:2] == [child.CHILD_FLAG]:
        child.serve()
        return 0
    if not sys.argv[1:] or window.file_to_open(sys.argv[1:]):
        # The spec holds back PyInstaller's Qt start-up, so that no process has both Qt and a model library.
        runpy.run_path(str(Path(__file__).with_name("start_qt.py")))
    return cli.main()


if __name__ == "__main__":
    sys.exit(start())
