"""Starts Qt and shows the window."""

import platform
import signal
import sys

from PySide6.QtCore import qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import quizwright
from quizwright_desktop import profile
from quizwright_desktop.shell.window import MainWindow
from quizwright_desktop.widgets import theme
from quizwright_desktop.worker.connection import Worker


def configure(app: QApplication) -> None:
    """Give the application its name, icon and colours."""
    app.setApplicationName("Quizwright")
    assets = quizwright.sample_paths()[0].parents[1]
    app.setWindowIcon(QIcon(str(assets / "icon.svg")))
    theme.start(app)


def run() -> int:
    # Python's own handler would not run until Qt next calls back, so Ctrl+C in the terminal would seem to do nothing.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = QApplication(sys.argv[:1])
    configure(app)
    profile.start_log()
    profile.log.info("Started on %s, Python %s, Qt %s", platform.platform(), platform.python_version(), qVersion())
    window = MainWindow(Worker(quizwright.Engine))
    sys.excepthook = lambda kind, error, trace: window.report_fault(error)
    window.show()
    window.autosave.recover()
    return app.exec()
