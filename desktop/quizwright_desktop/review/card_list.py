"""A scrolling column of cards, one of which may be selected, and one of which may give way to an editor."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QPlainTextEdit, QScrollArea, QWidget

from quizwright_desktop.review.cards import Card
from quizwright_desktop.review.editor import QuestionEditor
from quizwright_desktop.session.items import ResultItem, place_of
from quizwright_desktop.widgets.basics import STRETCH, column, framed, restyle


class CardList(QScrollArea):
    """`tools` moves to the selected card. `edit_requested` gives the option that was double-clicked, or None."""

    selection_changed = Signal()
    edit_requested = Signal(object)

    def __init__(self, name: str, tools: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.cards: list[Card] = []
        self.selected: Card | None = None
        self.editor: QuestionEditor | None = None
        self._notes: Mapping[ResultItem, str] = {}
        self._column = column(STRETCH)
        self._content, self._tools = framed(self._column), tools
        self._reveal = QTimer(self, singleShot=True, interval=0)
        self._reveal.timeout.connect(self._scroll_to_current)
        self.setWidget(self._content)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tools.setParent(self)
        tools.hide()

    @property
    def index(self) -> int | None:
        return self.cards.index(self.selected) if self.selected else None

    def show_items(self, items: Sequence[ResultItem]) -> None:
        """Cards that have not changed stay, so that a question's arrival does not disturb one that is being read."""
        old, self.cards = self.cards, []
        for item in items:
            card = next((card for card in old if card.item == item and card not in self.cards), None)
            self.cards.append(card or self._make(item))
        had_focus = self.selected is not None and self.selected.hasFocus()
        if self.selected not in self.cards:
            place = place_of(self.selected.item if self.selected else None, items)
            self._mark(None if place is None else self.cards[place])
        for card in old:
            if card not in self.cards:
                self._discard(card)
        self._arrange()
        if had_focus:
            (self.selected or self).setFocus()

    def show_notes(self, notes: Mapping[ResultItem, str]) -> None:
        """Add a few words to the heading of some cards."""
        self._notes = notes
        for number, card in enumerate(self.cards, 1):
            card.set_heading(number, notes.get(card.item, ""))

    def select(self, index: int, *, focus: bool = True) -> None:
        if self.cards:
            card = self.cards[max(0, min(index, len(self.cards) - 1))]
            self._mark(card)
            if focus and not self.editor:
                card.setFocus()
            self._reveal.start()

    def present(self, index: int) -> None:
        """Select something that has just arrived, without taking the keyboard from a teacher who is typing."""
        if not self.editor:
            is_typing = isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit)
            self.select(index, focus=self.isVisible() and not is_typing)

    def show_editor(self, editor: QuestionEditor | None) -> None:
        """It stands in the place of its question, or at the end if the list has no such question."""
        if editor is not self.editor:
            self.setFocus()  # Hiding the widget that has the focus would pass it to the next card, and select that.
            if self.editor:
                self._discard(self.editor)
        self.editor = editor
        self._arrange()
        self._reveal.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = -1 if self.index is None else self.index
        targets: dict[int, int] = {
            Qt.Key.Key_Up: index - 1,
            Qt.Key.Key_Down: index + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(self.cards),
        }
        if event.key() in targets:
            self.select(targets[event.key()])
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.edit_requested.emit(None)
        else:
            super().keyPressEvent(event)

    def _make(self, item: ResultItem) -> Card:
        card = Card(item)
        card.chosen.connect(partial(self._mark, card))
        card.edit_requested.connect(self.edit_requested)
        return card

    def _discard(self, widget: QWidget) -> None:
        widget.clearFocus()
        widget.hide()
        self._column.removeWidget(widget)
        widget.deleteLater()

    def _arrange(self) -> None:
        widgets: list[QWidget] = [*self.cards]
        edited = place_of(self.editor.original, [card.item for card in self.cards]) if self.editor else None
        if self.editor:
            widgets.insert(len(widgets) if edited is None else edited + 1, self.editor)
        for place, widget in enumerate(widgets):
            if self._column.indexOf(widget) != place:
                self._column.removeWidget(widget)
                self._column.insertWidget(place, widget)
            widget.setVisible(place != edited)
        for first, second in pairwise((self, *self.cards)):
            self.setTabOrder(first, second)
        self.show_notes(self._notes)

    def _scroll_to_current(self) -> None:
        if widget := self.editor or self.selected:
            # The scroll area would find the new heights only after several turns of the event loop.
            self._column.activate()
            height = max(self.viewport().height(), self._content.heightForWidth(self._content.width()))
            self._content.resize(self._content.width(), height)
            for y in (widget.geometry().bottom(), widget.y()):
                self.ensureVisible(0, y, 0, 2)

    def _mark(self, card: Card | None) -> None:
        if card is self.selected:
            return
        for each in filter(None, (self.selected, card)):
            restyle(each, "selected", each is card)
        self.selected = card
        self._tools.setParent(self)
        if card:
            card.hold(self._tools)
        self._tools.setVisible(card is not None)
        self.selection_changed.emit()
