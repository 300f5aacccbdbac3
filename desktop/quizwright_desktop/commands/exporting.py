"""Gets a result out of the window: to a file, to paper or to the clipboard. Doubts are named first."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

import quizwright
from quizwright import FORMATS, ExportOptions, Result, RevisionSheet
from quizwright.core.results import Exportable
from quizwright_desktop import profile
from quizwright_desktop.commands.saving import file_name
from quizwright_desktop.pages.export_dialog import ExportDialog
from quizwright_desktop.pages.preview import PreviewDialog
from quizwright_desktop.pages.task import TaskPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.doubts_dialog import DoubtsDialog
from quizwright_desktop.session.items import ResultItem, items_of, not_ready, place_of, with_items
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.dialogs import Dialogs, open_outside
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.runner import Request, Runner


class Exporter(QObject):
    def __init__(self, workspace: Workspace, runner: Runner, banner: Banner, dialogs: Dialogs) -> None:
        super().__init__()
        self._workspace, self._runner, self._banner, self._dialogs = workspace, runner, banner, dialogs

    def export(self) -> None:
        if result := self._to_hand_out():
            self.export_as_chosen(result)

    def export_as_chosen(self, result: Exportable) -> None:
        dialog = ExportDialog(self._dialogs.window, result, profile.text_setting("format"))
        if dialog.ask():
            profile.settings().setValue("format", dialog.format)
            # The dialog is deleted as soon as another opens.
            name, options = dialog.format, dialog.print_form.options()
            if dialog.wants_picture:
                if not (picture := self._dialogs.picture()):
                    return
                options = replace(options, picture=str(picture))
            self._write(result, name, options)

    def preview(self) -> None:
        if result := self._to_hand_out():
            self.show_pages(result)

    def show_pages(self, result: Exportable) -> None:
        dialog = PreviewDialog(self._dialogs.window, result, self._runner)
        if dialog.ask():
            self._write(result, "pdf", dialog.form.options())

    def copy_as_text(self) -> None:
        if result := self._to_hand_out():
            QApplication.clipboard().setText(quizwright.as_text(result))
            self._banner.tell("good", [self.tr("The {0} is copied, ready to paste.").format(self._workspace.page.noun)])

    def _to_hand_out(self) -> Result | None:
        result = self._workspace.page.result
        return self.screened(result) if result else None

    def screened(self, result: Result) -> Result | None:
        """The result, less any items that she leaves out. None if she cancels, or goes to one."""
        items = items_of(result)
        if not not_ready(items):
            return result
        dialog = DoubtsDialog(self._dialogs.window, result)
        if not dialog.ask():
            return None
        match dialog.decision:
            case "include":
                return result
            case "leave_out":
                return with_items(result, (item for item in items if item.status == "ready"))
            case "go_to":
                self._go_to(items[dialog.place], self._workspace.pages[type(result)])
                return None

    def _go_to(self, item: ResultItem, page: TaskPage) -> None:
        if (place := place_of(item, page.items)) is None:
            text = self.tr("That is in another {0}. Open it, or bring it back with Undo.").format(page.noun)
            self._banner.tell("info", [text])
            return
        self._workspace.show_page(page)
        self._workspace.show_side(source=False)
        page.select(place)

    def _write(self, result: Exportable, name: str, options: ExportOptions) -> None:
        format = FORMATS[name]
        # Or the next export would be offered the same name, and the key could take the place of the pupils' copy.
        copy = {"both": "", "pupil": self.tr("pupil’s copy"), "teacher": self.tr("teacher’s copy")}[options.copy]
        noun = self.tr("revision sheet") if isinstance(result, RevisionSheet) else self._workspace.page.noun
        suggested = " ".join(filter(None, (file_name(result.title, noun), "" if format.owns_suffix else name, copy)))
        self.to_file(suggested, name, partial(jobs.export, result=result, format=name, options=options))

    def to_file(self, suggested: str, format: str, job: Callable[..., tuple[str, ...]]) -> None:
        """Ask where, and give that `path` to a job that writes the file and returns its notices."""
        label, suffix = FORMATS[format].label, FORMATS[format].suffix
        if path := self._dialogs.file_to_write(self.tr("Export"), suggested, label, suffix):
            step = self.tr("Writing {0}").format(path.name)
            self._runner.run(Request(partial(job, path=path), step, partial(self._report, path)))

    def _report(self, path: Path, notices: tuple[str, ...]) -> None:
        self._banner.tell("warn" if notices else "good", [self.tr("Exported to {0}").format(path), *notices])
        self._banner.offer(self.tr("Open"), lambda: open_outside(path) or open_outside(path.parent))
