"""The Help menu: the guide, the log and the notice about Quizwright."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, QUrl
from PySide6.QtWidgets import QDialog, QMessageBox, QTextBrowser, QWidget

from quizwright.core.assets import asset_path
from quizwright_desktop import profile
from quizwright_desktop.widgets.basics import STRETCH, button, column, fit_screen, row
from quizwright_desktop.widgets.dialogs import open_outside


def guide_folder() -> Path:
    """An installed Quizwright has the guide among its assets, and a checkout has it among the docs."""
    installed = asset_path("guide")
    return installed if installed.is_dir() else installed.parents[1] / "docs" / "guide"


class GuideDialog(QDialog):
    """Shows the teachers' guide, which needs no internet. It stays open beside the window."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Guide"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.pages = QTextBrowser(openLinks=False)
        self.pages.setAccessibleName(self.tr("Guide"))
        self.pages.document().setDocumentMargin(16)
        self.pages.anchorClicked.connect(self._follow)
        back = button(self.tr("Back"), self.pages.backward)
        back.setEnabled(False)
        self.pages.backwardAvailable.connect(back.setEnabled)
        self.setLayout(column(self.pages, row(back, STRETCH, button(self.tr("Close"), self.accept)), margin=14))
        self.pages.setSource(QUrl.fromLocalFile(guide_folder() / "window.md"))
        fit_screen(self, 820, 720)

    def _follow(self, link: QUrl) -> None:
        """The pages for developers, to which the guide may point, are not installed with it."""
        page = self.pages.source().resolved(link)
        if page.isLocalFile() and Path(page.toLocalFile()).is_file():
            self.pages.setSource(page)


class Help(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window

    def show_guide(self) -> None:
        guide = self._window.findChild(GuideDialog) or GuideDialog(self._window)
        guide.show()
        guide.raise_()

    def show_log(self) -> None:
        open_outside(profile.log_path())

    def show_about(self) -> None:
        text = self.tr(
            "Quizwright makes quizzes, summaries and biographies from your own documents, on your own computer.\n\n"
            "Language models write and check them, and can be wrong: read a result before you hand it out.\n\n"
            "The window uses Qt and PySide6 under the LGPL, version 3."
        )
        QMessageBox.about(self._window, self.tr("About Quizwright"), text)
