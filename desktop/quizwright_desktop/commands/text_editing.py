"""Opens the editor on a sentence or a term, and puts what the teacher has typed into its result."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from quizwright import Biography, BiographySentence, Glossary, GlossaryEntry, Result, SummarySentence
from quizwright_desktop.commands.sentence_checking import SentenceChecks
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.entry_editor import EntryEditor
from quizwright_desktop.review.sentence_editor import SentenceEditor
from quizwright_desktop.session.items import ResultItem, SentenceItem, place_of, with_items

TextEditor = SentenceEditor | EntryEditor


class TextEditing(QObject):
    """For the page of a summary, a biography or a glossary. `typed` means that its open editor has changed."""

    typed = Signal()

    def __init__(self, workspace: Workspace, page: TaskPage, checks: SentenceChecks) -> None:
        super().__init__()
        self._workspace, self._page, self._checks = workspace, page, checks
        page.edit_requested.connect(lambda _: self.edit())

    def edit(self) -> None:
        page, item = self._page, self._page.selected
        if isinstance(item, SentenceItem | GlossaryEntry) and self.finish():
            place = place_of(item, page.items)
            if place is not None:
                page.select(place)
                self._open(EntryEditor(item) if isinstance(item, GlossaryEntry) else SentenceEditor(item))

    def write(self) -> None:
        if not self.finish():
            return
        match self._page.result:
            case Glossary():
                self._open(EntryEditor(None))
            case Biography():
                self._open(SentenceEditor(BiographySentence("", ())))
            case _:
                self._open(SentenceEditor(SummarySentence("", ())))

    def finish(self) -> bool:
        """Keep what is in the editor, if one is open. False if a term lacks a field, which it then says."""
        page, editor = self._page, self._changed_editor()
        if editor is None:
            page.close_editor()
            return True
        item = editor.item()
        if item is None and isinstance(editor, EntryEditor):
            self._workspace.show_page(page)
            editor.show_what_is_missing()
            return False
        result, place = self._with(item, editor)
        page.close_editor()
        page.history.change_by_hand(self._step_name(item, editor), result)
        page.select(place)
        if item:
            self._checks.check_edit(page, item)
        return True

    def with_draft(self) -> Result | None:
        """The result with the item that she is typing, or None if she is typing no whole one."""
        editor = self._changed_editor()
        return self._with(item, editor)[0] if editor and (item := editor.item()) else None

    def _changed_editor(self) -> TextEditor | None:
        editor = self._page.editor
        return editor if isinstance(editor, TextEditor) and editor.is_changed else None

    def _open(self, editor: TextEditor) -> None:
        editor.changed.connect(self.typed)
        editor.accepted.connect(self.finish)
        editor.rejected.connect(self._page.close_editor)
        self._workspace.show_side(source=False)
        self._page.show_editor(editor)
        editor.take_focus()

    def _with(self, item: ResultItem | None, editor: TextEditor) -> tuple[Result, int]:
        """The result with the item, or with nothing, in the editor's place, and that place."""
        assert self._page.result
        items, place = list(self._page.items), place_of(editor.original, self._page.items)
        if place is None:
            place = _place_for_new(item, items)
        else:
            del items[place]
        items[place:place] = [item] if item else []
        return with_items(self._page.result, items), place

    def _step_name(self, item: ResultItem | None, editor: TextEditor) -> str:
        if editor.original:
            return self.tr("Edit") if item else self.tr("Remove")
        return self.tr("Add a term") if isinstance(item, GlossaryEntry) else self.tr("Add a sentence")


def _place_for_new(item: ResultItem | None, items: Sequence[ResultItem]) -> int:
    """The end, unless a term can keep an alphabetical list in order."""
    keys = [each.sort_key for each in items if isinstance(each, GlossaryEntry)]
    if isinstance(item, GlossaryEntry) and keys == sorted(keys):
        return sum(key <= item.sort_key for key in keys)
    return len(items)
