"""Edits a question in its place in the list, or takes a new one."""

import re
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QMenu, QRadioButton, QWidget

from quizwright import BLANK, Evidence, InputError, Question, QuestionType
from quizwright_desktop.pages.forms import KindNames
from quizwright_desktop.session.draft import Draft
from quizwright_desktop.session.items import wording
from quizwright_desktop.widgets.basics import STRETCH, button, column, combo_box, framed, label, menu_text, row
from quizwright_desktop.widgets.text_field import TextField

_TRUTHS = ("True", "False")
_MOST_OPTIONS = 8


class OptionRow(QWidget):
    """An option, an accepted answer, or a definition with its term."""

    def __init__(self, number: int, text: str, term: str) -> None:
        super().__init__()
        self.key = QRadioButton()
        self.key.setAccessibleName(self.tr("Option {0} is the right answer").format(number))
        self.term = TextField(term, self.tr("Term {0}").format(number))
        self.term.setPlaceholderText(self.tr("Matches nothing"))
        self.field = TextField(text, self.tr("Option {0}").format(number))
        self.field.setPlaceholderText(self.field.accessibleName())
        self.spares = QMenu(self)
        self.swap = button(self.tr("Swap"), lambda: None, "link")
        self.swap.setAccessibleName(self.tr("Swap option {0} for a spare").format(number))
        self.swap.setToolTip(self.tr("Use another wrong option that passed the checks"))
        self.swap.setMenu(self.spares)
        self.swap.setProperty("drops", True)
        layout = row(self.key, self.term, self.field, self.swap, spacing=6)
        layout.setStretch(1, 1)
        layout.setStretch(2, 2)
        self.setLayout(layout)


