"""Edits a term and its definition in their place in the list, or takes new ones."""

from dataclasses import replace
from itertools import pairwise

from quizwright import GlossaryEntry
from quizwright_desktop.review.editor_frame import EditorFrame
from quizwright_desktop.widgets.basics import column, label, restyle, row
from quizwright_desktop.widgets.text_field import TextField


class EntryEditor(EditorFrame):
    def __init__(self, original: GlossaryEntry | None) -> None:
        super().__init__(original)
        self._entry = original
        self._first = (original.term, original.definition) if original else ("", "")
        self.term = TextField(self._first[0], self.tr("The term"))
        self.definition = TextField(self._first[1], self.tr("The definition"))
        for field in (self.term, self.definition):
            field.setPlaceholderText(field.accessibleName())
            field.textChanged.connect(self.changed)
        self._remark = label(self.tr("It will be checked against the text."), "muted")
        reason = [label(original.warning, "weak")] if original and original.warning else []
        footer = row(self._remark, self._cancel, self.done_button, grow=self._remark)
        self.setLayout(column(self.term, self.definition, *reason, footer, margin=12, spacing=6))
        for first, second in pairwise((self.term, self.definition, self._cancel, self.done_button)):
            self.setTabOrder(first, second)

    @property
    def is_changed(self) -> bool:
        return self._typed() != self._first

    def item(self) -> GlossaryEntry | None:
        """What she has typed, as yet unchecked, or None if a field is empty."""
        term, definition = self._typed()
        if not (term and definition):
            return None
        base = self._entry or GlossaryEntry(term, definition)
        return replace(base, term=term, definition=definition, checked=False, warning=None)

    def take_focus(self) -> None:
        (self.definition if self.original else self.term).setFocus()

    def show_what_is_missing(self) -> None:
        self._remark.setText(self.tr("Type both a term and its definition, or choose Cancel."))
        restyle(self._remark, "look", "weak")
        (self.definition if self.term.text() else self.term).setFocus()

    def _typed(self) -> tuple[str, str]:
        return self.term.text().replace("\n", " "), self.definition.text()
