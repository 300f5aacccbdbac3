"""A person's fields in a table that the teacher can edit."""

from collections.abc import Collection, Sequence
from functools import partial
from pathlib import PureWindowsPath

from PySide6.QtCore import QModelIndex, QSignalBlocker, Signal
from PySide6.QtGui import QBrush
from PySide6.QtWidgets import QComboBox, QFrame, QTableWidgetItem

from quizwright import Document, Infobox, InputError
from quizwright_desktop.widgets import theme
from quizwright_desktop.widgets.basics import (
    STRETCH,
    action_button,
    button,
    caption,
    column,
    combo_box,
    framed,
    label,
    one_line,
    row,
    table,
)
from quizwright_desktop.widgets.menus import Menus

Fields = tuple[tuple[str, str], ...]


class InfoboxView(QFrame):
    """Each person of a file keeps their edits and their article while another is shown.

    `fields_changed` gives a function that takes the change back, and one that makes it again.
    `moved_on` means that another person has taken the place of one.
    """

    person_changed = Signal()
    moved_on = Signal()
    fields_changed = Signal(object, object)

    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self.people: list[Fields] = []
        self._as_read: list[Fields] = []
        self._notices: list[tuple[str, ...]] = []
        self._articles: dict[int, Document] = {}
        self._shown = 0
        self.person = combo_box({})
        self.person.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.person.currentIndexChanged.connect(self._fill)
        self._chooser = framed(row(caption(self.tr("Per&son"), self.person), self.person, grow=self.person))
        self.table = table(self.tr("Fields"), [self.tr("Field"), self.tr("Value")])
        self.table.itemChanged.connect(self._note_edit)
        self.add_button = button(self.tr("Add a row"), self.add_row)
        self.remove_button = button(self.tr("Remove row"), self.remove_rows)
        self.remove_button.setEnabled(False)
        self.table.itemSelectionChanged.connect(
            lambda: self.remove_button.setEnabled(bool(self.table.selectedIndexes()))
        )
        self.open_button, self.article_button = action_button(menus.open), action_button(menus.add_source, "link")
        self.article_button.setText(self.tr("Add an article…"))
        self.article_button.setToolTip(self.tr("A text about the person, whose own sentences may be added"))
        self.article_name = one_line("muted")
        self.drop_article_button = button(self.tr("Remove the article"), lambda: self.use_article(None), "link")
        self._article_row = framed(row(self.article_name, self.drop_article_button, grow=self.article_name))
        hint = label(self.tr("Double-click a fact to change it."), "muted")
        names = column(label(self.tr("Fields"), "heading"), hint, spacing=2)
        header = row(names, self.open_button, grow=names)
        footer = row(self.add_button, self.remove_button, STRETCH, self.article_button)
        self.setProperty("look", "panel")
        parts = header, self._chooser, self.table, self._article_row, footer
        self.setLayout(column(*parts, margin=12, spacing=8, grow=self.table))

    @property
    def edited(self) -> bool:
        return self.people != self._as_read

    @property
    def shown_name(self) -> str:
        return self.person.currentText()

    @property
    def article(self) -> Document | None:
        """The second source of the person in view."""
        return self._articles.get(self._shown)

    def use_article(self, article: Document | None) -> None:
        self._articles.pop(self._shown, None)
        if article:
            self._articles[self._shown] = article
        self._show_article()

    def has_changes_beyond(self, used: Infobox | None) -> bool:
        """Whether the teacher has changed fields, other than to those that a biography was written from."""
        return bool(self.people) and not (used and used.fields == self.fields()) and self.edited

    def show_people(self, infoboxes: Sequence[Infobox]) -> None:
        if self.people:
            self.moved_on.emit()
        self._as_read = [infobox.fields for infobox in infoboxes]
        self._notices = [infobox.notices for infobox in infoboxes]
        self.people, self._articles = list(self._as_read), {}
        with QSignalBlocker(self.person):
            self.person.clear()
            self.person.addItems([infobox.name for infobox in infoboxes])
        self._chooser.setVisible(len(infoboxes) > 1)
        self._fill(0)

    def infobox(self) -> Infobox:
        """The person as the table now stands."""
        infobox = _infobox(self.fields(), self._notices[self._shown])
        if not infobox.name:
            raise InputError(self.tr("The person has no name. Add a row with the field “Name”."))
        if stray := next((value for name, value in infobox.fields if not name), None):
            raise InputError(self.tr("“{0}” has no field. Say what it is, such as “Occupation”.").format(stray))
        self.person.setItemText(self._shown, infobox.name)
        return infobox

    def everyone(self) -> list[Infobox]:
        """Each person who has a name, as their table now stands."""
        self.table.setCurrentIndex(QModelIndex())
        return [infobox for infobox in map(_infobox, self.people, self._notices) if infobox.name]

    def fields(self) -> Fields:
        """The rows that are filled in, with a cell that is still being typed in."""
        self.table.setCurrentIndex(QModelIndex())
        return self.people[self._shown]

    def add_row(self) -> None:
        index = self.table.rowCount()
        self._append("", "")
        self.table.setCurrentCell(index, 0)
        self.table.scrollToBottom()
        self.table.edit(self.table.currentIndex())

    def remove_rows(self) -> None:
        for index in sorted({cell.row() for cell in self.table.selectedIndexes()}, reverse=True):
            self.table.removeRow(index)
        self._note_edit()

    def highlight(self, names: Collection[str]) -> None:
        with QSignalBlocker(self.table):  # A new colour is not an edit.
            for index in reversed(range(self.table.rowCount())):
                used = self._text(index, 0) in names
                for cell in self._cells(index):
                    cell.setBackground(QBrush(theme.HIGHLIGHT) if used else QBrush())
                    if used:
                        self.table.scrollToItem(cell)

    def _fill(self, person: int) -> None:
        if person != self._shown:
            self.moved_on.emit()
        self._shown = person
        self.table.setRowCount(0)
        for name, value in self.people[person]:
            self._append(name, value)
        self._show_article()
        self.person_changed.emit()

    def _show_article(self) -> None:
        name = PureWindowsPath(self.article.name).name if self.article else ""
        self.article_name.setText(self.tr("Article: {0}").format(name))
        self._article_row.setVisible(self.article is not None)

    def _append(self, name: str, value: str) -> None:
        index = self.table.rowCount()
        with QSignalBlocker(self.table):
            self.table.insertRow(index)
            for place, text in enumerate((name, value)):
                self.table.setItem(index, place, QTableWidgetItem(text))

    def _cells(self, index: int) -> list[QTableWidgetItem]:
        return [cell for place in (0, 1) if (cell := self.table.item(index, place)) is not None]

    def _text(self, index: int, place: int) -> str:
        return self._cells(index)[place].text().strip()

    def _note_edit(self) -> None:
        rows = ((self._text(index, 0), self._text(index, 1)) for index in range(self.table.rowCount()))
        before, after = self.people[self._shown], tuple((name, value) for name, value in rows if name or value)
        if after != before:
            self.people[self._shown] = after
            restore = partial(self._restore, self.people, self._shown)
            self.fields_changed.emit(partial(restore, before), partial(restore, after))

    def _restore(self, people: list[Fields], person: int, fields: Fields) -> None:
        if people is self.people and people[person] != fields:  # Another file may have been opened since.
            people[person] = fields
            self.person.setCurrentIndex(person)
            self._fill(person)


def _infobox(fields: Fields, notices: tuple[str, ...]) -> Infobox:
    return Infobox(tuple((name, value) for name, value in fields if value), notices)
