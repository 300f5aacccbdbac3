"""Asks where a result is going."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QListWidgetItem, QWidget

from quizwright import FORMATS
from quizwright.core.results import Exportable
from quizwright_desktop.pages.print_form import PRINTED_FORMATS, PrintForm
from quizwright_desktop.widgets.basics import caption, choice_list, fit_screen
from quizwright_desktop.widgets.dialogs import Dialog


def formats_for(result_type: type[Exportable]) -> list[str]:
    """The formats that can hold this type of result, the printed ones first."""
    names = (name for name, format in FORMATS.items() if result_type in format.kinds)
    return sorted(names, key=lambda name: name not in PRINTED_FORMATS)


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, result: Exportable, last_format: str) -> None:
        super().__init__(parent)
        self.destinations, self.print_form = choice_list(), PrintForm()
        self.picture = QCheckBox(self.tr("With a p&icture, which you choose next"))
        names = [name for name in formats_for(type(result)) if name != "json"]  # That one is Save.
        for name in names:
            QListWidgetItem(FORMATS[name].label, self.destinations).setData(Qt.ItemDataRole.UserRole, name)
        self.destinations.currentRowChanged.connect(lambda: self.print_form.suit(type(result), [self.format]))
        self.destinations.currentRowChanged.connect(lambda: self.picture.setEnabled(self.format == "display"))
        self.destinations.setCurrentRow(names.index(last_format) if last_format in names else 0)
        self.destinations.itemDoubleClicked.connect(self.accept)
        heading = caption(self.tr("&Where is it going?"), self.destinations)
        self.lay_out(self.tr("Export"), self.tr("Export…"), heading, self.destinations, self.print_form, self.picture)
        self.picture.setVisible("display" in names)
        rest = self.sizeHint().height() - self.destinations.sizeHint().height()
        fit_screen(self, 440, rest + self.destinations.sizeHintForRow(0) * len(names) + 6)

    @property
    def wants_picture(self) -> bool:
        return self.picture.isEnabled() and self.picture.isChecked()

    @property
    def format(self) -> str:
        return str(self.destinations.currentItem().data(Qt.ItemDataRole.UserRole))
