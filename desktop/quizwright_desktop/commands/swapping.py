"""Finds checked wrong options for the question in the editor."""

from functools import partial

from PySide6.QtCore import QObject

from quizwright import Question
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.editor import QuestionEditor
from quizwright_desktop.session.items import evidence_of
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.messages import Ending, Finished
from quizwright_desktop.worker.runner import Runner


class OptionFinder(QObject):
    """Only the latest wish is kept, and it waits for any job in hand."""

    def __init__(self, workspace: Workspace, runner: Runner) -> None:
        super().__init__()
        self._page, self._documents, self._runner = workspace.quiz, workspace.documents, runner
        self._wanted: Question | None = None
        runner.became_free.connect(self._advance)

    def find_for(self, question: Question) -> None:
        self._wanted = question
        self._advance()

    def _advance(self) -> None:
        question, editor = self._wanted, self._page.editor
        if question is None or not isinstance(editor, QuestionEditor):
            self._wanted = None
        elif not self._documents.all:
            self._wanted = None
            editor.offer_options(question, (), self.tr("Open the source to get more options"))
        elif self._runner.claim():
            documents = self._documents.for_question(evidence_of(question))
            job = partial(jobs.more_options, documents=documents, question=question)
            self._runner.run_quietly(job, partial(self._offer, question))

    def _offer(self, question: Question, ending: Ending) -> None:
        if self._wanted and (self._wanted.stem, self._wanted.key) == (question.stem, question.key):
            self._wanted = None
        options: tuple[str, ...] = ()
        match ending:
            case Finished(None):
                remark = self.tr("Download the models, on the Models page, to get more options")
            case Finished(options):
                remark = "" if options else self.tr("No other option passed the checks")
            case _:
                remark = self._runner.explain(ending)[0][0]
        if isinstance(self._page.editor, QuestionEditor):
            self._page.editor.offer_options(question, options, remark)
