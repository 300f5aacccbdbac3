"""Quizwright's window. The worker process imports this package too, so Qt is imported late."""


def main() -> int:
    """Open the window, and return the exit status once it is closed."""
    from quizwright_desktop.shell.app import run

    return run()
