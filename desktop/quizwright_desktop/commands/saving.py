"""Gets results into their own files, and asks before one that is in no file is lost."""

import re
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject

import quizwright
from quizwright import QuizwrightError
from quizwright_desktop import profile
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session.recent import RecentFiles
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.dialogs import Dialogs

_LONGEST_NAME = 60


class Saver(QObject):
    def __init__(self, workspace: Workspace, banner: Banner, dialogs: Dialogs, recent: RecentFiles) -> None:
        super().__init__()
        self._workspace, self._banner = workspace, banner
        self._dialogs, self._recent = dialogs, recent

    def save(self, page: TaskPage, *, ask_where: bool = False) -> bool:
        """Saving needs no worker, so it works while that is busy or dead."""
        if page.result is None or (path := self._place(page, ask_where)) is None:
            return False
        work, result = page.history.work, page.result
        try:
            quizwright.save(result, path, sources=self._workspace.sources_to_save(page))
        except QuizwrightError as error:
            profile.log.exception("A save failed")
            self._banner.tell("bad", [str(error), self.tr("Your work is still here. Try File, then Save as.")])
            return False
        work.path, work.saved, work.saved_ns = path, result, modified_ns(path)
        page.changed.emit()
        self._recent.add(path)
        self._banner.tell("good", [self.tr("Saved as {0}").format(path)])
        return True

    def may_discard(self, *pages: TaskPage) -> bool:
        """Whether these results may go: each is in a file by now, or the teacher has said so."""
        return all(self._may_discard(page) for page in pages if page.unsaved)

    def _place(self, page: TaskPage, ask_where: bool) -> Path | None:
        work = page.history.work
        if work.path and not ask_where:
            if modified_ns(work.path) in (work.saved_ns, None):
                return work.path
            answer = self._dialogs.choose(
                self.tr("{0} has changed since you opened or saved it.").format(work.path.name),
                self.tr("Someone else, or another window, may have saved it. Replacing it would lose their changes."),
                self.tr("Save a copy…"),
                self.tr("Replace"),
            )
            if answer != "action":
                return work.path if answer else None
        name = file_name(page.result.title if page.result else "", page.noun)
        return self._dialogs.file_to_write(self.tr("Save as"), name, self.tr("Quizwright files"), ".json")

    def _may_discard(self, page: TaskPage) -> bool:
        answer = self._dialogs.choose(
            self.tr("Save the {0} “{1}” first?").format(page.noun, page.name),
            self.tr("Only a saved {0} can be opened and changed again.").format(page.noun),
            self.tr("Save"),
            self.tr("Don’t save"),
        )
        return self.save(page) if answer == "action" else answer == "other"


def modified_ns(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None


def file_name(title: str, noun: str) -> str:
    """A name that every system allows, and that is not the source's own."""
    words = re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", title)[:_LONGEST_NAME].strip(". ").split()
    return " ".join((*words, noun))
