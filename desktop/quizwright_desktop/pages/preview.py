"""Shows the PDF as it will be printed, and prints it."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter, QPixmap
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QScrollArea, QWidget

from quizwright import ExportOptions
from quizwright.core.results import Exportable
from quizwright_desktop.pages.print_form import PrintForm
from quizwright_desktop.widgets.banner import Banner
from quizwright_desktop.widgets.basics import STRETCH, button, column, fit_screen, framed, label, row
from quizwright_desktop.widgets.dialogs import Dialog
from quizwright_desktop.worker import jobs
from quizwright_desktop.worker.messages import Ending, Finished
from quizwright_desktop.worker.runner import Runner

_PAGE_WIDTH = 600
_PRINT_DPI = 300


class PreviewDialog(Dialog):
    """Accepting it means that the teacher wants the PDF as a file."""

    def __init__(self, parent: QWidget, result: Exportable, runner: Runner) -> None:
        super().__init__(parent)
        self._result, self._runner = result, runner
        self._pdf, self._shown = b"", ExportOptions()
        self.form, self.banner, self.facts = PrintForm(), Banner(), label(look="muted")
        self.form.suit(type(result), ["pdf"])
        self.print_button = button(self.tr("Print…"), self._print, "primary")
        self.pages = QScrollArea(widgetResizable=True)
        self.pages.setAccessibleName(self.tr("Pages"))
        self.pages.setMinimumWidth(260)
        self.pages.setFrameShape(QScrollArea.Shape.NoFrame)
        buttons = button(self.tr("Close"), self.reject), button(self.tr("Save as PDF…"), self.accept), self.print_button
        side = framed(column(self.form, self.facts, self.banner, STRETCH, row(STRETCH, *buttons), spacing=12))
        side.setFixedWidth(max(side.sizeHint().width(), 340))
        self.setLayout(row(self.pages, side, margin=14, spacing=14, grow=self.pages))
        self.setWindowTitle(self.tr("Preview and print"))
        self.print_button.setDefault(True)
        fit_screen(self, _PAGE_WIDTH + side.width() + 84, 900)
        self._wanted: ExportOptions | None = None
        self.form.changed.connect(self._want)
        runner.became_free.connect(self._render)
        self._want()

    def done(self, result: int) -> None:
        self._wanted = None
        super().done(result)

    def _want(self) -> None:
        self._wanted = self.form.options()
        self.print_button.setEnabled(False)
        self.facts.setText(self.tr("Laying out the pages…"))
        self._render()

    def _render(self) -> None:
        if self._wanted and self._runner.claim():
            job = partial(jobs.make_pdf, result=self._result, options=self._wanted)
            self._runner.run_quietly(job, partial(self._show, self._wanted))

    def _show(self, options: ExportOptions, ending: Ending) -> None:
        if options != self._wanted:  # The teacher has chosen again, or has closed the dialog.
            return
        self._wanted = None
        if not isinstance(ending, Finished):
            self.facts.clear()
            self.banner.tell("bad", *self._runner.explain(ending))
            return
        (self._pdf, notices), self._shown = ending.value, options
        self.banner.tell("warn", notices)
        sheets = [self._sheet(number) for number in range(1, _page_count(self._pdf) + 1)]
        self.pages.setWidget(framed(column(*sheets, STRETCH, margin=12, spacing=12), "desk"))
        self.facts.setText(self.tr("1 page") if len(sheets) == 1 else self.tr("{0} pages").format(len(sheets)))
        self.print_button.setEnabled(True)

    def _sheet(self, number: int) -> QWidget:
        ratio, width = self.devicePixelRatioF(), self.pages.width() - 40
        picture = QPixmap.fromImage(_page_image(self._pdf, number, width * ratio))
        picture.setDevicePixelRatio(ratio)
        sheet = label(wrap=False)
        sheet.setPixmap(picture)
        sheet.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        sheet.setAccessibleName(self.tr("Page {0}").format(number))
        return sheet

    def _print(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._result.title)
        printer.setPageSize(QPageSize.PageSizeId.A4 if self._shown.paper == "a4" else QPageSize.PageSizeId.Letter)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, _page_count(self._pdf))
        is_accepted = dialog.exec()
        dialog.deleteLater()
        if is_accepted and print_pdf(self._pdf, printer):
            self.banner.tell("good", [self.tr("Sent to the printer.")])
        elif is_accepted:
            self.banner.tell("bad", [self.tr("Nothing was printed. Check the printer, or save a PDF and print that.")])


def print_pdf(pdf: bytes, printer: QPrinter) -> bool:
    """Print the pages and copies that were chosen, and say whether the printer took them."""
    chosen = printer.pageRanges()
    numbers = [number for number in range(1, _page_count(pdf) + 1) if chosen.isEmpty() or chosen.contains(number)]
    printer.setFullPage(True)  # The PDF has margins of its own.
    painter = QPainter()
    if not numbers or not painter.begin(printer):
        return False
    paper = printer.paperRect(QPrinter.Unit.DevicePixel).size()
    for place, number in enumerate(numbers * (1 if printer.supportsMultipleCopies() else printer.copyCount())):
        if place:
            printer.newPage()
        image = _page_image(pdf, number, paper.width() * _PRINT_DPI / printer.resolution())
        size = image.size().toSizeF().scaled(paper, Qt.AspectRatioMode.KeepAspectRatio)
        painter.drawImage(QRectF(QPointF(), size), image)
    return painter.end()


def _page_count(pdf: bytes) -> int:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def _page_image(pdf: bytes, number: int, width: float) -> QImage:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        page = document[number - 1]
        bitmap = page.render(scale=width / page.get_width(), grayscale=True)
        pixels = bytes(bitmap.buffer)
        return QImage(pixels, bitmap.width, bitmap.height, bitmap.stride, QImage.Format.Format_Grayscale8).copy()
