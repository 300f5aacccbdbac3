"""Brings in what the teacher opens, pastes or drops. Nothing is replaced until the new thing has been read."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QApplication

from quizwright import DOCUMENT_SUFFIXES, INFOBOX_SUFFIXES, Document, Infobox, Result
from quizwright_desktop.commands.saving import Saver, modified_ns
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session.history import Work
from quizwright_desktop.session.items import evidence_of
from quizwright_desktop.session.recent import RecentFiles
from quizwright_desktop.source.document_view import holds_any
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.dialogs import Dialogs
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.runner import Request, Runner


def paths_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Opener(QObject):
    def __init__(
        self, workspace: Workspace, runner: Runner, saver: Saver, banner: Banner, dialogs: Dialogs, recent: RecentFiles
    ) -> None:
        super().__init__()
        self._workspace, self._sources, self._recent = workspace, workspace.sources, recent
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
            case (result, source):
                self._show_saved(result, source, path)
        if path:
            self._recent.add(path)
        page = self._workspace.page
        page.generate_button.setFocus()
        page.cards.select(page.cards.index or 0)

    def _show_document(self, document: Document, pages: str | None) -> None:
        workspace = self._workspace
        if self._clear(self._not_from(document)):
            self._sources.document_view.show_document(document, pages)
            workspace.show_page(workspace.quiz if workspace.page is workspace.biography else workspace.page)
            # The models load while the teacher chooses her options. Any fault shows again when she asks for the quiz.
            if workspace.page is workspace.quiz and self._runner.free:
                self._runner.run_quietly(partial(jobs.prepare, source=document), lambda _: None)

    def _show_people(self, people: list[Infobox]) -> None:
        page = self._workspace.biography
        is_source = page.result is not None and page.result.title in (person.name for person in people)
        if self._may_replace_fields() and (is_source or self._clear([page])):
            self._sources.infobox_view.show_people(people)
            self._workspace.show_page(page)

    def _show_saved(self, result: Result, source: Document | Infobox | None, path: Path | None) -> None:
        assert path
        page, stamp = self._workspace.pages[type(result)], modified_ns(path)
        infobox = source if isinstance(source, Infobox) else None
        others = (
            [other for other in self._not_from(source) if other is not page] if isinstance(source, Document) else []
        )
        if (infobox and not self._may_replace_fields()) or not self._saver.may_discard(page):
            return
        if modified_ns(path) == stamp:  # Otherwise the work in view has just been saved over it.
            if not self._clear(others):
                return
            page.history.begin(result, Work(path, result, stamp, infobox=infobox))
            self._sources.show_source(source)
        self._workspace.show_page(page)
        if self._workspace.source_of(page) is None:
            text = self.tr("{0} does not hold its source. Open the source too, to see where each part comes from.")
            self._banner.tell("info", [text.format(path.name)])

    def _not_from(self, document: Document) -> list[TaskPage]:
        """A result stays if this is its source, as when a saved quiz was opened first."""
        pages = self._workspace.quiz, self._workspace.summary
        return [page for page in pages if not holds_any(document, evidence_of(*page.items))]

    def _may_replace_fields(self) -> bool:
        question, loss = self.tr("Replace the fields?"), self.tr("Your changes to them would be lost.")
        return not self._sources.infobox_view.edited or bool(self._dialogs.choose(question, loss, self.tr("Replace")))

    def _clear(self, pages: list[TaskPage]) -> bool:
        if not self._saver.may_discard(*pages):
            return False
        for page in pages:
            page.history.begin(None)
        return True


def _filter(name: str, suffixes: Iterable[str]) -> str:
    return f"{name} ({' '.join(f'*{suffix}' for suffix in sorted(suffixes))})"
