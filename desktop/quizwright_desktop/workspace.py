"""The source beside the result."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget

from quizwright import Biography, Quiz, Result, Summary
from quizwright_desktop.forms import BiographyForm, QuizForm, SummaryForm
from quizwright_desktop.source_pane import SourcePane
from quizwright_desktop.task_page import TaskPage


class Workspace(QSplitter):
    """Each task keeps its own result while another is in view."""

    changed = Signal()
    page_shown = Signal(int)

    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=12)
        self.sources = SourcePane()
        self.quiz = TaskPage(
            QuizForm(),
            self.tr("quiz"),
            self.tr(
                "Your questions will appear here.\nEach is checked against the text, and shows where it came from."
            ),
        )
        self.summary = TaskPage(
            SummaryForm(),
            self.tr("summary"),
            self.tr("Your summary will appear here.\nEach sentence shows the words of the text that it rests on."),
        )
        self.biography = TaskPage(
            BiographyForm(),
            self.tr("biography"),
            self.tr("Your biography will appear here.\nEach sentence names the fields that it rests on."),
        )
        self.pages: dict[type[Result], TaskPage] = {Quiz: self.quiz, Summary: self.summary, Biography: self.biography}
        self.page = self.quiz
        self._stack = QStackedWidget()
        for page in self.pages.values():
            self._stack.addWidget(page)
            page.changed.connect(self.changed)
            page.cards.selection_changed.connect(self._highlight)
        self.sources.infobox_view.person_changed.connect(self._highlight)
        self.addWidget(self.sources)
        self.addWidget(self._stack)
        self.setSizes([4600, 5400])

    def show_page(self, page: TaskPage) -> None:
        self.page = page
        self._stack.setCurrentWidget(page)
        self.sources.show_for(biography=page is self.biography)
        self._highlight()
        self.page_shown.emit(self._stack.currentIndex())
        self.changed.emit()

    def _highlight(self) -> None:
        card, result = self.page.cards.selected, self.page.result
        of_another = isinstance(result, Biography) and result.title != self.sources.infobox_view.person.currentText()
        self.sources.highlight(card.item if card and not of_another else None)
