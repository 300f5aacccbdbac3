"""Runs the teacher's actions in the worker, and owns what they share: progress, Cancel, set-up and failure."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from quizwright import Biography, PasswordError, Question, Result
from quizwright_desktop import jobs
from quizwright_desktop.banner import Banner
from quizwright_desktop.dialogs import Dialogs, size_in_words
from quizwright_desktop.process import (
    DeviceChosen,
    Died,
    Ending,
    Failed,
    Finished,
    Job,
    Message,
    Notice,
    Progress,
    Stopped,
)
from quizwright_desktop.profile import log
from quizwright_desktop.widgets import button, label, row
from quizwright_desktop.worker import Worker

_STEPS = 1000


@dataclass(frozen=True)
class Request:
    """A job, what to say until it reports, and what to do with its outcome."""

    job: Job
    step: str
    on_finished: Callable[[Any], object]
    on_question: Callable[[Question], object] = lambda question: None
    on_locked: Callable[[], object] | None = None
    if_cancelled: str = ""


class Runner(QWidget):
    """The strip at the foot of the window. Notices and errors go to `banner`."""

    busy_changed = Signal()
    became_free = Signal()
    device_changed = Signal(str)

    def __init__(self, worker: Worker, banner: Banner, dialogs: Dialogs) -> None:
        super().__init__()
        self._worker, self._banner, self._dialogs = worker, banner, dialogs
        self._request: Request | None = None
        self._after_quiet_job: Callable[[Ending], object] | None = None
        self._cancelled = False
        self._notices: list[str] = []
        self.step = label(wrap=False)
        self.step.setMinimumWidth(1)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(self.tr("Progress"))
        self.bar.setFixedWidth(220)
        self.cancel_button = button(self.tr("Cancel"), self.cancel)
        self.device = label(look="muted", wrap=False)
        self.setLayout(row(self.cancel_button, self.bar, self.step, self.device, spacing=12, grow=self.step))
        self.setFixedHeight(self.cancel_button.sizeHint().height())
        worker.reported.connect(self._report)
        worker.ended.connect(self._end)
        self.show_device("")
        self._show(None)

    @property
    def busy(self) -> bool:
        return self._request is not None

    @property
    def free(self) -> bool:
        """Whether there is no job at all, not even a quiet one."""
        return not self.busy and not self._worker.busy

    def run(self, request: Request) -> None:
        """If a quiet job is in hand, this one follows it."""
        self._cancelled, self._notices = False, []
        self._banner.clear()
        if not self._after_quiet_job:
            self._worker.start(request.job)
        self._show(request)

    def run_quietly(self, job: Job, then: Callable[[Ending], object]) -> None:
        """Run a job that shows no progress and disables nothing. The runner must be `free`."""
        self._worker.start(job)
        self._after_quiet_job, self._notices = then, []

    def explain(self, ending: Ending) -> tuple[list[str], str]:
        """What to tell the teacher about a job that did not finish, and the details behind it."""
        match ending:
            case Failed(None, details):
                return [self.tr("Something went wrong inside Quizwright. Your work is still here. Try again.")], details
            case Failed(error):
                return [str(error)], ""
            case Died():
                text = self.tr(
                    "The work stopped unexpectedly, perhaps because the computer ran out of memory. "
                    "What was finished is still here. Close other programs and try again."
                )
                return [text], ""
        return [self.tr("Stopped.")], ""

    def run_task(self, kind: type[Result], request: Request) -> None:
        """Run a job that makes this kind of result, first setting up the models if it needs them."""
        if kind is Biography:
            self.run(request)
        else:
            self.set_up(lambda: self.run(request))

    def set_up(self, then: Callable[[], object]) -> None:
        """Call `then` once the models are installed."""

        def install_if_needed(download_bytes: int | None) -> None:
            if self._cancelled:
                return
            if download_bytes is None:
                then()
            elif (answer := self._ask_about_download(download_bytes) if download_bytes else "action") == "other":
                self.install_from_file(then)
            elif answer:
                resumes = self.tr("Set-up was stopped. Next time, it goes on from where it stopped.")
                step = self.tr("Setting up the models")
                self.run(Request(jobs.install, step, lambda _: self._cancelled or then(), if_cancelled=resumes))

        self.run(Request(jobs.bytes_to_install, self.tr("Starting"), install_if_needed))

    def install_from_file(self, then: Callable[[], object]) -> None:
        filters = [self.tr("Quizwright models (*.zip)"), self.tr("All files (*)")]
        if path := self._dialogs.file_to_open(self.tr("Install the models from a file"), filters):
            job = partial(jobs.unpack_models, path=path)
            self.run(Request(job, self.tr("Installing the models"), lambda _: self._cancelled or then()))

    def show_device(self, description: str) -> None:
        """The description is empty while no models are loaded."""
        at_rest = self.tr("Your documents stay on this computer")
        self.device.setText(self.tr("Running on {0}").format(description) if description else at_rest)
        self.device_changed.emit(description)

    def cancel(self) -> None:
        if self.busy:
            self._cancelled = True
            self._worker.cancel()
            self.cancel_button.setEnabled(False)
            self.step.setText(self.tr("Stopping"))

    def _ask_about_download(self, size: int) -> str | None:
        question = self.tr("Download the language models ({0})?").format(size_in_words(size))
        explanation = self.tr(
            "Quizwright needs them to write and check its work. This happens once: afterwards it needs no internet, "
            "and your documents never leave this computer.\n\nYou can cancel at any time and go on later."
        )
        return self._dialogs.choose(question, explanation, self.tr("Download"), self.tr("Install from a file…"))

    def _show(self, request: Request | None) -> None:
        self._request = request
        self.step.setText(request.step if request else "")
        self.bar.setRange(0, 0)
        self.bar.setVisible(self.busy)
        self.cancel_button.setVisible(self.busy)
        self.cancel_button.setEnabled(self.busy)
        self.busy_changed.emit()

    def _report(self, message: Message) -> None:
        match message:
            case DeviceChosen(description):
                self.show_device(description)
            case Notice(text) if text.rstrip(".") != self.device.text():
                self._notices.append(text)
                self._banner.tell("info", self._notices)
            case _ if self._after_quiet_job:
                pass
            case Progress(step, share) if not self._cancelled:
                self.step.setText(step)
                self.bar.setRange(0, _STEPS if share else 0)
                self.bar.setValue(round(share * _STEPS))
            case Question() if self._request:
                self._request.on_question(message)

    def _end(self, ending: Ending) -> None:
        if isinstance(ending, Failed | Died):
            log.error("%s", ending.details if isinstance(ending, Failed) else "The worker process died.")
        then, self._after_quiet_job = self._after_quiet_job, None
        if then is None:
            self._conclude(ending)
        else:
            if self._request and not self._cancelled:
                self._worker.start(self._request.job)
            then(ending)
            if self._request and self._cancelled:
                self._conclude(Stopped())
        self.became_free.emit()

    def _conclude(self, ending: Ending) -> None:
        request = self._request
        assert request
        self._show(None)
        match ending:
            case Finished(value):
                # A document or result shows its own notices, for as long as it is open.
                self._banner.tell("info", (text for text in self._notices if text not in getattr(value, "notices", ())))
                request.on_finished(value)
            case Failed(PasswordError()) if request.on_locked:
                request.on_locked()
            case Stopped():
                self._banner.tell("info", [request.if_cancelled or self.tr("Stopped.")])
            case _:
                self._banner.tell("bad", *self.explain(ending))
