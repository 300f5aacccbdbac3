"""Checks a summary or glossary against its document, and a biography against its fields, in the background."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject

from quizwright import Document, GlossaryEntry, Infobox, InputError
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session.items import ResultItem, SentenceItem, evidence_of, wording
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.messages import Died, Ending, Failed, Finished
from quizwright_desktop.worker.runner import Runner


@dataclass(frozen=True)
class _Wanted:
    page: TaskPage
    sentence: SentenceItem | GlossaryEntry
    source: Document | Infobox


class SentenceChecks(QObject):
    """A verdict belongs to the very text that was sent, so one that comes late cannot mark a newer edit."""

    def __init__(self, workspace: Workspace, runner: Runner, installer: Installer, banner: Banner) -> None:
        super().__init__()
        self._workspace, self._runner, self._installer, self._banner = workspace, runner, installer, banner
        self._waiting: list[_Wanted] = []
        runner.became_free.connect(self._advance)

    def check_edit(self, page: TaskPage, sentence: SentenceItem | GlossaryEntry) -> None:
        """It stays unchecked if its source is not open."""
        if source := self._source(page):
            self._queue(page, [sentence], source)

    def check_selected(self) -> None:
        page = self._workspace.page
        self._check_as_asked(page, [page.items[place] for place in page.selected_places])

    def check_unchecked(self) -> None:
        page = self._workspace.page
        self._check_as_asked(page, [item for item in page.items if item.status == "unchecked"])

    def _check_as_asked(self, page: TaskPage, sentences: list[ResultItem]) -> None:
        """As the teacher has asked for this check, it may set up the models first."""
        source = self._source(page)
        if source is None:
            text = self.tr("Open the source of this {0}, and then check again.").format(page.noun)
            self._banner.tell("warn", [text])
        elif isinstance(source, Infobox):
            self._queue(page, sentences, source)
        else:
            self._installer.set_up(partial(self._queue, page, sentences, source))

    def _source(self, page: TaskPage) -> Document | Infobox | None:
        if page is self._workspace.biography:
            return self._fields(page)
        documents, evidence = self._workspace.documents, evidence_of(*page.items)
        holder = documents.holding(evidence) if evidence else documents.current
        return holder.part_for(evidence) if holder else None

    def _fields(self, page: TaskPage) -> Infobox | None:
        """The table as it now stands, if it shows this person, so that a new field can bear a new sentence out.

        The biography is then saved with that table.
        """
        table, used = self._workspace.fields, page.history.work.infobox
        with suppress(InputError):
            if table.people and table.shown_name == (used.name if used else page.name):
                used = table.infobox()
                page.history.work.rest_on(used)
        return used

    def _queue(self, page: TaskPage, items: Iterable[ResultItem], source: Document | Infobox) -> None:
        self._waiting += [
            _Wanted(page, item, source) for item in items if isinstance(item, SentenceItem | GlossaryEntry)
        ]
        self._advance()

    def _advance(self) -> None:
        if self._waiting and self._runner.claim():
            wanted = self._waiting[0]
            job = partial(jobs.check_sentence, source=wanted.source, sentence=wanted.sentence)
            self._runner.run_quietly(job, partial(self._conclude, wanted))
        for page in self._workspace.text_pages:
            page.show_being_checked({wording(each.sentence) for each in self._waiting if each.page is page})

    def _conclude(self, wanted: _Wanted, ending: Ending) -> None:
        self._waiting.remove(wanted)
        if isinstance(ending, Finished) and isinstance(checked := ending.value, SentenceItem | GlossaryEntry):
            wanted.page.history.amend(wanted.sentence, checked)
            return
        # Whatever stopped this check would stop the rest on its page.
        self._waiting = [each for each in self._waiting if each.page is not wanted.page]
        if isinstance(ending, Failed | Died):
            self._banner.tell("bad", *self._runner.explain(ending))
