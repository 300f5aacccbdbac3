"""Brings in what the teacher opens, pastes or drops. Nothing is replaced until the new thing has been read."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtWidgets import QApplication

from quizwright import BANK_SUFFIXES, DOCUMENT_SUFFIXES, INFOBOX_SUFFIXES, Document, Infobox, Quiz
from quizwright_desktop.commands.editors import Editors
from quizwright_desktop.commands.reusing import Reuser
from quizwright_desktop.commands.saving import Saver, modified_ns
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session import clipboard
from quizwright_desktop.session.documents import OpenDocument
from quizwright_desktop.session.history import Work
from quizwright_desktop.session.items import evidence_of
from quizwright_desktop.session.recent import RecentFiles
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.dialogs import Dialogs, file_filter
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.runner import Request, Runner


def paths_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Opener(QObject):
    def __init__(
        self,
        workspace: Workspace,
        runner: Runner,
        editors: Editors,
        saver: Saver,
        reuser: Reuser,
        banner: Banner,
        dialogs: Dialogs,
        recent: RecentFiles,
    ) -> None:
        super().__init__()
        self._workspace, self._documents, self._recent = workspace, workspace.documents, recent
        self._runner, self._editors, self._saver, self._reuser = runner, editors, saver, reuser
        self._banner, self._dialogs = banner, dialogs

    def browse(self) -> None:
        suffixes = INFOBOX_SUFFIXES if self._for_biography else (*DOCUMENT_SUFFIXES, *BANK_SUFFIXES)
        filters = [
            file_filter(self.tr("Sources and saved work"), {*suffixes, ".json"}),
            file_filter(self.tr("Saved work"), [".json"]),
            file_filter(self.tr("All files"), [""]),
        ]
        if path := self._dialogs.file_to_open(self.tr("Open"), filters):
            self.open(path)

    def browse_to_add(self) -> None:
        """Another document or, beside a person's fields, an article about them."""
        filters = [file_filter(self.tr("Documents"), DOCUMENT_SUFFIXES), file_filter(self.tr("All files"), [""])]
        path = self._dialogs.file_to_open(self.tr("Add a source"), filters)
        if path and self._for_biography:
            self._read(path, jobs.read_article, self._show_article)
        elif path:
            self.open(path, adding=True)

    def browse_pages(self) -> None:
        """Read only some pages, for a scanned book that would take many minutes whole."""
        path = self._dialogs.file_to_open(self.tr("Open some pages"), [file_filter(self.tr("PDF"), [".pdf"])])
        if path and (pages := self._dialogs.pages(path.name)) is not None:
            self.open(path, pages=pages.strip() or None)

    def open(self, path: Path, *, pages: str | None = None, adding: bool = False) -> None:
        """A document that she is `adding` joins those that are open."""
        job = partial(jobs.open_file, for_biography=self._for_biography, pages=pages)
        self._read(path, job, partial(self._show, path=path, pages=pages, adding=adding))

    def paste(self) -> None:
        self.take(QApplication.clipboard().mimeData() or QMimeData())

    def take(self, data: QMimeData) -> None:
        """Bring in the questions, files or text that were pasted or dropped."""
        paths = paths_in(data)
        if clipboard.has_questions(data):
            self._reuser.paste(data)
        elif len(paths) > 1:
            self._open_several(paths)
        elif paths:
            self._dialogs.folder = paths[0].parent
            self.open(paths[0])
        elif data.text().strip():
            name = self.tr("The pasted text")
            job = partial(jobs.open_text, text=data.text(), name=name, for_biography=self._for_biography)
            self._runner.run(Request(job, self.tr("Reading the text"), self._show))
        else:
            self._banner.tell("info", [self.tr("There is no text to paste. Copy some first, then try again.")])

    @property
    def _for_biography(self) -> bool:
        return self._workspace.page is self._workspace.biography

    def _read(
        self, path: Path, job: Callable[..., object], show: Callable[[Any], object], password: str | None = None
    ) -> None:
        """Run a job that takes a path and a password, which is asked for if the file is locked."""

        def ask_for_password() -> None:
            if (typed := self._dialogs.password(path.name, was_wrong=password is not None)) is not None:
                self._read(path, job, show, typed)

        step = self.tr("Reading {0}").format(path.name)
        hint = self.tr("Stopped. For a long PDF, choose File, then Open some pages.")
        read = partial(job, path=path, password=password)
        self._runner.run(Request(read, step, show, on_locked=ask_for_password, if_cancelled=hint))

    def _show_article(self, article: Document) -> None:
        self._workspace.fields.use_article(article)
        self._banner.tell("good", [self.tr("Choose Generate, and the biography will take sentences from the article.")])

    def _open_several(self, paths: list[Path]) -> None:
        def show(documents: list[Document]) -> None:
            self._show_documents([OpenDocument.of(document) for document in documents], adding=False)

        if self._for_biography or any(path.suffix.lower() not in DOCUMENT_SUFFIXES for path in paths):
            self._banner.tell("info", [self.tr("Only documents open together. Open anything else one file at a time.")])
        else:
            self._runner.run(Request(partial(jobs.read_documents, paths=paths), self.tr("Reading the documents"), show))

    def _show(
        self, opened: jobs.Opened, path: Path | None = None, pages: str | None = None, adding: bool = False
    ) -> None:
        match opened:
            case Document():
                self._show_documents([OpenDocument.of(opened, pages)], adding=adding)
            case jobs.People(infoboxes):
                self._show_people(infoboxes)
            case jobs.Bank(quiz):
                self._reuser.offer_bank(quiz)
            case jobs.SavedWork(Quiz() as quiz) if adding:
                self._reuser.offer_bank(quiz)
            case jobs.SavedWork():
                assert path
                self._show_saved(opened, path)
        if path:
            self._recent.add(path)
        self._workspace.page.take_focus()

    def _show_documents(self, documents: list[OpenDocument], *, adding: bool) -> None:
        workspace, to_clear = self._workspace, self._not_from(documents)
        if not adding and workspace.quiz.items and workspace.quiz in to_clear:
            if (answer := self._ask_whether_to_add(documents)) is None:
                return
            adding = answer == "action"
        if adding:
            self._documents.add(documents)
        elif self._clear(to_clear):
            self._documents.replace(documents, still_needed=workspace.evidence_in_use())
        else:
            return
        workspace.show_page(workspace.quiz if self._for_biography else workspace.page)
        if workspace.page is not workspace.quiz:
            return
        if adding and workspace.quiz.items:
            self._banner.tell(
                "good",
                [
                    self.tr("Your questions are kept. Choose Add questions for some on “{0}”.").format(
                        documents[0].label
                    )
                ],
            )
        # The models load while the teacher chooses her options. Any fault shows again when she asks for the quiz.
        if self._runner.free:
            self._runner.run_quietly(partial(jobs.prepare, document=documents[0].chosen), lambda _: None)

    def _ask_whether_to_add(self, documents: list[OpenDocument]) -> str | None:
        question = self.tr("Add “{0}” to this quiz?").format("”, “".join(each.label for each in documents))
        explanation = self.tr("A quiz can have several sources. If you add it, the questions that you have are kept.")
        return self._dialogs.choose(question, explanation, self.tr("Add to this quiz"), self.tr("Start a new quiz"))

    def _show_people(self, people: list[Infobox]) -> None:
        page = self._workspace.biography
        is_source = page.result is not None and page.result.title in (person.name for person in people)
        if self._may_replace_fields() and (is_source or self._clear([page])):
            self._workspace.fields.show_people(people)
            self._workspace.show_page(page)

    def _show_saved(self, saved: jobs.SavedWork, path: Path) -> None:
        page, stamp = self._workspace.pages[type(saved.result)], modified_ns(path)
        documents = [OpenDocument.of(source) for source in saved.sources if isinstance(source, Document)]
        others = [other for other in self._not_from(documents) if other is not page] if documents else []
        has_fields = len(documents) < len(saved.sources)
        if (has_fields and not self._may_replace_fields()) or not self._may_give_up(page):
            return
        if modified_ns(path) != stamp:  # The work in view has just been saved over it.
            self._workspace.show_page(page)
        elif self._clear(others):
            self._workspace.show_saved(saved.result, saved.sources, Work(path, saved.result, stamp))
            if not saved.sources and not self._workspace.sources_to_save(page):
                text = self.tr("{0} does not hold its source. Open the source too, to see where each part comes from.")
                self._banner.tell("info", [text.format(path.name)])

    def _not_from(self, documents: Sequence[OpenDocument]) -> list[TaskPage]:
        """A result stays if its source is among these, as when a saved quiz was opened first."""
        pages = self._workspace.document_pages
        return [page for page in pages if not any(each.held(evidence_of(*page.items)) for each in documents)]

    def _may_replace_fields(self) -> bool:
        question, loss = self.tr("Replace the fields?"), self.tr("Your changes to them would be lost.")
        return not self._workspace.fields.edited or bool(self._dialogs.choose(question, loss, self.tr("Replace")))

    def _clear(self, pages: list[TaskPage]) -> bool:
        if not self._may_give_up(*pages):
            return False
        for page in pages:
            page.history.begin(None)
        return True

    def _may_give_up(self, *pages: TaskPage) -> bool:
        """She may have begun to type while the file was read. Only a question can go on without its result."""
        for page in pages:
            self._editors.finish_text(page)
        if not self._saver.may_discard(*pages):
            return False
        for page in pages:
            if page is not self._workspace.quiz:
                page.close_editor()
        return True
