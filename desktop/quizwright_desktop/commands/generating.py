"""Starts a task and shows what it makes. The last result stays until there is something to put in its place."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from quizwright import (
    BiographyOptions,
    Document,
    GlossaryOptions,
    Question,
    Quiz,
    QuizOptions,
    QuizwrightError,
    Result,
    SummaryOptions,
)
from quizwright.documents.language import require_supported
from quizwright_desktop.commands.reserve import Reserve
from quizwright_desktop.commands.saving import Saver
from quizwright_desktop.pages.forms import TaskOptions, needs_models
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session.history import Work, new_group
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.runner import Request, Runner


class Generator(QObject):
    """The teacher may change the quiz while a job runs, so what arrives joins the quiz as it then stands."""

    def __init__(
        self, workspace: Workspace, runner: Runner, installer: Installer, saver: Saver, reserve: Reserve, banner: Banner
    ) -> None:
        super().__init__()
        self._workspace, self._documents = workspace, workspace.documents
        self._runner, self._installer, self._saver, self._banner = runner, installer, saver, banner
        self._reserve = reserve

    def generate(self) -> None:
        page = self._workspace.page
        if (request := self._request_if_sound(page, page.options())) is None:
            return
        # Undo brings the last result back, so only the teacher's own changes are worth a question.
        if page.history.work.changed_by_hand and not self._saver.may_discard(page):
            return
        if needs_models(page.options()):
            self._installer.run_with_models(request)
        else:
            self._runner.run(request)

    def generate_then(self, page: TaskPage, options: TaskOptions, then: Callable[[], object]) -> None:
        """Fill a page that is empty, and call `then` unless the job fails or is stopped."""
        if (request := self._request_if_sound(page, options)) is None:
            return

        def finish(result: Result) -> None:
            request.on_finished(result)
            QTimer.singleShot(0, self, then)  # The runner is not yet done with this job.

        self._installer.run_with_models(replace(request, on_finished=finish))

    def _request_if_sound(self, page: TaskPage, options: TaskOptions) -> Request | None:
        """What is wrong with the source is told now, and not after a download of the models."""
        try:
            return self._request(page, options)
        except QuizwrightError as error:
            self._banner.tell("bad", [str(error)])
            return None

    def _request(self, page: TaskPage, options: TaskOptions) -> Request:
        match options:
            case BiographyOptions():
                infobox, article = self._workspace.fields.infobox(), self._workspace.fields.article
                write = partial(jobs.make_biography, infobox=infobox, options=options, article=article)
                show = partial(self._begin, page, Work(infobox=infobox), new_group())
                return Request(write, self.tr("Writing the biography"), show)
            case SummaryOptions():
                sum_up = partial(jobs.make_summary, document=self._in_view(), options=options)
                return Request(sum_up, self.tr("Writing the summary"), partial(self._begin, page, Work(), new_group()))
            case GlossaryOptions():
                define = partial(jobs.make_glossary, document=self._in_view(), options=options)
                return Request(define, self.tr("Writing the glossary"), partial(self._begin, page, Work(), new_group()))
            case QuizOptions():
                for document in self._documents.chosen():
                    require_supported(document)
                return self._quiz_request(page, options)

    def _in_view(self) -> Document:
        assert self._documents.current
        require_supported(self._documents.current.chosen)
        return self._documents.current.chosen

    def _begin(self, page: TaskPage, work: Work, group: int, result: Result) -> None:
        page.history.change(self.tr("Generate"), result, work=work, group=group)
        page.present(0)

    def _quiz_request(self, page: TaskPage, options: QuizOptions) -> Request:
        group, work, name = new_group(), Work(), self.tr("Generate")

        def add(question: Question) -> None:
            if page.history.work is work:
                quiz = self._workspace.current_quiz()
                page.history.change(name, replace(quiz, questions=(*quiz.questions, question)), group=group)
            else:
                self._begin(page, work, group, replace(self._documents.empty_quiz(), questions=(question,)))

        def finish(quiz: Quiz) -> None:
            if page.history.work is not work:
                self._begin(page, work, group, quiz)
            elif work.changed_by_hand or page.editor:
                as_it_stands = replace(self._workspace.current_quiz(), notices=quiz.notices, language=quiz.language)
                page.history.change(name, as_it_stands, group=group)
            else:  # The final order is the text's. A teacher who has moved on to a question stays with it.
                is_reading = bool(page.index)
                page.history.change(name, quiz, group=group)
                page.present((page.index or 0) if is_reading else 0)
            self._reserve.refill()

        job = partial(jobs.make_quiz, documents=self._documents.chosen(), options=options)
        kept = self.tr("Stopped. Any questions that were finished are kept.")
        return Request(job, self.tr("Writing questions"), finish, add, if_cancelled=kept, quiz_options=options)
