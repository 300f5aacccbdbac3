"""Shows the part of a document that the tasks will use, and how much of it the result covers."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame

from quizwright import Document, Evidence
from quizwright.documents.selection import NOTES_LEFT_OUT
from quizwright_desktop.session.documents import OpenDocument, OpenDocuments
from quizwright_desktop.source.find_bar import FindBar
from quizwright_desktop.source.parts_dialog import PartsDialog
from quizwright_desktop.source.text import CoverageMap, SourceText
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.basics import FACT_GAP, STRETCH, action_button, column, combo_box, framed, label, row
from quizwright_desktop.widgets.menus import Menus


class DocumentView(QFrame):
    """Follows the current one of the open documents. Where there are several, a list takes the title's place."""

    def __init__(self, documents: OpenDocuments, menus: Menus) -> None:
        super().__init__()
        self._documents = documents
        self.document: Document | None = None
        self._own_questions = 0
        self.title, self.facts, self.notices = label(look="heading"), label(look="muted"), Banner()
        self.chooser = combo_box({})
        self.chooser.setAccessibleName(self.tr("The source in view"))
        self.chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.chooser.currentIndexChanged.connect(lambda index: documents.show(documents.all[index]))
        self._several = framed(row(self.chooser, action_button(menus.close_source, "link"), grow=self.chooser))
        self.parts_button, self.ask_button = action_button(menus.parts, "link"), action_button(menus.ask)
        self.text, self.coverage = SourceText(), label(look="muted")
        self.text.addAction(menus.ask)
        self.own_button = action_button(menus.own_questions, "link")
        self.notes = QCheckBox(self.tr("Use the speaker notes too"))
        self.notes.clicked.connect(documents.use_notes)
        self.find_bar, self._map = FindBar(self.text), CoverageMap(self.text)
        names = column(self.title, self._several)
        header = row(names, action_button(menus.add_source), action_button(menus.open), grow=names)
        facts = row(self.facts, self.parts_button, grow=self.facts)
        body, footer = row(self.text, self._map, spacing=3), row(self.coverage, self.ask_button, grow=self.coverage)
        self.setProperty("look", "panel")
        parts = (
            column(header, facts, self.notes, spacing=2),
            self.notices,
            self.find_bar,
            body,
            row(self.own_button, STRETCH),
            footer,
        )
        self.setLayout(column(*parts, margin=12, spacing=8, grow=body))
        documents.changed.connect(self._show)

    def choose_parts(self) -> None:
        current = self._documents.current
        assert current
        dialog = PartsDialog(self, current.whole, current.parts)
        if dialog.ask():
            self._documents.narrow_current(dialog.parts(), dialog.chosen)

    def mark(self, covered: Sequence[Evidence], highlighted: Sequence[Evidence], *, for_quiz: bool) -> None:
        self.text.mark(covered, highlighted)
        self._map.update()
        self.ask_button.setVisible(for_quiz)
        self.own_button.setVisible(for_quiz and self._own_questions > 0)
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

    def _show(self) -> None:
        documents, current = self._documents.all, self._documents.current
        if current is None:
            self.document = None
            return
        with QSignalBlocker(self.chooser):
            self.chooser.clear()
            for number, each in enumerate(documents, 1):
                self.chooser.addItem(self.tr("{0} of {1}: {2}").format(number, len(documents), each.label))
            self.chooser.setCurrentIndex(documents.index(current))
        self._several.setVisible(len(documents) > 1)
        self.title.setVisible(len(documents) == 1)
        self.title.setText(current.label)
        self.facts.setText(FACT_GAP.join(self._facts(current)))
        self.parts_button.setText(self.tr("Pages…") if (current.whole.page_count or 0) > 1 else self.tr("Sections…"))
        self.parts_button.setVisible(current.has_parts)
        self.notes.setVisible(current.whole.has_notes)
        self.notes.setChecked(current.whole.uses_notes)
        if current.chosen is not self.document:
            self.document = current.chosen
            self.notices.tell("warn", (text for text in current.whole.notices if text != NOTES_LEFT_OUT))
            self.text.show_document(current.chosen)
            self._own_questions = current.own_question_count
            one, many = (
                self.tr("This document has a question of its own…"),
                self.tr("This document has {0} questions of its own…"),
            )
            self.own_button.setText(one if self._own_questions == 1 else many.format(self._own_questions))

    def _facts(self, current: OpenDocument) -> Iterator[str]:
        document, parts = current.chosen, current.parts
        if pages := parts.pages or current.pages_read:
            yield self.tr("Pages {0} of {1}").format(pages, document.page_count)
        elif (document.page_count or 0) > 1:
            yield self.tr("{0} pages").format(document.page_count)
        if parts.sections is not None:
            yield self.tr("{0} of {1} sections").format(len(parts.sections), len(current.whole.sections))
        yield self.tr("{0:,} words").format(
            sum(paragraph.text.count(" ") + 1 for section in document.sections for paragraph in section.paragraphs)
        )
        if not all(section.teaching for section in document.sections) or (
            document.has_notes and not document.uses_notes
        ):
            yield self.tr("Grey text is left out")
