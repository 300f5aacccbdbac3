"""Chooses the pages and sections of a document to work on."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

import quizwright
from quizwright import Document, QuizwrightError, Section
from quizwright_desktop.session.documents import Parts
from quizwright_desktop.widgets.basics import (
    STRETCH,
    Part,
    button,
    caption,
    check_state,
    choice_list,
    fit_screen,
    label,
    line_edit,
    row,
)
from quizwright_desktop.widgets.dialogs import Dialog


class PartsDialog(Dialog):
    """Once it is accepted, `chosen` is the part of the document."""

    def __init__(self, parent: QWidget, document: Document, parts: Parts) -> None:
        super().__init__(parent)
        self.chosen = self._whole = document
        self.pages = line_edit(self.tr("All {0}, or for example 3-9, 12").format(document.page_count))
        self.pages.setText(parts.pages or "")
        self.sections = choice_list()
        for index, section in enumerate(document.sections):
            item = QListWidgetItem(self._name(section), self.sections)
            item.setCheckState(check_state(parts.sections is None or index in parts.sections))
        self.sections.itemChanged.connect(self._carry_to_subsections)
        self.problem = label(look="weak")
        self.problem.hide()
        contents: list[Part] = []
        if (document.page_count or 0) > 1:
            contents.append(row(caption(self.tr("&Pages"), self.pages), self.pages))
        if len(document.sections) > 1:
            every = button(self.tr("All"), lambda: self._tick(range(self.sections.count()), True), "link")
            none = button(self.tr("None"), lambda: self._tick(range(self.sections.count()), False), "link")
            contents += [row(caption(self.tr("&Sections"), self.sections), STRETCH, every, none), self.sections]
        self.lay_out(self.tr("Pages and sections"), self.tr("Use these"), *contents, self.problem)
        fit_screen(self, 560, 500 if len(document.sections) > 1 else 0)

    def parts(self) -> Parts:
        count = self.sections.count()
        ticked = tuple(index for index in range(count) if self._is_ticked(index))
        return Parts(self.pages.text().strip() or None, None if len(ticked) == count else ticked)

    def accept(self) -> None:
        parts = self.parts()
        try:
            self.chosen = quizwright.select(self._whole, pages=parts.pages, sections=parts.sections)
        except QuizwrightError as error:
            self.problem.setText(str(error))
            self.problem.show()
        else:
            super().accept()

    def _name(self, section: Section) -> str:
        name = "    " * (section.level - 1) + (section.heading or self.tr("Opening text"))
        if section.paragraphs and section.paragraphs[0].page:
            name = self.tr("{0}  (page {1})").format(name, section.paragraphs[0].page)
        return name if section.teaching else self.tr("{0}  – not teaching text").format(name)

    def _carry_to_subsections(self, item: QListWidgetItem) -> None:
        sections, index = self._whole.sections, self.sections.row(item)
        end = index + 1
        while sections[index].heading and end < len(sections) and sections[end].level > sections[index].level:
            end += 1
        self._tick(range(index + 1, end), self._is_ticked(index))

    def _is_ticked(self, index: int) -> bool:
        return self.sections.item(index).checkState() == Qt.CheckState.Checked

    def _tick(self, indexes: range, ticked: bool) -> None:
        for index in indexes:
            self.sections.item(index).setCheckState(check_state(ticked))
