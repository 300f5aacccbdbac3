"""The left side: the document or the fields, or an invitation to bring some."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QPushButton, QStackedWidget

import quizwright
from quizwright import Evidence
from quizwright_desktop.session.documents import OpenDocuments
from quizwright_desktop.session.recent import recent_paths
from quizwright_desktop.source.document_view import DocumentView
from quizwright_desktop.source.infobox_view import InfoboxView
from quizwright_desktop.widgets.basics import (
    STRETCH,
    Part,
    action_button,
    button,
    column,
    framed,
    label,
    menu_text,
    row,
    scrolling,
)
from quizwright_desktop.widgets.menus import Menus

_INFOBOX_SAMPLE = "ada-lovelace.txt"
_RECENT_SHOWN = 3


class Welcome(QFrame):
    file_chosen = Signal(Path)

    def __init__(self, menus: Menus, title: str, explanation: str, samples: list[Path], recent: list[Path]) -> None:
        super().__init__()
        self.open_button, self.paste_button = action_button(menus.open, "primary"), action_button(menus.paste)
        self.open_button.setText(self.tr("Open a file…"))
        self.paste_button.setText(self.tr("Paste text"))
        self.samples = [self._link(path.stem.replace("-", " ").title(), path) for path in samples]
        self.recent = [self._link(path.name, path) for path in recent]
        parts = [
            _centred(title, "title"),
            _centred(explanation, "muted"),
            row(STRETCH, self.open_button, self.paste_button, STRETCH, margin=8),
            _centred(self.tr("Or try a sample"), "muted"),
            row(STRETCH, *self.samples, STRETCH),
        ]
        if recent:
            links = (row(STRETCH, link, STRETCH) for link in self.recent)
            parts += _centred(self.tr("Recent"), "muted"), column(*links, spacing=0)
        self.setProperty("look", "welcome")
        content = framed(column(STRETCH, *parts, STRETCH, margin=8, spacing=10))
        area = scrolling(content)
        area.setMinimumWidth(content.minimumSizeHint().width() + area.verticalScrollBar().sizeHint().width())
        self.setLayout(column(area))

    def _link(self, text: str, path: Path) -> QPushButton:
        short = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, 260)
        return button(menu_text(short), partial(self.file_chosen.emit, path), "link")


def _centred(text: str, look: str) -> Part:
    widget = label(text, look)
    widget.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return widget


class SourcePane(QStackedWidget):
    """Quizzes and summaries share the documents. Biographies have the fields."""

    file_chosen = Signal(Path)
    selection_changed = Signal()
    evidence_clicked = Signal(Evidence)

    def __init__(self, documents: OpenDocuments, menus: Menus) -> None:
        super().__init__()
        self._documents = documents
        self.for_biography = False
        samples = quizwright.sample_paths()
        self.document_view, self.infobox_view = DocumentView(documents, menus), InfoboxView(menus)
        self.document_welcome = Welcome(
            menus,
            self.tr("Drop a document here"),
            self.tr("A chapter, an article, slides or a transcript:\nPDF, Word, PowerPoint, text or a photo."),
            [path for path in samples if path.name != _INFOBOX_SAMPLE],
            recent_paths()[:_RECENT_SHOWN],
        )
        self.infobox_welcome = Welcome(
            menus,
            self.tr("Drop facts about a person here"),
            self.tr("A Wikipedia infobox, a spreadsheet,\nor lines such as “Born: 10 December 1815”."),
            [path for path in samples if path.name == _INFOBOX_SAMPLE],
            [],
        )
        for widget in (self.document_welcome, self.infobox_welcome, self.document_view, self.infobox_view):
            self.addWidget(widget)
        for welcome in (self.document_welcome, self.infobox_welcome):
            welcome.file_chosen.connect(self.file_chosen)
        self.document_view.text.selectionChanged.connect(self.selection_changed)
        self.document_view.text.evidence_clicked.connect(self.evidence_clicked)

    @property
    def has_source(self) -> bool:
        return bool(self.infobox_view.people if self.for_biography else self._documents.all)

    def show_for(self, *, biography: bool) -> None:
        self.for_biography = biography
        if biography:
            self.setCurrentWidget(self.infobox_view if self.has_source else self.infobox_welcome)
        else:
            self.setCurrentWidget(self.document_view if self.has_source else self.document_welcome)

    def selected_words(self) -> tuple[str, str]:
        """The words that are selected in the document, and the paragraph that they start in."""
        return self.document_view.text.selection()

    def mark(self, covered: Sequence[Evidence], highlighted: Sequence[Evidence], *, for_quiz: bool) -> None:
        self.document_view.mark(covered, highlighted, for_quiz=for_quiz)

    def choose_parts(self) -> None:
        self.document_view.choose_parts()

    def begin_finding(self) -> None:
        self.document_view.find_bar.begin()

    def take_focus(self) -> None:
        if self.has_source:
            (self.infobox_view.table if self.for_biography else self.document_view.text).setFocus()
        else:
            (self.infobox_welcome if self.for_biography else self.document_welcome).open_button.setFocus()

    def set_busy(self, busy: bool) -> None:
        """The source can be read during a job, but not replaced."""
        for widget in (self.document_welcome, self.infobox_welcome, self.infobox_view.person):
            widget.setEnabled(not busy)
