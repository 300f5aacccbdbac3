"""Edits a sentence of a summary or a biography in its place in the list, or takes a new one."""

from dataclasses import replace
from itertools import pairwise

from quizwright_desktop.review.editor_frame import EditorFrame
from quizwright_desktop.session.items import SentenceItem
from quizwright_desktop.widgets.basics import column, label, row
from quizwright_desktop.widgets.text_field import TextField


class SentenceEditor(EditorFrame):
    """`base` is the sentence to edit, or an empty one to start from."""

    def __init__(self, base: SentenceItem, hint: str) -> None:
        super().__init__(base if base.text else None)
        self._base = base
        self.field = TextField(base.text, self.tr("The sentence"))
        self.field.setPlaceholderText(self.tr("Leave it empty to remove it") if base.text else self.tr("Your sentence"))
        self.field.textChanged.connect(self.changed)
        remark = label(hint, "muted")
        reason = [label(base.warning, "weak")] if base.warning else []
        footer = row(remark, self._cancel, self.done_button, grow=remark)
        self.setLayout(column(self.field, *reason, footer, margin=12, spacing=6))
        for first, second in pairwise((self.field, self._cancel, self.done_button)):
            self.setTabOrder(first, second)

    def sentence(self) -> SentenceItem | None:
        """What she has typed, as yet unchecked, or None if she has changed nothing. Its text may be empty."""
        typed = self.field.text()
        # A result is one paragraph.
        text = " ".join(filter(None, (line.strip() for line in typed.splitlines())))
        if self._base.text in (typed, text):
            return None
        return replace(self._base, text=text, checked=False, warning=None)
