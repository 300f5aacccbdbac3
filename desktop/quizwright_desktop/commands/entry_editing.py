"""Opens the editor on a term, and puts what the teacher has typed into the glossary."""

from PySide6.QtCore import QObject, Signal

from quizwright import Glossary, GlossaryEntry, Result
from quizwright_desktop.commands.sentence_checking import SentenceChecks
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.entry_editor import EntryEditor
from quizwright_desktop.session.items import place_of, with_items


class EntryEditing(QObject):
    """`typed` means that the open editor has changed."""

    typed = Signal()

    def __init__(self, workspace: Workspace, checks: SentenceChecks) -> None:
        super().__init__()
        self._workspace, self._page, self._checks = workspace, workspace.glossary, checks
        self._page.edit_requested.connect(lambda _: self.edit())

    @property
    def _editor(self) -> EntryEditor | None:
        return self._page.editor if isinstance(self._page.editor, EntryEditor) else None

    def edit(self) -> None:
        entry, page = self._page.selected, self._page
        if isinstance(entry, GlossaryEntry) and self.finish() and (place := place_of(entry, page.items)) is not None:
            page.select(place)
            self._open(entry).definition.setFocus()

    def write(self) -> None:
        if self.finish():
            self._open(None).term.setFocus()

    def finish(self) -> bool:
        """Keep what is in the editor, if one is open. False if a field is empty, which it then says."""
        editor = self._editor
        if editor is None or not editor.is_changed:
            self._close()
            return True
        if (entry := editor.entry()) is None:
            self._workspace.show_page(self._page)
            editor.show_what_is_missing()
            return False
        name = self.tr("Edit") if editor.original else self.tr("Add a term")
        glossary, place = self._with(entry, editor)
        self._close()
        self._page.history.change_by_hand(name, glossary)
        self._page.select(place)
        self._checks.check_edit(self._page, entry)
        return True

    def with_draft(self) -> Result | None:
        """The glossary with the entry that she is typing, or None if she is typing no whole one."""
        editor = self._editor
        return self._with(entry, editor)[0] if editor and editor.is_changed and (entry := editor.entry()) else None

    def _with(self, entry: GlossaryEntry, editor: EntryEditor) -> tuple[Result, int]:
        """The glossary with the entry, and its place. A new one keeps an alphabetical list in order."""
        glossary = self._page.result
        assert isinstance(glossary, Glossary)
        entries, place = list(glossary.entries), place_of(editor.original, glossary.entries)
        if place is not None:
            entries[place] = entry
        else:
            keys = [each.sort_key for each in entries]
            place = sum(key <= entry.sort_key for key in keys) if keys == sorted(keys) else len(keys)
            entries.insert(place, entry)
        return with_items(glossary, entries), place

    def _open(self, entry: GlossaryEntry | None) -> EntryEditor:
        editor = EntryEditor(entry)
        editor.changed.connect(self.typed)
        editor.accepted.connect(self.finish)
        editor.rejected.connect(self._close)
        self._workspace.show_side(source=False)
        self._page.show_editor(editor)
        return editor

    def _close(self) -> None:
        if self._page.editor:
            self._page.show_editor(None)
            self._page.select(self._page.index or 0)
