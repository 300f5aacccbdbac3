"""The main window: puts the parts together, and keeps their controls in step."""

import traceback
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray, Qt, QUrl
from PySide6.QtGui import QAction, QCloseEvent, QDesktopServices, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox, QStackedWidget, QTabBar

import quizwright
from quizwright import Quiz
from quizwright_desktop import profile
from quizwright_desktop.commands.autosave import Autosave
from quizwright_desktop.commands.checking import BackgroundChecks
from quizwright_desktop.commands.generating import Generator
from quizwright_desktop.commands.opening import Opener, paths_in
from quizwright_desktop.commands.reviewing import Reviewer
from quizwright_desktop.commands.saving import Saver
from quizwright_desktop.pages.batch import BatchPage
from quizwright_desktop.pages.models import ModelsPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.pupil import PupilDialog
from quizwright_desktop.session.recent import RecentFiles
from quizwright_desktop.shell.availability import enable_actions
from quizwright_desktop.shell.status_strip import StatusStrip
from quizwright_desktop.widgets import theme
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.basics import STRETCH, button, column, fit_screen, framed, row
from quizwright_desktop.widgets.dialogs import Dialogs
from quizwright_desktop.widgets.menus import Menus
from quizwright_desktop.worker.connection import Worker
from quizwright_desktop.worker.installer import Installer
from quizwright_desktop.worker.messages import Failed
from quizwright_desktop.worker.runner import Runner

_ROOM_FOR_IDLE_FOOT = 420


