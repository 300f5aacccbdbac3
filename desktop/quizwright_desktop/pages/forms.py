"""The teacher's choices for each task. The task pages and the batch page share them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox

from quizwright import (
    BIOGRAPHY_METHODS,
    CLASSIC_METHODS,
    QUIZ_METHODS,
    SUMMARY_METHODS,
    BiographyOptions,
    GlossaryOptions,
    QuizOptions,
    SummaryOptions,
)
from quizwright.core.options import DEFAULT_METHOD
from quizwright_desktop.profile import remember
from quizwright_desktop.review.question_types import QuestionTypes
from quizwright_desktop.widgets.basics import STRETCH, Wrapping, caption, combo_box, line_edit, spin_box
from quizwright_desktop.widgets.form import Form
from quizwright_desktop.widgets.text_field import TextField

_FOCUS_LINES_SHOWN = 4
_MOST_WORDS_IN_TERM = 3
_BULLET = re.compile(r"^\s*(?:[•◦▪·]|(?:[-–*]|\(?\d+(?:\.\d+)*[.)]|\(?[a-z]\))\s)")


def focus_in(text: str) -> tuple[str, ...]:
    """Each line is a learning objective, commas and all, unless it is a list of short terms."""
    focus: list[str] = []
    for part in re.split(r"[;\n]", text):
        objective = _BULLET.sub("", part).strip()
        terms = [term.strip() for term in re.split(r",(?!\d)", objective)]
        focus += terms if all(len(term.split()) <= _MOST_WORDS_IN_TERM for term in terms) else [objective]
    return tuple(dict.fromkeys(filter(None, focus)))


class MethodForm(Form):
    """A task's form, with a last row for the method. That is hidden unless asked for, and is never remembered."""

    def add_methods(self, methods: Sequence[str]) -> None:
        names = {
            "eard": self.tr("Quizwright’s own (recommended)"),
            "eard-rnn": self.tr("eard-rnn: the published network"),
            "seq2seq": self.tr("seq2seq: an LSTM with attention"),
            "seq2seq-paragraph": self.tr("seq2seq-paragraph: the same, with the paragraph"),
            "bert-qg": self.tr("bert-qg: BERT, all words at once"),
            "bert-sqg": self.tr("bert-sqg: BERT, word by word"),
        }
        unchecked = self.tr("{0}: classic, unchecked")
        self.method = combo_box({names.get(method) or unchecked.format(method): method for method in methods})
        self.method.setToolTip(self.tr("The other methods are for comparison, and write worse results"))
        self.add(self.tr("Method"), self.method, STRETCH)
        self.offer_methods(False)

    def offer_methods(self, offered: bool) -> None:
        self._rows.setRowVisible(self._rows.rowCount() - 1, offered)
        if not offered:
            self.method.setCurrentIndex(0)


class QuizForm(MethodForm):
    def __init__(self) -> None:
        super().__init__()
        self.count = spin_box(QuizOptions().count, 100)
        self.focus = TextField("", self.tr("Focus on"), most_lines=_FOCUS_LINES_SHOWN)
        self.focus.setPlaceholderText(self.tr("Optional: terms, or learning objectives, one a line"))
        self.focus.setToolTip(self.tr("Commas part short terms. Shift+Enter starts the line of another objective."))
        self.demand = combo_box(
            {self.tr("A mix"): "mixed", self.tr("Recall"): "recall", self.tr("Understanding"): "understanding"}
        )
        self.demand.setToolTip(self.tr("Recall asks for facts. Understanding asks for causes, contrasts and examples."))
        self.choices = combo_box({self.tr("4 options"): 4, self.tr("3 options"): 3})
        self.choices.setAccessibleName(self.tr("Options in a multiple-choice question"))
        remember("quiz/demand", self.demand)
        remember("quiz/choices", self.choices)
        testing = caption(self.tr("Testin&g"), self.demand), self.demand
        self.add(self.tr("&Questions"), self.count, *testing, self.choices, STRETCH)
        self.add(self.tr("F&ocus on"), self.focus)
        self.types = {name: QCheckBox(words.name) for name, words in QuestionTypes().all().items()}
        self.types["multiple_choice"].setChecked(True)
        remember("quiz/count", self.count)
        for name, box in self.types.items():
            remember(f"quiz/{name}", box)
        for box in self.types.values():
            box.toggled.connect(self._keep_one_type)
        self._keep_one_type()
        self._kinds = Wrapping(self.types.values())
        self._kinds.setFocusProxy(self.types["multiple_choice"])
        self.add(self.tr("&Kinds"), self._kinds)
        self.add_methods(QUIZ_METHODS)
        for changed in (self.method.currentIndexChanged, self.types["multiple_choice"].toggled):
            changed.connect(self._enable_controls)
        self._enable_controls()

    @property
    def _is_classic(self) -> bool:
        return self.method.currentData() in CLASSIC_METHODS

    def options(self) -> QuizOptions:
        count, method = self.count.value(), self.method.currentData()
        if self._is_classic:
            return QuizOptions(count=count, method=method)
        types = tuple(name for name, box in self.types.items() if box.isChecked())
        options = QuizOptions(count=count, types=types, focus=focus_in(self.focus.text()), method=method)
        if method != DEFAULT_METHOD:
            return options
        return replace(options, demand=self.demand.currentData(), choices=self.choices.currentData())

    def forget_source(self) -> None:
        self.focus.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.focus.hasFocus():
            self.submitted.emit()
        else:
            super().keyPressEvent(event)

    def _enable_controls(self) -> None:
        is_our_own = self.method.currentData() == DEFAULT_METHOD
        self._kinds.setDisabled(self._is_classic)
        self.focus.setDisabled(self._is_classic)
        self.demand.setEnabled(is_our_own)
        self.choices.setEnabled(is_our_own and self.types["multiple_choice"].isChecked())

    def _keep_one_type(self) -> None:
        if not any(box.isChecked() for box in self.types.values()):
            self.types["multiple_choice"].setChecked(True)


