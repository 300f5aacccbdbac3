"""Rows of captions and controls."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLabel, QWidget

from quizwright_desktop.widgets.basics import Part, caption, row


class Form(QWidget):
    """`submitted` means that Enter was pressed in a text field."""

    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(8)

    def add(self, text: str, control: QWidget, *beside: Part) -> None:
        heading = caption(text, control)
        heading.setMinimumWidth(self.fontMetrics().averageCharWidth() * 11)  # Forms on one page line up.
        for part in beside:
            if isinstance(part, QLabel):
                part.setIndent(12)
        self._rows.addRow(heading, row(control, *beside))
