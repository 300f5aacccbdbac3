"""The main window: puts the parts together, and keeps their controls in step."""

import traceback
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray, QEvent, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar

from quizwright import Quiz
from quizwright_desktop import profile
from quizwright_desktop.commands.autosave import Autosave
from quizwright_desktop.commands.checking import BackgroundChecks
from quizwright_desktop.commands.display import Display
from quizwright_desktop.commands.editing import Editing
from quizwright_desktop.commands.editors import Editors
from quizwright_desktop.commands.exporting import Exporter
from quizwright_desktop.commands.extending import Extender
from quizwright_desktop.commands.generating import Generator
from quizwright_desktop.commands.opening import Opener, paths_in
from quizwright_desktop.commands.reserve import Reserve
from quizwright_desktop.commands.reusing import Reuser
from quizwright_desktop.commands.reviewing import Reviewer
from quizwright_desktop.commands.revision import Revision
from quizwright_desktop.commands.saving import Saver
from quizwright_desktop.commands.sentence_checking import SentenceChecks
from quizwright_desktop.commands.swapping import OptionFinder
from quizwright_desktop.pages.batch import BatchPage
from quizwright_desktop.pages.models import ModelsPage
from quizwright_desktop.pages.workspace import Workspace
from quizwright_desktop.review.pupil import PupilDialog
from quizwright_desktop.session.engine_choices import EngineChoices
from quizwright_desktop.session.recent import RecentFiles
from quizwright_desktop.shell.availability import enable_actions
from quizwright_desktop.shell.help import Help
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
    another_wanted = Signal()
    quit_wanted = Signal()
    closed = Signal()

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.worker = worker
        tasks = self.tr("Quiz"), self.tr("Summary"), self.tr("Biography"), self.tr("Glossary")
        tab_names = [*tasks, self.tr("Batch"), self.tr("Models")]
        self.tabs, self._views = QTabBar(drawBase=False, expanding=False), QStackedWidget()
        self.menus = Menus(self.menuBar(), tab_names)
        self.banner, self.dialogs, self.workspace = Banner(), Dialogs(self), Workspace(self.menus)
        self.recent = RecentFiles(self.menus.recent)
        self.side_button = button("", self.menus.other_side.trigger, "link")
        self.runner = Runner(worker)
        self.runner.told.connect(self.banner.tell)
        self.runner.choose_engine(EngineChoices.kept())
        self.installer = Installer(
            self.runner,
            Worker(worker.make_engine, worker.grace_ms),
            self.banner,
            self.dialogs,
            self.workspace.documents,
        )
        self.status = StatusStrip(self.runner, names_device=True)
        self.set_up_status = StatusStrip(self.installer.downloads, names_device=False)
        self._make_commands()
        self.batch = BatchPage(self.runner, self.installer, self.banner, self.dialogs)
        self.models = ModelsPage(self.runner, self.installer, self.banner, self.dialogs)
        self._lay_out(tab_names)
        self._connect_menus()
        self._connect_panes()
        self._refresh()

    def report_fault(self, error: BaseException) -> None:
        """Own up to a fault in the window's own process, which Qt would only print."""
        details = "".join(traceback.format_exception(error))
        profile.log.error("%s", details)
        self.banner.tell("bad", *self.runner.explain(Failed(None, details)))

    def changeEvent(self, event: QEvent) -> None:
        """A choice that was made in another window, such as to stop sending text away, holds here too."""
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.runner.choose_engine(EngineChoices.kept())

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
            self.batch.use_folder(paths[0])
            self.tabs.setCurrentIndex(len(self.workspace.pages))
        elif self.editors.finish():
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
            self.reserve.close()
            self.installer.close()
            self.worker.close()
            self.closed.emit()
            event.accept()
        else:
            event.ignore()

    def _may_interrupt(self) -> bool:
        if not (self.runner.busy or self.installer.downloads.busy):
            return True
        question, explanation = self.tr("Quizwright is still working."), self.tr("Do you want to stop it and quit?")
        return self.dialogs.choose(question, explanation, self.tr("Stop and quit")) is not None

    def _may_leave_editor(self) -> bool:
        if self.editors.finish():
            return True
        is_term = self.workspace.glossary.editor is not None
        question = self.tr("A term is not finished.") if is_term else self.tr("A question is not finished.")
        loss = self.tr("If you quit, what you typed in it is lost.")
        return self.dialogs.choose(question, loss, self.tr("Quit anyway")) is not None

    def _may_leave_fields(self) -> bool:
        if not self.workspace.fields.has_changes_beyond(self.workspace.biography.history.work.infobox):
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
        # The banner is below the work, so that a message never pushes that from under the pointer.
        foot = self.banner, self.set_up_status, self.status
        layout = column(row(self.tabs, STRETCH, self.side_button), self._views, *foot, grow=self._views)
        layout.setContentsMargins(14, 2, 14, 8)
        self.setCentralWidget(framed(layout))
        self.setAcceptDrops(True)
        fit_screen(self, 1366, 820)
        if self.height() < _ROOM_FOR_IDLE_FOOT:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        for key, restore in (("geometry", self.restoreGeometry), ("sides", self.workspace.restoreState)):
            if isinstance(kept := profile.settings().value(f"window/{key}"), QByteArray):
                restore(kept)
        self.workspace.sources.take_focus()

    def _make_commands(self) -> None:
        workspace, runner, installer, banner, dialogs = (
            self.workspace,
            self.runner,
            self.installer,
            self.banner,
            self.dialogs,
        )
        # It is made before the checks, so that a teacher who is waiting on Swap comes before them.
        finder = OptionFinder(workspace, runner)
        self.checks = BackgroundChecks(workspace, runner, installer, banner)
        self.sentence_checks = SentenceChecks(workspace, runner, installer, banner)
        self.editors = Editors(workspace, Editing(workspace, self.checks, finder), self.sentence_checks)
        self.reviewer = Reviewer(workspace)
        self.saver = Saver(workspace, banner, dialogs, self.recent)
        self.exporter = Exporter(workspace, runner, banner, dialogs)
        self.reuser = Reuser(workspace, runner, installer, self.checks, banner, dialogs)
        self.opener = Opener(workspace, runner, self.editors, self.saver, self.reuser, banner, dialogs, self.recent)
        self.reserve = Reserve(workspace, runner)
        self.generator = Generator(workspace, runner, installer, self.saver, self.reserve, banner)
        self.revision = Revision(workspace, self.editors, self.generator, self.exporter, dialogs)
        self.display = Display(workspace, self.exporter, dialogs)
        self.extender = Extender(workspace, installer, self.reserve, banner)
        self.autosave = Autosave(workspace, self.editors, banner)
        self.help = Help(self)

    def _connect_menus(self) -> None:
        menus, workspace, reviewer, extender = self.menus, self.workspace, self.reviewer, self.extender
        # These take the quiz as a whole, so a question that is being edited joins it first.
        after_editing: dict[QAction, Callable[[], object]] = {
            menus.open: self.opener.browse,
            menus.open_pages: self.opener.browse_pages,
            menus.add_source: self.opener.browse_to_add,
            menus.paste: self.opener.paste,
            menus.import_bank: self.reuser.import_file,
            menus.search_saved: self.reuser.search_saved,
            menus.own_questions: self.reuser.offer_own_questions,
            menus.save: lambda: self.saver.save(workspace.page),
            menus.save_as: lambda: self.saver.save(workspace.page, ask_where=True),
            menus.export: self.exporter.export,
            menus.preview: self.exporter.preview,
            menus.revision: self.revision.begin,
            menus.display: self.display.begin,
            menus.matching: self.reuser.add_matching,
            menus.copy: self.exporter.copy_as_text,
            menus.rename: reviewer.change_title,
            menus.shuffle: reviewer.shuffle_options,
            menus.generate: self._generate,
            menus.take: self._take_quiz,
        }
        slots: dict[QAction, Callable[[], object]] = {
            menus.new_window: self.another_wanted.emit,
            menus.close_source: workspace.documents.close_current,
            menus.quit: self.quit_wanted.emit,
            menus.undo: partial(reviewer.step, -1),
            menus.redo: partial(reviewer.step, 1),
            menus.copy_questions: self.reuser.copy,
            menus.find_in_source: workspace.begin_finding,
            menus.parts: workspace.sources.choose_parts,
            menus.other_side: workspace.go_to_other_side,
            menus.cancel: self.runner.cancel,
            menus.add_one: partial(extender.add_more, 1),
            menus.add_five: partial(extender.add_more, 5),
            menus.add_from_document: partial(extender.add_more, 5, from_current=True),
            menus.ask: extender.ask_about_selection,
            menus.replace: extender.replace_selected,
            menus.write: self.editors.write,
            menus.edit: self.editors.edit,
            menus.check: lambda: self._checks_in_view().check_selected(),
            menus.check_all: lambda: self._checks_in_view().check_unchecked(),
            menus.up: partial(reviewer.move, -1),
            menus.down: partial(reviewer.move, 1),
            menus.remove: reviewer.remove,
            menus.next_to_check: reviewer.go_to_next_to_check,
            menus.approve: reviewer.approve,
            menus.guide: self.help.show_guide,
            menus.log: self.help.show_log,
            menus.about: self.help.show_about,
        }
        slots |= {action: partial(self._after_editing, slot) for action, slot in after_editing.items()}
        slots |= {action: partial(self.tabs.setCurrentIndex, index) for index, action in enumerate(menus.tabs)}
        for action in menus.colours.actions():
            action.setChecked(action.data() == theme.chosen())
            slots[action] = partial(theme.choose, action.data())
        for action, slot in slots.items():
            action.triggered.connect(lambda _, slot=slot: slot())
        for action in (menus.generate, menus.ask, menus.add_one, menus.add_five, menus.next_to_check):
            action.triggered.connect(lambda: workspace.show_side(source=False))
        for pane in (workspace, self.batch):
            menus.methods.toggled.connect(pane.offer_methods)
        profile.remember("window/methods", menus.methods)

    def _connect_panes(self) -> None:
        for chosen in (self.workspace.sources.file_chosen, self.recent.chosen, self.batch.saved_work_chosen):
            chosen.connect(lambda path: self._after_editing(partial(self.opener.open, path)))
        self.tabs.currentChanged.connect(self._show_tab)
        self.workspace.page_shown.connect(self.tabs.setCurrentIndex)
        self.workspace.changed.connect(self._refresh)
        self.installer.busy_changed.connect(self._refresh)
        self.runner.busy_changed.connect(self._refresh)
        for runner in (self.runner, self.installer.downloads):
            runner.model_failed.connect(self._offer_models_page)
        for changed in (self.workspace.documents.changed, self.workspace.quiz.history.changed):
            changed.connect(self.installer.forget_waiting)

    def _offer_models_page(self) -> None:
        if not self.models.isVisible():
            self.banner.offer(self.tr("Go to Models"), self.menus.tabs[-1].trigger)

    def _checks_in_view(self) -> BackgroundChecks | SentenceChecks:
        return self.checks if self.workspace.page is self.workspace.quiz else self.sentence_checks

    def _after_editing(self, slot: Callable[[], object]) -> None:
        if self.editors.finish():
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
        self.batch.set_busy(not idle)
        self.models.setEnabled(idle and not self.installer.busy)
        self.set_up_status.setVisible(self.installer.downloads.busy)
        self.side_button.setVisible(in_workspace and self.workspace.is_narrow)
        self.side_button.setText(self.tr("Show result") if self.workspace.wants_source else self.tr("Show source"))
        self.status.setVisible(not idle or self.height() >= _ROOM_FOR_IDLE_FOOT)
        name = page.name.replace("[*]", "[*][*]") if page.result and in_workspace else ""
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
