"""Quizwright's window. The worker process imports this package too, so Qt is imported late."""

from pathlib import Path


def main(path: Path | None = None) -> int:
    """Open the window, with a file in it if one is given, and return the exit status once it is closed."""
    from quizwright_desktop.shell.app import run

    return run(path)
