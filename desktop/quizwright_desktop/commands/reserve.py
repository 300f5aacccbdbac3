"""Writes a few questions ahead while the teacher reviews, so that Replace has one at once."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, QTimer

from quizwright import Question, QuizOptions
from quizwright.core.options import DEFAULT_METHOD
from quizwright_desktop import profile
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session.documents import OpenDocument
from quizwright_desktop.session.engine_choices import DRAFT_AHEAD_SETTING, EngineChoices
from quizwright_desktop.session.history import Work
from quizwright_desktop.session.items import evidence_of
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.messages import Ending, Finished, Stopped
from quizwright_desktop.worker.runner import Runner

_IN_HAND = 3
# A text that is nearly used up must not keep the processor busy for ever.
_MOST_JOBS_A_REFILL = 3
# Whatever else is waiting for the worker takes it in this time.
_PAUSE_MS = 1000


@dataclass(frozen=True)
class _Purpose:
    """What questions were written for. They are of no use once any of it has changed."""

    work: Work
    documents: tuple[OpenDocument, ...]
    options: QuizOptions
    engine: EngineChoices


class Reserve(QObject):
    """Its job gives way to any other, and starts again afterwards."""

    def __init__(self, workspace: Workspace, runner: Runner) -> None:
        super().__init__()
        self._page, self._documents, self._runner = workspace.quiz, workspace.documents, runner
        self.questions: list[Question] = []
        self._unfit: list[Question] = []
        self._jobs_left, self._has_written = 0, False
        self._written_for: _Purpose | None = None
        self._wanted_for: _Purpose | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._write)
        runner.became_free.connect(self._pause.start)

    def refill(self) -> None:
        """Call this only once a task has written questions, since it must never be what loads the models."""
        self._wanted_for, self._jobs_left = self._purpose(), _MOST_JOBS_A_REFILL
        self._pause.start()

    def take_for(self, old: Question) -> Question | None:
        """A ready question of the same type and from the same document, if there is one."""
        self._drop_useless()
        holder = self._documents.holding(evidence_of(old))
        for question in self.questions:
            if question.type == old.type and (holder is None or holder.held(evidence_of(question))):
                self.questions.remove(question)
                return question
        return None

    def close(self) -> None:
        self._wanted_for = None

    def _purpose(self) -> _Purpose:
        options = self._page.options()
        assert isinstance(options, QuizOptions)
        documents = tuple(self._documents.all)
        return _Purpose(self._page.history.work, documents, replace(options, count=1), self._runner.choices)

    def _drop_useless(self) -> None:
        """The quiz may have gained a question on the same point since."""
        seen = self._page.history.questions_seen()
        points = set().union(*map(_point_of, seen))
        is_current = self._written_for == self._purpose()
        self.questions = [each for each in self.questions if is_current and not _point_of(each) & points]
        self._unfit = self._unfit if is_current else []

    def _write(self) -> None:
        purpose = self._wanted_for
        if purpose is None or not self._runner.free:
            return
        self._drop_useless()
        lack = max(_IN_HAND, len(purpose.options.types)) - len(self.questions)
        is_allowed = profile.text_setting(DRAFT_AHEAD_SETTING) != "0" and purpose.options.method == DEFAULT_METHOD
        if not (is_allowed and lack and self._page.items and purpose == self._purpose()):
            self._wanted_for = None
            return
        # The writer would give the unfit ones again.
        besides = (*self._page.history.questions_seen(), *self.questions, *self._unfit)
        options = replace(purpose.options, count=lack)
        job = partial(jobs.make_quiz, documents=self._documents.chosen(), options=options, besides=besides)
        self._written_for, self._has_written = purpose, False
        self._runner.run_in_spare_time(job, self._keep, self._conclude)

    def _keep(self, question: Question) -> None:
        """A written answer that stands in for another type could replace nothing, and would hold a place."""
        assert self._written_for
        is_fit = question.status == "ready" and question.type in self._written_for.options.types
        (self.questions if is_fit else self._unfit).append(question)
        self._has_written = True

    def _conclude(self, ending: Ending) -> None:
        """A fault is left for a task that the teacher has asked for to report."""
        if isinstance(ending, Stopped):
            return
        self._jobs_left -= 1
        if not (isinstance(ending, Finished) and self._has_written and self._jobs_left):
            self._wanted_for = None


def _point_of(question: Question) -> set[str]:
    """Two questions that share any of this ask the same thing."""
    if question.shape == "pairs":
        return {pair.term.casefold() for pair in question.pairs}
    return {question.stem.casefold(), question.evidence.text if question.is_statement else question.key.casefold()}
