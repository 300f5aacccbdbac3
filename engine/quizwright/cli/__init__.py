"""The command line. Results go to standard output, and progress, notices and errors to standard error."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from quizwright.cli import developer, display, glossary, models, reuse, revision, tasks, window
from quizwright.cli.console import Console
from quizwright.core.errors import QuizwrightError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, or open the window if there is none or only a file, and return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = sys.argv[1:] if arguments is None else arguments
    path = window.file_to_open(arguments)
    parsed = _parser().parse_args([] if path else arguments, argparse.Namespace(to_open=path))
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
        description="Checked quizzes, summaries, glossaries and biographies from your own documents. "
        "With no command, or with only a file, the window opens.",
    )
    parser.add_argument("--version", action="version", version=f"Quizwright {version('quizwright')}")
    parser.set_defaults(run=_open_window)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (tasks, glossary, revision, display, reuse, models, developer):
        module.add_commands(commands)
    return parser


def _open_window(arguments: argparse.Namespace, console: Console) -> int:
    window.require_display()
    import quizwright_desktop

    try:
        return quizwright_desktop.main(arguments.to_open)
    except ImportError as error:
        raise QuizwrightError(
            f"The window needs a system library that is missing ({error}). {window.ADVICE}"
        ) from error
