"""Sets up the models before a job that needs them, with the teacher's consent."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from quizwright_desktop.session.documents import OpenDocuments
from quizwright_desktop.session.engine_choices import EngineChoices
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.dialogs import Dialogs, size_in_words
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.connection import Worker
from quizwright_desktop.worker.runner import Request, Runner

Step = Callable[[], object]
_RETRY_MS = 200


class Installer(QObject):
    """`downloads` has a process of its own, so whatever needs no model goes on meanwhile.

    `busy_changed` means that a set-up has begun or ended. It covers the languages of the open `documents`.
    """

    busy_changed = Signal()

    def __init__(
        self, runner: Runner, worker: Worker, banner: Banner, dialogs: Dialogs, documents: OpenDocuments
    ) -> None:
        super().__init__()
        self._documents = documents
        self._runner, self._worker, self._banner, self._dialogs = runner, worker, banner, dialogs
        self.downloads = Runner(worker)
        self._waiting: Step | None = None
        self._next_turn = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._next_turn.timeout.connect(self._go_on)
        self.downloads.told.connect(banner.tell)
        self.downloads.busy_changed.connect(self.busy_changed)
        self.downloads.became_free.connect(self._give_memory_back)

    @property
    def busy(self) -> bool:
        return self.downloads.busy or self._next_turn.isActive()

    def run_with_models(self, request: Request) -> None:
        self.set_up(partial(self._runner.run, request))

    def set_up(self, then: Step) -> None:
        """Call `then` once the models are installed. During a set-up, only the last thing asked for waits for it."""
        if self.busy:
            self._waiting = then
            self._banner.tell("info", [self.tr("That will start as soon as the models are ready.")])
        else:
            self._begin(then)

    def install(self) -> None:
        """Set up the models with no task in mind."""
        self._begin(None)

    def try_choices(self, choices: EngineChoices, then: Step) -> None:
        """Call `then` if an engine with these choices can be set up. Until then, tasks keep their own."""

        def install(download_bytes: int | None) -> None:
            # A server has nothing to download, but only an install finds out whether it answers.
            if not self.downloads.was_cancelled:
                self._with_consent(download_bytes, partial(self._download, then), retry)

        retry = partial(self.try_choices, choices, then)
        self._waiting = None
        self.downloads.choose_engine(choices)
        self.downloads.run(Request(jobs.bytes_to_install, self.tr("Starting"), install))

    def install_from_file(self, then: Step) -> None:
        filters = [self.tr("Quizwright models (*.zip)"), self.tr("All files (*)")]
        if path := self._dialogs.file_to_open(self.tr("Install the models from a file"), filters):
            job, step = partial(jobs.unpack_models, path=path), self.tr("Installing the models")
            self._runner.run(Request(job, step, lambda _: self._runner.was_cancelled or then()))

    def forget_waiting(self) -> None:
        """What was asked for before the work changed must not start later, unasked, and take its place."""
        if self._waiting:
            text = self.tr("The models are ready. Your work has changed meanwhile, so ask again for what you wanted.")
            self._waiting = partial(self._banner.tell, "good", [text])

    def tell_ready(self) -> None:
        self._banner.tell("good", [self.tr("The models are installed, and ready to use without the internet.")])

    def close(self) -> None:
        self._next_turn.stop()
        self._worker.close()

    def _begin(self, task: Step | None) -> None:
        def download() -> None:
            self._waiting = task
            self.downloads.choose_engine(self._runner.choices)
            self._download(self.tell_ready, languages)

        def install_if_needed(download_bytes: int | None) -> None:
            if self._runner.was_cancelled:
                return
            if download_bytes is None:
                at_once()
            else:
                self._with_consent(download_bytes, download, at_once)

        at_once = task or self.tell_ready
        languages = tuple(document.language for document in self._documents.chosen())
        job = partial(jobs.bytes_to_install, languages=languages)
        self._runner.run(Request(job, self.tr("Starting"), install_if_needed))

    def _with_consent(self, download_bytes: int | None, download: Step, after_file: Step) -> None:
        answer = self._ask_about_download(download_bytes) if download_bytes else "action"
        if answer == "action":
            download()
        elif answer == "other":
            self.install_from_file(after_file)

    def _download(self, then: Step, languages: tuple[str, ...] = ()) -> None:
        def finish(_: None) -> None:
            if not self.downloads.was_cancelled:
                then()
                self._next_turn.start()

        resumes = self.tr("Set-up was stopped. Next time, it goes on from where it stopped.")
        job = partial(jobs.install, languages=languages)
        self.downloads.run(Request(job, self.tr("Setting up the models"), finish, if_cancelled=resumes))

    def _go_on(self) -> None:
        """An open dialog may be about to start a job of its own."""
        if self._waiting and (self._runner.busy or QApplication.activeModalWidget()):
            self._next_turn.start()
            return
        task, self._waiting = self._waiting, None
        self.busy_changed.emit()
        if task:
            task()

    def _give_memory_back(self) -> None:
        if self.downloads.free:
            self._worker.close()
            self.busy_changed.emit()

    def _ask_about_download(self, size: int) -> str | None:
        question = self.tr("Download the language models ({0})?").format(size_in_words(size))
        explanation = self.tr(
            "Quizwright needs them to write and check its work. This happens once: afterwards it needs no internet."
            "\n\nMeanwhile you can open documents, write your own questions and make plain biographies. "
            "You can cancel at any time and go on later."
        )
        return self._dialogs.choose(question, explanation, self.tr("Download"), self.tr("Install from a file…"))
