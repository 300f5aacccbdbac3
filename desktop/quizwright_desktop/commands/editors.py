"""Each page's editor, behind the actions that all the pages share."""

from PySide6.QtCore import QObject, Signal

from quizwright import Result
from quizwright_desktop.commands.editing import Editing
from quizwright_desktop.commands.sentence_checking import SentenceChecks
from quizwright_desktop.commands.text_editing import TextEditing
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace


class Editors(QObject):
    """`typed` means that an open editor has changed. Each page may have one."""

    typed = Signal()

    def __init__(self, workspace: Workspace, questions: Editing, checks: SentenceChecks) -> None:
        super().__init__()
        self._workspace, self.questions = workspace, questions
        self._of_text = {page: TextEditing(workspace, page, checks) for page in workspace.text_pages}
        self._all: dict[TaskPage, Editing | TextEditing] = {**self._of_text, workspace.quiz: questions}
        for editing in self._all.values():
            editing.typed.connect(self.typed)

    def edit(self) -> None:
        self._all[self._workspace.page].edit()

    def write(self) -> None:
        self._all[self._workspace.page].write()

    def finish(self) -> bool:
        """Keep what is in every open editor. False if a question or a term lacks something."""
        return all(editing.finish() for editing in self._all.values())

    def finish_text(self, page: TaskPage) -> None:
        """Keep any sentence or whole term that is being typed on this page."""
        if page in self._of_text:
            self._of_text[page].finish()

    def with_typed_text(self, page: TaskPage) -> Result | None:
        """The page's result with the sentence or term that is being typed, or None if there is none."""
        return self._of_text[page].with_draft() if page in self._of_text else None
