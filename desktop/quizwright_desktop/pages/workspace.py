"""The source beside the result."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QSplitter, QStackedWidget

from quizwright import Biography, BiographySentence, Document, Evidence, Glossary, Infobox, Quiz, Result, Summary
from quizwright_desktop.pages.forms import BiographyForm, GlossaryForm, QuizForm, SummaryForm
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.session.documents import OpenDocument, OpenDocuments
from quizwright_desktop.session.history import Work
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
        self.documents = OpenDocuments()
        self.sources = SourcePane(self.documents, menus)
        self.fields = self.sources.infobox_view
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
        self.glossary = TaskPage(
            GlossaryForm(),
            menus,
            self.tr("glossary"),
            self.tr(
                "Your key terms will appear here.\nEach definition is checked against the text, and shows its page."
            ),
        )
        self.pages: dict[type[Result], TaskPage] = {
            Quiz: self.quiz,
            Summary: self.summary,
            Biography: self.biography,
            Glossary: self.glossary,
        }
        self.document_pages = self.quiz, self.summary, self.glossary
        self.text_pages = self.summary, self.biography, self.glossary
        self.page = self.quiz
        self.is_narrow, self.wants_source = False, True
        self._stack = QStackedWidget()
        for page in self.pages.values():
            self._stack.addWidget(page)
        self._connect()
        self.addWidget(self.sources)
        self.addWidget(self._stack)
        self.setSizes([4300, 5700])

    def show_page(self, page: TaskPage) -> None:
        self.page = page
        self._stack.setCurrentWidget(page)
        self.sources.show_for(biography=page is self.biography)
        self.page_shown.emit(self._stack.currentIndex())
        self.show_side(source=not (self.sources.has_source or page.items or page.editor))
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

    def current_quiz(self) -> Quiz:
        """The quiz, or an empty one to start from."""
        return self.quiz.result if isinstance(self.quiz.result, Quiz) else self.documents.empty_quiz()

    def evidence_in_use(self) -> tuple[Evidence, ...]:
        """What the results rest on, in the open documents."""
        return evidence_of(*(item for page in self.document_pages for item in page.items))

    def sources_to_save(self, page: TaskPage) -> Sequence[Document | Infobox] | None:
        """What travels with the page's result in a saved file. None leaves it with any that it was opened with."""
        if page is self.biography:
            return [infobox] if (infobox := page.history.work.infobox) else None
        return self.documents.to_save(evidence_of(*page.items), with_unused=page is self.quiz)

    def show_saved(self, result: Result, sources: Sequence[Document | Infobox], work: Work) -> TaskPage:
        """Put a result from a file in its page, beside its sources."""
        page = self.pages[type(result)]
        work.infobox = next((source for source in sources if isinstance(source, Infobox)), None)
        page.history.begin(result, work)
        page.form.forget_source()
        if work.infobox:
            self.fields.show_people([work.infobox])
        if documents := [
            OpenDocument.of(each, is_from_saved_work=True) for each in sources if isinstance(each, Document)
        ]:
            self.documents.replace(documents, still_needed=self.evidence_in_use())
        self.show_page(page)
        return page

    def offer_methods(self, offered: bool) -> None:
        for page in self.pages.values():
            page.form.offer_methods(offered)

    def begin_finding(self) -> None:
        self.show_side(source=True)
        self.sources.begin_finding()

    def go_to_other_side(self) -> None:
        focus = QApplication.focusWidget()
        in_source = self.wants_source if self.is_narrow else bool(focus and self.sources.isAncestorOf(focus))
        self.show_side(source=not in_source)
        (self.page if in_source else self.sources).take_focus()

    def _connect(self) -> None:
        for page in self.pages.values():
            page.changed.connect(self._highlight)
            page.selection_changed.connect(self._follow_selection)
        for page in self.document_pages:
            self.documents.moved_on.connect(page.form.forget_source)
        self.fields.moved_on.connect(self.biography.form.forget_source)
        self.fields.person_changed.connect(self._highlight)
        record = partial(self.biography.history.record, self.tr("Change the fields"))
        self.fields.fields_changed.connect(lambda undo, redo: record(undo, redo))
        self.documents.changed.connect(self._show_documents)
        self.sources.selection_changed.connect(self.changed)
        self.sources.evidence_clicked.connect(self._select_item_with)

    def _show_documents(self) -> None:
        self.sources.show_for(biography=self.page is self.biography)
        self._highlight()

    def _follow_selection(self) -> None:
        if self.page.selected and (holder := self.documents.holding(evidence_of(self.page.selected))):
            self.documents.show(holder)
        self._highlight()

    def _least_widths(self) -> tuple[int, int]:
        return self.sources.minimumSizeHint().width(), self._stack.minimumSizeHint().width()

    def _select_item_with(self, evidence: Evidence) -> None:
        if not self.page.editor:
            self.page.select([evidence in evidence_of(item) for item in self.page.items].index(True), focus=False)

    def _highlight(self) -> None:
        page, item, fields = self.page, self.page.selected, self.fields
        if page is self.biography:
            infobox = page.history.work.infobox
            name = infobox.name if infobox else page.name
            is_shown = name == fields.shown_name
            fields.highlight(item.fields if is_shown and isinstance(item, BiographySentence) else ())
        else:
            is_writing_new = page.editor is not None and page.editor.original is None
            highlighted = evidence_of(item) if item and not is_writing_new else ()
            self.sources.mark(evidence_of(*page.items), highlighted, for_quiz=page is self.quiz)
        self.changed.emit()
