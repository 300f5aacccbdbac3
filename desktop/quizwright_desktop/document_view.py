"""Shows the part of a document that the tasks will use, and highlights evidence in it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextEdit

from quizwright import Document, Evidence, Paragraph
from quizwright_desktop import theme
from quizwright_desktop.banner import Banner
from quizwright_desktop.parts_dialog import Parts, PartsDialog
from quizwright_desktop.widgets import button, column, label, row

Look = Literal["body", "heading", "faded"]


class DocumentView(QFrame):
    """`document` is the teacher's chosen part of the whole."""

    open_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.document: Document | None = None
        self._whole: Document | None = None
        self._parts = Parts()
        self._pages_read: str | None = None
        self._starts: list[tuple[Paragraph, int]] = []
        self.title, self.facts, self.notices = label(look="heading"), label(look="muted"), Banner()
        self.parts_button = button("", self.choose_parts)
        self.open_button = button(self.tr("Open…"), self.open_requested.emit)
        # Unlike QTextEdit, this lays out only what is in view, so a whole book appears at once.
        self.text = QPlainTextEdit(readOnly=True, undoRedoEnabled=False)
        self.text.setAccessibleName(self.tr("Source text"))
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setAcceptDrops(False)
        font = self.text.font()
        font.setPointSizeF(font.pointSizeF() * 1.1)
        self.text.setFont(font)
        names = column(self.title, self.facts, spacing=2)
        header = row(names, self.parts_button, self.open_button, grow=names)
        self.setProperty("look", "panel")
        self.setLayout(column(header, self.notices, self.text, margin=14, spacing=10, grow=self.text))

    def show_document(self, document: Document, pages: str | None = None) -> None:
        """`pages` says which were read, if not all."""
        self._whole, self._parts, self._pages_read = document, Parts(pages), pages
        self.notices.tell("warn", document.notices)
        self.parts_button.setText(self.tr("Pages and sections…") if document.page_count else self.tr("Sections…"))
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

    def highlight(self, evidence: Sequence[Evidence]) -> None:
        selections = []
        for cursor in filter(None, map(self._find, evidence)):
            selection = QTextEdit.ExtraSelection()
            selection.cursor = cursor
            selection.format.setBackground(theme.HIGHLIGHT)
            selections.append(selection)
        self.text.setExtraSelections(selections)
        if selections:
            self.text.setTextCursor(self._cursor(selections[0].cursor.selectionStart(), 0))
            self.text.centerCursor()

    def _show(self, document: Document) -> None:
        self.document, self._starts = document, []
        self.title.setText(document.title or document.name)
        self.facts.setText("  ·  ".join(self._facts(document)))
        lines, styled, position = [], [], 0
        for line, look, paragraph in self._lines(document):
            if paragraph:
                self._starts.append((paragraph, position + _length(line) - _length(paragraph.text)))
            if look != "body":
                styled.append((position, _length(line), look))
            lines.append(line)
            position += _length(line) + 2
        self.text.setExtraSelections([])
        self.text.setCurrentCharFormat(QTextCharFormat())
        self.text.setPlainText("\n\n".join(lines))
        self._style(styled)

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
            yield self.tr("Grey text is not used")

    def _lines(self, document: Document) -> Iterator[tuple[str, Look, Paragraph | None]]:
        page = None
        for section in document.sections:
            heading = section.heading
            for paragraph in section.paragraphs or (None,):
                if paragraph and paragraph.page not in (None, page) and document.page_count != 1:
                    page = paragraph.page
                    yield self.tr("— Page {0} —").format(page), "faded", None
                if heading:
                    yield heading, "heading" if section.teaching else "faded", None
                    heading = ""
                if paragraph:
                    bullet = "•  " if paragraph.role == "item" else ""
                    used = section.teaching and paragraph.role != "aside"
                    yield bullet + paragraph.text, "body" if used else "faded", paragraph

    def _style(self, spans: Sequence[tuple[int, int, Look]]) -> None:
        heading, faded = QTextCharFormat(), QTextCharFormat()
        heading.setFontWeight(QFont.Weight.Bold)
        faded.setForeground(theme.FADED)
        whole = self._cursor(0, 0)
        whole.beginEditBlock()
        for start, length, look in spans:
            self._cursor(start, length).setCharFormat(heading if look == "heading" else faded)
        whole.endEditBlock()

    def _find(self, evidence: Evidence) -> QTextCursor | None:
        """The evidence's place. Of several, the first on its page."""
        places = [
            (paragraph.page_at(offset) != evidence.page, start + _length(paragraph.text[:offset]))
            for paragraph, start in self._starts
            if (offset := paragraph.text.find(evidence.text)) >= 0
        ]
        return self._cursor(min(places)[1], _length(evidence.text)) if places and evidence.text else None

    def _cursor(self, start: int, length: int) -> QTextCursor:
        cursor = QTextCursor(self.text.document())
        cursor.setPosition(start)
        cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
        return cursor


def _length(text: str) -> int:
    """Qt counts in UTF-16 units, so an emoji or a maths letter is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
