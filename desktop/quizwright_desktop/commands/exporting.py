"""Gets a result out of the window: to a file, to paper or to the clipboard. Doubts are named first."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

import quizwright
from quizwright import FORMATS, PICTURE_SUFFIXES, ExportOptions, Result
from quizwright_desktop import profile
from quizwright_desktop.commands.saving import file_name
from quizwright_desktop.pages.export_dialog import ExportDialog
from quizwright_desktop.pages.preview import PreviewDialog
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.doubts_dialog import DoubtsDialog
from quizwright_desktop.session.items import not_ready, with_items
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.dialogs import Dialogs, file_filter, open_outside
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.runner import Request, Runner


class Exporter(QObject):
    def __init__(self, workspace: Workspace, runner: Runner, banner: Banner, dialogs: Dialogs) -> None:
        super().__init__()
        self._workspace, self._runner, self._banner, self._dialogs = workspace, runner, banner, dialogs

    def export(self) -> None:
        if result := self._to_hand_out():
            dialog = ExportDialog(self._dialogs.window, result, profile.text_setting("format"))
            if dialog.ask():
                profile.settings().setValue("format", dialog.format)
                # The dialog is deleted as soon as another opens.
                name, options = dialog.format, dialog.print_form.options()
                if dialog.wants_picture:
                    pictures = file_filter(self.tr("Pictures"), PICTURE_SUFFIXES)
                    if not (picture := self._dialogs.file_to_open(self.tr("Choose a picture"), [pictures])):
                        return
                    options = replace(options, picture=str(picture))
                self._write(result, name, options)

    def preview(self) -> None:
        if result := self._to_hand_out():
            dialog = PreviewDialog(self._dialogs.window, result, self._runner)
            if dialog.ask():
                self._write(result, "pdf", dialog.form.options())

    def copy_as_text(self) -> None:
        if result := self._to_hand_out():
            QApplication.clipboard().setText(quizwright.as_text(result))
            self._banner.tell("good", [self.tr("The {0} is copied, ready to paste.").format(self._workspace.page.noun)])

    def _to_hand_out(self) -> Result | None:
        """The result in view, less any items that she leaves out. None if she cancels, or goes to one."""
        page, result = self._workspace.page, self._workspace.page.result
        if result is None or not not_ready(page.items):
            return result
        dialog = DoubtsDialog(self._dialogs.window, result)
        if not dialog.ask():
            return None
        match dialog.decision:
            case "include":
                return result
            case "leave_out":
                return with_items(result, (item for item in page.items if item.status == "ready"))
            case "go_to":
                self._workspace.show_side(source=False)
                page.select(dialog.place)
                return None

    def _write(self, result: Result, name: str, options: ExportOptions) -> None:
        format = FORMATS[name]
        # Or the next export would be offered the same name, and the key could take the place of the pupils' copy.
        copy = {"both": "", "pupil": self.tr("pupil’s copy"), "teacher": self.tr("teacher’s copy")}[options.copy]
        suggested = " ".join(filter(None, (file_name(self._workspace.page), "" if format.owns_suffix else name, copy)))
        path = self._dialogs.file_to_write(self.tr("Export"), suggested, format.label, format.suffix)
        if path:
            job = partial(jobs.export, result=result, path=path, format=name, options=options)
            self._runner.run(Request(job, self.tr("Writing {0}").format(path.name), partial(self._report, path)))

    def _report(self, path: Path, notices: tuple[str, ...]) -> None:
        self._banner.tell("warn" if notices else "good", [self.tr("Exported to {0}").format(path), *notices])
        self._banner.offer(self.tr("Open"), lambda: open_outside(path) or open_outside(path.parent))
