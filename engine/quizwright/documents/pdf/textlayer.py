"""Gathers the characters of a PDF page into lines."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double, c_int, c_void_p, cast, create_string_buffer
from dataclasses import dataclass, replace
from typing import Any

from quizwright.documents.cleaning import clean_line, lowered, raised
from quizwright.documents.pdf.layout import Line, Page
from quizwright.languages.en.dictionary import english_words

_WIDE_GAP = 1.8
_COLUMN_WORDS = 5
_LINE_END_HYPHENS = (0x2, 0xFFFE)  # PDFium's own marks.
_STRESSED = re.compile(r"(?i)bold|black|heavy|demi|-medi\b|ital|oblique|-it\b|cmbx|cmti|sfbx|sfsx")
_MONOSPACED = re.compile(r"(?i)mono(?!type)|courier|consol|cmtt|sftt|menlo|nimbusmon")
_MARKER = re.compile(r"\W|\(?\w{1,2}[.)]|[A-Z]?[\d.]*\.\d*|o")
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "˜": "\u0303", "ˆ": "\u0302", "ˇ": "\u030c"}
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([AEIOUaeiouınc])")
_LOST_LIGATURE = re.compile(r"(?<![\w!\"#$%])([A-Za-z]*)[!\"#$%\ufffd\x01\x03-\x08\x0e-\x1b]([a-z]{2,})")


@dataclass(frozen=True)
class _Style:
    size: float
    quarter_turns: int
    stressed: bool
    monospaced: bool


@dataclass
class _Run:
    """Neighbouring characters in one style, placed as if their text were upright."""

    text: str
    left: float
    right: float
    baseline: float
    style: _Style


def read_page(page: Any, number: int) -> Page:
    """The lines of a pypdfium2 page. Text that runs another way than the rest, such as a stamp, is left out."""
    runs = list(_runs(page.get_textpage()))
    turns = Counter(run.style.quarter_turns for run in runs for _ in run.text)
    upright = max(turns, key=turns.__getitem__, default=0)
    left, bottom, right, top = page.get_bbox()
    (x0, y0), (x1, y1) = _turned(left, bottom, upright), _turned(right, top, upright)
    lines = [
        replace(line, baseline=line.baseline - min(y0, y1))
        for row in _rows([run for run in runs if run.style.quarter_turns == upright])
        for line in _lines(row)
        if line.text
    ]
    return Page(number, abs(x1 - x0), abs(y1 - y0), lines)


def _turned(x: float, y: float, quarter_turns: int) -> tuple[float, float]:
    """A point's distance along and down text that is turned so far."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[quarter_turns]


def _runs(text: Any) -> Iterator[_Run]:
    import pypdfium2.raw as pdfium

    handle, box, x, y = text.raw, pdfium.FS_RECTF(), c_double(), c_double()
    styles: dict[int | None, _Style] = {}
    run: _Run | None = None
    space = ""
    for index in range(text.count_chars()):
        code = pdfium.FPDFText_GetUnicode(handle, index)
        character = "-" if code in _LINE_END_HYPHENS else chr(code) if 0 < code < 0x110000 else "\ufffd"
        if character.isspace():
            space = " " if character not in "\r\n" else space
            continue
        owner = cast(pdfium.FPDFText_GetTextObject(handle, index), c_void_p).value
        style = styles.get(owner) or styles.setdefault(owner, _style(text, index))
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
        turns = style.quarter_turns % 4
        left, baseline = _turned(x.value, y.value, turns)
        right = (box.right, box.top, -box.left, -box.bottom)[turns]
        if "0" <= character <= "9" and not turns and (lift := _lift(text, index, y.value, style.size)):
            style, baseline = replace(style, size=0.7 * style.size), baseline - lift
        if run and run.style == style and abs(baseline - run.baseline) < 0.5 and abs(left - run.right) < style.size:
            run.text, run.right = run.text + space + character, max(right, run.right)
        else:
            if run:
                yield run
            run = _Run(space + character, left, right, baseline, style)
        space = ""
    if run:
        yield run


def _lift(text: Any, index: int, baseline: float, size: float) -> float:
    """How far a digit is drawn above its line. A font's own superscripts and subscripts claim to be on it."""
    _, bottom, _, top = text.get_charbox(index)
    low, high = (bottom - baseline) / size, (top - baseline) / size
    is_small = 0.25 < high - low < 0.52
    return low * size if is_small and (0.2 < low < 0.6 or -0.35 < low < -0.06) else 0.0


