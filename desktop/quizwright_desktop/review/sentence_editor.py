"""Edits a sentence of a summary or a biography in its place in the list, or takes a new one."""

from dataclasses import replace
from itertools import pairwise

from quizwright import BiographySentence
from quizwright_desktop.review.editor_frame import EditorFrame
from quizwright_desktop.session.items import SentenceItem
from quizwright_desktop.widgets.basics import column, label, row
from quizwright_desktop.widgets.text_field import TextField


class SentenceEditor(EditorFrame):
    """`base` is the sentence to edit, or an empty one to start from."""

    def __init__(self, base: SentenceItem) -> None:
        super().__init__(base if base.text else None)
        self._base = base
        self.field = TextField(base.text, self.tr("The sentence"))
        self.field.setPlaceholderText(self.tr("Leave it empty to remove it") if base.text else self.tr("Your sentence"))
        self.field.textChanged.connect(self.changed)
        source = self.tr("the fields") if isinstance(base, BiographySentence) else self.tr("the text")
        remark = label(self.tr("It will be checked against {0}.").format(source), "muted")
        reason = [label(base.warning, "weak")] if base.warning else []
        footer = row(remark, self._cancel, self.done_button, grow=remark)
        self.setLayout(column(self.field, *reason, footer, margin=12, spacing=6))
        for first, second in pairwise((self.field, self._cancel, self.done_button)):
            self.setTabOrder(first, second)

    @property
    def is_changed(self) -> bool:
        return self._base.text not in (self.field.text(), self._on_one_line())

    def item(self) -> SentenceItem | None:
        """What she has typed, as yet unchecked, or None if it is empty."""
        text = self._on_one_line()
        return replace(self._base, text=text, checked=False, warning=None) if text else None

    def take_focus(self) -> None:
        self.field.setFocus()

    def _on_one_line(self) -> str:
        """A result is one paragraph."""
        return " ".join(filter(None, (line.strip() for line in self.field.text().splitlines())))
