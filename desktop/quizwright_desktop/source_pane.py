"""The left side: the document or the fields, or an invitation to bring some."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget

import quizwright
from quizwright import BiographySentence
from quizwright_desktop.cards import Item, evidence_of
from quizwright_desktop.document_view import DocumentView
from quizwright_desktop.infobox_view import InfoboxView
from quizwright_desktop.widgets import STRETCH, button, column, label, row

_INFOBOX_SAMPLE = "ada-lovelace.txt"


class Welcome(QFrame):
    open_requested = Signal()
    paste_requested = Signal()
    sample_requested = Signal(Path)

    def __init__(self, title: str, explanation: str, samples: list[Path]) -> None:
        super().__init__()
        texts = label(title, "title"), label(explanation, "muted"), label(self.tr("\nOr try a sample"), "muted")
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.open_button = button(self.tr("Open a file…"), self.open_requested.emit, "primary")
        self.paste_button = button(self.tr("Paste text"), self.paste_requested.emit)
        self.samples = [
            button(path.stem.replace("-", " ").title(), partial(self.sample_requested.emit, path), "link")
            for path in samples
        ]
        ways, samples_row = (
            row(STRETCH, self.open_button, self.paste_button, STRETCH),
            row(STRETCH, *self.samples, STRETCH),
        )
        self.setProperty("look", "welcome")
        self.setLayout(column(STRETCH, *texts[:2], ways, texts[2], samples_row, STRETCH, margin=36, spacing=14))


class SourcePane(QStackedWidget):
    """Quizzes and summaries share one document. Biographies have the fields."""

    def __init__(self) -> None:
        super().__init__()
        self.for_biography = False
        samples = quizwright.sample_paths()
        self.document_view, self.infobox_view = DocumentView(), InfoboxView()
        self.document_welcome = Welcome(
            self.tr("Drop a document here"),
            self.tr("A chapter, an article, slides or a transcript:\nPDF, Word, PowerPoint, text or a photo."),
            [path for path in samples if path.name != _INFOBOX_SAMPLE],
        )
        self.infobox_welcome = Welcome(
            self.tr("Drop facts about a person here"),
            self.tr("A Wikipedia infobox, a spreadsheet,\nor lines such as “Born: 10 December 1815”."),
            [path for path in samples if path.name == _INFOBOX_SAMPLE],
        )
        for widget in (self.document_welcome, self.infobox_welcome, self.document_view, self.infobox_view):
            self.addWidget(widget)

    @property
    def has_source(self) -> bool:
        return bool(self.infobox_view.people if self.for_biography else self.document_view.document)

    def show_for(self, *, biography: bool) -> None:
        self.for_biography = biography
        if biography:
            self.setCurrentWidget(self.infobox_view if self.has_source else self.infobox_welcome)
        else:
            self.setCurrentWidget(self.document_view if self.has_source else self.document_welcome)

    def highlight(self, item: Item | None) -> None:
        self.infobox_view.highlight(item.fields if isinstance(item, BiographySentence) else ())
        self.document_view.highlight(evidence_of(item) if item else ())

    def set_busy(self, busy: bool) -> None:
        """The source can be read during a job, but not replaced."""
        documents, infoboxes = self.document_view, self.infobox_view
        for widget in (
            self.document_welcome,
            self.infobox_welcome,
            documents.open_button,
            documents.parts_button,
            infoboxes.open_button,
            infoboxes.person,
        ):
            widget.setEnabled(not busy)
