"""A strip of notices or an error, shown in place so that it interrupts nothing."""

from collections.abc import Callable, Iterable
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QFrame

from quizwright_desktop.widgets.basics import button, label, restyle, row
from quizwright_desktop.widgets.dialogs import TextDialog

Tone = Literal["info", "good", "warn", "bad"]
_MOST_SHOWN = 3


class Banner(QFrame):
    """Hidden while it has nothing to say. Past a few messages, the rest are behind a button."""

    def __init__(self) -> None:
        super().__init__()
        self.messages: tuple[str, ...] = ()
        self._details = ""
        self._text = label()
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._more = button("", self._show_all, "link")
        self._on_offer: Callable[[], object] = lambda: None
        self.offer_button = button("", lambda: self._on_offer(), "link")
        dismiss = button(self.tr("Dismiss"), self.clear, "link")
        self.setLayout(row(self._text, self.offer_button, self._more, dismiss, margin=9, grow=self._text))
        self.hide()

    def tell(self, tone: Tone, messages: Iterable[str], details: str = "") -> None:
        self.messages, self._details = tuple(dict.fromkeys(messages)), details
        hidden = len(self.messages[_MOST_SHOWN:])
        self._text.setText("\n".join(self.messages[:_MOST_SHOWN]))
        self._more.setText(self.tr("Show {0} more").format(hidden) if hidden else self.tr("Details"))
        self._more.setVisible(bool(hidden or details))
        self.offer_button.hide()
        restyle(self, "look", tone)
        self.setAccessibleName(self._text.text())
        self.setVisible(bool(self.messages))
        if self.messages:
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def offer(self, text: str, on_click: Callable[[], object]) -> None:
        """Put a next step beside what has just been told."""
        self._on_offer = on_click
        self.offer_button.setText(text)
        self.offer_button.show()

    def clear(self) -> None:
        self.tell("info", ())

    def _show_all(self) -> None:
        TextDialog(self.window(), self.tr("Details"), "\n\n".join((*self.messages, self._details)).strip()).open()
