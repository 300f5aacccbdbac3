"""The changes that the teacher makes to a result as a whole. Each is one step that can be undone."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from PySide6.QtCore import QObject

from quizwright import Quiz
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.title_dialog import TitleDialog
from quizwright_desktop.session.items import ResultItem, not_ready, with_items
from quizwright_desktop.session.sections import settled
from quizwright_desktop.session.shuffling import with_options_shuffled


class Reviewer(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        workspace.quiz.reordered.connect(self.reorder)

    def remove(self) -> None:
        page = self._workspace.page
        if places := page.selected_places:
            kept = (item for place, item in enumerate(page.items) if place not in places)
            self._change(self.tr("Remove"), kept, places[0])

    def move(self, by: int) -> None:
        page = self._workspace.page
        if (index := page.index) is not None:
            order = list(range(len(page.items)))
            order.insert(index + by, order.pop(index))
            self.reorder(order, [index])

    def reorder(self, order: list[int], moved: list[int]) -> None:
        """`order` is the old places in their new order. Any item that has arrived since stays at the end."""
        page = self._workspace.page
        order = [place for place in dict.fromkeys((*order, *range(len(page.items)))) if place < len(page.items)]
        new_places = [new for new, old in enumerate(order) if old in moved]
        items: Iterable[ResultItem] = (page.items[place] for place in order)
        if isinstance(quiz := page.result, Quiz):
            items = settled([quiz.questions[place] for place in order], new_places)
        self._change(self.tr("Move"), items, min(new_places, default=0))

    def approve(self) -> None:
        """The teacher's own word is as good as a check."""
        places, items = self._workspace.page.selected_places, list(self._workspace.page.items)
        for place in places:
            items[place] = replace(items[place], warning=None, checked=True)
        self._change(self.tr("Mark as ready"), items, min(places, default=0))

    def shuffle_options(self) -> None:
        questions = with_options_shuffled(self._workspace.current_quiz().questions, Random())
        self._change(self.tr("Shuffle the options"), questions, self._workspace.quiz.index or 0)

    def change_title(self) -> None:
        page = self._workspace.page
        assert page.result
        dialog = TitleDialog(page, page.result)
        if dialog.ask() and (changed := dialog.applied_to(page.result)) != page.result:
            page.history.change_by_hand(self.tr("Change the title or instructions"), changed)

    def go_to_next_to_check(self) -> None:
        page = self._workspace.page
        places = list(not_ready(page.items))
        page.select(next((place for place in places if page.index is None or place > page.index), places[0]))

    def step(self, by: int) -> None:
        """Undo or redo, and show the first item that this changes."""
        page = self._workspace.page
        before = page.items
        page.history.step(by)
        if page.items != before:
            same = [old == new for old, new in zip(before, page.items, strict=False)]
            page.select([*same, False].index(False))

    def _change(self, name: str, items: Iterable[ResultItem], then_select: int) -> None:
        page = self._workspace.page
        assert page.result
        page.history.change_by_hand(name, with_items(page.result, items))
        page.select(then_select)
