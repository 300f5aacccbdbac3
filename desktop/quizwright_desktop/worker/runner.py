"""Puts the window's jobs in turn, and gives each its outcome."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from PySide6.QtCore import QObject, Signal

from quizwright import ModelError, PasswordError, Question, QuizOptions
from quizwright_desktop.profile import log
from quizwright_desktop.session.engine_choices import EngineChoices
from quizwright_desktop.worker.connection import Worker
from quizwright_desktop.worker.messages import (
    Advanced,
    DeviceChosen,
    Died,
    Ending,
    Failed,
    Finished,
    Message,
    Notice,
    Stopped,
    WorkerJob,
)


@dataclass(frozen=True)
class Request:
    """A job, what to say until it reports, and what to do with its outcome.

    `quiz_options` are for a job that passes questions to `on_question`.
    `tells_time_left` is for a job whose own steps do.
    """

    job: WorkerJob
    step: str
    on_finished: Callable[[Any], object]
    on_question: Callable[[Question], object] = lambda question: None
    on_locked: Callable[[], object] | None = None
    if_cancelled: str = ""
    quiz_options: QuizOptions | None = None
    tells_time_left: bool = False


class Runner(QObject):
    """`request` is the job that the teacher is waiting for. `told` gives a tone, messages and details for a banner.

    `model_failed` follows an error whose cure is on the Models page. `finishing` means that `request` has succeeded.
    """

    busy_changed = Signal()
    became_free = Signal()
    stopping = Signal()
    finishing = Signal()
    advanced = Signal(str, float)
    question_arrived = Signal()
    device_changed = Signal(str)
    told = Signal(str, list, str)
    model_failed = Signal()
    choices_changed = Signal()

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self.request: Request | None = None
        self.was_cancelled = False
        self._after_quiet_job: Callable[[Ending], object] | None = None
        self._on_spare_question: Callable[[Question], object] | None = None
        self._notices: list[str] = []
        self.choices = EngineChoices()
        worker.choices = asdict(self.choices)
        worker.reported.connect(self._report)
        worker.ended.connect(self._end)

    @property
    def busy(self) -> bool:
        return self.request is not None

    @property
    def free(self) -> bool:
        """Whether there is no job at all, not even a quiet one."""
        return not self.busy and not self._worker.busy

    def choose_engine(self, choices: EngineChoices) -> None:
        """Give later jobs another engine."""
        if choices != self.choices:
            self._make_way()
            self.choices, self._worker.choices = choices, asdict(choices)
            self.choices_changed.emit()
            self.device_changed.emit("")

    def run(self, request: Request) -> None:
        """If a quiet job is in hand, this one follows it."""
        self._make_way()
        self.was_cancelled, self._notices = False, []
        self.told.emit("info", [], "")
        if not self._after_quiet_job:
            self._worker.start(request.job)
        self._set_request(request)

    def run_quietly(self, job: WorkerJob, then: Callable[[Ending], object]) -> None:
        """Run a job that shows no progress and disables nothing. The runner must be `free`."""
        self._worker.start(job)
        self._after_quiet_job, self._notices = then, []

    def run_in_spare_time(
        self, job: WorkerJob, on_question: Callable[[Question], object], then: Callable[[Ending], object]
    ) -> None:
        """Run a quiet job that tells the teacher nothing, and is stopped as soon as any other is wanted."""
        self.run_quietly(job, then)
        self._on_spare_question = on_question

    def claim(self) -> bool:
        """Whether a quiet job can start now. If it cannot, `became_free` will say when to ask again."""
        self._make_way()
        return self.free

    def cancel(self) -> None:
        if self.busy:
            self.was_cancelled = True
            self._worker.cancel()
            self.stopping.emit()

    def explain(self, ending: Ending) -> tuple[list[str], str]:
        """What to tell the teacher about a job that did not finish, and the details behind it."""
        match ending:
            case Failed(None, details):
                return [self.tr("Something went wrong inside Quizwright. Your work is still here. Try again.")], details
            case Failed(error):
                return [str(error)], ""
            case Died(details):
                text = self.tr(
                    "The work stopped unexpectedly, perhaps because the computer ran out of memory. "
                    "What was finished is still here. Close other programs and try again."
                )
                return [text], details
        return [self.tr("Stopped.")], ""

    def _make_way(self) -> None:
        if self._on_spare_question:
            self._worker.cancel()

    def _set_request(self, request: Request | None) -> None:
        self.request = request
        self.busy_changed.emit()

    def _report(self, message: Message) -> None:
        match message:
            case DeviceChosen(description):
                self.device_changed.emit(description)
            case Question() if self._on_spare_question:
                self._on_spare_question(message)
            case Notice(text) if not self._on_spare_question:
                self._notices.append(text)
                self.told.emit("info", self._notices, "")
            case _ if self._after_quiet_job:
                pass
            case Advanced(step, share) if not self.was_cancelled:
                self.advanced.emit(step, share)
            case Question() if self.request:
                self.request.on_question(message)
                self.question_arrived.emit()

    def _end(self, ending: Ending) -> None:
        if isinstance(ending, Failed | Died):
            log.error("%s", ending.details if isinstance(ending, Failed) else "The worker process died.")
        self._on_spare_question = None
        then, self._after_quiet_job = self._after_quiet_job, None
        if then is None:
            self._conclude(ending)
        else:
            if self.request and not self.was_cancelled:
                self._worker.start(self.request.job)
            then(ending)
            if self.request and self.was_cancelled:
                self._conclude(Stopped())
        self.became_free.emit()

    def _conclude(self, ending: Ending) -> None:
        request = self.request
        assert request
        if isinstance(ending, Finished):
            self.finishing.emit()
        self._set_request(None)
        match ending:
            case Finished(value):
                # A document or result shows its own notices, for as long as it is open.
                own = getattr(value, "notices", ())
                self.told.emit("info", [text for text in self._notices if text not in own], "")
                request.on_finished(value)
            case Failed(PasswordError()) if request.on_locked:
                request.on_locked()
            case Stopped():
                self.told.emit("info", [request.if_cancelled or self.tr("Stopped.")], "")
            case _:
                self.told.emit("bad", *self.explain(ending))
                if isinstance(ending, Failed) and isinstance(ending.error, ModelError):
                    self.model_failed.emit()
