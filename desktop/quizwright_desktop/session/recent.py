"""The files that were last opened or saved."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

import quizwright
from quizwright_desktop import profile
from quizwright_desktop.widgets.basics import menu_text

_MOST = 8


def recent_paths() -> list[Path]:
    """Newest first. None is looked for, since asking about a file on a missing network drive can take a minute."""
    return [Path(line) for line in profile.text_setting("recent").split("\n") if line]


class RecentFiles(QObject):
    chosen = Signal(Path)

    def __init__(self, menu: QMenu) -> None:
        super().__init__(menu)
        self._menu = menu
        menu.aboutToShow.connect(self._fill)

    def add(self, path: Path) -> None:
        if path not in quizwright.sample_paths():
            self._keep([path.absolute(), *recent_paths()])

    def _keep(self, paths: list[Path]) -> None:
        profile.settings().setValue("recent", "\n".join(map(str, list(dict.fromkeys(paths))[:_MOST])))

    def _fill(self) -> None:
        self._menu.clear()
        paths = recent_paths()
        for number, path in enumerate(paths, 1):
            text = menu_text(f"{path.name}  –  {path.parent.name}")
            self._menu.addAction(f"&{number}  {text}", partial(self.chosen.emit, path))
        self._menu.addSeparator()
        self._menu.addAction(self.tr("&Clear this list"), lambda: self._keep([])).setEnabled(bool(paths))