class MainWindow(QMainWindow):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.worker = worker
        tab_names = [self.tr("Quiz"), self.tr("Summary"), self.tr("Biography"), self.tr("Batch"), self.tr("Models")]
        self.tabs, self._views = QTabBar(drawBase=False, expanding=False), QStackedWidget()
        self.menus = Menus(self.menuBar(), tab_names)
        self.banner, self.dialogs, self.workspace = Banner(), Dialogs(self), Workspace(self.menus)
        self.recent = RecentFiles(self.menus.recent)
        self.side_button = button("", self.menus.other_side.trigger, "link")
        self.runner = Runner(worker)
        self.runner.told.connect(self.banner.tell)
        self.status, self.installer = StatusStrip(self.runner), Installer(self.runner, self.dialogs)
        self.saver = Saver(self.workspace, self.runner, self.banner, self.dialogs, self.recent)
        self.opener = Opener(self.workspace, self.runner, self.saver, self.banner, self.dialogs, self.recent)
        self.generator = Generator(self.workspace, self.runner, self.installer, self.saver, self.banner)
        self.checker = BackgroundChecks(self.workspace, self.runner, self.installer)
        self.reviewer = Reviewer(self.workspace, self.checker, self.dialogs)
        self.autosave = Autosave(self.workspace, self.reviewer, self.banner)
        self.batch = BatchPage(self.runner, self.installer, self.banner, self.dialogs)
        self.models = ModelsPage(worker, self.runner, self.installer, self.banner, self.dialogs)
        self._lay_out(tab_names)
        self._connect_menus()
        self._connect_panes()
        self._refresh()

    def report_fault(self, error: BaseException) -> None:
        """Own up to a fault in the window's own process, which Qt would only print."""
        details = "".join(traceback.format_exception(error))
        profile.log.error("%s", details)
        self.banner.tell("bad", *self.runner.explain(Failed(None, details)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        is_text = data.hasText() and not data.hasUrls() and event.source() is None
        if not self.runner.busy and (paths_in(data) or is_text):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = paths_in(event.mimeData())
        if len(paths) == 1 and paths[0].is_dir():
            self.batch.form.folder.setText(str(paths[0]))
            self.batch.form.suggest_out()
            self.tabs.setCurrentIndex(len(self.workspace.pages))
        elif self.reviewer.finish_editing():
            self.opener.take(event.mimeData())
        # A program that is told of a move deletes what was dragged out of it.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        pages = self.workspace.pages.values()
        if (
            self._may_interrupt()
            and self._may_leave_editor()
            and self._may_leave_fields()
            and self.saver.may_discard(*pages)
        ):
            profile.settings().setValue("window/geometry", self.saveGeometry())
            profile.settings().setValue("window/sides", self.workspace.saveState())
            self.autosave.close()
            self.worker.close()
            event.accept()
        else:
            event.ignore()

    def _may_interrupt(self) -> bool:
        if not self.runner.busy:
            return True
        question, explanation = self.tr("Quizwright is still working."), self.tr("Do you want to stop it and quit?")
        return self.dialogs.choose(question, explanation, self.tr("Stop and quit")) is not None

    def _may_leave_editor(self) -> bool:
        question, loss = self.tr("A question is not finished."), self.tr("If you quit, what you typed in it is lost.")
        return self.reviewer.finish_editing() or self.dialogs.choose(question, loss, self.tr("Quit anyway")) is not None

    def _may_leave_fields(self) -> bool:
        view, used = self.workspace.sources.infobox_view, self.workspace.biography.history.work.infobox
        if not view.people or (used and used.fields == view.fields()) or not view.edited:
            return True
        question = self.tr("You have changed the fields of a biography.")
        loss = self.tr("They are kept only with a biography that is generated from them and saved.")
        return self.dialogs.choose(question, loss, self.tr("Quit anyway")) is not None

    def _lay_out(self, tab_names: list[str]) -> None:
        for name in tab_names:
            self.tabs.addTab(name)
        self.tabs.setAccessibleName(self.tr("Task"))
        for view in (self.workspace, self.batch, self.models):
            self._views.addWidget(view)
        policy = self._views.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._views.setSizePolicy(policy)
        layout = column(
            row(self.tabs, STRETCH, self.side_button), self.banner, self._views, self.status, grow=self._views
        )
        layout.setContentsMargins(14, 2, 14, 8)
        self.setCentralWidget(framed(layout))
        self.setAcceptDrops(True)
        fit_screen(self, 1366, 820)
        if self.height() < _ROOM_FOR_IDLE_FOOT:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        for key, restore in (("geometry", self.restoreGeometry), ("sides", self.workspace.restoreState)):
            if isinstance(kept := profile.settings().value(f"window/{key}"), QByteArray):
                restore(kept)
        self.workspace.sources.document_welcome.open_button.setFocus()

    def _connect_menus(self) -> None:
        menus, workspace, reviewer, generator = self.menus, self.workspace, self.reviewer, self.generator
        # These take the quiz as a whole, so a question that is being edited joins it first.
        after_editing: dict[QAction, Callable[[], object]] = {
            menus.open: self.opener.browse,
            menus.open_pages: self.opener.browse_pages,
            menus.paste: self.opener.paste,
            menus.save: lambda: self.saver.save(workspace.page),
            menus.save_as: lambda: self.saver.save(workspace.page, ask_where=True),
            menus.export: lambda: self.saver.export(workspace.page),
            menus.preview: lambda: self.saver.preview(workspace.page),
            menus.copy: self._copy,
            menus.generate: self._generate,
            menus.take: self._take_quiz,
        }
        slots: dict[QAction, Callable[[], object]] = {
            menus.quit: self.close,
            menus.undo: partial(reviewer.step, -1),
            menus.redo: partial(reviewer.step, 1),
            menus.rename: reviewer.rename,
            menus.parts: workspace.sources.document_view.choose_parts,
            menus.other_side: workspace.go_to_other_side,
            menus.cancel: self.runner.cancel,
            menus.add_one: partial(generator.add_more, 1),
            menus.add_five: partial(generator.add_more, 5),
            menus.ask: generator.ask_about_selection,
            menus.write: reviewer.write,
            menus.edit: reviewer.edit,
            menus.replace: generator.replace_selected,
            menus.up: partial(reviewer.move, -1),
            menus.down: partial(reviewer.move, 1),
            menus.remove: reviewer.remove,
            menus.next_weak: reviewer.next_weak,
            menus.approve: reviewer.approve,
            menus.check: self.checker.check_selected,
            menus.log: lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(profile.log_path())),
            menus.about: self._about,
        }
        slots |= {action: partial(self._after_editing, slot) for action, slot in after_editing.items()}
        slots |= {action: partial(self.tabs.setCurrentIndex, index) for index, action in enumerate(menus.tabs)}
        for action in menus.colours.actions():
            action.setChecked(action.data() == theme.chosen())
            slots[action] = partial(theme.choose, action.data())
        for action, slot in slots.items():
            action.triggered.connect(lambda _, slot=slot: slot())
        for action in (menus.generate, menus.ask, menus.add_one, menus.add_five, menus.next_weak):
            action.triggered.connect(lambda: workspace.show_side(source=False))
        for form in (*(page.form for page in workspace.pages.values()), *self.batch.form.forms.values()):
            menus.methods.toggled.connect(form.offer_methods)
        profile.remember("window/methods", menus.methods)

    def _connect_panes(self) -> None:
        sources = self.workspace.sources
        for chosen in (sources.document_welcome.file_chosen, sources.infobox_welcome.file_chosen, self.recent.chosen):
            chosen.connect(lambda path: self._after_editing(partial(self.opener.open, path)))
        self.tabs.currentChanged.connect(self._show_tab)
        self.workspace.page_shown.connect(self.tabs.setCurrentIndex)
        self.workspace.changed.connect(self._refresh)
        self.runner.busy_changed.connect(self._refresh)

    def _after_editing(self, slot: Callable[[], object]) -> None:
        if self.reviewer.finish_editing():
            slot()

    def _show_tab(self, index: int) -> None:
        pages = list(self.workspace.pages.values())
        self._views.setCurrentIndex(max(0, index - len(pages) + 1))
        if index < len(pages):
            self.workspace.show_page(pages[index])
        self._refresh()

    def _refresh(self) -> None:
        page, view, idle = self.workspace.page, self._views.currentWidget(), not self.runner.busy
        in_workspace = view is self.workspace
        enable_actions(self.menus, self.workspace, idle=idle, in_workspace=in_workspace, in_batch=view is self.batch)
        self.workspace.sources.set_busy(not idle)
        for control in (self.batch.form, self.batch.start_button, self.models):
            control.setEnabled(idle)
        self.side_button.setVisible(in_workspace and self.workspace.is_narrow)
        self.side_button.setText(self.tr("Show result") if self.workspace.wants_source else self.tr("Show source"))
        self.status.setVisible(not idle or self.height() >= _ROOM_FOR_IDLE_FOOT)
        name = page.title.text().replace("[*]", "[*][*]") if page.result and in_workspace else ""
        self.setWindowTitle(f"{name}[*] – Quizwright" if name else "Quizwright[*]")
        self.setWindowModified(page.unsaved and in_workspace)

    def _generate(self) -> None:
        if self._views.currentWidget() is self.batch:
            self.batch.start()
        else:
            self.generator.generate()

    def _take_quiz(self) -> None:
        quiz = self.workspace.quiz.result
        assert isinstance(quiz, Quiz)
        self._views.hide()  # The source and the keys would show around the dialog.
        PupilDialog(self, quiz).ask()
        self._views.show()

    def _copy(self) -> None:
        assert self.workspace.page.result
        QApplication.clipboard().setText(quizwright.as_text(self.workspace.page.result))
        self.banner.tell("good", [self.tr("The {0} is copied, ready to paste.").format(self.workspace.page.noun)])

    def _about(self) -> None:
        text = self.tr(
            "Quizwright makes quizzes, summaries and biographies from your own documents, on your own computer.\n\n"
            "Language models write and check them, and can be wrong: read a result before you hand it out.\n\n"
            "The window uses Qt and PySide6 under the LGPL, version 3."
        )
        QMessageBox.about(self, self.tr("About Quizwright"), text)
