"""The menus and their shortcuts. The window connects them and decides which are enabled."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

_Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, bar: QMenuBar, tab_names: list[str]) -> None:
        super().__init__(bar)
        file = bar.addMenu(self.tr("&File"))
        self.open = _add(file, self.tr("&Open…"), _Key.Open)
        self.open_pages = _add(file, self.tr("Open some &pages…"))
        file.addSeparator()
        self.save = _add(file, self.tr("&Save"), _Key.Save)
        self.save_as = _add(file, self.tr("Save &as…"), "Ctrl+Shift+S")
        self.export = _add(file, self.tr("&Export…"), "Ctrl+E")
        file.addSeparator()
        self.quit = _add(file, self.tr("&Quit"), "Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

        edit = bar.addMenu(self.tr("&Edit"))
        self.paste = _add(edit, self.tr("&Paste as the source"), _Key.Paste)
        self.copy = _add(edit, self.tr("&Copy the result as text"), "Ctrl+Shift+C")
        edit.addSeparator()
        self.parts = _add(edit, self.tr("Pages and &sections…"), "Ctrl+L")
        self.remove = _add(edit, self.tr("&Remove the question"), _Key.Delete)
        self.remove.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

        task = bar.addMenu(self.tr("&Task"))
        self.tabs = [_add(task, name, f"Ctrl+{number}") for number, name in enumerate(tab_names, 1)]
        task.addSeparator()
        self.generate = _add(task, self.tr("&Generate"), "Ctrl+G")
        self.cancel = _add(task, self.tr("&Cancel"), _Key.Cancel)
        task.addSeparator()
        self.set_up = _add(task, self.tr("Set up the &models…"))
        self.set_up.setMenuRole(QAction.MenuRole.NoRole)  # Or macOS may take it for Preferences.

        self.about = _add(bar.addMenu(self.tr("&Help")), self.tr("&About Quizwright"))
        self.about.setMenuRole(QAction.MenuRole.AboutRole)


def _add(menu: QMenu, text: str, shortcut: QKeySequence.StandardKey | str = "") -> QAction:
    action = menu.addAction(text)
    if isinstance(shortcut, str):
        action.setShortcut(QKeySequence(shortcut))
    else:
        action.setShortcuts(shortcut)
    return action
