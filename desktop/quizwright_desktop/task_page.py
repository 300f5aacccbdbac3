"""The right side, for one task: its options and its result."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from quizwright import Quiz, Result, Summary
from quizwright_desktop.banner import Banner
from quizwright_desktop.card_list import CardList
from quizwright_desktop.cards import Item
from quizwright_desktop.forms import TaskForm
from quizwright_desktop.widgets import button, column, framed, label, row


def items_of(result: Result | None) -> tuple[Item, ...]:
    if result is None:
        return ()
    return result.questions if isinstance(result, Quiz) else result.sentences


class TaskPage(QWidget):
    """Every change to `result` goes through `show_result`. `path` is where it was last saved, if anywhere."""

    changed = Signal()
    generate_requested = Signal()
    save_requested = Signal()
    export_requested = Signal()

    def __init__(self, form: TaskForm, noun: str, promise: str) -> None:
        super().__init__()
        self.form, self.noun, self._promise = form, noun, promise
        self.result: Result | None = None
        self.path: Path | None = None
        self._kept: Result | None = None
        form.submitted.connect(self.generate_requested)
        self.generate_button = button(self.tr("Generate"), self.generate_requested.emit, "primary")
        self.save_button = button(self.tr("Save"), self.save_requested.emit)
        self.export_button = button(self.tr("Export…"), self.export_requested.emit, "primary")
        self.title, self.facts, self.notices = label(look="heading"), label(look="muted"), Banner()
        self.placeholder = label(promise, "muted")
        self.placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.placeholder.setMargin(40)
        self.cards = CardList(noun)
        self.cards.removal_requested.connect(self.remove)
        self._body = QStackedWidget()
        self._body.addWidget(self.placeholder)
        self._body.addWidget(self.cards)
        names = column(self.title, self.facts, spacing=2)
        self._header = framed(row(names, self.save_button, self.export_button, margin=2, grow=names))
        self._header.hide()
        options = row(form, self.generate_button, margin=14, spacing=14, grow=form)
        options.setAlignment(self.generate_button, Qt.AlignmentFlag.AlignTop)
        parts = framed(options, "panel"), self._header, self.notices, self._body
        self.setLayout(column(*parts, spacing=10, grow=self._body))

    @property
    def items(self) -> tuple[Item, ...]:
        return items_of(self.result)

    @property
    def unsaved(self) -> bool:
        """Whether closing now would lose something that is in no file."""
        return bool(self.items) and self.result != self._kept

    def start_afresh(self, result: Result | None, saved_at: Path | None = None) -> None:
        """Show a result that has nothing to do with the last one."""
        self.path, self._kept = saved_at, result if saved_at else None
        self.cards.show_items(())
        self.cards.verticalScrollBar().setValue(0)
        self.show_result(result)

    def show_result(self, result: Result | None) -> None:
        self.result = result
        self.cards.show_items(self.items)
        self.notices.tell("warn", result.notices if result else ())
        self._header.setVisible(result is not None)
        self._body.setCurrentWidget(self.cards if self.items else self.placeholder)
        self.placeholder.setText(self._instead_of_items())
        if result:
            self.title.setText(result.title or self.tr("Untitled"))
            self.facts.setText(self._facts(result))
        self.changed.emit()

    def mark_kept(self) -> None:
        """The result as it stands is now whole in a file."""
        self._kept = self.result
        self.changed.emit()

    def remove(self, index: int) -> None:
        assert isinstance(self.result, Quiz)
        questions = self.result.questions
        self.show_result(replace(self.result, questions=questions[:index] + questions[index + 1 :]))
        if self.items:
            self.cards.select(index)

    def _instead_of_items(self) -> str:
        match self.result:
            case None:
                return self._promise
            case Summary(query=query) if query:
                return self.tr("The text does not answer “{0}”.\nTry other words, or another question.").format(query)
        return self.tr("There is nothing here. Change the options or the source, and generate again.")

    def _facts(self, result: Result) -> str:
        count = len(self.items)
        if isinstance(result, Quiz):
            facts = [self.tr("1 question") if count == 1 else self.tr("{0} questions").format(count)]
            if weak := sum(bool(question.warning) for question in result.questions):
                facts.append(self.tr("{0} to check").format(weak))
        else:
            facts = [self.tr("1 sentence") if count == 1 else self.tr("{0} sentences").format(count)]
        if isinstance(result, Summary) and result.query:
            facts.append(f"“{result.query}”")
        return "  ·  ".join(facts)
