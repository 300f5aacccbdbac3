"""Starts Qt and shows the windows."""

import platform
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QTimer, Signal, qVersion
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import quizwright
from quizwright.core.assets import asset_path
from quizwright_desktop import profile
from quizwright_desktop.commands.autosave import count_abandoned
from quizwright_desktop.shell.window import MainWindow
from quizwright_desktop.widgets import theme
from quizwright_desktop.worker.connection import Worker

_CASCADE = QPoint(36, 36)


def configure(app: QApplication) -> None:
    """Give the application its name, icon and colours."""
    app.setApplicationName("Quizwright")
    app.setWindowIcon(QIcon(str(asset_path("icon.svg"))))
    theme.start(app)


class Application(QApplication):
    """macOS names a file to open in an event, and not in an argument."""

    file_wanted = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_wanted.emit(Path(event.file()))
            return True
        return super().event(event)


class OpenWindows:
    """Each window has a quiz, a worker and a safety copy of its own."""

    def __init__(self, make_engine: Callable[..., quizwright.Engine]) -> None:
        self._make_engine = make_engine
        self.all: list[MainWindow] = []

    def open_first(self, path: Path | None = None) -> None:
        """Open a window for each that a crash took with unsaved work in it, one for the file, and at least one."""
        for _ in range(count_abandoned()):
            self.open_another()
        if path:
            self.open_file(path)
        elif not self.all:
            self.open_another()

    def open_file(self, path: Path) -> None:
        self.open_another()
        self.all[-1].opener.open(path)

    def open_another(self) -> None:
        window = MainWindow(Worker(self._make_engine))
        window.another_wanted.connect(self.open_another)
        window.quit_wanted.connect(self._close_all)
        window.closed.connect(lambda: self._forget(window))
        if self.all:
            window.move(self.all[-1].pos() + _CASCADE)
        self.all.append(window)
        window.show()
        window.autosave.recover()

    def report_fault(self, error: BaseException) -> None:
        if window := max(self.all, key=MainWindow.isActiveWindow, default=None):
            window.report_fault(error)

    def _close_all(self) -> None:
        for window in self.all[::-1]:
            if not window.close():
                return

    def _forget(self, window: MainWindow) -> None:
        self.all.remove(window)
        QTimer.singleShot(0, lambda: window.deleteLater())  # It is still closing, and must outlive that.


def run(path: Path | None) -> int:
    # Python's own handler would not run until Qt next calls back, so Ctrl+C in the terminal would seem to do nothing.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = Application(sys.argv[:1])
    configure(app)
    profile.start_log()
    profile.log.info("Started on %s, Python %s, Qt %s", platform.platform(), platform.python_version(), qVersion())
    windows = OpenWindows(quizwright.Engine)
    sys.excepthook = lambda error_type, error, trace: windows.report_fault(error)
    app.file_wanted.connect(windows.open_file)
    windows.open_first(path)
    return app.exec()
