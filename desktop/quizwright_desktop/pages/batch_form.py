"""The choices for a batch: the folders, the task and the formats."""

import os
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from quizwright import FORMATS, BatchOptions, Biography, Glossary, QuestionStatus, Quiz, Result, Summary
from quizwright_desktop.pages.export_dialog import formats_for
from quizwright_desktop.pages.forms import BiographyForm, GlossaryForm, QuizForm, SummaryForm, TaskForm
from quizwright_desktop.pages.print_form import PrintForm
from quizwright_desktop.widgets.basics import (
    STRETCH,
    button,
    column,
    combo_box,
    framed,
    line_edit,
    menu_text,
)
from quizwright_desktop.widgets.dialogs import Dialogs
from quizwright_desktop.widgets.form import Form

_FORMAT_COLUMNS = 3


class BatchForm(QWidget):
    def __init__(self, dialogs: Dialogs) -> None:
        super().__init__()
        self._dialogs = dialogs
        self._last_folder: Path | None = None
        self._suggested_out = ""
        self.folder = line_edit(self.tr("A folder of documents; its subfolders are included"))
        self.out = line_edit(self.tr("Where the results go"))
        self.task = combo_box(
            {self.tr("Quiz"): 0, self.tr("Summary"): 1, self.tr("Biography"): 2, self.tr("Glossary"): 3}
        )
        self.forms: dict[type[Result], TaskForm] = {
            Quiz: QuizForm(),
            Summary: SummaryForm(),
            Biography: BiographyForm(),
            Glossary: GlossaryForm(),
        }
        self.formats = {name: QCheckBox(menu_text(format.label)) for name, format in FORMATS.items()}
        self.bank = QCheckBox(self.tr("Also one Moodle bank, with a category for each document"))
        self.leave_out = QCheckBox(self.tr("Leave out the questions that are in doubt"))
        self.notes = QCheckBox(self.tr("Use the speaker notes of slides too"))
        self.print_form = PrintForm()
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        places, outputs = Form(), Form()
        places.add(
            self.tr("Fol&der"), self.folder, self._browse_button(self.folder, self.tr("Choose the documents’ folder"))
        )
        places.add(self.tr("Save &in"), self.out, self._browse_button(self.out, self.tr("Choose the results’ folder")))
        places.add(self.tr("T&ask"), self.task, self.notes, STRETCH)
        outputs.add(self.tr("For&mats"), framed(column(self._grid, self.bank, self.leave_out)))
        self.setLayout(column(places, *self.forms.values(), outputs, self.print_form, STRETCH, spacing=16))
        for name, box in self.formats.items():
            self._grid.addWidget(box)
            box.setChecked(name in BatchOptions().formats)
            box.toggled.connect(self._suit_print_form)
        self.folder.editingFinished.connect(self.take_folder)
        self.task.currentIndexChanged.connect(self._show_task)
        self._show_task()

    @property
    def result_type(self) -> type[Result]:
        return list(self.forms)[self.task.currentIndex()]

    def chosen_formats(self) -> tuple[str, ...]:
        return tuple(name for name in formats_for(self.result_type) if self.formats[name].isChecked())

    def options(self) -> BatchOptions:
        task, export = self.forms[self.result_type].options(), self.print_form.options()
        leave_out: tuple[QuestionStatus, ...] = ("doubt",) if self.leave_out.isChecked() else ()
        return BatchOptions(
            leave_out=leave_out,
            task=task,
            formats=self.chosen_formats(),
            export=export,
            bank=self.bank.isChecked(),
            notes=self.notes.isChecked() and self.result_type is not Biography,
        )

    def take_folder(self) -> None:
        """Suggest where the results go. What was chosen for another folder's documents is cleared."""
        if not self.folder.text().strip():
            return
        folder = path_in(self.folder)
        if self._last_folder not in (None, folder):
            for form in self.forms.values():
                form.forget_source()
        self._last_folder = folder
        if self.out.text().strip() in ("", self._suggested_out):
            self._suggested_out = str(folder / "Quizwright")
            self.out.setText(self._suggested_out)

    def _browse_button(self, field: QLineEdit, title: str) -> QWidget:
        def browse() -> None:
            if path := self._dialogs.folder_to_use(title):
                field.setText(str(path))
                self.take_folder()

        widget = button(self.tr("Choose…"), browse)
        widget.setAccessibleName(title)
        return widget

    def _show_task(self) -> None:
        for result_type, form in self.forms.items():
            form.setVisible(result_type is self.result_type)
        for box in self.formats.values():
            box.hide()
            self._grid.removeWidget(box)
        for place, name in enumerate(formats_for(self.result_type)):
            self._grid.addWidget(self.formats[name], *divmod(place, _FORMAT_COLUMNS))
            self.formats[name].show()
        self.leave_out.setVisible(self.result_type is Quiz)
        self.notes.setVisible(self.result_type is not Biography)
        self._suit_print_form()

    def _suit_print_form(self) -> None:
        self.print_form.suit(self.result_type, self.chosen_formats())


def path_in(field: QLineEdit) -> Path:
    """The path as typed, or as Windows copies it, in quotes."""
    return Path(os.path.expanduser(field.text().strip().strip('"')))  # noqa: PTH111 (Path's raises on an unknown user)
