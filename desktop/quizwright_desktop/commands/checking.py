"""Checks questions against the open documents while the teacher carries on."""

from collections.abc import Hashable, Iterable
from functools import partial

from PySide6.QtCore import QObject

from quizwright import Question
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session.items import ResultItem, evidence_of, wording
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.messages import Died, Ending, Failed, Finished
from quizwright_desktop.worker.runner import Runner


class BackgroundChecks(QObject):
    """A verdict belongs to the very wording that was sent, so one that comes late cannot mark a newer edit."""

    def __init__(self, workspace: Workspace, runner: Runner, installer: Installer, banner: Banner) -> None:
        super().__init__()
        self._page, self._documents = workspace.quiz, workspace.documents
        self._runner, self._installer, self._banner = runner, installer, banner
        self._waiting: set[Hashable] = set()
        runner.became_free.connect(self._advance)
        self._page.changed.connect(self._advance)

    def check_edit(self, question: Question) -> None:
        """A question from a document that is not open stays unchecked: no other would be expected to bear it out."""
        evidence = evidence_of(question)
        if not evidence or self._documents.holding(evidence):
            self._queue([question])

    def check_selected(self) -> None:
        """As the teacher has asked for this check, it may set up the models first."""
        chosen = [self._page.items[place] for place in self._page.selected_places]
        self._installer.set_up(partial(self._queue, chosen))

    def check_unchecked(self) -> None:
        unchecked = [item for item in self._page.items if isinstance(item, Question) and item.status == "unchecked"]
        self._installer.set_up(partial(self._queue, unchecked))

    def _queue(self, questions: Iterable[ResultItem]) -> None:
        self._waiting.update(map(wording, questions))
        self._advance()

    def _advance(self) -> None:
        if not self._documents.all:
            self._waiting.clear()
        question = next((item for item in self._page.items if wording(item) in self._waiting), None)
        if isinstance(question, Question) and self._runner.claim():
            evidence = evidence_of(question)
            check = jobs.check_elsewhere if evidence and not self._documents.holding(evidence) else jobs.check
            job = partial(check, documents=self._documents.for_question(evidence), question=question)
            self._runner.run_quietly(job, partial(self._conclude, question))
        self._page.show_being_checked(frozenset(self._waiting))

    def _conclude(self, question: Question, ending: Ending) -> None:
        self._waiting.discard(wording(question))
        match ending:
            case Finished(Question() as checked):
                is_one_of_several = len(self._documents.all) > 1
                self._page.history.amend(
                    question, self._documents.with_document_names(checked) if is_one_of_several else checked
                )
            case _:  # Whatever stopped this check would stop the rest.
                self._waiting.clear()
                if isinstance(ending, Failed | Died):
                    self._banner.tell("bad", *self._runner.explain(ending))
