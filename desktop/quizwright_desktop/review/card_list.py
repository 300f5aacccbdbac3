"""A scrolling column of cards, one of which may be selected, and one of which may give way to an editor."""

from collections.abc import Collection, Hashable, Sequence
from functools import partial
from itertools import chain, pairwise

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from quizwright_desktop.review.cards import Card
from quizwright_desktop.review.editor_frame import EditorFrame
from quizwright_desktop.session.items import ResultItem, place_of, wording
from quizwright_desktop.session.sections import heading_above
from quizwright_desktop.widgets.basics import STRETCH, column, framed, restyle


class CardList(QScrollArea):
    """`tools` moves to the selected card. `edit_requested` gives the option that was double-clicked, or None.

    Nothing above an open editor changes its size or place, or a click would land in a field that it was not meant for.
    Those cards are `_held` as they were, and catch up when it closes.
    """

    selection_changed = Signal()
    edit_requested = Signal(object)

    def __init__(self, name: str, tools: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.cards: list[Card] = []
        self.selected: Card | None = None
        self.editor: EditorFrame | None = None
        self._held: list[Card] = []
        self._being_checked: Collection[Hashable] = ()
        self._column = column(STRETCH)
        self._content, self._tools = framed(self._column), tools
        self._reveal = QTimer(self, singleShot=True, interval=0)
        self._reveal.timeout.connect(self._scroll_to_current)
        self.setWidget(self._content)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # Its coming would wrap the text anew.
        bar = self.verticalScrollBar()
        bar.setEnabled(False)
        bar.rangeChanged.connect(lambda least, most: bar.setEnabled(most > least))
        tools.setParent(self)
        tools.hide()

    @property
    def index(self) -> int | None:
        return self.cards.index(self.selected) if self.selected else None

    def show_items(self, items: Sequence[ResultItem]) -> None:
        """Cards that have not changed stay, so that a question's arrival does not disturb one that is being read."""
        unused: dict[ResultItem, list[Card]] = {}
        for card in self.cards:
            unused.setdefault(card.item, []).append(card)
        self.cards = [unused[item].pop(0) if unused.get(item) else self._make(item) for item in items]
        for card, item in zip(self.cards, items, strict=True):
            card.item = item  # An equal item may carry other unknown keys from its file.
        had_focus = self.selected is not None and self.selected.hasFocus()
        if self.selected not in self.cards:
            place = place_of(self.selected.item if self.selected else None, items)
            self._mark(None if place is None else self.cards[place])
        for card in chain.from_iterable(unused.values()):
            if card not in self._held:
                self._discard(card)
        self._arrange()
        if had_focus:
            (self.selected or self).setFocus()

    def show_being_checked(self, wordings: Collection[Hashable]) -> None:
        self._being_checked = wordings
        self._show_headings()

    def select(self, index: int, *, focus: bool = True) -> None:
        if self.cards:
            card = self.cards[max(0, min(index, len(self.cards) - 1))]
            self._mark(card)
            if focus and not self.editor:
                card.setFocus()
            if not self.editor:
                self._reveal.start()

    def show_editor(self, editor: EditorFrame | None) -> None:
        """It stands in the place of its question, or at the end if the list has no such question."""
        if editor is not self.editor:
            self.setFocus()  # Hiding the widget that has the focus would pass it to the next card, and select that.
            for widget in filter(None, (self.editor, *(card for card in self._held if card not in self.cards))):
                self._discard(widget)
            self.editor = editor
            self._held = self.cards[: self._place_of_edited()] if editor else []
            # Or a list that got shorter, or a view that got taller, would scroll back and take the editor with it.
            self._column.setContentsMargins(0, 0, 0, self.window().height() if editor else 0)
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
        card.chosen.connect(partial(self._choose, card))
        card.edit_requested.connect(self.edit_requested)
        return card

    def _discard(self, widget: QWidget) -> None:
        widget.clearFocus()
        widget.hide()
        self._column.removeWidget(widget)
        widget.deleteLater()

    def _choose(self, card: Card) -> None:
        if card in self.cards:
            self._mark(card)

    def _items(self) -> list[ResultItem]:
        return [card.item for card in self.cards]

    def _place_of_edited(self) -> int | None:
        return place_of(self.editor.original, self._items()) if self.editor else None

    def _out_of_date(self) -> dict[Card, int]:
        """The held cards whose items have changed since, each with the place that its item now has."""
        items, current = self._items(), set(self.cards)
        places = {card: place_of(card.item, items) for card in self._held if card not in current}
        return {card: place for card, place in places.items() if place is not None}

    def _arrange(self) -> None:
        stood_in_for = {self._place_of_edited(), *self._out_of_date().values()}
        items, held = self._items(), set(self._held)
        hidden = [card for place, card in enumerate(self.cards) if place in stood_in_for and card not in held]
        rest = [card for place, card in enumerate(self.cards) if place not in stood_in_for and card not in held]
        shown: list[QWidget] = [*self._held, *filter(None, [self.editor]), *rest]
        for place, widget in enumerate((*shown, *hidden)):
            if self._column.indexOf(widget) != place:
                self._column.removeWidget(widget)
                self._column.insertWidget(place, widget)
            widget.setVisible(place < len(shown))
        for place, card in enumerate(self.cards):
            if card not in held:
                card.show_section(heading_above(items, place))
        for first, second in pairwise((self, *self.cards)):
            self.setTabOrder(first, second)
        self._show_headings()

    def _show_headings(self) -> None:
        places = {card: place for place, card in enumerate(self.cards)} | self._out_of_date()
        for card, place in places.items():
            item = self.cards[place].item
            card.set_heading(place + 1, item, is_being_checked=wording(item) in self._being_checked)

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
