"""The command line. Results go to standard output, and progress, notices and errors to standard error."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from quizwright.cli import developer, display, models, reuse, tasks
from quizwright.cli.console import Console
from quizwright.core.errors import QuizwrightError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, or open the window if there is none, and return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    parsed = _parser().parse_args(arguments)
    console = Console()
    try:
        status = parsed.run(parsed, console) or 0
        sys.stdout.flush()
        return status
    except QuizwrightError as error:
        console.say(f"Error: {error}")
        return 1
    except KeyboardInterrupt:
        console.say("Stopped.")
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted. Python must not try to flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    finally:
        console.clear()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="quizwright",
        description="Checked quizzes, summaries and biographies from your own documents. "
        "With no command, the window opens.",
    )
    parser.add_argument("--version", action="version", version=f"Quizwright {version('quizwright')}")
    parser.set_defaults(run=_open_window)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (tasks, display, reuse, models, developer):
        module.add_commands(commands)
    return parser


def _open_window(arguments: argparse.Namespace, console: Console) -> int:
    advice = "The command line does the same work: try `quizwright quiz FILE -o quiz.pdf`, or `quizwright --help`."
    has_display = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform not in ("win32", "darwin") and not has_display:
        raise QuizwrightError(f"There is no display to open the window on. {advice}")
    import quizwright_desktop

    try:
        return quizwright_desktop.main()
    except ImportError as error:
        raise QuizwrightError(f"The window needs a system library that is missing ({error}). {advice}") from error
