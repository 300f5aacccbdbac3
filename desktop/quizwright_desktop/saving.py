"""Gets results into files, and asks before one that is in no file is lost."""

import re
from functools import partial

from PySide6.QtCore import QObject

import quizwright
from quizwright import FORMATS, QuizwrightError
from quizwright_desktop import jobs
from quizwright_desktop.banner import Banner
from quizwright_desktop.dialogs import Dialogs
from quizwright_desktop.export_dialog import ExportDialog
from quizwright_desktop.runner import Request, Runner
from quizwright_desktop.task_page import TaskPage

_LONGEST_NAME = 60


class Saver(QObject):
    def __init__(self, runner: Runner, banner: Banner, dialogs: Dialogs) -> None:
        super().__init__()
        self._runner, self._banner, self._dialogs = runner, banner, dialogs
        self._last_format = ""

    def save(self, page: TaskPage, *, ask_where: bool = False) -> bool:
        """Saving needs no worker, so it works while that is busy or dead."""
        path = page.path
        if ask_where or path is None:
            path = self._dialogs.file_to_write(
                self.tr("Save as"), _file_name(page), self.tr("Quizwright files"), ".json"
            )
        if path is None or page.result is None:
            return False
        try:
            quizwright.export(page.result, path, format="json")
        except QuizwrightError as error:
            self._banner.tell("bad", [str(error)])
            return False
        page.path = path
        page.mark_kept()
        self._banner.tell("good", [self.tr("Saved as {0}").format(path)])
        return True

    def export(self, page: TaskPage) -> None:
        assert page.result
        dialog = ExportDialog(self._dialogs.window, page.result, self._last_format)
        if not dialog.ask():
            return
        self._last_format, options = dialog.format, dialog.print_form.options()
        format = FORMATS[self._last_format]
        path = self._dialogs.file_to_write(self.tr("Export"), _file_name(page), format.label, format.suffix)
        if path is None:
            return

        def report(notices: tuple[str, ...]) -> None:
            if not notices:  # Otherwise the file may lack some of the work.
                page.mark_kept()
            self._banner.tell("warn" if notices else "good", [self.tr("Exported to {0}").format(path), *notices])

        job = partial(jobs.export, result=page.result, path=path, format=self._last_format, options=options)
        self._runner.run(Request(job, self.tr("Writing {0}").format(path.name), report))

    def may_discard(self, *pages: TaskPage) -> bool:
        """Whether these results may go: each is in a file by now, or the teacher has said so."""
        return all(self._may_discard(page) for page in pages if page.unsaved)

    def _may_discard(self, page: TaskPage) -> bool:
        answer = self._dialogs.choose(
            self.tr("Save the {0} “{1}” first?").format(page.noun, page.title.text()),
            self.tr("It has not been saved or exported in full, and would be lost."),
            self.tr("Save"),
            self.tr("Don’t save"),
        )
        return self.save(page) if answer == "action" else answer == "other"


def _file_name(page: TaskPage) -> str:
    """A name that every system allows, and that is not the source's own."""
    title = page.result.title if page.result else ""
    words = re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", title)[:_LONGEST_NAME].strip(". ").split()
    return " ".join((*words, page.noun))
