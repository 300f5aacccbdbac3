"""Starts a task and shows what it makes. The last result stays until there is something to put in its place."""

from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtCore import QObject

from quizwright import (
    CLASSIC_METHODS,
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
from quizwright_desktop.commands.saving import Saver
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session.history import Work
from quizwright_desktop.session.items import place_of
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.runner import Request, Runner


class Generator(QObject):
    """The teacher may change the quiz while a job runs, so what arrives joins the quiz as it then stands."""

    def __init__(
        self, workspace: Workspace, runner: Runner, installer: Installer, saver: Saver, banner: Banner
    ) -> None:
        super().__init__()
        self._workspace, self._runner, self._saver, self._banner = workspace, runner, saver, banner
        self._installer = installer
        self._page, self._groups = workspace.quiz, count()
        self._last_group: int | None = None

    def generate(self) -> None:
        page = self._workspace.page
        try:
            kind, request = self._request(page)
        except QuizwrightError as error:
            self._banner.tell("bad", [str(error)])
            return
        # Undo brings the last result back, so only the teacher's own changes are worth a question.
        if not page.history.work.changed_by_hand or self._saver.may_discard(page):
            (self._runner.run if kind is Biography else self._installer.run_with_models)(request)

    def add_more(self, number: int) -> None:
        group, options = next(self._groups), replace(self._quiz_options(), count=number)
        name = self.tr("Add questions")

        def finish(quiz: Quiz) -> None:
            if len(quiz.questions) < number:
                text = self.tr("The text gave {0} of the {1} more that you asked for.")
                self._shortfall(text.format(len(quiz.questions), number))

        job, arrive = self._more(options), partial(self._add, name=name, group=group)
        self._installer.run_with_models(
            Request(job, self.tr("Writing questions"), finish, arrive, if_cancelled=self._kept)
        )

    def replace_selected(self) -> None:
        old = self._page.selected
        assert isinstance(old, Question)

        def finish(quiz: Quiz) -> None:
            if quiz.questions:
                self._add(quiz.questions[0], self.tr("Replace"), next(self._groups), instead_of=old)
            else:
                self._shortfall(self.tr("The text gave no other question of that kind, so this one stays."))

        options = self._quiz_options()
        if options.method in CLASSIC_METHODS and old.type != "multiple_choice":
            options = QuizOptions()
        job = self._more(replace(options, count=1, types=(old.type,)))
        self._installer.run_with_models(Request(job, self.tr("Writing another question"), finish))

    def ask_about_selection(self) -> None:
        words, within = self._workspace.sources.document_view.text.selection()

        def finish(question: Question | None) -> None:
            if question:
                self._add(question, self.tr("Ask about this"), next(self._groups))
            else:
                self._shortfall(self.tr("No new question on those words passed the checks."))

        besides = self._quiz().questions
        job = partial(jobs.ask_about, source=self._document(), words=words, within=within, besides=besides)
        self._installer.run_with_models(Request(job, self.tr("Writing a question on those words"), finish))

    @property
    def _kept(self) -> str:
        return self.tr("Stopped. Any questions that were finished are kept.")

    def _document(self) -> Document:
        document = self._workspace.sources.document_view.document
        assert document
        return document

    def _quiz(self) -> Quiz:
        result = self._page.result
        return result if isinstance(result, Quiz) else Quiz(title=self._document().title, questions=())

    def _quiz_options(self) -> QuizOptions:
        options = self._page.form.options()
        assert isinstance(options, QuizOptions)
        return options

    def _more(self, options: QuizOptions) -> partial[Quiz]:
        besides = self._page.history.questions_seen()
        return partial(jobs.make_quiz, source=self._document(), options=options, besides=besides)

    def _shortfall(self, text: str) -> None:
        advice = self.tr("Select a key term in the source and choose Ask about this, or write your own.")
        self._banner.tell("warn", [f"{text} {advice}"])

    def _add(self, question: Question, name: str, group: int, instead_of: Question | None = None) -> None:
        quiz, place = self._quiz(), place_of(instead_of, self._page.items)
        index = len(quiz.questions) if place is None else place
        questions = (*quiz.questions[:index], question, *quiz.questions[index + 1 :])
        # A notice that there are too few questions is out of date, and would be printed on the key.
        notices = tuple(text for text in quiz.notices if place is not None or text in self._document().notices)
        self._page.history.change(name, replace(quiz, questions=questions, notices=notices), group=group)
        if group != self._last_group:  # Later arrivals leave the teacher to read the first.
            self._last_group = group
            self._page.cards.present(index)

    def _request(self, page: TaskPage) -> tuple[type[Result], Request]:
        options = page.form.options()
        if isinstance(options, BiographyOptions):
            infobox = self._workspace.sources.infobox_view.infobox()
            write = partial(jobs.make_biography, source=infobox, options=options)
            show = partial(self._begin, page, Work(infobox=infobox), next(self._groups))
            return Biography, Request(write, self.tr("Writing the biography"), show)
        if isinstance(options, QuizOptions):
            return Quiz, self._quiz_request(options)
        sum_up = partial(jobs.make_summary, source=self._document(), options=options)
        show = partial(self._begin, page, Work(), next(self._groups))
        return Summary, Request(sum_up, self.tr("Writing the summary"), show)

    def _begin(self, page: TaskPage, work: Work, group: int, result: Result) -> None:
        page.history.change(self.tr("Generate"), result, work=work, group=group)
        page.cards.present(0)

    def _quiz_request(self, options: QuizOptions) -> Request:
        page, group, name = self._page, next(self._groups), self.tr("Generate")
        arrived: list[Question] = []

        def add(question: Question) -> None:
            if arrived:
                quiz = self._quiz()
                page.history.change(name, replace(quiz, questions=(*quiz.questions, question)), group=group)
            else:
                self._begin(page, Work(), group, Quiz(title=self._document().title, questions=(question,)))
            arrived.append(question)

        def finish(quiz: Quiz) -> None:
            if not arrived:
                self._begin(page, Work(), group, quiz)
            elif page.items != tuple(arrived) or page.cards.editor:
                page.history.change(name, replace(self._quiz(), notices=quiz.notices), group=group)
            else:  # The final order is the text's. A teacher who has moved on to a question stays with it.
                is_reading = bool(page.cards.index)
                page.history.change(name, quiz, group=group)
                page.cards.present((page.cards.index or 0) if is_reading else 0)

        job = partial(jobs.make_quiz, source=self._document(), options=options)
        return Request(job, self.tr("Writing questions"), finish, add, if_cancelled=self._kept)