class QuestionEditor(QFrame):
    """`original` is None for a question of the teacher's own. Enter asks to keep the changes, and Esc to drop them."""

    accepted = Signal()
    rejected = Signal()
    changed = Signal()

    def __init__(self, original: Question | None) -> None:
        super().__init__()
        self.original = original
        self.rows: list[OptionRow] = []
        self._spares = list(original.spares if original else ())
        # A new matching item would have no evidence for its pairs, and so could not be checked.
        offered = [original.type] if original else [kind for kind in KindNames().all() if kind != "matching"]
        self.kind = combo_box({KindNames().all()[kind]: kind for kind in offered})
        self.kind.setAccessibleName(self.tr("Kind of question"))
        self.stem = TextField(original.stem if original else "", self.tr("The question"))
        self.truths = [QRadioButton(text) for text in (self.tr("True"), self.tr("False"))]
        self.add_button = button("", self._add_by_hand, "link")
        self.done_button = button(self.tr("Done"), self.accepted.emit, "primary")
        self.problem, self._hint = label(look="weak"), label(look="muted")
        self._keys, self._rows, self._truth = QButtonGroup(self), column(spacing=4), framed(row(*self.truths, STRETCH))
        self._cancel = button(self.tr("Cancel"), self.rejected.emit)
        header, footer = row(self._hint, self.kind, grow=self._hint), row(self.add_button, STRETCH)
        footer.addLayout(row(self._cancel, self.done_button))
        self.setProperty("look", "editor")
        self.setLayout(column(header, self.problem, self.stem, self._rows, self._truth, footer, margin=12, spacing=6))
        self.kind.setVisible(original is None)
        self.problem.hide()
        self._fill(original)
        self.kind.currentIndexChanged.connect(self._show_kind)
        self._keys.buttonToggled.connect(self._show_kind)
        for signal in (self.kind.currentIndexChanged, self.stem.textChanged, self.truths[0].toggled):
            signal.connect(self.changed)
        self._as_opened = self._contents()

    def focus_on(self, option: int | None) -> None:
        in_rows = option is not None and option < len(self.rows)
        (self.rows[option or 0].field if in_rows else self.stem).setFocus()

    @property
    def is_blank(self) -> bool:
        return self.original is None and not any(field.text() for field in self.findChildren(TextField))

    def draft(self) -> Draft | None:
        """What has been typed or chosen, or None if nothing has."""
        contents = self._contents()
        return None if self.is_blank or contents == self._as_opened else contents

    def restore(self, draft: Draft) -> None:
        self.kind.setCurrentIndex(max(0, self.kind.findData(draft.kind)))
        self.stem.setPlainText(draft.stem)
        self.truths[bool(draft.truth)].setChecked(True)
        self._spares = list(draft.spares)
        for index, (text, term) in enumerate(draft.rows):
            each = self.rows[index] if index < len(self.rows) else self._add()
            each.field.setPlainText(text)
            each.term.setPlainText(term)
            each.key.setChecked(index == draft.key)
        self._show_kind()

    def question(self) -> Question:
        """The question as it now stands. Raises `InputError` with what it lacks."""
        kind: QuestionType = self.kind.currentData()
        stem = re.sub("_{3,}", BLANK, self.stem.text()) if kind == "fill_blank" else self.stem.text()
        if not stem:
            raise InputError(self.tr("Type the question first."))
        if kind == "fill_blank" and stem.count(BLANK) != 1:
            raise InputError(self.tr("Mark the one gap in the sentence with three underscores: ___"))
        if kind == "true_false":
            edited = self._with(kind, stem, _TRUTHS, int(self.truths[1].isChecked()))
        else:
            edited = self._with_pairs(stem) if kind == "matching" else self._with_options(kind, stem)
        return self.original if self.original and wording(edited) == wording(self.original) else edited

    def event(self, event: QEvent) -> bool:
        # Or Esc would also be the window's shortcut, and stop the questions that are still arriving.
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_escape and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.accepted.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.rejected.emit()

    def _contents(self) -> Draft:
        return Draft(
            kind=self.kind.currentData(),
            stem=self.stem.text(),
            rows=tuple((each.field.text(), each.term.text()) for each in self.rows),
            key=next((index for index, each in enumerate(self.rows) if each.key.isChecked()), None),
            truth=int(self.truths[1].isChecked()),
            spares=tuple(self._spares),
        )

    def _with(self, kind: QuestionType, stem: str, options: tuple[str, ...], answer: int) -> Question:
        old = self.original
        if old is None:
            return Question(type=kind, stem=stem, options=options, answer=answer, evidence=Evidence(""))
        spares = tuple(spare for spare in self._spares if spare not in options)
        # Numbers were put in order when the item was made. With another among them, that may no longer be so.
        ordered = old.ordered and options == old.options
        unchecked = replace(old, spares=spares, ordered=ordered, confidence=None, warning=None)
        return replace(unchecked, stem=stem, options=options, answer=answer)

    def _with_options(self, kind: QuestionType, stem: str) -> Question:
        filled = [each for each in self.rows if each.field.text()]
        options = tuple(each.field.text() for each in filled)
        answer = next((index for index, each in enumerate(filled) if each.key.isChecked()), None)
        if kind != "multiple_choice":
            if not options:
                raise InputError(self.tr("Type at least one answer to accept."))
        elif len(options) < 2:
            raise InputError(self.tr("Type at least two options."))
        elif answer is None:
            raise InputError(self.tr("Mark the right answer, with the round button beside it."))
        elif len(set(options)) < len(options):
            raise InputError(self.tr("Two of the options are the same. Change one, or empty it."))
        return self._with(kind, stem, options, answer or 0)

    def _with_pairs(self, stem: str) -> Question:
        assert self.original
        options = tuple(each.field.text() for each in self.rows)
        old = {pair.option: pair for pair in self.original.pairs}
        by_term = {pair.term: pair for pair in self.original.pairs}
        terms = {index: each.term.text() for index, each in enumerate(self.rows) if each.term.text()}
        if not all(options) or len(terms) < 2:
            raise InputError(self.tr("Fill in every definition, and give at least two of them a term."))
        # The terms keep their order on the page, which is what stops the key from reading A, B, C.
        order = [index for index in (*old, *(index for index in terms if index not in old)) if index in terms]
        nearest = [old.get(index) or by_term.get(terms[index]) or self.original.pairs[0] for index in order]
        pairs = tuple(replace(pair, term=terms[i], option=i) for i, pair in zip(order, nearest, strict=True))
        return replace(self._with("matching", stem, options, pairs[0].option), pairs=pairs, evidence=pairs[0].evidence)

    def _fill(self, question: Question | None) -> None:
        answer = question.answer if question else 0
        is_statement = question is not None and question.type == "true_false"
        self.truths[answer if is_statement else 0].setChecked(True)
        terms = {pair.option: pair.term for pair in question.pairs} if question else {}
        if not is_statement:
            for index, option in enumerate(question.options if question else [""] * 4):
                self._add(option, terms.get(index, ""))
            self.rows[answer].key.setChecked(question is not None)
        self._show_kind()

    def _add(self, text: str = "", term: str = "") -> OptionRow:
        added = OptionRow(len(self.rows) + 1, text, term)
        added.spares.aboutToShow.connect(partial(self._offer_spares, added))
        for signal in (added.field.textChanged, added.term.textChanged, added.key.toggled):
            signal.connect(self.changed)
        self._keys.addButton(added.key)
        self._rows.addWidget(added)
        self.rows.append(added)
        return added

    def _add_by_hand(self) -> None:
        self._add().field.setFocus()
        self._show_kind()

    def _offer_spares(self, target: OptionRow) -> None:
        target.spares.clear()
        for index, spare in enumerate(self._spares):
            target.spares.addAction(menu_text(spare), partial(self._swap, target, index))

    def _swap(self, target: OptionRow, index: int) -> None:
        spare = self._spares[index]
        self._spares[index] = target.field.text() or spare
        target.field.setPlainText(spare)

    def _show_kind(self) -> None:
        kind = self.kind.currentData()
        has_choices = kind == "multiple_choice"
        hints = {
            "multiple_choice": self.tr("Mark the right answer. An empty option is left out."),
            "true_false": self.tr("Write a statement, and mark whether it is true."),
            "fill_blank": self.tr("Mark the gap with ___ and list each answer to accept."),
            "short_answer": self.tr("List each answer to accept."),
            "matching": self.tr("Each term stands beside its definition."),
        }
        self._hint.setText(hints[kind])
        self.stem.setPlaceholderText(self.tr("The statement") if kind == "true_false" else self.tr("The question"))
        self._truth.setVisible(kind == "true_false")
        self.add_button.setText(self.tr("Add an option") if has_choices else self.tr("Add an answer"))
        self.add_button.setVisible(kind not in ("true_false", "matching") and len(self.rows) < _MOST_OPTIONS)
        order: list[QWidget] = [self.kind, self.stem, *self.truths]
        for each in self.rows:
            each.setVisible(kind != "true_false")
            each.key.setVisible(has_choices)
            each.term.setVisible(kind == "matching")
            each.swap.setVisible(has_choices and bool(self._spares))
            each.swap.setEnabled(not each.key.isChecked())
            order += each.key, each.term, each.field, each.swap
        for first, second in pairwise((*order, self.add_button, self._cancel, self.done_button)):
            self.setTabOrder(first, second)
