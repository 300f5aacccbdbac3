"""Checks edited questions against the source while the teacher carries on."""

from functools import partial
from typing import Literal

from PySide6.QtCore import QObject

from quizwright import Question
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.session.items import ResultItem, evidence_of
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.messages import Ending, Finished
from quizwright_desktop.worker.runner import Runner

State = Literal["waiting", "checked", "failed"]


class BackgroundChecks(QObject):
    """A verdict belongs to the very question that was sent, so one that comes late cannot mark a newer edit."""

    def __init__(self, workspace: Workspace, runner: Runner, installer: Installer) -> None:
        super().__init__()
        self._page, self._source, self._runner = workspace.quiz, workspace.sources.document_view, runner
        self._installer = installer
        self._states: dict[ResultItem, State] = {}
        runner.became_free.connect(self._advance)
        self._page.changed.connect(self._advance)

    def check(self, question: Question) -> None:
        self._states[question] = "waiting"
        self._advance()

    def check_selected(self) -> None:
        """As the teacher has asked for this check, it may set up the models first."""
        if isinstance(question := self._page.selected, Question):
            self._installer.set_up(partial(self.check, question))

    def _advance(self) -> None:
        for item in self._page.items:
            if isinstance(item, Question) and self._states.get(item) == "waiting" and self._runner.free:
                if source := self._source.holding(evidence_of(item)):
                    job = partial(jobs.check, source=source, question=item)
                    self._runner.run_quietly(job, partial(self._conclude, item))
                else:
                    self._states[item] = "failed"
        words = {"waiting": self.tr("Checking…"), "checked": self.tr("Checked"), "failed": self.tr("Not checked")}
        self._page.cards.show_notes({item: words[state] for item, state in self._states.items()})

    def _conclude(self, question: Question, ending: Ending) -> None:
        match ending:
            case Finished(Question() as checked):
                del self._states[question]
                self._states[checked] = "checked"
                self._page.history.amend(question, checked)
            case _:
                self._states[question] = "failed"
