"""The small dialogs: questions, passwords and file names."""

from collections.abc import Callable, Iterable
from math import ceil
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from quizwright import PICTURE_SUFFIXES
from quizwright_desktop import profile
from quizwright_desktop.widgets.basics import STRETCH, Part, button, caption, column, fit_screen, label, line_edit, row

_OTHER = 2  # A result beside Rejected and Accepted.


def size_in_words(size_bytes: int) -> str:
    return f"{size_bytes / 1e9:.1f} GB" if size_bytes >= 1e9 else f"{ceil(size_bytes / 1e6)} MB"


class Dialog(QDialog):
    """A dialog that is shown once. `lay_out` ends it in Cancel and a button that names what it does."""

    def lay_out(self, title: str, action: str, *parts: Part, other: str = "") -> None:
        self.setWindowTitle(title)
        self.confirm, self.cancel = button(action, self.accept, "primary"), button(self.tr("Cancel"), self.reject)
        others = [button(other, lambda: self.done(_OTHER))] if other else []
        self.setLayout(column(*parts, row(*others, STRETCH, self.cancel, self.confirm), margin=20, spacing=14))
        self.confirm.setDefault(True)

    def fit(self) -> None:
        """Take a comfortable width, and the height that wrapped text needs at that width."""
        self.ensurePolished()
        width = self.fontMetrics().averageCharWidth() * 70
        self.setFixedSize(width, self.heightForWidth(width))

    @property
    def chose_other(self) -> bool:
        return self.result() == _OTHER

    def ask(self) -> bool:
        """Show the dialog once. Its controls can be read until the event loop next runs."""
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted


class Dialogs(QObject):
    """Asks on behalf of one window, and remembers the folder last used."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.window = window

    @property
    def folder(self) -> Path:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        folders = (Path(text) for text in (profile.text_setting("folder"), documents) if text)
        return next((folder for folder in folders if folder.is_dir()), Path.home())

    @folder.setter
    def folder(self, folder: Path) -> None:
        profile.settings().setValue("folder", str(folder))

    def choose(
        self, question: str, explanation: str, action: str, other: str = "", *, is_risky: bool = False
    ) -> Literal["action", "other"] | None:
        """Which button was pressed, or None for Cancel. Enter does not take an action that `is_risky`."""
        dialog = Dialog(self.window)
        dialog.lay_out("Quizwright", action, label(question, "heading"), label(explanation), other=other)
        dialog.fit()
        usual = dialog.cancel if is_risky else dialog.confirm
        usual.setDefault(True)
        usual.setFocus()
        if dialog.ask():
            return "action"
        return "other" if dialog.chose_other else None

    def password(self, name: str, *, was_wrong: bool) -> str | None:
        text = self.tr("That password does not open {0}. Try again.") if was_wrong else self.tr("{0} is locked.")
        field = line_edit()
        field.setEchoMode(QLineEdit.EchoMode.Password)
        return self._type(text.format(name), self.tr("Password"), field)

    def pages(self, name: str) -> str | None:
        field = line_edit(self.tr("For example 3-9, 12"))
        return self._type(self.tr("Which pages of {0}?").format(name), self.tr("Pages"), field)

    def file_to_open(self, title: str, filters: list[str]) -> Path | None:
        return self._pick(title, filters, lambda dialog: dialog.setFileMode(QFileDialog.FileMode.ExistingFile))

    def picture(self) -> Path | None:
        return self.file_to_open(self.tr("Choose a picture"), [file_filter(self.tr("Pictures"), PICTURE_SUFFIXES)])

    def folder_to_use(self, title: str) -> Path | None:
        return self._pick(title, [], lambda dialog: dialog.setFileMode(QFileDialog.FileMode.Directory))

    def file_to_write(self, title: str, name: str, description: str, suffix: str) -> Path | None:
        """A path that ends in `suffix`, and that the teacher has agreed to replace if it exists."""

        def prepare(dialog: QFileDialog) -> None:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix(suffix)
            dialog.selectFile(name + suffix)

        path = self._pick(title, [f"{description} (*{suffix})"], prepare)
        if path is None or path.name.lower().endswith(suffix):
            return path
        # Qt takes the ".2" of "Unit 4.2" for a suffix, and so has neither added ours nor asked about that file.
        path = path.with_name(path.name + suffix)
        question = self.tr("{0} already exists.").format(path.name)
        if path.exists() and self.choose(question, self.tr("Do you want to replace it?"), self.tr("Replace")) is None:
            return None
        return path

    def _type(self, explanation: str, name: str, field: QLineEdit) -> str | None:
        dialog = Dialog(self.window)
        dialog.lay_out(name, self.tr("Open"), label(explanation), row(caption(name, field), field))
        dialog.fit()
        return field.text() if dialog.ask() else None

    def _pick(self, title: str, filters: list[str], prepare: Callable[[QFileDialog], None]) -> Path | None:
        dialog = QFileDialog(self.window, title, str(self.folder), ";;".join(filters))
        prepare(dialog)
        path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        if path:
            self.folder = path.parent
        return path


class TextDialog(QDialog):
    """Text that is too long for the window, to read or to copy."""

    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        view = QPlainTextEdit(text, readOnly=True)
        view.setAccessibleName(title)
        self.setLayout(column(view, row(STRETCH, button(self.tr("Close"), self.accept)), margin=18))
        fit_screen(self, 680, 420)


def file_filter(name: str, suffixes: Iterable[str]) -> str:
    return f"{name} ({' '.join(f'*{suffix}' for suffix in sorted(suffixes))})"


def open_outside(path: Path) -> bool:
    """Show a file or folder in the program that the system has for it, and say whether there is one."""
    return QDesktopServices.openUrl(QUrl.fromLocalFile(path.absolute()))
