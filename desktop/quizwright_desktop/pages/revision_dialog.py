"""Asks what goes on a revision sheet."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from quizwright import Glossary, Quiz, Result, Summary
from quizwright_desktop.profile import remember
from quizwright_desktop.widgets.basics import (
    STRETCH,
    caption,
    check_state,
    choice_list,
    column,
    fit_screen,
    line_edit,
    spin_box,
)
from quizwright_desktop.widgets.dialogs import Dialog
from quizwright_desktop.widgets.form import Form

# A result that there is, or the kind of one that is yet to be written.
Part = Result | type[Result]
_QUESTIONS = 5


class RevisionDialog(Dialog):
    """Accepting it means a preview, and `chose_other` an export. The `spare` parts start unticked."""

    def __init__(self, parent: QWidget, title: str, parts: Sequence[Part], spare: Sequence[Part]) -> None:
        super().__init__(parent)
        self._parts = parts
        self.title, self.parts, self.count = line_edit(), choice_list(), spin_box(_QUESTIONS, 100)
        self.title.setText(title)
        remember("revision/questions", self.count)
        for part in parts:
            QListWidgetItem(self._name(part), self.parts).setCheckState(
                check_state(all(part is not each for each in spare))
            )
        form = Form()
        form.add(self.tr("&Title"), self.title)
        form.add(self.tr("&Questions"), self.count, STRETCH)
        self.count.setToolTip(self.tr("The sheet takes this many from the start of the quiz"))
        listed = column(caption(self.tr("&What goes on the sheet?"), self.parts), self.parts)
        self.lay_out(self.tr("Revision sheet"), self.tr("Preview…"), listed, form, other=self.tr("Export…"))
        fit_screen(self, 520, 380)

    def chosen(self) -> list[Part]:
        ticks = (self.parts.item(row).checkState() == Qt.CheckState.Checked for row in range(self.parts.count()))
        return [part for part, is_ticked in zip(self._parts, ticks, strict=True) if is_ticked]

    def _name(self, part: Part) -> str:
        match part:
            case Summary():
                return self.tr("Summary: {0}").format(part.query or part.title)
            case Glossary():
                return self.tr("The glossary: {0}").format(", ".join(entry.term for entry in part.entries[:4]) + "…")
            case Quiz():
                return self.tr("Questions from the quiz")
        names: dict[Part, str] = {
            Summary: self.tr("A summary, to be written now"),
            Glossary: self.tr("A glossary, to be written now"),
            Quiz: self.tr("Questions, to be written now"),
        }
        return names[part]
