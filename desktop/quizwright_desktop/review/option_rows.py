"""The rows of an editor's options, and the wrong options that Swap offers for them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QMenu, QRadioButton, QWidget

from quizwright import AnswerShape
from quizwright_desktop.widgets.basics import button, column, menu_text, row
from quizwright_desktop.widgets.text_field import TextField


class OptionRow(QWidget):
    """An option, an accepted answer, or a definition with its term."""

    def __init__(self, number: int, text: str, term: str) -> None:
        super().__init__()
        self.key = QRadioButton()
        self.key.setAccessibleName(self.tr("Option {0} is the right answer").format(number))
        self.term = TextField(term, self.tr("Term {0}").format(number))
        self.term.setPlaceholderText(self.tr("Matches nothing"))
        self.field = TextField(text, self.tr("Option {0}").format(number))
        self.field.setPlaceholderText(self.field.accessibleName())
        self.spares = QMenu(self)
        self.swap = button(self.tr("Swap"), lambda: None, "link")
        self.swap.setAccessibleName(self.tr("Swap option {0} for another").format(number))
        self.swap.setToolTip(self.tr("Use another wrong option that passed the checks"))
        self.swap.setMenu(self.spares)
        self.swap.setProperty("drops", True)
        layout = row(self.key, self.term, self.field, self.swap, spacing=6)
        layout.setStretch(1, 1)
        layout.setStretch(2, 2)
        self.setLayout(layout)


class OptionRows(QWidget):
    """`swap_opened` comes just before a Swap menu shows. `swapped` gives the option that went and the one that came."""

    changed = Signal()
    key_moved = Signal()
    swap_opened = Signal()
    swapped = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[OptionRow] = []
        self._shape: AnswerShape = "choice"
        self._keys, self._column = QButtonGroup(self), column(spacing=4)
        self._keys.buttonToggled.connect(self._follow_key)
        self.setLayout(self._column)

    @property
    def key(self) -> int | None:
        return next((index for index, each in enumerate(self.rows) if each.key.isChecked()), None)

    def contents(self) -> tuple[tuple[str, str], ...]:
        return tuple((each.field.text(), each.term.text()) for each in self.rows)

    def fill(self, contents: Sequence[tuple[str, str]], key: int | None) -> None:
        for index, (text, term) in enumerate(contents):
            if index < len(self.rows):
                self.rows[index].field.setPlainText(text)
                self.rows[index].term.setPlainText(term)
            else:
                self.add(text, term)
            self.rows[index].key.setChecked(index == key)

    def add(self, text: str = "", term: str = "") -> OptionRow:
        added = OptionRow(len(self.rows) + 1, text, term)
        added.spares.aboutToShow.connect(self.swap_opened)
        for signal in (added.field.textChanged, added.term.textChanged, added.key.toggled):
            signal.connect(self.changed)
        self._keys.addButton(added.key)
        self._column.addWidget(added)
        self.rows.append(added)
        self.show_shape(self._shape)
        return added

    def show_shape(self, shape: AnswerShape) -> None:
        self._shape = shape
        for each in self.rows:
            each.key.setVisible(shape == "choice")
            each.term.setVisible(shape == "pairs")
            each.swap.setVisible(shape == "choice")
            each.swap.setEnabled(not each.key.isChecked())

    def offer(self, spares: Sequence[str], remark: str) -> None:
        """Fill the Swap menus, even one that is open."""
        in_use = {text for text, _ in self.contents()}
        for each in self.rows:
            each.spares.clear()
            for spare in spares:
                if spare not in in_use:
                    each.spares.addAction(menu_text(spare), partial(self._swap, each, spare))
            if remark:
                each.spares.addAction(menu_text(remark)).setEnabled(False)

    def tab_order(self) -> list[QWidget]:
        return [control for each in self.rows for control in (each.key, each.term, each.field, each.swap)]

    def _follow_key(self) -> None:
        self.show_shape(self._shape)
        self.key_moved.emit()

    def _swap(self, target: OptionRow, spare: str) -> None:
        old = target.field.text()
        target.field.setPlainText(spare)
        self.swapped.emit(old, spare)
