"""The main window: puts the parts together, and keeps their controls in step."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox, QStackedWidget, QTabBar

import quizwright
from quizwright_desktop.banner import Banner
from quizwright_desktop.batch_page import BatchPage
from quizwright_desktop.dialogs import Dialogs
from quizwright_desktop.generating import Generator
from quizwright_desktop.menus import Menus
from quizwright_desktop.opening import Opener, paths_in
from quizwright_desktop.runner import Runner
from quizwright_desktop.saving import Saver
from quizwright_desktop.widgets import STRETCH, column, framed, row
from quizwright_desktop.worker import Worker
from quizwright_desktop.workspace import Workspace


class Window(QMainWindow):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.worker = worker
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.banner, self.dialogs, self.workspace = Banner(), Dialogs(self), Workspace()
        self.runner = Runner(worker, self.banner, self.dialogs)
        self.saver = Saver(self.runner, self.banner, self.dialogs)
        self.opener = Opener(self.workspace, self.runner, self.saver, self.banner, self.dialogs)
        self.generator = Generator(self.workspace, self.runner, self.saver, self.banner)
        self.batch = BatchPage(self.runner, self.banner, self.dialogs)
        self._views = QStackedWidget()
        tab_names = [self.tr("Quiz"), self.tr("Summary"), self.tr("Biography"), self.tr("Batch")]
        self.menus = Menus(self.menuBar(), tab_names)
        self._lay_out(tab_names)
        self._connect_menus()
        self._connect_panes()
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
            self.tabs.setCurrentIndex(self.tabs.count() - 1)
        else:
            self.opener.take(event.mimeData())
        # A program that is told of a move deletes what was dragged out of it.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_interrupt() and self.saver.may_discard(*self.workspace.pages.values()):
            self.worker.close()
            event.accept()
        else:
            event.ignore()

    def _may_interrupt(self) -> bool:
        if not self.runner.busy:
            return True
        question, explanation = self.tr("Quizwright is still working."), self.tr("Do you want to stop it and quit?")
        return self.dialogs.choose(question, explanation, self.tr("Stop and quit")) is not None

    def _lay_out(self, tab_names: list[str]) -> None:
        for name in tab_names:
            self.tabs.addTab(name)
        self.tabs.setAccessibleName(self.tr("Task"))
        self._views.addWidget(self.workspace)
        self._views.addWidget(self.batch)
        layout = column(row(self.tabs, STRETCH), self.banner, self._views, self.runner, grow=self._views)
        layout.setContentsMargins(14, 2, 14, 8)
        self.setCentralWidget(framed(layout))
        self.setAcceptDrops(True)
        self.resize(QSize(1366, 820).boundedTo(self.screen().availableSize() * 0.94))
        self.workspace.sources.document_welcome.open_button.setFocus()

    def _connect_menus(self) -> None:
        menus, workspace = self.menus, self.workspace
        ready = self.tr("The models are installed, and ready to use without the internet.")
        for action, slot in (
            (menus.open, self.opener.browse),
            (menus.open_pages, self.opener.browse_pages),
            (menus.save, lambda: self.saver.save(workspace.page)),
            (menus.save_as, lambda: self.saver.save(workspace.page, ask_where=True)),
            (menus.export, lambda: self.saver.export(workspace.page)),
            (menus.quit, self.close),
            (menus.paste, self.opener.paste),
            (menus.copy, self._copy),
            (menus.parts, workspace.sources.document_view.choose_parts),
            (menus.remove, workspace.quiz.cards.request_removal),
            (menus.generate, self._generate),
            (menus.cancel, self.runner.cancel),
            (menus.set_up, lambda: self.runner.set_up(lambda: self.banner.tell("good", [ready]))),
            (menus.about, self._about),
        ):
            action.triggered.connect(slot)
        for index, action in enumerate(menus.tabs):
            action.triggered.connect(lambda _, index=index: self.tabs.setCurrentIndex(index))
        workspace.quiz.cards.addAction(menus.remove)

    def _connect_panes(self) -> None:
        sources = self.workspace.sources
        for welcome in (sources.document_welcome, sources.infobox_welcome):
            welcome.paste_requested.connect(self.opener.paste)
            welcome.sample_requested.connect(self.opener.open)
        for pane in (sources.document_welcome, sources.infobox_welcome, sources.document_view, sources.infobox_view):
            pane.open_requested.connect(self.opener.browse)
        for page in self.workspace.pages.values():
            page.generate_requested.connect(self.menus.generate.trigger)
            page.save_requested.connect(self.menus.save.trigger)
            page.export_requested.connect(self.menus.export.trigger)
            page.cards.selection_changed.connect(self._refresh)
        self.tabs.currentChanged.connect(self._show_tab)
        self.workspace.page_shown.connect(self.tabs.setCurrentIndex)
        self.workspace.changed.connect(self._refresh)
        self.runner.busy_changed.connect(self._refresh)

    def _show_tab(self, index: int) -> None:
        pages = list(self.workspace.pages.values())
        self._views.setCurrentWidget(self.workspace if index < len(pages) else self.batch)
        if index < len(pages):
            self.workspace.show_page(pages[index])
        self._refresh()

    def _refresh(self) -> None:
        menus, workspace, page, sources = self.menus, self.workspace, self.workspace.page, self.workspace.sources
        idle, in_batch = not self.runner.busy, self._views.currentWidget() is self.batch
        has_items = bool(page.items) and not in_batch
        for enabled, controls in (
            (idle, (menus.open, menus.open_pages, menus.paste, menus.set_up, self.batch.form, self.batch.start_button)),
            (not idle, (menus.cancel,)),
            (idle and (in_batch or sources.has_source), (menus.generate, page.generate_button)),
            (has_items, (menus.save, menus.save_as, menus.copy, page.save_button)),
            (idle and has_items, (menus.export, page.export_button)),
            (idle and has_items and page is workspace.quiz and bool(page.cards.selected), (menus.remove,)),
            (idle and not in_batch and not sources.for_biography and sources.document_view.has_parts, (menus.parts,)),
        ):
            for control in controls:
                control.setEnabled(enabled)
        sources.set_busy(not idle)
        workspace.quiz.cards.set_removable(idle)
        name = page.title.text().replace("[*]", "[*][*]") if page.result and not in_batch else ""
        self.setWindowTitle(f"{name}[*] – Quizwright" if name else "Quizwright[*]")
        self.setWindowModified(page.unsaved and not in_batch)

    def _generate(self) -> None:
        if self._views.currentWidget() is self.batch:
            self.batch.start()
        else:
            self.generator.generate()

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
