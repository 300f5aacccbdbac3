"""Runs one task over a whole folder, and shows the report."""

from collections import Counter
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTableWidgetItem, QWidget

from quizwright import FORMATS, BatchReport, FileReport
from quizwright_desktop.pages.batch_form import BatchForm, path_in
from quizwright_desktop.pages.forms import needs_models
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.basics import (
    FACT_GAP,
    STRETCH,
    button,
    column,
    framed,
    label,
    row,
    scrolling,
    table,
)
from quizwright_desktop.widgets.dialogs import Dialogs, open_outside
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.runner import Request, Runner

_ROOM_FOR_BOTH = 800
_READABLE = (".pdf", ".docx", ".html")


class BatchPage(QWidget):
    """Where there is no room for both, it shows the options until there is a report, and then the report.

    `saved_work_chosen` gives a result that the window itself can open.
    """

    saved_work_chosen = Signal(Path)

    def __init__(self, runner: Runner, installer: Installer, banner: Banner, dialogs: Dialogs) -> None:
        super().__init__()
        self._runner, self._installer, self._banner = runner, installer, banner
        self._folder = self._out = Path()
        self._files: list[FileReport] = []
        self.form = BatchForm(dialogs)
        self.start_button = button(self.tr("Start"), self.start, "primary")
        self.show_button = button(self.tr("Show the results"), self._show_folder)
        self.back_button = button(self.tr("Options"), self._clear_report)
        self.facts = label(look="muted")
        self.report = table(self.tr("Report"), [self.tr("File"), self.tr("Outcome"), self.tr("Details")])
        self.report.setEditTriggers(self.report.EditTrigger.NoEditTriggers)
        self.report.setSelectionBehavior(self.report.SelectionBehavior.SelectRows)
        self.report.itemActivated.connect(lambda cell: self._open_result(self._files[cell.row()]))
        self.report.setToolTip(self.tr("Double-click a file to open its result"))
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

    def use_folder(self, folder: Path) -> None:
        self.form.folder.setText(str(folder))
        self.form.take_folder()

    def offer_methods(self, offered: bool) -> None:
        for form in self.form.forms.values():
            form.offer_methods(offered)

    def set_busy(self, busy: bool) -> None:
        for control in (self.form, self.start_button, self.report):
            control.setEnabled(not busy)

    def start(self) -> None:
        self.form.take_folder()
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
            if needs_models(self.form.options().task):
                self._installer.run_with_models(request)
            else:
                self._runner.run(request)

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
        if to_review := sum(file.to_review for file in report.files):
            facts.append(self.tr("Questions to check: {0}").format(to_review))
        if report.bank:
            facts.append(self.tr("Bank: {0}").format(report.bank.name))
        self.facts.setText(FACT_GAP.join(facts))
        self.report.setRowCount(len(report.files))
        self._files = sorted(report.files, key=lambda file: (file.status != "failed", not file.to_review))
        for index, file in enumerate(self._files):
            messages = (text.replace(str(self._folder / file.source), Path(file.source).name) for text in file.messages)
            details = "\n".join((*messages, *file.outputs))
            doubts = self.tr("{0} to check").format(file.to_review) if file.to_review else ""
            outcome = "\n".join(filter(None, (outcomes[file.status], doubts)))
            for place, text in enumerate((file.source, outcome, details)):
                self.report.setItem(index, place, QTableWidgetItem(text))
        self.show_button.show()
        self._fit()
        advice = self.tr(
            "Some questions are in doubt or unchecked. The report names them: look before you hand them out."
        )
        if warnings := [*([advice] if to_review else []), *report.notices]:
            self._banner.tell("warn", warnings)

    def _show_folder(self) -> None:
        open_outside(self._out)

    def _open_result(self, file: FileReport) -> None:
        """Saved work opens here, to be reviewed. Failing that, the form that is easiest to read opens outside."""
        paths = sorted((self._out / output for output in file.outputs), key=lambda path: path.suffix not in _READABLE)
        if saved := next((path for path in paths if path.suffix == FORMATS["json"].suffix), None):
            self.saved_work_chosen.emit(saved)
        elif paths and not open_outside(paths[0]):
            self._show_folder()
