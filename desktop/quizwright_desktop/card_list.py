"""A scrolling column of cards, one of which may be selected."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from quizwright_desktop.cards import Card, Item
from quizwright_desktop.widgets import STRETCH, column, framed, restyle


class CardList(QScrollArea):
    selection_changed = Signal()
    removal_requested = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(widgetResizable=True)
        self.cards: list[Card] = []
        self.selected: Card | None = None
        self._removable = True
        self._column = column(STRETCH)
        self.setWidget(framed(self._column))
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_items(self, items: Sequence[Item]) -> None:
        """Cards that have not changed stay, so that a question's arrival does not disturb one that is being read."""
        selected = self.selected.item if self.selected else None
        kept = 0
        while kept < min(len(items), len(self.cards)) and self.cards[kept].item == items[kept]:
            kept += 1
        for card in self.cards[kept:]:
            card.clearFocus()
            card.hide()
            self._column.removeWidget(card)
            card.deleteLater()
        del self.cards[kept:]
        for item in items[kept:]:
            self._append(item)
        self._mark(next((card for card in self.cards if card.item == selected), None))

    def select(self, index: int) -> None:
        card = self.cards[max(0, min(index, len(self.cards) - 1))]
        self._mark(card)
        card.setFocus()
        # New cards have no place until the event loop has laid them out.
        QTimer.singleShot(0, card, lambda: self.ensureWidgetVisible(card, 0, 0))

    def request_removal(self) -> None:
        if self.selected:
            self.removal_requested.emit(self.cards.index(self.selected))

    def set_removable(self, removable: bool) -> None:
        self._removable = removable
        for card in self.cards:
            if card.remove_button:
                card.remove_button.setEnabled(removable)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.cards.index(self.selected) if self.selected else -1
        targets: dict[int, int] = {
            Qt.Key.Key_Up: index - 1,
            Qt.Key.Key_Down: index + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(self.cards),
        }
        if self.cards and event.key() in targets:
            self.select(targets[event.key()])
        else:
            super().keyPressEvent(event)

    def _append(self, item: Item) -> None:
        index = len(self.cards)
        card = Card(item, index + 1)
        card.chosen.connect(partial(self._mark, card))
        card.removal_requested.connect(partial(self.removal_requested.emit, index))
        self._column.insertWidget(index, card)
        card.show()
        self.setTabOrder(self.cards[-1] if self.cards else self, card)
        self.cards.append(card)
        self.set_removable(self._removable)

    def _mark(self, card: Card | None) -> None:
        if card is self.selected:
            return
        for each in filter(None, (self.selected, card)):
            restyle(each, "selected", each is card)
        self.selected = card
        self.selection_changed.emit()
