"""Brings in what the teacher opens, pastes or drops. Nothing is replaced until the new thing has been read."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QApplication

from quizwright import DOCUMENT_SUFFIXES, INFOBOX_SUFFIXES, Document, Infobox, Result
from quizwright_desktop import jobs
from quizwright_desktop.banner import Banner
from quizwright_desktop.cards import evidence_of
from quizwright_desktop.dialogs import Dialogs
from quizwright_desktop.runner import Request, Runner
from quizwright_desktop.saving import Saver
from quizwright_desktop.task_page import TaskPage
from quizwright_desktop.workspace import Workspace


def paths_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Opener(QObject):
    def __init__(self, workspace: Workspace, runner: Runner, saver: Saver, banner: Banner, dialogs: Dialogs) -> None:
        super().__init__()
        self._workspace, self._sources = workspace, workspace.sources
        self._runner, self._saver, self._banner, self._dialogs = runner, saver, banner, dialogs

    def browse(self) -> None:
        suffixes = INFOBOX_SUFFIXES if self._sources.for_biography else DOCUMENT_SUFFIXES
        filters = [
            _filter(self.tr("Sources and saved work"), {*suffixes, ".json"}),
            _filter(self.tr("Saved work"), [".json"]),
            _filter(self.tr("All files"), [""]),
        ]
        if path := self._dialogs.file_to_open(self.tr("Open"), filters):
            self.open(path)

    def browse_pages(self) -> None:
        """Read only some pages, for a scanned book that would take many minutes whole."""
        path = self._dialogs.file_to_open(self.tr("Open some pages"), [_filter(self.tr("PDF"), [".pdf"])])
        if path and (pages := self._dialogs.pages(path.name)) is not None:
            self.open(path, pages=pages.strip() or None)

    def open(self, path: Path, *, pages: str | None = None, password: str | None = None) -> None:
        def ask_for_password() -> None:
            if (typed := self._dialogs.password(path.name, was_wrong=password is not None)) is not None:
                self.open(path, pages=pages, password=typed)

        for_biography = self._sources.for_biography
        job = partial(jobs.open_file, path=path, for_biography=for_biography, pages=pages, password=password)
        step, show = self.tr("Reading {0}").format(path.name), partial(self._show, path=path, pages=pages)
        hint = self.tr("Stopped. For a long PDF, choose File, then Open some pages.")
        self._runner.run(Request(job, step, show, on_locked=ask_for_password, if_cancelled=hint))

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData() or QMimeData())

    def take(self, data: QMimeData) -> None:
        """Open the file or text that was pasted or dropped."""
        paths = paths_in(data)
        if len(paths) > 1:
            self._banner.tell("info", [self.tr("Open one file at a time. For several, give their folder to Batch.")])
        elif paths:
            self._dialogs.folder = paths[0].parent
            self.open(paths[0])
        elif data.text().strip():
            name = self.tr("The pasted text")
            job = partial(jobs.open_text, text=data.text(), name=name, for_biography=self._sources.for_biography)
            self._runner.run(Request(job, self.tr("Reading the text"), self._show))
        else:
            self._banner.tell("info", [self.tr("There is no text to paste. Copy some first, then try again.")])

    def _show(self, opened: jobs.Opened, path: Path | None = None, pages: str | None = None) -> None:
        match opened:
            case Document():
                self._show_document(opened, pages)
            case list():
                self._show_people(opened)
            case _:
                self._show_saved(opened, path)
        self._workspace.page.generate_button.setFocus()

    def _show_document(self, document: Document, pages: str | None) -> None:
        workspace, text = self._workspace, document.text
        # A result stays if this is its source, as when a saved quiz was opened first.
        others = [
            page
            for page in (workspace.quiz, workspace.summary)
            if not any(each.text and each.text in text for item in page.items for each in evidence_of(item))
        ]
        if self._clear(others):
            self._sources.document_view.show_document(document, pages)
            workspace.show_page(workspace.quiz if workspace.page is workspace.biography else workspace.page)

    def _show_people(self, people: list[Infobox]) -> None:
        page, view = self._workspace.biography, self._sources.infobox_view
        question, loss = self.tr("Replace the fields?"), self.tr("Your changes to them would be lost.")
        if view.edited and self._dialogs.choose(question, loss, self.tr("Replace")) is None:
            return
        is_source = page.result is not None and page.result.title in (person.name for person in people)
        if is_source or self._clear([page]):
            view.show_people(people)
            self._workspace.show_page(page)

    def _show_saved(self, result: Result, path: Path | None) -> None:
        page = self._workspace.pages[type(result)]
        had_changes = page.unsaved
        if self._saver.may_discard(page):
            just_saved_over = had_changes and not page.unsaved and page.path == path
            if not just_saved_over:
                page.start_afresh(result, saved_at=path)
            self._workspace.show_page(page)

    def _clear(self, pages: list[TaskPage]) -> bool:
        if not self._saver.may_discard(*pages):
            return False
        for page in pages:
            page.start_afresh(None)
        return True


def _filter(name: str, suffixes: Iterable[str]) -> str:
    return f"{name} ({' '.join(f'*{suffix}' for suffix in sorted(suffixes))})"
