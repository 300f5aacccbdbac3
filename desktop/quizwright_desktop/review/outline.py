"""A quiz with one line for each question, to see it whole and to drag it into order."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem

from quizwright import Question
from quizwright_desktop.review.cards import QuestionWords
from quizwright_desktop.session.items import ResultItem, wording
from quizwright_desktop.session.sections import heading_above
from quizwright_desktop.widgets.basics import FACT_GAP

_PLACE = Qt.ItemDataRole.UserRole


class Outline(QListWidget):
    """`reordered` gives the old places in their new order, and those of them that were dragged."""

    reordered = Signal(list, list)

    def __init__(self) -> None:
        super().__init__()
        self._wordings: list[object] = []
        self.setAccessibleName(self.tr("The questions, one line each"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setDragDropMode(self.DragDropMode.InternalMove)
        self.ensurePolished()  # Rows are measured as they are added, and would otherwise lack the style's padding.
        # A drop moves its rows one at a time.
        self._dropped = QTimer(self, singleShot=True, interval=0)
        self._dropped.timeout.connect(self._report_order)
        self.model().rowsMoved.connect(lambda: self._dropped.start())

    @property
    def selected_places(self) -> list[int]:
        return sorted(index.row() for index in self.selectedIndexes())

    def show_items(self, items: Sequence[ResultItem]) -> None:
        """The selection stays if the questions do, as when a check ends."""
        if self._dropped.isActive():
            return
        wordings: list[object] = [wording(item) for item in items]
        with QSignalBlocker(self):
            if wordings[: len(self._wordings)] != self._wordings:
                self.clear()
            for place, question in enumerate(items):
                assert isinstance(question, Question)
                line = self.item(place) if place < self.count() else QListWidgetItem(self)
                line.setText(self._text(place + 1, question, heading_above(items, place)))
                line.setData(_PLACE, place)
        self._wordings = wordings

    def follow(self, place: int | None) -> None:
        if place is not None and (place != self.currentRow() or not self.selectedIndexes()):
            with QSignalBlocker(self):
                self.setCurrentRow(place, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self.viewport().update()

    def _text(self, number: int, question: Question, heading: str) -> str:
        words = QuestionWords()
        facts = [
            words.status(question) if question.status != "ready" else "",
            words.marks(question.marks) if question.marks != 1 else "",
            " ".join(question.stem.split()),
        ]
        line = f"{number}.  {FACT_GAP.join(filter(None, facts))}"
        return f"{heading}\n{line}" if heading else line

    def _report_order(self) -> None:
        order = [self.item(row).data(_PLACE) for row in range(self.count())]
        if order != sorted(order):
            self.reordered.emit(order, [line.data(_PLACE) for line in self.selectedItems()])
