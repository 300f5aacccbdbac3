"""What every editor in the list of cards has."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from quizwright_desktop.session.items import ResultItem
from quizwright_desktop.widgets.basics import button, claims_escape


class EditorFrame(QFrame):
    """`original` is None for an item of the teacher's own. Enter asks to keep the changes, and Esc to drop them."""

    accepted = Signal()
    rejected = Signal()
    changed = Signal()

    def __init__(self, original: ResultItem | None) -> None:
        super().__init__()
        self.original = original
        self.done_button = button(self.tr("Done"), self.accepted.emit, "primary")
        self._cancel = button(self.tr("Cancel"), self.rejected.emit)
        self.setProperty("look", "editor")

    def event(self, event: QEvent) -> bool:
        return claims_escape(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.accepted.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.rejected.emit()
