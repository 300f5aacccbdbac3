"""Changes what heads the page."""

from dataclasses import replace

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from quizwright import Quiz, Result
from quizwright_desktop.widgets.basics import Part, caption, column, fit_screen, line_edit
from quizwright_desktop.widgets.dialogs import Dialog


class TitleDialog(Dialog):
    """A quiz has instructions as well."""

    def __init__(self, parent: QWidget, result: Result) -> None:
        super().__init__(parent)
        self.title = line_edit()
        self.title.setText(result.title)
        self.title.selectAll()
        self.instructions = QPlainTextEdit(
            result.instructions if isinstance(result, Quiz) else "", tabChangesFocus=True
        )
        self.instructions.setPlaceholderText(self.tr("For example: Answer every question. You have 40 minutes."))
        parts: list[Part] = [
            column(caption(self.tr("&Title, which also names the category in Moodle"), self.title), self.title)
        ]
        if isinstance(result, Quiz):
            parts.append(column(caption(self.tr("&Instructions for the pupils"), self.instructions), self.instructions))
        self.lay_out(self.tr("Title and instructions"), self.tr("Change"), *parts)
        fit_screen(self, 520, 300 if isinstance(result, Quiz) else 0)

    def applied_to(self, result: Result) -> Result:
        title = self.title.text().strip() or result.title
        if isinstance(result, Quiz):
            return replace(result, title=title, instructions=self.instructions.toPlainText().strip())
        return replace(result, title=title)
