"""Runs one task over a whole folder, and shows the report."""

import os
from collections import Counter
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QTableWidgetItem, QWidget

from quizwright import FORMATS, BatchOptions, BatchReport, Biography, Quiz, Result, Summary
from quizwright_desktop.pages.export_dialog import formats_for
from quizwright_desktop.pages.forms import (
    PRINTED_FORMATS,
    BiographyForm,
    Form,
    PrintForm,
    QuizForm,
    SummaryForm,
    TaskForm,
)
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.basics import (
    STRETCH,
    button,
    column,
    combo_box,
    framed,
    label,
    line_edit,
    menu_text,
    row,
    scrolling,
    table,
)
from quizwright_desktop.widgets.dialogs import Dialogs
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.runner import Request, Runner

_FORMAT_COLUMNS = 3
_ROOM_FOR_BOTH = 800


class BatchForm(QWidget):
    def __init__(self, dialogs: Dialogs) -> None:
        super().__init__()
        self._dialogs = dialogs
        self.folder = line_edit(self.tr("A folder of documents; its subfolders are included"))
        self.out = line_edit(self.tr("Where the results go"))
        self.task = combo_box({self.tr("Quiz"): 0, self.tr("Summary"): 1, self.tr("Biography"): 2})
        self.forms: dict[type[Result], TaskForm] = {
            Quiz: QuizForm(),
            Summary: SummaryForm(),
            Biography: BiographyForm(),
        }
        self.formats = {name: QCheckBox(menu_text(format.label)) for name, format in FORMATS.items()}
        self.bank = QCheckBox(self.tr("Also one Moodle bank, with a category for each document"))
        self.print_form = PrintForm()
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        places, outputs = Form(), Form()
        places.add(
            self.tr("Fol&der"), self.folder, self._browse_button(self.folder, self.tr("Choose the documents’ folder"))
        )
        places.add(self.tr("Save &in"), self.out, self._browse_button(self.out, self.tr("Choose the results’ folder")))
        places.add(self.tr("T&ask"), self.task, STRETCH)
        outputs.add(self.tr("For&mats"), framed(column(self._grid, self.bank)))
        self.setLayout(column(places, *self.forms.values(), outputs, self.print_form, STRETCH, spacing=16))
        for name, box in self.formats.items():
            self._grid.addWidget(box)
            box.setChecked(name in BatchOptions().formats)
            box.toggled.connect(self._enable_printing)
        self.task.currentIndexChanged.connect(self._show_task)
        self._show_task()

    @property
    def kind(self) -> type[Result]:
        return list(self.forms)[self.task.currentIndex()]

    def chosen_formats(self) -> tuple[str, ...]:
        return tuple(name for name in formats_for(self.kind) if self.formats[name].isChecked())

    def options(self) -> BatchOptions:
        task, export = self.forms[self.kind].options(), self.print_form.options()
        return BatchOptions(task=task, formats=self.chosen_formats(), export=export, bank=self.bank.isChecked())

    def suggest_out(self) -> None:
        if self.folder.text().strip() and not self.out.text().strip():
            self.out.setText(str(path_in(self.folder) / "Quizwright"))

    def _browse_button(self, field: QLineEdit, title: str) -> QWidget:
        def browse() -> None:
            if path := self._dialogs.folder_to_use(title):
                field.setText(str(path))
                self.suggest_out()

        widget = button(self.tr("Choose…"), browse)
        widget.setAccessibleName(title)
        return widget

    def _show_task(self) -> None:
        for kind, form in self.forms.items():
            form.setVisible(kind is self.kind)
        for box in self.formats.values():
            box.hide()
            self._grid.removeWidget(box)
        for place, name in enumerate(formats_for(self.kind)):
            self._grid.addWidget(self.formats[name], *divmod(place, _FORMAT_COLUMNS))
            self.formats[name].show()
        self.print_form.set_quiz(self.kind is Quiz)
        self._enable_printing()

    def _enable_printing(self) -> None:
        self.print_form.setEnabled(any(name in PRINTED_FORMATS for name in self.chosen_formats()))


