"""A document's text, with the evidence of a result marked in it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextEdit, QWidget

from quizwright import Document, Evidence, Paragraph
from quizwright_desktop.widgets import theme

Look = Literal["body", "heading", "faded"]


@dataclass(frozen=True)
class Span:
    start: int
    length: int


class SourceText(QPlainTextEdit):
    """Unlike QTextEdit, this lays out only what is in view, so a whole book appears at once."""

    evidence_clicked = Signal(Evidence)

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, tabChangesFocus=True)
        self._starts: list[tuple[Paragraph, int]] = []
        self._plain_text = ""
        self._section_starts: list[int] = []
        self._found: dict[Evidence, Span | None] = {}
        self.covered: dict[Evidence, Span] = {}
        self.highlighted: list[Span] = []
        self.setAccessibleName(self.tr("Source text"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAcceptDrops(False)
        self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.1)
        self.setFont(font)

    def show_document(self, document: Document) -> None:
        self._starts, self._section_starts, self._found = [], [], {}
        lines, styled, position, offset = [], [], 0, 0  # Qt counts the position, and Python the offset.
        for section, line, look, paragraph in self._lines(document):
            self._section_starts += [position] * (section + 1 - len(self._section_starts))
            if paragraph:
                self._starts.append((paragraph, offset + len(line) - len(paragraph.text)))
            if look != "body":
                styled.append((Span(position, _length(line)), look))
            lines.append(line)
            position += _length(line) + 2
            offset += len(line) + 2
        self._plain_text = "\n\n".join(lines)
        self.mark((), ())
        self.setCurrentCharFormat(QTextCharFormat())
        self.setPlainText(self._plain_text)
        self._style(styled)

    def mark(self, covered: Sequence[Evidence], highlighted: Sequence[Evidence]) -> None:
        """Shade all that the result rests on. Highlight what one item rests on, and scroll to it if that is new."""
        before = self.highlighted
        self.covered = {each: span for each in covered if (span := self.locate(each))}
        self.highlighted = list(filter(None, map(self.locate, highlighted)))
        selections = []
        for span, colour in self.marks().items():
            selection = QTextEdit.ExtraSelection()
            selection.cursor = self.cursor_at(span)
            selection.format.setBackground(colour)
            selections.append(selection)
        self.setExtraSelections(selections)
        if self.highlighted and self.highlighted != before:
            self._reveal(self.highlighted[0])

    def marks(self) -> dict[Span, QColor]:
        return dict.fromkeys(self.covered.values(), theme.COVERED) | dict.fromkeys(self.highlighted, theme.HIGHLIGHT)

    def sections_covered(self) -> int:
        return len({bisect_right(self._section_starts, span.start) for span in self.covered.values()})

    def selection(self) -> tuple[str, str]:
        """The selected words, and the paragraph that they start in."""
        cursor = self.textCursor()
        paragraph = self.document().findBlock(cursor.selectionStart()).text()
        return " ".join(cursor.selectedText().split()), paragraph

    def locate(self, evidence: Evidence) -> Span | None:
        """The evidence's place. Of several, the first on its page."""
        if evidence not in self._found:
            # Several sentences may run over the end of a paragraph.
            marks = "|".join(map(re.escape, self._role_marks().values()))
            words = re.compile(rf"\s+(?:{marks})?".join(map(re.escape, evidence.text.split())))
            places = words.finditer(self._plain_text) if evidence.text.strip() else ()
            found = min(places, key=lambda place: self._page_at(place.start()) != evidence.page, default=None)
            self._found[evidence] = found and Span(_length(self._plain_text[: found.start()]), _length(found[0]))
        return self._found[evidence]

    def _page_at(self, offset: int) -> int | None:
        place = bisect_right(self._starts, offset, key=lambda start: start[1])
        if not place:
            return None
        paragraph, start = self._starts[place - 1]
        return paragraph.page_at(offset - start)

    def cursor_at(self, span: Span) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(span.start)
        cursor.setPosition(span.start + span.length, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        cursor = self.textCursor()
        if event.button() == Qt.MouseButton.LeftButton and not cursor.hasSelection():
            for evidence, span in self.covered.items():
                if 0 <= cursor.position() - span.start < span.length:
                    self.evidence_clicked.emit(evidence)
                    return

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        menu.insertActions(menu.insertSeparator(menu.actions()[0]), self.actions())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Lines wrap anew, which would carry the evidence out of view."""
        in_view = [span for span in self.highlighted[:1] if self._is_within(span, event.oldSize())]
        super().resizeEvent(event)
        if in_view and not self.textCursor().hasSelection():
            self._reveal(in_view[0])

    def _is_within(self, span: Span, view: QSize) -> bool:
        ends = (self.cursor_at(Span(position, 0)) for position in (span.start, span.start + span.length))
        return all(QRect(QPoint(), view).contains(self.cursorRect(end)) for end in ends)

    def _reveal(self, span: Span) -> None:
        """Text that is already in view stays still."""
        if not self._is_within(span, self.viewport().size()):
            self.setTextCursor(self.cursor_at(Span(span.start, 0)))
            self.centerCursor()

    def _role_marks(self) -> dict[str, str]:
        return {"item": "•  ", "notes": self.tr("Speaker notes: ")}

    def _lines(self, document: Document) -> Iterator[tuple[int, str, Look, Paragraph | None]]:
        page, marks = None, self._role_marks()
        for index, section in enumerate(document.sections):
            heading = section.heading
            for paragraph in section.paragraphs or (None,):
                if paragraph and paragraph.page and paragraph.page != page and document.page_count != 1:
                    page = paragraph.page
                    yield index, self.tr("— Page {0} —").format(document.printed_page(paragraph.page)), "faded", None
                if heading:
                    yield index, heading, "heading" if section.teaching else "faded", None
                    heading = ""
                if paragraph:
                    mark = marks.get(paragraph.role, "")
                    used = document.teaches(section, paragraph)
                    yield index, mark + paragraph.text, "body" if used else "faded", paragraph

    def _style(self, spans: Sequence[tuple[Span, Look]]) -> None:
        heading, faded = QTextCharFormat(), QTextCharFormat()
        heading.setFontWeight(QFont.Weight.Bold)
        faded.setForeground(theme.FADED)
        whole = QTextCursor(self.document())
        whole.beginEditBlock()
        for span, look in spans:
            self.cursor_at(span).setCharFormat(heading if look == "heading" else faded)
        whole.endEditBlock()


class CoverageMap(QWidget):
    """The whole text as a strip, with a mark wherever the result rests on it, so that gaps can be seen at a glance."""

    def __init__(self, text: SourceText) -> None:
        super().__init__()
        self._text = text
        self.setFixedWidth(8)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(self.tr("The whole text, with a mark at each part that is used"))

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = (self.height() - 3) / self._text.document().characterCount()
        with QPainter(self) as painter:
            for span, colour in self._text.marks().items():
                mark = QRectF(0, span.start * scale, self.width(), max(3, span.length * scale))
                painter.fillRect(mark, QColor(colour.rgb()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        last = self._text.document().characterCount() - 1
        self._text.setTextCursor(self._text.cursor_at(Span(int(last * event.position().y() / self.height()), 0)))
        self._text.centerCursor()


def _length(text: str) -> int:
    """Qt counts in UTF-16 units, so an emoji or a maths letter is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
