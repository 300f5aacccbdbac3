"""Reads PDFs: the text layer where there is one, and OCR where a page is only a picture."""

import re
from contextlib import closing
from dataclasses import replace
from typing import Any

from quizwright.core.errors import InputError, PasswordError
from quizwright.documents.blocks import InputFile, Reading, check_length
from quizwright.documents.cleaning import clean
from quizwright.documents.pdf import ocr
from quizwright.documents.pdf.flow import page_blocks
from quizwright.documents.pdf.folios import printed_pages
from quizwright.documents.pdf.layout import Page, reading_order
from quizwright.documents.pdf.textlayer import read_page
from quizwright.documents.selection import parse_pages
from quizwright.documents.structure.roles import reads_as_heading

# Running headers show only beside other pages, and the first chosen page may be in the middle of a section.
_CONTEXT_PAGES = 2
_COUNT_FIRST_PAGES = 500
_STAMP_LENGTH = 100
_BOOK_PAGES = 10


def read(file: InputFile) -> Reading:
    """Read the chosen pages of a PDF, and their neighbours."""
    with closing(_open(file)) as pdf:
        pdf.init_forms()
        count = len(pdf)
        chosen = parse_pages(file.pages, count, file.name) if file.pages else list(range(1, count + 1))
        if len(chosen) > _COUNT_FIRST_PAGES:
            _check_length(pdf, chosen, file)
        steps = range(-_CONTEXT_PAGES, _CONTEXT_PAGES + 1)
        numbers = sorted({number + step for number in chosen for step in steps if 1 <= number + step <= count})
        pages = {}
        for done, number in enumerate(numbers):
            file.monitor.check()
            file.monitor.progress(f"Reading page {number}", done / len(numbers))
            pages[number] = _text_page(pdf, number)
        for number in set(numbers).difference(chosen):
            pages[number] = replace(pages[number], unread=())
        scanned = _scanned(pdf, [pages[number] for number in chosen])
        for done, number in enumerate(scanned):
            ocr.announce(file, number, done / len(scanned))
            with closing(pdf[number - 1]) as page:
                picture = page.render(scale=ocr.LONGER_SIDE / max(page.get_size())).to_pil()
                pages[number] = ocr.recognise(picture, number)
        title = _title(pdf, [pages.get(number) or _text_page(pdf, number) for number in range(1, min(count, 3) + 1)])
        printed = _page_labels(pdf) or printed_pages(list(pages.values()))
    notices = (ocr.notice(len(scanned)),) if any(pages[number].lines for number in scanned) else ()
    return Reading(page_blocks(list(pages.values())), title, count, notices, marks_headings=True, printed_pages=printed)


def _page_labels(pdf: Any) -> dict[int, str]:
    """The numbers that the file gives its pages, if those are not just their places."""
    labels = {number: clean(pdf.get_page_label(number - 1)) for number in range(1, len(pdf) + 1)}
    return {number: label for number, label in labels.items() if label and label != str(number)}


def _open(file: InputFile) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(file.data, password=file.password or None)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_SECURITY:
            raise InputError(f"{file.name} is copy-protected (DRM). Choose a copy that is not.") from error
        if error.err_code != pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise
        if file.password:
            raise PasswordError(f"That password does not open {file.name}. Check it, and try again.") from error
        raise PasswordError(f"{file.name} is locked. Give its password to open it.") from error


def _text_page(pdf: Any, number: int) -> Page:
    with closing(pdf[number - 1]) as page:
        return read_page(page, number)


def _check_length(pdf: Any, numbers: list[int], file: InputFile) -> None:
    """Counting words is far quicker than laying them out."""
    words = 0
    for number in numbers:
        file.monitor.check()
        with closing(pdf[number - 1]) as page:
            words += len(page.get_textpage().get_text_range().split())
        check_length(words, file.name)


def _readable_length(page: Page) -> int:
    """How much text a page has, or 0 if its fonts do not say which letters they draw."""
    text = "".join(line.text for line in page.lines)
    return 0 if len(re.findall("[\ufffd\ue000-\uf8ff]", text)) > len(text) / 3 else len(text)


def _scanned(pdf: Any, pages: list[Page]) -> list[int]:
    """The pages to recognise. A scanner's stamp is not text, and the picture on a book's cover is not worth it."""
    has_text = any(_readable_length(page) > _STAMP_LENGTH for page in pages)
    covers = (1, len(pdf)) if has_text and len(pdf) > _BOOK_PAGES else ()
    # Among pages of text, a few words on a wide picture are a slide with a background.
    bare = [
        page
        for page in pages
        if _readable_length(page) <= (0 if has_text and page.width > page.height else _STAMP_LENGTH)
    ]
    return [page.number for page in bare if page.number not in covers and _shows_something(pdf, page)]


def _shows_something(pdf: Any, page: Page) -> bool:
    import pypdfium2.raw as pdfium

    with closing(pdf[page.number - 1]) as drawn:
        if not _readable_length(page):
            return pdfium.FPDFPage_CountObjects(drawn) > 0
        pictures = (picture.get_bounds() for picture in drawn.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
        area = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
        return area > page.width * page.height / 2


def _title(pdf: Any, pages: list[Page]) -> str:
    """The stated title if the opening pages bear it out, since many files state "Document1"; else the largest type."""
    stated = clean(pdf.get_metadata_value("Title"))
    first = next((page for page in pages if page.lines), None)
    if first is None:
        return ""
    printed = " ".join(line.text for page in pages for line in page.lines)
    if " " in stated and stated.casefold() in printed.casefold():
        return stated
    sizes = sorted(line.size for line in first.lines)
    largest = " ".join(
        line.text for line in reading_order(first.lines) if line.size > 0.97 * sizes[-1] and not line.apart
    )
    at_top = min(first.lines, key=lambda line: (-line.size, line.baseline)).baseline < 0.6 * first.height
    stands_out = sizes[-1] > 1.2 * sizes[len(sizes) // 2] or len(sizes) < 5
    return largest if stands_out and at_top and reads_as_heading(largest, True) else ""