class SummaryForm(MethodForm):
    def __init__(self) -> None:
        super().__init__()
        self.query = line_edit(self.tr("What do you want to know? Leave empty for the whole text"))
        self.query.returnPressed.connect(self.submitted)
        self.sentences = spin_box(SummaryOptions().sentences, 30)
        self.arrangement = combo_box({self.tr("As a paragraph"): "paragraph", self.tr("As key points"): "points"})
        self.arrangement.setAccessibleName(self.tr("Layout"))
        self.wording = combo_box(
            {
                self.tr("Written afresh"): "written",
                self.tr("The source’s own sentences"): "quoted",
                self.tr("Easy to read"): "easy",
            }
        )
        self.wording.setToolTip(self.tr("Easy to read has short sentences, and explains hard terms from the text"))
        remember("summary/sentences", self.sentences)
        remember("summary/layout", self.arrangement)
        remember("summary/wording", self.wording)
        self.add(self.tr("&Question"), self.query)
        self.add(self.tr("Se&ntences"), self.sentences, self.arrangement, STRETCH)
        self.add(self.tr("&Wording"), self.wording, STRETCH)
        self.add_methods(SUMMARY_METHODS)
        # The network has a wording of its own.
        self.method.currentIndexChanged.connect(lambda index: self.wording.setDisabled(index > 0))

    def forget_source(self) -> None:
        self.query.clear()

    def options(self) -> SummaryOptions:
        method, wording = self.method.currentData(), self.wording.currentData()
        return SummaryOptions(
            query=self.query.text().strip(),
            sentences=self.sentences.value(),
            rewrite=wording != "quoted",
            layout=self.arrangement.currentData(),
            level="easy" if wording == "easy" and method == DEFAULT_METHOD else "standard",
            method=method,
        )


class GlossaryForm(Form):
    def __init__(self) -> None:
        super().__init__()
        self.count = spin_box(GlossaryOptions().count, 100)
        self.order = combo_box({self.tr("A to Z"): "alphabet", self.tr("As in the text"): "text"})
        self.terms = line_edit(self.tr("Optional: terms that must be in it, with commas"))
        self.terms.returnPressed.connect(self.submitted)
        remember("glossary/count", self.count)
        remember("glossary/order", self.order)
        self.add(self.tr("Ho&w many"), self.count, caption(self.tr("&Order"), self.order), self.order, STRETCH)
        self.add(self.tr("Inc&lude"), self.terms)

    def offer_methods(self, offered: bool) -> None:
        """A glossary has only one method."""

    def forget_source(self) -> None:
        self.terms.clear()

    def options(self) -> GlossaryOptions:
        terms = tuple(filter(None, (term.strip() for term in re.split(r"[,;]", self.terms.text()))))
        return GlossaryOptions(count=self.count.value(), terms=terms, order=self.order.currentData())


class BiographyForm(MethodForm):
    def __init__(self) -> None:
        super().__init__()
        self.length = combo_box(
            {
                self.tr("A paragraph"): "paragraph",
                self.tr("One sentence"): "sentence",
                self.tr("A few sentences"): "short",
                self.tr("In full"): "full",
            }
        )
        self.pronoun = combo_box({self.tr("As the fields say"): None, "he": "he", "she": "she", "they": "they"})
        self.wording = combo_box({self.tr("Plain, at once"): False, self.tr("Fluent, with the language model"): True})
        self.wording.setToolTip(self.tr("The model joins short sentences. It can add or change no fact."))
        remember("biography/length", self.length)
        remember("biography/wording", self.wording)
        self.add(self.tr("&Length"), self.length, caption(self.tr("&Pronoun"), self.pronoun), self.pronoun, STRETCH)
        self.add(self.tr("&Wording"), self.wording, STRETCH)
        self.add_methods(BIOGRAPHY_METHODS)
        self.method.currentIndexChanged.connect(lambda index: self.wording.setDisabled(index > 0))

    def forget_source(self) -> None:
        self.pronoun.setCurrentIndex(0)

    def options(self) -> BiographyOptions:
        return BiographyOptions(
            length=self.length.currentData(),
            pronoun=self.pronoun.currentData(),
            fluent=self.wording.currentData() and self.method.currentData() == DEFAULT_METHOD,
            method=self.method.currentData(),
        )


# Each has `forget_source`, which clears the choices that were about one document or person.
TaskForm = QuizForm | SummaryForm | GlossaryForm | BiographyForm
TaskOptions = QuizOptions | SummaryOptions | GlossaryOptions | BiographyOptions


def needs_models(options: TaskOptions) -> bool:
    return not isinstance(options, BiographyOptions) or options.fluent
