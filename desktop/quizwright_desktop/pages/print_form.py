"""The teacher's choices for a printed form. Export, the preview and the batch page share them."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QCoreApplication, QLocale, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox

from quizwright import FORMATS, ExportOptions, Glossary, Quiz, RevisionSheet
from quizwright.core.results import Exportable
from quizwright_desktop.profile import remember
from quizwright_desktop.widgets.basics import STRETCH, combo_box
from quizwright_desktop.widgets.form import Form

PRINTED_FORMATS = ("pdf", "docx", "flashcards", "display")
_COPY_ROW, _VERSIONS_ROW, _EVIDENCE_ROW = 1, 2, 3
_LETTER_COUNTRIES = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


def paper_box() -> QComboBox:
    """The size that was last chosen, or else the country's."""
    box = combo_box({"A4": "a4", QCoreApplication.translate("PrintForm", "Letter"): "letter"})
    box.setCurrentIndex(int(QLocale().territory() in _LETTER_COUNTRIES))
    remember("print/paper", box)
    return box


class PrintForm(Form):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.paper = paper_box()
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
        self.large_print, self.word_bank = QCheckBox(self.tr("Large print")), QCheckBox(self.tr("Word bank"))
        self.word_bank.setToolTip(self.tr("List the missing words of the blanks on the pupils’ sheet"))
        self.evidence = QCheckBox()
        remember("print/copy", self.copy)
        remember("print/versions", self.versions)
        for box in (self.paper, self.copy, self.versions):
            box.currentIndexChanged.connect(self.changed)
        for tick in (self.large_print, self.word_bank, self.evidence):
            tick.toggled.connect(self.changed)
        self.add(self.tr("&Paper"), self.paper, self.large_print, STRETCH)
        self.add(self.tr("&Copy"), self.copy, STRETCH)
        self.add(self.tr("Ver&sions"), self.versions, self.word_bank, STRETCH)
        self.add(self.tr("Evidence"), self.evidence)
        self.suit(Quiz, ["pdf"])

    def suit(self, result_type: type[Exportable], formats: Sequence[str]) -> None:
        """Offer only what this result can use in these formats."""
        self._is_quiz = result_type in (Quiz, RevisionSheet)
        self._is_printed = any(name in PRINTED_FORMATS for name in formats)
        self._has_copies = any(FORMATS[name].has_copies for name in formats)
        for row in (_COPY_ROW, _VERSIONS_ROW):
            self._rows.setRowVisible(row, self._is_quiz)
        self._rows.setRowVisible(_EVIDENCE_ROW, not self._is_quiz)
        parts = self.tr("definition") if result_type is Glossary else self.tr("sentence")
        self.evidence.setText(self.tr("Say what each {0} rests on").format(parts))
        self.paper.setEnabled(self._is_printed)
        for control in (self.copy, self.versions, self.large_print, self.word_bank):
            control.setEnabled(self._has_copies)

    def options(self) -> ExportOptions:
        options = ExportOptions(evidence=not self._is_quiz and self.evidence.isChecked())
        if self._is_printed:
            options = replace(options, paper=self.paper.currentData())
        if self._has_copies:
            options = replace(options, large_print=self.large_print.isChecked())
        if self._has_copies and self._is_quiz:
            copy, versions = self.copy.currentData(), self.versions.currentData()
            options = replace(options, copy=copy, versions=versions, word_bank=self.word_bank.isChecked())
        return options
