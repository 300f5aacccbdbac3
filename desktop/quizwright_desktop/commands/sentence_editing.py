"""Opens the editor on a sentence, and puts what the teacher has typed into the summary or the biography."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from quizwright import BiographySentence, Result, SummarySentence
from quizwright_desktop.commands.sentence_checking import SentenceChecks
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.sentence_editor import SentenceEditor
from quizwright_desktop.session.items import SentenceItem, place_of, with_items


class SentenceEditing(QObject):
    """`typed` means that an open editor has changed. Each of the two pages may have one."""

    typed = Signal()

    def __init__(self, workspace: Workspace, checks: SentenceChecks) -> None:
        super().__init__()
        self._workspace, self._checks = workspace, checks
        for page in workspace.prose_pages:
            page.edit_requested.connect(lambda _: self.edit())

    def edit(self) -> None:
        page = self._workspace.page
        if isinstance(sentence := page.selected, SentenceItem):
            self._finish(page)
            if (place := place_of(sentence, page.items)) is not None:
                page.select(place)
                self._open(page, sentence)

    def write(self) -> None:
        page = self._workspace.page
        self._finish(page)
        self._open(page, BiographySentence("", ()) if page is self._workspace.biography else SummarySentence("", ()))

    def finish(self) -> None:
        """Keep what is in any open editor."""
        for page in self._workspace.prose_pages:
            self._finish(page)

    def with_draft(self, page: TaskPage) -> Result | None:
        """The result with the sentence that she is typing, or None if she is typing none."""
        sentence = _typed(page)
        return _with_sentence(page, sentence)[0] if sentence and sentence.text else None

    def _open(self, page: TaskPage, base: SentenceItem) -> None:
        is_biography = page is self._workspace.biography
        hint = (
            self.tr("It will be checked against the fields.")
            if is_biography
            else self.tr("It will be checked against the text.")
        )
        editor = SentenceEditor(base, hint)
        editor.changed.connect(self.typed)
        editor.accepted.connect(partial(self._finish, page))
        editor.rejected.connect(partial(_close, page))
        self._workspace.show_side(source=False)
        page.show_editor(editor)
        editor.field.setFocus()

    def _finish(self, page: TaskPage) -> None:
        if page.editor is None or (sentence := _typed(page)) is None:
            _close(page)
            return
        name = self.tr("Edit") if page.editor.original else self.tr("Add a sentence")
        result, place = _with_sentence(page, sentence)
        _close(page)
        page.history.change_by_hand(name if sentence.text else self.tr("Remove"), result)
        page.select(place)
        if sentence.text:
            self._checks.check_edit(page, sentence)


def _typed(page: TaskPage) -> SentenceItem | None:
    return page.editor.sentence() if isinstance(page.editor, SentenceEditor) else None


def _with_sentence(page: TaskPage, sentence: SentenceItem) -> tuple[Result, int]:
    """The result with the sentence in the editor's place, and that place. An empty sentence leaves nothing there."""
    assert page.result and page.editor
    items, found = list(page.items), place_of(page.editor.original, page.items)
    place = len(items) if found is None else found
    items[place : place + 1] = [sentence] if sentence.text else []
    return with_items(page.result, items), place


def _close(page: TaskPage) -> None:
    if page.editor:
        page.show_editor(None)
        page.select(page.index or 0)
