"""Starts Qt and shows the window."""

import signal
import sys

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import quizwright
from quizwright_desktop import theme
from quizwright_desktop.window import Window
from quizwright_desktop.worker import Worker


def configure(app: QApplication) -> None:
    """Give the application its name, icon and colours."""
    app.setApplicationName("Quizwright")
    assets = quizwright.sample_paths()[0].parents[1]
    app.setWindowIcon(QIcon(str(assets / "icon.svg")))
    theme.follow_system(app)


def run() -> int:
    # Python's own handler would not run until Qt next calls back, so Ctrl+C in the terminal would seem to do nothing.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = QApplication(sys.argv[:1])
    configure(app)
    window = Window(Worker(quizwright.Engine))
    window.show()
    return app.exec()
