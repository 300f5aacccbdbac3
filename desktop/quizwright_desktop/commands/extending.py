"""Has the engine write more questions for the quiz, or another in the place of one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

import quizwright
from quizwright import CLASSIC_METHODS, Document, Question, QuestionStatus, Quiz, QuizOptions
from quizwright_desktop.commands.reserve import Reserve
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session.history import new_group
from quizwright_desktop.session.items import evidence_of, place_of
from quizwright_desktop.session.sections import settled
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.runner import Request

_WORST_FIRST: tuple[QuestionStatus, ...] = ("doubt", "unchecked", "ready")


class Extender(QObject):
    """The teacher may change the quiz while a job runs, so what arrives joins the quiz as it then stands."""

    def __init__(self, workspace: Workspace, installer: Installer, reserve: Reserve, banner: Banner) -> None:
        super().__init__()
        self._workspace, self._page, self._documents = workspace, workspace.quiz, workspace.documents
        self._installer, self._reserve, self._banner = installer, reserve, banner
        self._last_group: int | None = None

    def add_more(self, number: int, *, from_current: bool = False) -> None:
        """From all the open documents, or only from the one in view."""

        def finish(quiz: Quiz) -> None:
            if len(quiz.questions) < number:
                text = self.tr("The text gave {0} of the {1} more that you asked for.")
                self._shortfall(text.format(len(quiz.questions), number))

        documents = (self._current(),) if from_current else self._documents.chosen()
        options = replace(self._options(), count=number)
        job = self._more(documents, options)
        arrive = partial(self._append, name=self.tr("Add questions"), group=new_group())
        step, kept = self.tr("Writing questions"), self.tr("Stopped. Any questions that were finished are kept.")
        self._installer.run_with_models(Request(job, step, finish, arrive, if_cancelled=kept, quiz_options=options))

    def replace_selected(self) -> None:
        old, options = self._page.selected, self._options()
        assert isinstance(old, Question)
        if spare := self._reserve.take_for(old):
            self._banner.clear()
            self._replace(old, (spare,))
            return
        if options.method in CLASSIC_METHODS and old.type not in options.types:
            options = QuizOptions()
        holder = self._documents.holding(evidence_of(old))
        documents = (holder.chosen,) if holder else self._documents.chosen()
        job = self._more(documents, replace(options, count=1, types=(old.type,)))
        step = self.tr("Writing another question")
        self._installer.run_with_models(Request(job, step, lambda quiz: self._replace(old, quiz.questions)))

    def ask_about_selection(self) -> None:
        def finish(question: Question | None) -> None:
            if question:
                self._append(question, self.tr("Ask about this"), new_group())
            else:
                self._shortfall(self.tr("No new question on those words passed the checks."))

        (words, within), besides = self._workspace.sources.selected_words(), self._workspace.current_quiz().questions
        job = partial(jobs.ask_about, document=self._current(), words=words, within=within, besides=besides)
        self._installer.run_with_models(Request(job, self.tr("Writing a question on those words"), finish))

    def _current(self) -> Document:
        assert self._documents.current
        return self._documents.current.chosen

    def _options(self) -> QuizOptions:
        options = self._page.options()
        assert isinstance(options, QuizOptions)
        return options

    def _more(self, documents: tuple[Document, ...], options: QuizOptions) -> partial[Quiz]:
        return partial(
            jobs.make_quiz, documents=documents, options=options, besides=self._page.history.questions_seen()
        )

    def _shortfall(self, text: str) -> None:
        advice = self.tr("Select a key term in the source and choose Ask about this, or write your own.")
        self._banner.tell("warn", [f"{text} {advice}"])

    def _replace(self, asked_about: Question, written: Sequence[Question]) -> None:
        quiz, name = self._workspace.current_quiz(), self.tr("Replace")
        if not written:
            self._shortfall(self.tr("The text gave no other question of that kind, so this one stays."))
            return
        self._reserve.refill()
        new, place = written[0], place_of(asked_about, quiz.questions)
        old = asked_about if place is None else quiz.questions[place]
        if _WORST_FIRST.index(new.status) < _WORST_FIRST.index(old.status):
            self._page.history.work.turned_down.append(new)
            text = self.tr("The new question was worse, so this one stays. Choose Replace again for another try.")
            self._banner.tell("warn", [text], f"{new.stem}\n{quizwright.status_in_words(new)}")
        elif place is None:  # She has changed or removed it since.
            self._append(new, name, new_group())
        else:
            questions = list(quiz.questions)
            questions[place] = replace(new, marks=old.marks, section=old.section)
            self._page.history.change(name, self._documents.with_questions(quiz, questions))
            self._page.present(place)

    def _append(self, question: Question, name: str, group: int) -> None:
        quiz = self._workspace.current_quiz()
        place = len(quiz.questions)
        # A notice that there are too few questions is out of date, and would be printed on the key.
        of_documents = {text for document in self._documents.chosen() for text in document.notices}
        quiz = replace(quiz, notices=tuple(text for text in quiz.notices if text in of_documents))
        questions = settled([*quiz.questions, question], [place])
        self._page.history.change(name, self._documents.with_questions(quiz, questions), group=group)
        if group != self._last_group:  # Later arrivals leave the teacher to read the first.
            self._last_group = group
            self._page.present(place)
