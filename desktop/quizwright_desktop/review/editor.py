"""Edits a question in its place in the list, or takes a new one. It goes by the shape of the answer, not the type."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton

from quizwright import Question
from quizwright_desktop.review.building import QuestionBuilder, rows_of
from quizwright_desktop.review.editor_frame import EditorFrame
from quizwright_desktop.review.marks_box import MarksBox
from quizwright_desktop.review.option_rows import OptionRow, OptionRows
from quizwright_desktop.review.question_types import STARTERS, QuestionTypes
from quizwright_desktop.review.spares import Spares
from quizwright_desktop.session.draft import Draft
from quizwright_desktop.widgets.basics import (
    STRETCH,
    button,
    caption,
    column,
    combo_box,
    framed,
    label,
    row,
)
from quizwright_desktop.widgets.text_field import TextField

_MOST_OPTIONS = 8
_EMPTY_ROWS = (("", ""),) * 4


class QuestionEditor(EditorFrame):
    """`options_wanted` gives a question to find wrong options for. They are passed back to `offer_options`."""

    original: Question | None
    options_wanted = Signal(Question)

    def __init__(self, original: Question | None, section: str = "") -> None:
        super().__init__(original)
        self._bases, self._types = (original,) if original else STARTERS, QuestionTypes().all()
        self._spares = Spares(original)
        self.question_type = combo_box({self._types[base.type].name: base.type for base in self._bases})
        self.question_type.setAccessibleName(self.tr("Kind of question"))
        self.stem = TextField(original.stem if original else "", self.tr("The question"))
        self._options = OptionRows()
        self.truths = [QRadioButton(text) for text in (self.tr("True"), self.tr("False"))]
        is_written = original is not None and original.shape == "written"
        self.model_answer = TextField(original.options[0] if original and is_written else "", self.tr("Model answer"))
        self.model_answer.setPlaceholderText(self.tr("A model answer, or the points that earn the marks"))
        self.explanation = TextField(self._base.explanation, self.tr("Explanation"))
        self.explanation.setPlaceholderText(self.tr("Why the answer is right. Pupils see this as feedback."))
        self.marks = MarksBox(self._base.marks)
        self.section = TextField(original.section if original else section, self.tr("Section"))
        self.section.setPlaceholderText(self.tr("A heading, from this question on"))
        self.add_button = button("", self._add_by_hand, "link")
        self.problem, self._hint = label(look="weak"), label(look="muted")
        self._truth = framed(row(*self.truths, STRETCH))
        self._lay_out()
        self._fill()
        self._as_opened = self._contents()
        self._connect()

    @property
    def rows(self) -> list[OptionRow]:
        return self._options.rows

    @property
    def is_blank(self) -> bool:
        fields = (field for field in self.findChildren(TextField) if field is not self.section)
        return self.original is None and not any(field.text() for field in fields)

    def focus_on(self, option: int | None) -> None:
        in_rows = option is not None and option < len(self.rows)
        (self.rows[option or 0].field if in_rows else self.stem).setFocus()

    def draft(self) -> Draft | None:
        """What has been typed or chosen, or None if nothing has."""
        contents = self._contents()
        return None if self.is_blank or contents == self._as_opened else contents

    def restore(self, draft: Draft) -> None:
        self.question_type.setCurrentIndex(max(0, self.question_type.findData(draft.question_type)))
        self.stem.setPlainText(draft.stem)
        self.truths[bool(draft.truth)].setChecked(True)
        self._options.fill(draft.rows, draft.key)
        self._spares.add(self._asked(), draft.spares)
        self.model_answer.setPlainText(draft.model_answer)
        self.explanation.setPlainText(draft.explanation)
        self.marks.set_marks(draft.marks)
        self.section.setPlainText(draft.section)
        self._show_shape()

    def question(self) -> Question:
        """The question as it now stands. Raises `InputError` with what it lacks."""
        return QuestionBuilder(self._base, self._contents()).question()

    def show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.show()

    def offer_options(self, question: Question, options: Sequence[str], remark: str = "") -> None:
        """Wrong options that were found for `question`, or a remark on why there are none."""
        self._spares.add((question.stem, question.key), options)
        if (question.stem, question.key) == self._asked():
            self._options.offer(self._spares.of(self._asked()), remark)

    @property
    def _base(self) -> Question:
        return self._bases[self.question_type.currentIndex()]

    @property
    def _has_rows(self) -> bool:
        return self._base.shape != "written" and not self._base.is_statement

    def _asked(self) -> tuple[str, str]:
        """The stem and the key, which is empty until one is marked."""
        key = self._options.key
        return self.stem.text(), "" if key is None else self.rows[key].field.text()

    def _contents(self) -> Draft:
        return Draft(
            question_type=self._base.type,
            stem=self.stem.text(),
            rows=self._options.contents(),
            key=self._options.key,
            truth=int(self.truths[1].isChecked()),
            spares=self._spares.of(self._asked()),
            model_answer=self.model_answer.text(),
            explanation=self.explanation.text(),
            marks=self.marks.marks(),
            section=" ".join(self.section.text().split("\n")),
        )

    def _lay_out(self) -> None:
        header = row(self._hint, self.question_type, grow=self._hint)
        answers = self._options, self._truth, self.model_answer
        why = row(caption(self.tr("Why"), self.explanation), self.explanation)
        marks = caption(self.tr("Marks"), self.marks), self.marks
        paper = row(*marks, caption(self.tr("Section"), self.section), self.section, grow=self.section)
        footer = row(self.add_button, STRETCH, self._cancel, self.done_button)
        self.setLayout(column(header, self.problem, self.stem, *answers, why, paper, footer, margin=12, spacing=6))
        self.question_type.setVisible(self.original is None)
        self.problem.hide()

    def _fill(self) -> None:
        question = self.original
        self.truths[question.answer if question and question.is_statement else 0].setChecked(True)
        if question is None:
            self._options.fill(_EMPTY_ROWS, None)
        elif self._has_rows:
            self._options.fill(rows_of(question), question.answer)
        self._show_shape()

    def _connect(self) -> None:
        self.question_type.currentIndexChanged.connect(self._change_type)
        self._options.swap_opened.connect(self._offer_spares)
        self._options.swapped.connect(lambda old, new: self._spares.exchange(self._asked(), old, new))
        for moved in (self._options.key_moved, self.truths[0].toggled):
            moved.connect(self._follow_key)
        typed = (field.textChanged for field in (self.stem, self.model_answer, self.explanation, self.section))
        chosen = self.question_type.currentIndexChanged, self.truths[0].toggled, self.marks.valueChanged
        for signal in (*typed, *chosen, self._options.changed):
            signal.connect(self.changed)

    def _add_by_hand(self) -> None:
        self._options.add().field.setFocus()
        self._show_shape()

    def _follow_key(self) -> None:
        """The explanation of one key would be wrong feedback for another, so it goes, unless she has rewritten it."""
        now, opened = self._contents(), self._as_opened
        if now.explanation in (opened.explanation, ""):
            is_same_key = (now.key, now.truth) == (opened.key, opened.truth)
            self.explanation.setPlainText(opened.explanation if is_same_key else "")

    def _offer_spares(self) -> None:
        stem, key = asked = self._asked()
        if not (stem and key):
            self._options.offer((), self.tr("Type the question and mark its right answer first"))
        elif self._spares.are_enough(asked):
            self._options.offer(self._spares.of(asked), "")
        else:
            self._options.offer(self._spares.of(asked), self.tr("Looking for options, and checking them…"))
            self.options_wanted.emit(self._to_find_options_for(stem, key))

    def _to_find_options_for(self, stem: str, key: str) -> Question:
        """With no wrong option yet, it can only be a question whose answer is typed."""
        options = tuple(dict.fromkeys((key, *(text for text, _ in self._options.contents() if text))))
        typed = next(base for base in STARTERS if base.shape == "typed" and not base.has_blank)
        base = self._base if len(options) > 1 else replace(typed, evidence=self._base.evidence)
        return replace(base, stem=stem, options=options, answer=0, spares=self._spares.of((stem, key)))

    def _change_type(self) -> None:
        self.marks.suggest(self._base.marks)
        self._show_shape()

    def _show_shape(self) -> None:
        base, shape = self._base, self._base.shape
        self._hint.setText(self._types[base.type].hint)
        self.stem.setPlaceholderText(self.tr("The statement") if base.is_statement else self.tr("The question"))
        self._options.show_shape(shape)
        self._options.setVisible(self._has_rows)
        self._truth.setVisible(base.is_statement)
        self.model_answer.setVisible(shape == "written")
        self.add_button.setText(self.tr("Add an option") if shape == "choice" else self.tr("Add an answer"))
        self.add_button.setVisible(self._has_rows and shape != "pairs" and len(self.rows) < _MOST_OPTIONS)
        answers = *self.truths, *self._options.tab_order(), self.model_answer
        rest = self.explanation, self.marks, self.section, self.add_button, self._cancel, self.done_button
        for first, second in pairwise((self.question_type, self.stem, *answers, *rest)):
            self.setTabOrder(first, second)
