"""Shows the part of a document that the tasks will use, and how much of it the result covers."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from quizwright import Document, Evidence
from quizwright_desktop.source.parts_dialog import Parts, PartsDialog
from quizwright_desktop.source.text import CoverageMap, SourceText
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.basics import action_button, column, label, row
from quizwright_desktop.widgets.menus import Menus


class DocumentView(QFrame):
    """`document` is the teacher's chosen part of the whole."""

    part_changed = Signal()

    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self.document: Document | None = None
        self._whole: Document | None = None
        self._parts = Parts()
        self._pages_read: str | None = None
        self.title, self.facts, self.notices = label(look="heading"), label(look="muted"), Banner()
        self.parts_button, self.ask_button = action_button(menus.parts), action_button(menus.ask)
        self.text, self.coverage = SourceText(), label(look="muted")
        self.text.addAction(menus.ask)
        self._map = CoverageMap(self.text)
        names = column(self.title, self.facts, spacing=2)
        header = row(names, self.parts_button, action_button(menus.open), grow=names)
        body, footer = row(self.text, self._map, spacing=3), row(self.coverage, self.ask_button, grow=self.coverage)
        self.setProperty("look", "panel")
        self.setLayout(column(header, self.notices, body, footer, margin=12, spacing=8, grow=body))

    def show_document(self, document: Document, pages: str | None = None) -> None:
        """`pages` says which were read, if not all."""
        self._whole, self._parts, self._pages_read = document, Parts(pages), pages
        self.notices.tell("warn", document.notices)
        self.parts_button.setText(self.tr("Pages…") if (document.page_count or 0) > 1 else self.tr("Sections…"))
        self.parts_button.setVisible(self.has_parts)
        self._show(document)

    @property
    def has_parts(self) -> bool:
        return self._whole is not None and (len(self._whole.sections) > 1 or (self._whole.page_count or 0) > 1)

    def choose_parts(self) -> None:
        assert self._whole
        dialog = PartsDialog(self, self._whole, self._parts)
        if dialog.ask():
            self._parts = dialog.parts()
            self._show(dialog.chosen)

    def holding(self, evidence: Sequence[Evidence]) -> Document | None:
        """The chosen part if all the evidence is there, else the whole, or None if this is some other document."""
        if all(map(self.text.locate, evidence)):
            return self.document
        return self._whole if self._whole and holds_any(self._whole, evidence) else None

    def mark(self, covered: Sequence[Evidence], highlighted: Sequence[Evidence], *, for_quiz: bool) -> None:
        self.text.mark(covered, highlighted)
        self._map.update()
        self.ask_button.setVisible(for_quiz)
        sections = self.document.sections if self.document else ()
        total = sum(section.teaching and bool(section.paragraphs) for section in sections)
        lines = []
        if self.text.covered and total > 1:
            lines.append(self.tr("Covers {0} of {1} sections (shaded).").format(self.text.sections_covered(), total))
        elif self.text.covered:
            lines.append(self.tr("Covers the shaded text."))
        if for_quiz:
            lines.append(self.tr("Select words to ask about them."))
        self.coverage.setText("\n".join(lines))

    def _show(self, document: Document) -> None:
        self.document = document
        self.title.setText(document.title or document.name)
        self.facts.setText("  ·  ".join(self._facts(document)))
        self.text.show_document(document)
        self.part_changed.emit()

    def _facts(self, document: Document) -> Iterator[str]:
        if pages := self._parts.pages or self._pages_read:
            yield self.tr("Pages {0} of {1}").format(pages, document.page_count)
        elif (document.page_count or 0) > 1:
            yield self.tr("{0} pages").format(document.page_count)
        if self._whole and self._parts.sections is not None:
            yield self.tr("{0} of {1} sections").format(len(self._parts.sections), len(self._whole.sections))
        yield self.tr("{0:,} words").format(
            sum(paragraph.text.count(" ") + 1 for section in document.sections for paragraph in section.paragraphs)
        )
        if not all(section.teaching for section in document.sections):
            yield self.tr("Grey text is left out")


def holds_any(document: Document, evidence: Sequence[Evidence]) -> bool:
    text = document.text
    return any(each.text in text for each in evidence)
