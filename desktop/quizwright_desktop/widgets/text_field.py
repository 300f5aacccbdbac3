"""A field for a question or an option, which shows all of its text."""

from math import ceil

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QTextEdit


class TextField(QTextEdit):
    """Wraps and grows. Enter is left to the parent, and Shift+Enter starts a line."""

    def __init__(self, text: str, name: str, most_lines: int | None = None) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self._most_lines = most_lines
        self.setProperty("look", "field")
        self.setAccessibleName(name)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._grow)
        self.setPlainText(text)
        self._first_text, self._first_typed = text, self._typed()
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._grow(QSizeF())

    def text(self) -> str:
        """Text that has not been changed comes back exactly, with any white space at its ends."""
        typed = self._typed()
        return self._first_text if typed == self._first_typed else typed

    def _typed(self) -> str:
        # toPlainText would turn the no-break space of "5 kg" into a plain one.
        return self.document().toRawText().replace("\u2028", "\n").replace("\u2029", "\n").strip()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _grow(self, size: QSizeF) -> None:
        one_line = self.fontMetrics().height() + 2 * self.document().documentMargin()
        height = max(size.height(), one_line)
        if self._most_lines:
            height = min(height, one_line + (self._most_lines - 1) * self.fontMetrics().lineSpacing())
        self.setFixedHeight(ceil(height) + 4)