def _style(text: Any, index: int) -> _Style:
    import pypdfium2.raw as pdfium

    matrix, name = pdfium.FS_MATRIX(), create_string_buffer(128)
    pdfium.FPDFText_GetMatrix(text.raw, index, matrix)
    pdfium.FPDFText_GetFontInfo(text.raw, index, name, len(name), c_int())
    font = name.value.decode("latin-1")
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    size = abs(pdfium.FPDFText_GetFontSize(text.raw, index)) * math.hypot(matrix.c, matrix.d)
    if size < 2:  # Bitmap fonts state no true size.
        _, bottom, _, top = text.get_charbox(index, loose=True)
        size = max(top - bottom, 2)
    slanted = abs(turns - round(turns)) > 0.15  # A watermark.
    stressed, monospaced = bool(_STRESSED.search(font)), bool(_MONOSPACED.search(font))
    return _Style(round(size, 1), -1 if slanted else round(turns) % 4, stressed, monospaced)


def _rows(runs: list[_Run]) -> Iterator[list[_Run]]:
    """Runs that follow each other along one line of the page."""
    row: list[_Run] = []
    for run in runs:
        if row and _is_drop_capital(row[-1], run):
            run = replace(run, text=row[-1].text + run.text.lstrip(), left=row.pop().left)
        if row:
            size = max(run.style.size, row[-1].style.size)
            if abs(run.baseline - row[-1].baseline) > 0.6 * size or run.left < row[-1].left - size:
                yield row
                row = []
        row.append(run)
    if row:
        yield row


def _is_drop_capital(letter: _Run, run: _Run) -> bool:
    beside = abs(run.left - letter.right) < run.style.size and -1 < letter.baseline - run.baseline < letter.style.size
    return (
        beside and len(letter.text.strip()) == 1 and letter.text.isupper() and letter.style.size > 1.8 * run.style.size
    )


def _lines(row: list[_Run]) -> list[Line]:
    """One line, or a table's row, or a line in each of several columns."""
    cells = [row[:1]]
    for run in row[1:]:
        cell = cells[-1]
        after_marker = len(cells) == len(cell) == 1 and _MARKER.fullmatch(cell[0].text.strip())
        if run.left - cell[-1].right > run.style.size * (5 if after_marker else _WIDE_GAP):
            cells.append([])
        cells[-1].append(run)
    lines = [_line(cell) for cell in cells]
    if len(lines) == 1 or any(line.text.count(" ") >= _COLUMN_WORDS for line in lines[:-1]):
        return lines
    return [replace(lines[0], text=" | ".join(line.text for line in lines), right=lines[-1].right, apart=True)]


def _line(runs: list[_Run]) -> Line:
    main = max(runs, key=lambda run: (run.style.size * (len(run.text.strip()) > 2), len(run.text), run.style.size))
    size = main.style.size
    text, is_note, reached = "", False, runs[0].left
    for run in runs:
        part = run.text.strip()
        rise = (main.baseline - run.baseline) / size if run.style.size < 0.9 * size else 0
        if rise > 0.15 and re.fullmatch(r"[\d,*∗†‡]+", part) and re.search(r"^$|[a-z]{4}$|[.,;:”’]$", text[-4:]):
            # A footnote's mark: a power follows a number, a letter or a unit.
            is_note |= not text
            part = "" if text else raised(part)
        elif abs(rise) > 0.05:
            part = raised(part) if rise > 0 else lowered(part)
        gap = (run.left - reached) / size
        spaced = gap > 0.2 or (run.text[0] == " " and (gap > 0.1 or not rise))
        text += (" " if spaced and part else "") + part
        reached = run.right
    lettered = [run for run in runs if any(map(str.isalnum, run.text))] or runs
    return Line(
        text=clean_line(_repaired(text)),
        left=runs[0].left,
        right=max(runs[0].left, *(run.right for run in runs)),
        baseline=main.baseline,
        size=size,
        stressed=all(run.style.stressed for run in lettered),
        monospaced=all(run.style.monospaced for run in lettered),
        is_note=is_note,
    )


def _repaired(text: str) -> str:
    """Mend what fonts with poor tables give: accents beside their letters, halves of characters, lost ligatures."""
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LOOSE_ACCENT.sub(
        lambda found: unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]]), text
    )
    return _LOST_LIGATURE.sub(_with_ligature, text)


def _with_ligature(found: re.Match[str]) -> str:
    words = english_words()
    if not found[1] and found[0][0] == '"' and found[2] in words:  # An opening quotation mark.
        return found[0]
    spellings = (found[1] + ligature + found[2] for ligature in ("fi", "fl", "ff", "ffi", "ffl"))
    return next((word for word in spellings if word.lower() in words), found[0])
