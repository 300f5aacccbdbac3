"""A result's items as cards, or a quiz's as a compact list. The two share one selection."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget

from quizwright_desktop.review.card_list import CardList
from quizwright_desktop.review.outline import Outline
from quizwright_desktop.session.items import ResultItem
from quizwright_desktop.widgets.basics import framed, label, row, tool_button
from quizwright_desktop.widgets.menus import Menus


class ItemViews(QStackedWidget):
    """The compact list gives way to the cards while a question is being edited."""

    edit_requested = Signal(object)
    reordered = Signal(list, list)

    def __init__(self, name: str, menus: Menus, *, is_quiz: bool) -> None:
        super().__init__()
        self._wants_outline = False
        self._is_quiz = is_quiz
        self.placeholder = label(look="muted")
        self.placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.placeholder.setMargin(20)
        on_card = [menus.approve, menus.edit, *([menus.replace] if is_quiz else []), menus.up, menus.down, menus.remove]
        self.cards, self.outline = CardList(name, framed(row(*map(tool_button, on_card), spacing=0))), Outline()
        self.addWidget(self.placeholder)
        for view in (self.cards, self.outline):
            view.addActions([*on_card, menus.check, *([menus.copy_questions] if is_quiz else [])])
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            self.addWidget(view)
        self.setMinimumHeight(1)
        self.cards.edit_requested.connect(self.edit_requested)
        self.cards.selection_changed.connect(lambda: self.outline.follow(self.cards.index))
        self.outline.itemActivated.connect(lambda: self.edit_requested.emit(None))
        self.outline.itemSelectionChanged.connect(lambda: self.cards.select(self.outline.currentRow(), focus=False))
        self.outline.reordered.connect(self.reordered)
        if is_quiz:
            menus.outline.toggled.connect(self._choose_outline)

    @property
    def selected_places(self) -> list[int]:
        if self.currentWidget() is self.outline:
            return self.outline.selected_places
        return [] if self.cards.index is None else [self.cards.index]

    def show_items(self, items: Sequence[ResultItem], instead: str) -> None:
        """`instead` is what to say where there are none."""
        if self._is_quiz:
            self.outline.show_items(items)
        self.cards.show_items(items)
        self.outline.follow(self.cards.index)
        self.placeholder.setText(instead)
        self._show_view()

    def select(self, index: int, *, focus: bool) -> None:
        self.cards.select(index, focus=focus)
        if focus and self.currentWidget() is self.outline:
            self.outline.setFocus()

    def _choose_outline(self, wanted: bool) -> None:
        self._wants_outline = wanted
        self._show_view()
        self.select(self.cards.index or 0, focus=True)

    def _show_view(self) -> None:
        if self.cards.editor:
            self.setCurrentWidget(self.cards)
        elif self.cards.cards:
            self.setCurrentWidget(self.outline if self._wants_outline else self.cards)
        else:
            self.setCurrentWidget(self.placeholder)
