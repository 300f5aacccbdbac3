"""The source beside the result."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSplitter, QStackedWidget

from quizwright import Biography, BiographySentence, Document, Evidence, Infobox, Quiz, Result, Summary
from quizwright_desktop.pages.forms import BiographyForm, QuizForm, SummaryForm
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.session.items import evidence_of
from quizwright_desktop.source.pane import SourcePane
from quizwright_desktop.widgets.menus import Menus

_LEAST_HEIGHT = 100


class Workspace(QSplitter):
    """Each task keeps its own result while another is in view. Where there is no room for both sides, one is shown."""

    changed = Signal()
    page_shown = Signal(int)

    def __init__(self, menus: Menus) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=12)
        self.sources = SourcePane(menus)
        self.quiz = TaskPage(
            QuizForm(),
            menus,
            self.tr("quiz"),
            self.tr(
                "Your questions will appear here.\nEach is checked against the text, and shows where it came from."
            ),
        )
        self.summary = TaskPage(
            SummaryForm(),
            menus,
            self.tr("summary"),
            self.tr("Your summary will appear here.\nEach sentence shows the words of the text that it rests on."),
        )
        self.biography = TaskPage(
            BiographyForm(),
            menus,
            self.tr("biography"),
            self.tr("Your biography will appear here.\nEach sentence names the fields that it rests on."),
        )
        self.pages: dict[type[Result], TaskPage] = {Quiz: self.quiz, Summary: self.summary, Biography: self.biography}
        self.page = self.quiz
        self.is_narrow, self.wants_source = False, True
        self._stack = QStackedWidget()
        for page in self.pages.values():
            self._stack.addWidget(page)
            page.changed.connect(self._highlight)
            page.cards.selection_changed.connect(self._highlight)
        self.sources.infobox_view.person_changed.connect(self._highlight)
        record = partial(self.biography.history.record, self.tr("Change the fields"))
        self.sources.infobox_view.fields_changed.connect(lambda undo, redo: record(undo, redo))
        self.sources.document_view.part_changed.connect(self._highlight)
        self.sources.document_view.text.selectionChanged.connect(self.changed)
        self.sources.document_view.text.evidence_clicked.connect(self._select_item_with)
        self.addWidget(self.sources)
        self.addWidget(self._stack)
        self.setSizes([4300, 5700])

    def show_page(self, page: TaskPage) -> None:
        self.page = page
        self._stack.setCurrentWidget(page)
        self.sources.show_for(biography=page is self.biography)
        self.page_shown.emit(self._stack.currentIndex())
        self.show_side(source=not (self.sources.has_source or page.items or page.cards.editor))
        self._highlight()

    def show_side(self, *, source: bool) -> None:
        """Choose the side that a narrow window shows."""
        self.wants_source = source
        self.sources.setVisible(source or not self.is_narrow)
        self._stack.setVisible(not (source and self.is_narrow))
        self.changed.emit()

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._least_widths()), _LEAST_HEIGHT)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if (is_narrow := self.width() < sum(self._least_widths()) + self.handleWidth()) != self.is_narrow:
            self.is_narrow = is_narrow
            self.show_side(source=self.wants_source)

    def source_of(self, page: TaskPage) -> Document | Infobox | None:
        """What travels with the page's result in a saved file."""
        if page is self.biography:
            return page.history.work.infobox
        return self.sources.document_view.holding(evidence_of(*page.items))

    def go_to_other_side(self) -> None:
        sources, focus = self.sources, QApplication.focusWidget()
        in_source = self.wants_source if self.is_narrow else bool(focus and sources.isAncestorOf(focus))
        self.show_side(source=not in_source)
        if in_source:
            self.page.generate_button.setFocus()
            self.page.cards.select(self.page.cards.index or 0)
        elif sources.has_source:
            (sources.infobox_view.table if sources.for_biography else sources.document_view.text).setFocus()

    def _least_widths(self) -> tuple[int, int]:
        return self.sources.minimumSizeHint().width(), self._stack.minimumSizeHint().width()

    def _select_item_with(self, evidence: Evidence) -> None:
        if not self.page.cards.editor:
            self.page.cards.select([evidence in evidence_of(item) for item in self.page.items].index(True), focus=False)

    def _highlight(self) -> None:
        page, item, fields = self.page, self.page.selected, self.sources.infobox_view
        if page is self.biography:
            infobox = page.history.work.infobox
            name = infobox.name if infobox else page.title.text()
            is_shown = name == fields.person.currentText()
            fields.highlight(item.fields if is_shown and isinstance(item, BiographySentence) else ())
        else:
            is_writing_new = page.cards.editor is not None and page.cards.editor.original is None
            highlighted = evidence_of(item) if item and not is_writing_new else ()
            self.sources.document_view.mark(evidence_of(*page.items), highlighted, for_quiz=page is self.quiz)
        self.changed.emit()