def path_in(field: QLineEdit) -> Path:
    """The path as typed, or as Windows copies it, in quotes."""
    return Path(os.path.expanduser(field.text().strip().strip('"')))  # noqa: PTH111 (Path's raises on an unknown user)


class BatchPage(QWidget):
    """Where there is no room for both, it shows the options until there is a report, and then the report."""

    def __init__(self, runner: Runner, installer: Installer, banner: Banner, dialogs: Dialogs) -> None:
        super().__init__()
        self._runner, self._installer, self._banner = runner, installer, banner
        self._folder = self._out = Path()
        self.form = BatchForm(dialogs)
        self.start_button = button(self.tr("Start"), self.start, "primary")
        self.show_button = button(self.tr("Show the results"), self._show_folder)
        self.back_button = button(self.tr("Options"), self._clear_report)
        self.facts = label(look="muted")
        self.report = table(self.tr("Report"), [self.tr("File"), self.tr("Outcome"), self.tr("Details")])
        self.report.setEditTriggers(self.report.EditTrigger.NoEditTriggers)
        self.report.setColumnWidth(1, 95)
        scroll = scrolling(self.form)
        heading = label(self.tr("A whole folder at once"), "heading")
        options = framed(column(heading, scroll, row(STRETCH, self.start_button), margin=14, spacing=12), "panel")
        names = column(label(self.tr("Report"), "heading"), self.facts, spacing=2)
        report = framed(
            column(row(names, self.back_button, self.show_button, grow=names), self.report, margin=14), "panel"
        )
        self._options, self._outcome = options, report
        layout = row(options, report, spacing=12)
        layout.setStretch(0, 6)
        layout.setStretch(1, 5)
        self.setLayout(layout)
        self._clear_report()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def start(self) -> None:
        self.form.suggest_out()
        if not self.form.folder.text().strip() or not path_in(self.form.folder).is_dir():
            self._banner.tell("bad", [self.tr("Choose a folder that exists and holds your documents.")])
        elif not self.form.chosen_formats() and not self.form.bank.isChecked():
            self._banner.tell("bad", [self.tr("Tick at least one format.")])
        else:
            self._clear_report()
            self._folder, self._out = path_in(self.form.folder), path_in(self.form.out)
            job = partial(jobs.run_batch, folder=self._folder, out=self._out, options=self.form.options())
            resumes = self.tr("Stopped. The finished files are kept: start again to do the rest.")
            request = Request(
                job,
                self.tr("Looking through the folder"),
                self._show_report,
                if_cancelled=resumes,
                tells_time_left=True,
            )
            (self._runner.run if self.form.kind is Biography else self._installer.run_with_models)(request)

    def _clear_report(self) -> None:
        self.facts.setText(self.tr("Each file will be listed here at the end. One bad file does not stop the rest."))
        self.report.setRowCount(0)
        self.show_button.hide()
        self._fit()

    def _fit(self) -> None:
        is_narrow, has_report = self.width() < _ROOM_FOR_BOTH, not self.show_button.isHidden()
        self._options.setVisible(not (is_narrow and has_report))
        self._outcome.setVisible(not is_narrow or has_report)
        self.back_button.setVisible(is_narrow)

    def _show_report(self, report: BatchReport) -> None:
        outcomes = {
            "failed": self.tr("Failed"),
            "done": self.tr("Done"),
            "unchanged": self.tr("Unchanged"),
            "skipped": self.tr("Skipped"),
        }
        counts = Counter[str](file.status for file in report.files)
        facts = [f"{name}: {counts[status]}" for status, name in outcomes.items() if counts[status]]
        if report.bank:
            facts.append(self.tr("Bank: {0}").format(report.bank.name))
        self.facts.setText("  ·  ".join(facts))
        self.report.setRowCount(len(report.files))
        for index, file in enumerate(sorted(report.files, key=lambda file: file.status != "failed")):
            messages = (text.replace(str(self._folder / file.source), Path(file.source).name) for text in file.messages)
            details = "\n".join((*messages, *file.outputs))
            for place, text in enumerate((file.source, outcomes[file.status], details)):
                self.report.setItem(index, place, QTableWidgetItem(text))
        self.show_button.show()
        self._fit()
        if report.notices:
            self._banner.tell("warn", report.notices)

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._out.absolute()))
