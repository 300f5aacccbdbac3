"""The menus and their shortcuts. Buttons share these actions; the window connects them and enables them."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

_Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, bar: QMenuBar, tab_names: list[str]) -> None:
        super().__init__(bar)
        self._file(bar.addMenu(self.tr("&File")))
        self._edit(bar.addMenu(self.tr("&Edit")))
        self._view(bar.addMenu(self.tr("&View")), tab_names)
        self._task(bar.addMenu(self.tr("&Task")))
        self._review(bar.addMenu(self.tr("&Review")))
        help = bar.addMenu(self.tr("&Help"))
        self.guide = _add(help, self.tr("&Guide"), "F1")
        self.log = _add(help, self.tr("Show the &log"))
        self.about = _add(help, self.tr("&About Quizwright"))
        self.about.setMenuRole(QAction.MenuRole.AboutRole)

    def name_steps(self, undo: str, redo: str) -> None:
        self.undo.setText(self.tr("&Undo “{0}”").format(undo) if undo else self.tr("&Undo"))
        self.redo.setText(self.tr("&Redo “{0}”").format(redo) if redo else self.tr("&Redo"))

    def name_own_item(self, *, is_sentence: bool, is_term: bool = False) -> None:
        if is_term:
            text, short_text = self.tr("Add a term of my o&wn"), self.tr("Add a term")
        elif is_sentence:
            text, short_text = self.tr("Add a sentence of my o&wn"), self.tr("Add a sentence")
        else:
            text, short_text = self.tr("&Write my own question"), self.tr("Write my own")
        _name(self.write, text, short_text)

    def _file(self, menu: QMenu) -> None:
        self.new_window = _add(menu, self.tr("&New window"), "Ctrl+Shift+N")
        self.open = _add(menu, self.tr("&Open…"), _Key.Open, self.tr("Open…"))
        self.recent = menu.addMenu(self.tr("Open &recent"))
        self.open_pages = _add(menu, self.tr("Open some pa&ges…"))
        menu.addSeparator()
        self.add_source = _add(menu, self.tr("A&dd a source…"), "Ctrl+Shift+O", self.tr("Add…"))
        self.close_source = _add(menu, self.tr("&Close this source"), "", self.tr("Close"))
        menu.addSeparator()
        self.save = _add(menu, self.tr("&Save"), _Key.Save)
        self.save_as = _add(menu, self.tr("Save &as…"), "Ctrl+Shift+S")
        self.export = _add(menu, self.tr("&Export…"), "Ctrl+E", self.tr("Export…"))
        self.preview = _add(menu, self.tr("&Preview and print…"), _Key.Print, self.tr("Print…"))
        self.revision = _add(menu, self.tr("Re&vision sheet…"), "", self.tr("Revision sheet…"))
        self.display = _add(menu, self.tr("D&isplay sheet of several people…"), "", self.tr("Display sheet…"))
        menu.addSeparator()
        self.quit = _add(menu, self.tr("&Quit"), "Ctrl+Q")
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

    def _edit(self, menu: QMenu) -> None:
        self.undo = _add(menu, self.tr("&Undo"), _Key.Undo, self.tr("Undo"))
        self.redo = _add(menu, self.tr("&Redo"), _Key.Redo, self.tr("Redo"))
        menu.addSeparator()
        self.copy_questions = _add(menu, self.tr("Copy the selected &questions"), _Key.Copy)
        self.copy_questions.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.paste = _add(menu, self.tr("&Paste questions or a source"), _Key.Paste)
        self.copy = _add(menu, self.tr("&Copy the result as text"), "Ctrl+Shift+C")
        menu.addSeparator()
        self.find_in_source = _add(menu, self.tr("&Find in the source"), _Key.Find)
        menu.addSeparator()
        self.rename = _add(menu, self.tr("&Title and instructions…"), "", self.tr("Title…"))
        self.parts = _add(menu, self.tr("Pages and &sections…"), "Ctrl+L")

    def _view(self, menu: QMenu, tab_names: list[str]) -> None:
        self.tabs = [_add(menu, name, f"Ctrl+{number}") for number, name in enumerate(tab_names, 1)]
        menu.addSeparator()
        self.other_side = _add(menu, self.tr("&Go between source and result"), "F6")
        self.outline = _add(menu, self.tr("Compact &list"), "Ctrl+Shift+L", self.tr("List"))
        self.outline.setCheckable(True)
        self.methods = _add(menu, self.tr("Other &methods (advanced)"))
        self.methods.setCheckable(True)
        colours, self.colours = menu.addMenu(self.tr("&Colours")), QActionGroup(self)
        for name, text in (("", self.tr("As the &system")), ("light", self.tr("&Light")), ("dark", self.tr("&Dark"))):
            action = self.colours.addAction(_add(colours, text))
            action.setCheckable(True)
            action.setData(name)

    def _task(self, menu: QMenu) -> None:
        self.generate = _add(menu, self.tr("&Generate"), "Ctrl+G")
        self.cancel = _add(menu, self.tr("&Cancel"), _Key.Cancel)
        menu.addSeparator()
        self.add_one = _add(menu, self.tr("Add &one more question"), "Ctrl+M")
        self.add_five = _add(menu, self.tr("Add &five more questions"), "Ctrl+Shift+M")
        self.add_from_document = _add(menu, self.tr("Add five from the document in &view"))
        self.ask = _add(menu, self.tr("&Ask about this"), "Ctrl+K")
        self.write = _add(menu, "", "Ctrl+N")
        self.name_own_item(is_sentence=False)
        menu.addSeparator()
        self.own_questions = _add(menu, self.tr("Use the &document’s own questions…"))
        self.matching = _add(menu, self.tr("Add &matching questions from the glossary…"), "", self.tr("Matching…"))
        self.import_bank = _add(menu, self.tr("&Import questions from a file…"), "Ctrl+I")
        self.search_saved = _add(menu, self.tr("Pick from my &saved quizzes…"), "Ctrl+Shift+I")

    def _review(self, menu: QMenu) -> None:
        self.edit = _add(menu, self.tr("&Edit"), "F2")
        self.replace = _add(menu, self.tr("Re&place with a new question"), "Ctrl+R", self.tr("Replace"))
        self.up = _add(menu, self.tr("Move &up"), "Ctrl+Up", "↑")
        self.down = _add(menu, self.tr("Move &down"), "Ctrl+Down", "↓")
        self.remove = _add(menu, self.tr("&Remove"), _Key.Delete)
        for action in (self.up, self.down, self.remove):  # Elsewhere these keys move or delete text.
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.shuffle = _add(menu, self.tr("&Shuffle the options of every question"))
        menu.addSeparator()
        self.next_to_check = _add(menu, self.tr("Go to the &next one to check"), "F8")
        self.approve = _add(menu, self.tr("It’s &fine: mark it as ready"), "Ctrl+Shift+F", self.tr("It’s fine"))
        self.check = _add(menu, self.tr("&Check against the source"))
        self.check_all = _add(menu, self.tr("Check &all that are not checked"))
        menu.addSeparator()
        self.take = _add(menu, self.tr("&Take the quiz…"), "Ctrl+T", self.tr("Take the quiz"))


def _add(menu: QMenu, text: str, shortcut: QKeySequence.StandardKey | str = "", short_text: str = "") -> QAction:
    action = menu.addAction(text)
    action.setMenuRole(QAction.MenuRole.NoRole)  # Or macOS would guess one from the text.
    if isinstance(shortcut, str):
        action.setShortcut(QKeySequence(shortcut))
    else:
        action.setShortcuts(shortcut)
    _name(action, text, short_text)
    return action


def _name(action: QAction, text: str, short_text: str) -> None:
    action.setText(text)
    if keys := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
        action.setToolTip(f"{text.replace('&', '')}  ({keys})")
    if short_text:
        action.setIconText(short_text)
