"""Asks who goes on a display sheet, and with which pictures."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

import quizwright
from quizwright import Biography, Infobox, QuizwrightError
from quizwright.export.paper.display import PER_PAGE
from quizwright_desktop.pages.print_form import paper_box
from quizwright_desktop.widgets.basics import (
    FACT_GAP,
    STRETCH,
    button,
    caption,
    check_state,
    choice_list,
    column,
    combo_box,
    fit_screen,
    label,
    row,
)
from quizwright_desktop.widgets.dialogs import Dialog, Dialogs, file_filter
from quizwright_desktop.widgets.form import Form


@dataclass(frozen=True)
class Candidate:
    """A biography to show as it stands, or fields to write one from. `origin` says which, for the teacher."""

    person: Biography | Infobox
    origin: str
    is_ticked: bool = True

    @property
    def name(self) -> str:
        return self.person.title if isinstance(self.person, Biography) else self.person.name


class DisplayDialog(Dialog):
    """`pictures` has the file for each name, and gains those that are chosen here."""

    def __init__(self, parent: QWidget, candidates: Sequence[Candidate], pictures: dict[str, Path]) -> None:
        super().__init__(parent)
        self._candidates: list[Candidate] = []
        self._pictures, self._dialogs = pictures, Dialogs(self)
        self.people, self.paper, self.problem = choice_list(), paper_box(), label(look="weak")
        self.per_page = combo_box({str(count): count for count in PER_PAGE})
        self.per_page.setCurrentIndex(int(sum(each.is_ticked for each in candidates) > 1))
        self.picture_button = button(self.tr("Picture…"), self._choose_picture)
        self.no_picture_button = button(self.tr("No picture"), lambda: self._set_picture(None))
        self.add_button = button(self.tr("Add a saved biography…"), self._add_saved)
        form = Form()
        form.add(
            self.tr("People on a pa&ge"), self.per_page, caption(self.tr("&Paper"), self.paper), self.paper, STRETCH
        )
        listed = column(caption(self.tr("&Who goes on the sheet?"), self.people), self.people)
        tools = row(self.picture_button, self.no_picture_button, STRETCH, self.add_button)
        self.lay_out(self.tr("Display sheet"), self.tr("Export…"), listed, tools, self.problem, form)
        self.people.itemChanged.connect(lambda: self.confirm.setEnabled(bool(self.chosen())))
        for candidate in candidates:
            self._add(candidate)
        self.people.setCurrentRow(0)
        self.problem.hide()
        fit_screen(self, 560, 420)

    def chosen(self) -> list[Candidate]:
        ticks = (self.people.item(place).checkState() == Qt.CheckState.Checked for place in range(self.people.count()))
        return [each for each, is_ticked in zip(self._candidates, ticks, strict=True) if is_ticked]

    def _add(self, candidate: Candidate) -> None:
        self._candidates.append(candidate)
        QListWidgetItem(self._line(candidate), self.people).setCheckState(check_state(candidate.is_ticked))

    def _line(self, candidate: Candidate) -> str:
        picture = self._pictures.get(candidate.name)
        return FACT_GAP.join((candidate.name, candidate.origin, picture.name if picture else self.tr("no picture")))

    def _choose_picture(self) -> None:
        if path := self._dialogs.picture():
            self._set_picture(path)

    def _set_picture(self, path: Path | None) -> None:
        name = self._candidates[self.people.currentRow()].name
        self._pictures.pop(name, None)
        if path:
            self._pictures[name] = path
        for place, candidate in enumerate(self._candidates):
            self.people.item(place).setText(self._line(candidate))

    def _add_saved(self) -> None:
        filters = [file_filter(self.tr("Saved work"), [".json"])]
        if not (path := self._dialogs.file_to_open(self.tr("Add a saved biography"), filters)):
            return
        try:
            saved = quizwright.load(path)
        except QuizwrightError as error:
            self._show_problem(str(error))
            return
        if isinstance(saved, Biography):
            self._show_problem("")
            self._add(Candidate(saved, path.name))
            self.people.setCurrentRow(self.people.count() - 1)
        else:
            self._show_problem(self.tr("{0} does not hold a biography. Choose another file.").format(path.name))

    def _show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))
