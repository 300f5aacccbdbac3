"""The teacher's choices for each task, and for printed forms. The task pages and the batch page share them."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QLocale, QObject, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QWidget

from quizwright import (
    BIOGRAPHY_METHODS,
    CLASSIC_METHODS,
    QUIZ_METHODS,
    SUMMARY_METHODS,
    BiographyOptions,
    ExportOptions,
    QuestionType,
    QuizOptions,
    SummaryOptions,
)
from quizwright_desktop.profile import remember
from quizwright_desktop.widgets.basics import STRETCH, Part, Wrapping, caption, combo_box, line_edit, row, spin_box

PRINTED_FORMATS = ("pdf", "docx")
_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


class KindNames(QObject):
    """What the teacher calls each kind of question."""

    def all(self) -> dict[QuestionType, str]:
        return {
            "multiple_choice": self.tr("Multiple choice"),
            "true_false": self.tr("True or false"),
            "fill_blank": self.tr("Fill in the blank"),
            "short_answer": self.tr("Short answer"),
            "matching": self.tr("Matching"),
        }


class Form(QWidget):
    """Rows of captions and controls. `submitted` means that Enter was pressed in a text field."""

    submitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(8)

    def add(self, text: str, control: QWidget, *beside: Part) -> None:
        heading = caption(text, control)
        heading.setMinimumWidth(self.fontMetrics().averageCharWidth() * 11)  # Forms on one page line up.
        for part in beside:
            if isinstance(part, QLabel):
                part.setIndent(12)
        self._rows.addRow(heading, row(control, *beside))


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
        self.focus = line_edit(self.tr("Optional: terms or topics, with commas between"))
        self.focus.returnPressed.connect(self.submitted)
        self.add(self.tr("&Questions"), self.count, caption(self.tr("F&ocus on"), self.focus), self.focus)
        self.kinds = {kind: QCheckBox(name) for kind, name in KindNames().all().items()}
        self.kinds["multiple_choice"].setChecked(True)
        remember("quiz/count", self.count)
        for kind, box in self.kinds.items():
            remember(f"quiz/{kind}", box)
        for box in self.kinds.values():
            box.toggled.connect(self._keep_one_kind)
        self._keep_one_kind()
        kinds = Wrapping(self.kinds.values())
        kinds.setFocusProxy(self.kinds["multiple_choice"])
        self.add(self.tr("&Kinds"), kinds)
        self.add_methods(QUIZ_METHODS)
        for control in (kinds, self.focus):
            self.method.currentIndexChanged.connect(lambda _, control=control: control.setDisabled(self._is_classic))

    @property
    def _is_classic(self) -> bool:
        return self.method.currentData() in CLASSIC_METHODS

    def options(self) -> QuizOptions:
        count, method = self.count.value(), self.method.currentData()
        if self._is_classic:
            return QuizOptions(count=count, method=method)
        terms = (term.strip() for term in re.split("[,;]", self.focus.text()))
        types = tuple(kind for kind, box in self.kinds.items() if box.isChecked())
        return QuizOptions(count=count, types=types, focus=tuple(filter(None, terms)), method=method)

    def _keep_one_kind(self) -> None:
        if not any(box.isChecked() for box in self.kinds.values()):
            self.kinds["multiple_choice"].setChecked(True)


class SummaryForm(MethodForm):
    def __init__(self) -> None:
        super().__init__()
        self.query = line_edit(self.tr("What do you want to know? Leave empty for the whole text"))
        self.query.returnPressed.connect(self.submitted)
        self.sentences = spin_box(SummaryOptions().sentences, 30)
        self.wording = combo_box({self.tr("The source’s own sentences"): False, self.tr("Rewritten, shorter"): True})
        remember("summary/sentences", self.sentences)
        remember("summary/wording", self.wording)
        self.add(self.tr("&Question"), self.query)
        self.add(
            self.tr("Se&ntences"), self.sentences, caption(self.tr("&Wording"), self.wording), self.wording, STRETCH
        )
        self.add_methods(SUMMARY_METHODS)
        # The network always rewrites.
        self.method.currentIndexChanged.connect(lambda index: self.wording.setDisabled(index > 0))

    def options(self) -> SummaryOptions:
        query = self.query.text().strip()
        return SummaryOptions(
            query=query,
            sentences=self.sentences.value(),
            rewrite=self.wording.currentData(),
            method=self.method.currentData(),
        )


class BiographyForm(MethodForm):
    def __init__(self) -> None:
        super().__init__()
        self.length = combo_box({self.tr("A paragraph"): "paragraph", self.tr("One sentence"): "sentence"})
        self.pronoun = combo_box({self.tr("As the fields say"): None, "he": "he", "she": "she", "they": "they"})
        remember("biography/length", self.length)
        self.add(self.tr("&Length"), self.length, caption(self.tr("&Pronoun"), self.pronoun), self.pronoun, STRETCH)
        self.add_methods(BIOGRAPHY_METHODS)

    def options(self) -> BiographyOptions:
        return BiographyOptions(
            length=self.length.currentData(), pronoun=self.pronoun.currentData(), method=self.method.currentData()
        )


TaskForm = QuizForm | SummaryForm | BiographyForm


class PrintForm(Form):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.paper = combo_box({self.tr("A4"): "a4", self.tr("Letter"): "letter"})
        self.paper.setCurrentIndex(int(QLocale().territory() in _LETTER_COUNTRIES))
        self.copy = combo_box(
            {
                self.tr("Pupil’s copy, then the answer key"): "both",
                self.tr("Pupil’s copy only"): "pupil",
                self.tr("Teacher’s copy only"): "teacher",
            }
        )
        self.versions = combo_box(
            {self.tr("One"): 1} | {self.tr("{0}, shuffled").format(count): count for count in (2, 3, 4)}
        )
        remember("print/paper", self.paper)
        remember("print/copy", self.copy)
        for box in (self.paper, self.copy, self.versions):
            box.currentIndexChanged.connect(self.changed)
        self.add(self.tr("&Paper"), self.paper, STRETCH)
        self.add(self.tr("&Copy"), self.copy, STRETCH)
        self.add(self.tr("Ver&sions"), self.versions, STRETCH)

    def set_quiz(self, is_quiz: bool) -> None:
        """Only a quiz has copies and versions."""
        for index in (1, 2):
            self._rows.setRowVisible(index, is_quiz)

    def options(self) -> ExportOptions:
        if not self.isEnabled():
            return ExportOptions()
        paper = self.paper.currentData()
        if not self._rows.isRowVisible(1):
            return ExportOptions(paper=paper)
        return ExportOptions(paper=paper, copy=self.copy.currentData(), versions=self.versions.currentData())
