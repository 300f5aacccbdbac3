"""Keeps a copy of unsaved work, and gives it back after a crash or a power cut."""

from contextlib import suppress
from itertools import chain, count
from pathlib import Path

import filelock
from PySide6.QtCore import QObject, QTimer

import quizwright
from quizwright import QuizwrightError, Result
from quizwright_desktop import profile
from quizwright_desktop.commands.editors import Editors
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session.draft import PlacedDraft, load_draft, save_draft
from quizwright_desktop.session.history import Work
from quizwright_desktop.widgets.banner import Banner

_DELAY_MS = 500


class Autosave(QObject):
    """Each open window locks a folder of its own. Files in a folder that nobody has locked were left by a crash."""

    def __init__(self, workspace: Workspace, editors: Editors, banner: Banner) -> None:
        super().__init__()
        self._workspace, self._editors, self._banner = workspace, editors, banner
        self._lock: filelock.BaseFileLock | None = None
        self._written: dict[Path, Result | None] = {}
        self._draft: PlacedDraft | None = None
        self._has_warned = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._write)
        workspace.documents.changed.connect(self._written_is_stale)
        for changed in (
            editors.typed,
            workspace.documents.changed,
            *(page.changed for page in workspace.pages.values()),
        ):
            changed.connect(lambda: self._timer.isActive() or self._timer.start())

    def recover(self) -> None:
        """Show what a crash left behind. It is still unsaved, and its copy stays until it is saved or given up."""
        try:
            files = self._files()
        except OSError as error:
            self._warn(error)
            return
        messages = []
        for path, page in reversed(files.items()):  # The quiz comes last, so that it and its source are in view.
            if path.exists():
                messages.append(self._recover(path, page))
        if messages:
            messages += self._recover_draft()
            self._banner.tell("info", [" ".join((self.tr("Quizwright did not close properly."), *messages))])

    def close(self) -> None:
        """The teacher has saved the work, or has chosen not to."""
        self._timer.stop()
        if self._lock:
            for path in (self._draft_path(), *self._files()):
                with suppress(OSError):
                    path.unlink()
            self._lock.release()
            self._lock = None

    def _recover(self, path: Path, page: TaskPage) -> str:
        try:
            result, sources = quizwright.load_with_sources(path)
        except QuizwrightError as error:
            with suppress(OSError):  # Out of the way of the next copy, in case it can be mended.
                path = path.replace(path.with_suffix(".damaged"))
            profile.log.error("%s", error)
            return self.tr("An unsaved {0} could not be recovered. Its copy is at {1}").format(page.noun, path)
        self._workspace.show_saved(result, sources, Work(changed_by_hand=True))
        self._written[path] = result
        return self.tr("Your unsaved {0} “{1}” has been recovered.").format(page.noun, page.name)

    def _recover_draft(self) -> list[str]:
        if not self._draft_path().exists():
            return []
        try:
            self._draft = load_draft(self._draft_path())
        except (OSError, ValueError) as error:
            profile.log.error("%s", error)
            return [self.tr("The question that you were typing could not be recovered.")]
        self._workspace.show_page(self._workspace.quiz)
        self._editors.questions.resume(self._draft)
        return [self.tr("The question that you were typing is open again.")]

    def _folder(self) -> Path:
        self._lock = self._lock or _claim_folder(_root())
        return Path(self._lock.lock_file).parent

    def _files(self) -> dict[Path, TaskPage]:
        return {self._folder() / f"{task.__name__.lower()}.json": page for task, page in self._workspace.pages.items()}

    def _draft_path(self) -> Path:
        return self._folder() / "question.draft"

    def _write(self) -> None:
        draft = self._editors.questions.draft()
        try:
            # A draft must never be found beside a quiz in which its place means another question.
            if draft is None or self._draft is None or draft.place != self._draft.place:
                self._draft_path().unlink(missing_ok=True)
            for path, page in self._files().items():
                result = self._to_keep(page, is_being_edited=draft is not None and page is self._workspace.quiz)
                if result is None:
                    if path in self._written:
                        del self._written[path]
                        path.unlink(missing_ok=True)
                elif result != self._written.get(path):
                    quizwright.save(result, path, sources=self._workspace.sources_to_save(page))
                    self._written[path] = result
            if draft and draft != self._draft:
                save_draft(draft, self._draft_path())
            self._draft = draft
        except (OSError, QuizwrightError) as error:
            self._warn(error)

    def _written_is_stale(self) -> None:
        """The copies hold the documents too."""
        self._written = dict.fromkeys(self._written)

    def _to_keep(self, page: TaskPage, *, is_being_edited: bool) -> Result | None:
        """A draft needs its quiz and its source, even if the quiz is saved or has no question yet."""
        if is_being_edited:
            return self._workspace.current_quiz()
        return self._editors.with_typed_text(page) or (page.result if page.unsaved else None)

    def _warn(self, error: Exception) -> None:
        if not self._has_warned:
            self._has_warned = True
            profile.log.error("Autosave failed: %s", error)
            text = self.tr("Quizwright cannot keep a safety copy of your work; the disk may be full. Save often.")
            self._banner.tell("warn", [text], str(error))


def count_abandoned() -> int:
    """How many windows have crashed with unsaved work that no open window has taken up."""
    abandoned = 0
    for folder in _folders_with_work(_root()):
        with suppress(OSError), filelock.FileLock(folder / "lock", blocking=False):  # A held lock is an OSError too.
            abandoned += 1
    return abandoned


def _root() -> Path:
    return profile.folder() / "autosave"


def _folders_with_work(root: Path) -> list[Path]:
    return sorted({path.parent for path in root.glob("*/*.json")})


def _claim_folder(root: Path) -> filelock.BaseFileLock:
    """The lock of a folder with abandoned work if there is one, or else of an empty folder."""
    folders = chain(_folders_with_work(root), (root / str(number) for number in count(1)))
    while True:
        folder = next(folders)
        folder.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(folder / "lock", blocking=False)
        with suppress(filelock.Timeout):
            lock.acquire()
            return lock
