"""Takes the quiz as a pupil would: one question at a time, with the source out of sight."""

from typing import assert_never

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QComboBox, QFrame, QPlainTextEdit, QRadioButton, QWidget

from quizwright import Question, Quiz
from quizwright.export.labels import labels_for
from quizwright.export.typed import typed_answers
from quizwright.export.wording import shown_options
from quizwright_desktop.review.cards import Quotes, letter
from quizwright_desktop.session.items import evidence_of
from quizwright_desktop.widgets.basics import (
    STRETCH,
    ClickLabel,
    Part,
    button,
    column,
    combo_box,
    fit_screen,
    framed,
    label,
    line_edit,
    row,
    scrolling,
)
from quizwright_desktop.widgets.dialogs import Dialog


class Attempt(QFrame):
    """One question, and the controls to answer it with."""

    def __init__(self, question: Question, language: str) -> None:
        super().__init__()
        self._question, self._language = question, language
        self._options = shown_options(question, labels_for(language))
        self.choices, self.typed = QButtonGroup(self), line_edit(self.tr("Your answer"))
        self.typed.setAccessibleName(self.tr("Your answer"))
        self.matches: list[QComboBox] = []
        self.written = QPlainTextEdit(tabChangesFocus=True)
        self.written.setAccessibleName(self.tr("Your answer"))
        parts = self._parts()
        self._feedback = column()
        self.setLayout(column(label(question.stem, "heading"), *parts, self._feedback, STRETCH, margin=16, spacing=12))
        self.setProperty("look", "panel")
        self.setAccessibleName(question.stem)
        self.controls: list[QWidget] = [*self.choices.buttons(), *self.matches] or [
            self.written if question.shape == "written" else self.typed
        ]

    def mark(self) -> bool | None:
        """Show whether the answer is right, with the key and the evidence. None for one that a person must mark."""
        question, (is_right, key) = self._question, self._outcome()
        verdict, look = {
            True: (self.tr("✓  Right"), "good"),
            False: (self.tr("✗  The answer is: {0}").format(key), "bad"),
            None: (self.tr("Compare yours with this: {0}").format(key), "info"),
        }[is_right]
        self._feedback.addWidget(framed(row(label(verdict, "strong"), margin=9), look))
        if question.explanation_beside_evidence:
            self._feedback.addWidget(label(question.explanation_beside_evidence))
        self._feedback.addWidget(Quotes(evidence_of(question)))
        for control in self.controls:
            control.setEnabled(False)
        return is_right

    def _parts(self) -> list[Part]:
        question = self._question
        match question.shape:
            case "choice":
                return [self._choice(index, option) for index, option in enumerate(self._options)]
            case "typed":
                return [self.typed]
            case "pairs":
                return self._matching()
            case "written":
                return [self.written]
            case _:
                assert_never(question.shape)

    def _outcome(self) -> tuple[bool | None, str]:
        """Whether the answer is right, and the key in words."""
        question = self._question
        match question.shape:
            case "choice":
                return self.choices.checkedId() == question.answer, self._options[question.answer]
            case "typed":
                return _plain(self.typed.text()) in map(_plain, typed_answers(question, self._language)), question.key
            case "pairs":
                is_right = [box.currentData() for box in self.matches] == [pair.option for pair in question.pairs]
                return is_right, ", ".join(f"{pair.term} – {letter(pair.option)}" for pair in question.pairs)
            case "written":
                return None, question.options[0]
            case _:
                assert_never(question.shape)

    def _choice(self, index: int, option: str) -> Part:
        # A radio button's own text cannot wrap.
        radio, text = QRadioButton(), ClickLabel(option)
        radio.setAccessibleName(option)
        text.clicked.connect(radio.click)
        self.choices.addButton(radio, index)
        layout = row(radio, text, grow=text)
        layout.setAlignment(radio, Qt.AlignmentFlag.AlignTop)
        return layout

    def _matching(self) -> list[Part]:
        options = self._question.options
        parts: list[Part] = [label(f"{letter(index)}.  {option}") for index, option in enumerate(options)]
        for pair in self._question.pairs:
            box, term = combo_box({"–": None} | {letter(i): i for i in range(len(options))}), label(pair.term, "strong")
            box.setAccessibleName(pair.term)
            self.matches.append(box)
            parts.append(row(box, term, grow=term))
        return parts


class PupilDialog(Dialog):
    def __init__(self, parent: QWidget, quiz: Quiz) -> None:
        super().__init__(parent)
        self._questions, self._language = quiz.questions, quiz.language
        self._outcomes: list[bool | None] = []
        self.attempt: Attempt | None = None
        self.place, self._scroll = label(look="muted"), scrolling(QWidget())
        self.go_on, close = button("", self._go_on, "primary"), button(self.tr("Close"), self.reject)
        close.setAutoDefault(False)
        self.setLayout(column(self._scroll, row(self.place, close, self.go_on, grow=self.place), margin=14, spacing=12))
        self.go_on.setDefault(True)
        self.setWindowTitle(quiz.title or self.tr("Quiz"))
        fit_screen(self, 680, 420)
        self._ask()

    def _go_on(self) -> None:
        if self.attempt:
            self._outcomes.append(self.attempt.mark())
            self.attempt = None
            self.go_on.setText(self.tr("Next"))
            self.go_on.setFocus()
        elif len(self._outcomes) < len(self._questions):
            self._ask()
        else:
            self._show_score()

    def _ask(self) -> None:
        self.attempt = Attempt(self._questions[len(self._outcomes)], self._language)
        self._scroll.setWidget(self.attempt)
        self.attempt.controls[0].setFocus()
        self.place.setText(self.tr("Question {0} of {1}").format(len(self._outcomes) + 1, len(self._questions)))
        self.go_on.setText(self.tr("Answer"))

    def _show_score(self) -> None:
        missed = ", ".join(str(number) for number, is_right in enumerate(self._outcomes, 1) if is_right is False)
        marked = [
            (each.marks, is_right)
            for each, is_right in zip(self._questions, self._outcomes, strict=True)
            if is_right is not None
        ]
        won, most = sum(marks for marks, is_right in marked if is_right), sum(marks for marks, _ in marked)
        score = label(self.tr("{0:g} out of {1:g}").format(won, most) if marked else self.tr("Finished"), "title")
        remarks = [self.tr("Missed: {0}").format(missed)] if missed else []
        if None in self._outcomes:
            remarks.append(self.tr("Written answers are not counted."))
        remark = label("\n".join(remarks) or self.tr("Every answer was right."), "muted")
        for text in (score, remark):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._scroll.setWidget(framed(column(STRETCH, score, remark, STRETCH, margin=16), "panel"))
        self._outcomes = []
        self.place.clear()
        self.go_on.setText(self.tr("Start again"))


def _plain(answer: str) -> str:
    return " ".join(answer.casefold().split()).rstrip(".")
