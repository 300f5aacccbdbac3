"""Finds words in the source."""

import re

from PySide6.QtCore import QEvent, QRegularExpression, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from quizwright_desktop.widgets.basics import button, claims_escape, label, line_edit, row


class FindBar(QWidget):
    """Enter goes to the next place and Shift+Enter to the last, round the ends of the text. Esc closes it."""

    def __init__(self, text: QPlainTextEdit) -> None:
        super().__init__()
        self._text = text
        self.field, self.outcome = line_edit(self.tr("Find in the source")), label(look="doubt", wrap=False)
        self.field.setAccessibleName(self.field.placeholderText())
        self.field.textEdited.connect(self._find_as_typed)
        previous = button(self.tr("Previous"), lambda: self._find(backwards=True), "link")
        following = button(self.tr("Next"), lambda: self._find(backwards=False), "link")
        close = button(self.tr("Done"), self._finish, "link")
        self.setLayout(row(self.field, self.outcome, previous, following, close, spacing=4, grow=self.field))
        self.hide()

    def begin(self) -> None:
        self.show()
        self.field.setFocus()
        self.field.selectAll()

    def event(self, event: QEvent) -> bool:
        return claims_escape(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._find(backwards=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif event.key() == Qt.Key.Key_Escape:
            self._finish()
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        self._text.setFocus()
        self.hide()

    def _find_as_typed(self) -> None:
        cursor = self._text.textCursor()
        cursor.setPosition(cursor.selectionStart())
        self._text.setTextCursor(cursor)
        self._find(backwards=False)

    def _find(self, *, backwards: bool) -> None:
        # A keyboard's apostrophe also finds a printer's.
        pattern = re.sub("['’]", "['’]", re.escape(self.field.text()))
        words = QRegularExpression(pattern, QRegularExpression.PatternOption.CaseInsensitiveOption)
        flags = QTextDocument.FindFlag.FindBackward if backwards else QTextDocument.FindFlag(0)
        far_end = QTextCursor(self._text.document())
        far_end.movePosition(QTextCursor.MoveOperation.End if backwards else QTextCursor.MoveOperation.Start)
        self.outcome.clear()
        if not pattern:
            return
        for start in (self._text.textCursor(), far_end):
            if not (found := self._text.document().find(words, start, flags)).isNull():
                self._text.setTextCursor(found)
                return
        self.outcome.setText(self.tr("Not found"))
