"""Tells the teacher which items are in doubt or unchecked, before a result leaves the window."""

from typing import Literal

from PySide6.QtWidgets import QListWidgetItem, QWidget

import quizwright
from quizwright import Glossary, Quiz, Result
from quizwright_desktop.session.items import items_of, lead_text, not_ready
from quizwright_desktop.widgets.basics import STRETCH, button, choice_list, column, fit_screen, label, row
from quizwright_desktop.widgets.dialogs import Dialog

Decision = Literal["go_to", "leave_out", "include"]


class DoubtsDialog(Dialog):
    """Once it is accepted, `decision` says what to do, and `place` is that of the item to go to."""

    def __init__(self, parent: QWidget, result: Result) -> None:
        super().__init__(parent)
        self.decision: Decision = "go_to"
        items = items_of(result)
        kinds: dict[type[Result], str] = {Quiz: self.tr("questions"), Glossary: self.tr("terms")}
        doubts, kind = not_ready(items), kinds.get(type(result), self.tr("sentences"))
        self._places = list(doubts)
        self.questions = choice_list()
        self.questions.setWordWrap(True)
        self.questions.setAccessibleName(self.tr("The {0} that are not ready").format(kind))
        for place, item in doubts.items():
            stem = " ".join(lead_text(item).split())
            QListWidgetItem(f"{place + 1}.  {stem}\n{quizwright.status_in_words(item)}", self.questions)
        self.questions.setCurrentRow(0)
        self.questions.itemDoubleClicked.connect(self.accept)
        text = self.tr("{0} of {1} {2} is not ready") if len(doubts) == 1 else self.tr("{0} of {1} {2} are not ready")
        heading = label(text.format(len(doubts), len(items), kind), "heading")
        include = button(self.tr("Include them"), lambda: self._decide("include"))
        leave_out = button(self.tr("Leave them out"), lambda: self._decide("leave_out"))
        leave_out.setToolTip(self.tr("Only from this copy: they stay in the window"))
        leave_out.setEnabled(len(doubts) < len(items))
        go_to = button(self.tr("Go to it"), self.accept, "primary")
        buttons = row(include, leave_out, STRETCH, button(self.tr("Cancel"), self.reject), go_to)
        self.setLayout(column(heading, self.questions, buttons, margin=20, spacing=14))
        self.setWindowTitle(self.tr("Before you hand it out"))
        go_to.setDefault(True)
        fit_screen(self, 620, 400)

    @property
    def place(self) -> int:
        return self._places[self.questions.currentRow()]

    def _decide(self, decision: Decision) -> None:
        self.decision = decision
        self.accept()
