"""The changes that the teacher makes by hand. Each is one step that can be undone."""

from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from quizwright import InputError, Question, Quiz
from quizwright_desktop.commands.checking import BackgroundChecks
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.editor import QuestionEditor
from quizwright_desktop.session.draft import PlacedDraft
from quizwright_desktop.session.items import ResultItem, place_of, with_items
from quizwright_desktop.widgets.dialogs import Dialogs


class Reviewer(QObject):
    """`typed` means that the open editor has changed."""

    typed = Signal()

    def __init__(self, workspace: Workspace, checker: BackgroundChecks, dialogs: Dialogs) -> None:
        super().__init__()
        self._workspace, self._quiz, self._checker, self._dialogs = workspace, workspace.quiz, checker, dialogs
        self._quiz.cards.edit_requested.connect(self.edit)

    def edit(self, option: int | None = None) -> None:
        question = self._quiz.selected
        if isinstance(question, Question) and self.finish_editing():
            self._quiz.cards.select(place_of(question, self._quiz.items) or 0)
            self._open(question, option)

    def write(self) -> None:
        if self.finish_editing():
            self._open(None, None)

    def draft(self) -> PlacedDraft | None:
        """The changes in the open editor, if there are any."""
        editor = self._quiz.cards.editor
        draft = editor.draft() if editor else None
        return PlacedDraft(draft, place_of(editor.original, self._quiz.items)) if editor and draft else None

    def resume(self, placed: PlacedDraft) -> None:
        """Open the editor as it was."""
        original = None
        if placed.place is not None and placed.place in range(len(self._quiz.items)):
            self._quiz.cards.select(placed.place)
            original = self._quiz.selected
        self._open(original if isinstance(original, Question) else None, None).restore(placed.draft)

    def finish_editing(self) -> bool:
        """Keep what is in the editor, if one is open. False if the question lacks something, which it then says."""
        page, editor = self._quiz, self._quiz.cards.editor
        if editor is None or editor.is_blank:
            self._close()
            return True
        try:
            question = editor.question()
        except InputError as error:
            editor.problem.setText(str(error))
            editor.problem.show()
            self._workspace.show_page(page)
            page.show_editor(editor)
            return False
        self._close()
        if question is not editor.original:
            self._keep(question, place_of(editor.original, page.items))
        return True

    def remove(self) -> None:
        page = self._workspace.page
        if (index := page.cards.index) is not None:
            self._change(page, self.tr("Remove"), page.items[:index] + page.items[index + 1 :], index)

    def move(self, by: int) -> None:
        page = self._workspace.page
        if (index := page.cards.index) is not None:
            items = list(page.items)
            items.insert(index + by, items.pop(index))
            self._change(page, self.tr("Move"), items, index + by)

    def approve(self) -> None:
        page, question = self._quiz, self._quiz.selected
        assert isinstance(question, Question)
        items = [replace(question, warning=None) if item == question else item for item in page.items]
        self._change(page, self.tr("Clear the warning"), items, page.cards.index or 0)

    def rename(self) -> None:
        page = self._workspace.page
        assert page.result
        if (title := self._dialogs.title(page.result.title)) and title != page.result.title:
            page.history.change(self.tr("Change the title"), replace(page.result, title=title))

    def next_weak(self) -> None:
        page = self._quiz
        weak = [index for index, item in enumerate(page.items) if isinstance(item, Question) and item.warning]
        page.cards.select(next((i for i in weak if page.cards.index is None or i > page.cards.index), weak[0]))

    def step(self, by: int) -> None:
        """Undo or redo, and show the first item that this changes."""
        page = self._workspace.page
        before = page.items
        page.history.step(by)
        if page.items != before:
            same = [old == new for old, new in zip(before, page.items, strict=False)]
            page.cards.select([*same, False].index(False))

    def _open(self, question: Question | None, option: int | None) -> QuestionEditor:
        editor = QuestionEditor(question)
        editor.changed.connect(self.typed)
        editor.accepted.connect(self.finish_editing)
        editor.rejected.connect(self._close)
        self._workspace.show_side(source=False)
        self._quiz.show_editor(editor)
        editor.focus_on(option)
        return editor

    def _close(self) -> None:
        if self._quiz.cards.editor:
            self._quiz.show_editor(None)
            self._quiz.cards.select(self._quiz.cards.index or 0)

    def _keep(self, question: Question, place: int | None) -> None:
        page, items = self._quiz, list(self._quiz.items)
        index = len(items) if place is None else place
        items[index : index + 1] = [question]
        self._change(page, self.tr("Write a question") if place is None else self.tr("Edit"), items, index)
        self._checker.check(question)

    def _change(self, page: TaskPage, name: str, items: Iterable[ResultItem], then_select: int) -> None:
        document = self._workspace.sources.document_view.document
        result = page.result or Quiz(title=document.title if document else "", questions=())
        page.history.work.changed_by_hand = True
        page.history.change(name, with_items(result, items))
        page.cards.select(then_select)
