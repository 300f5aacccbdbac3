"""Sets up the models before a job that needs them, with the teacher's consent."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from quizwright_desktop.widgets.dialogs import Dialogs, size_in_words
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.messages import WorkerJob
from quizwright_desktop.worker.runner import Request, Runner


class Installer(QObject):
    def __init__(self, runner: Runner, dialogs: Dialogs) -> None:
        super().__init__()
        self._runner, self._dialogs = runner, dialogs

    def run_with_models(self, request: Request) -> None:
        self.set_up(partial(self._runner.run, request))

    def set_up(self, then: Callable[[], object]) -> None:
        """Call `then` once the models are installed."""
        self._runner.run(Request(jobs.bytes_to_install, self.tr("Starting"), partial(self._install_if_needed, then)))

    def install_from_file(self, then: Callable[[], object]) -> None:
        filters = [self.tr("Quizwright models (*.zip)"), self.tr("All files (*)")]
        if path := self._dialogs.file_to_open(self.tr("Install the models from a file"), filters):
            self._install(partial(jobs.unpack_models, path=path), self.tr("Installing the models"), then)

    def _install_if_needed(self, then: Callable[[], object], download_bytes: int | None) -> None:
        if self._runner.was_cancelled:
            return
        if download_bytes is None:
            then()
            return
        answer = self._ask_about_download(download_bytes) if download_bytes else "action"
        if answer == "other":
            self.install_from_file(then)
        elif answer == "action":
            resumes = self.tr("Set-up was stopped. Next time, it goes on from where it stopped.")
            self._install(jobs.install, self.tr("Setting up the models"), then, resumes)

    def _install(self, job: WorkerJob, step: str, then: Callable[[], object], if_cancelled: str = "") -> None:
        self._runner.run(Request(job, step, lambda _: self._runner.was_cancelled or then(), if_cancelled=if_cancelled))

    def _ask_about_download(self, size: int) -> str | None:
        question = self.tr("Download the language models ({0})?").format(size_in_words(size))
        explanation = self.tr(
            "Quizwright needs them to write and check its work. This happens once: afterwards it needs no internet."
            "\n\nYou can cancel at any time and go on later."
        )
        return self._dialogs.choose(question, explanation, self.tr("Download"), self.tr("Install from a file…"))
