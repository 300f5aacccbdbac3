"""Starts a task and shows what it makes. The last result stays until there is something to put in its place."""

from functools import partial

from PySide6.QtCore import QObject

from quizwright import (
    Biography,
    BiographyOptions,
    Document,
    Question,
    Quiz,
    QuizOptions,
    QuizwrightError,
    Result,
    Summary,
)
from quizwright_desktop import jobs
from quizwright_desktop.banner import Banner
from quizwright_desktop.runner import Request, Runner
from quizwright_desktop.saving import Saver
from quizwright_desktop.workspace import Workspace


class Generator(QObject):
    def __init__(self, workspace: Workspace, runner: Runner, saver: Saver, banner: Banner) -> None:
        super().__init__()
        self._workspace, self._runner, self._saver, self._banner = workspace, runner, saver, banner

    def generate(self) -> None:
        try:
            kind, request = self._request()
        except QuizwrightError as error:
            self._banner.tell("bad", [str(error)])
            return
        if self._saver.may_discard(self._workspace.page):
            self._runner.run_task(kind, request)

    def _request(self) -> tuple[type[Result], Request]:
        page, sources = self._workspace.page, self._workspace.sources
        options, document = page.form.options(), sources.document_view.document
        if isinstance(options, BiographyOptions):
            write = partial(jobs.make_biography, source=sources.infobox_view.infobox(), options=options)
            return Biography, Request(write, self.tr("Writing the biography"), page.start_afresh)
        assert document
        if isinstance(options, QuizOptions):
            return Quiz, self._quiz_request(document, options)
        sum_up = partial(jobs.make_summary, source=document, options=options)
        return Summary, Request(sum_up, self.tr("Writing the summary"), page.start_afresh)

    def _quiz_request(self, document: Document, options: QuizOptions) -> Request:
        page = self._workspace.quiz
        arrived: list[Question] = []

        def add(question: Question) -> None:
            show = page.show_result if arrived else page.start_afresh
            arrived.append(question)
            show(Quiz(title=document.title, questions=tuple(arrived)))

        def finish(quiz: Quiz) -> None:
            show = page.show_result if arrived else page.start_afresh
            show(quiz)

        job = partial(jobs.make_quiz, source=document, options=options)
        kept = self.tr("Stopped. Any questions that were finished are kept.")
        return Request(job, self.tr("Writing questions"), finish, on_question=add, if_cancelled=kept)
