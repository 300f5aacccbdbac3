"""Gathers the characters of a PDF page into lines."""

import re
import unicodedata
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from quizwright.documents.cleaning import clean_line
from quizwright.documents.pdf.drawn import Drawn, read_drawn
from quizwright.documents.pdf.glyphs import Stretch, read_glyphs, stretches, turned
from quizwright.documents.pdf.grids import Place, ruled_grids, with_unruled_tables
from quizwright.documents.pdf.layout import Line, Page
from quizwright.documents.pdf.marks import with_entries, with_rules_read
from quizwright.documents.runs import Look, Run, Shift, render
from quizwright.documents.structure.line_numbers import counts_lines
from quizwright.languages.en.dictionary import english_words

_WIDE_GAP = 1.8
_COLUMN_WORDS = 5
_SMALLEST_PICTURE_SHARE = 0.04
_MARKER = re.compile(r"\W|\(?\w{1,2}[.)]|[A-Z]?[\d.]*\.\d*|o")
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "˜": "\u0303", "ˆ": "\u0302", "ˇ": "\u030c"}
_LOOSE_ACCENT = re.compile(f"([{''.join(_ACCENTS)}])([AEIOUaeiouınc])")
_LOST_LIGATURE = re.compile(r"(?<![\w!\"#$%])([A-Za-z]*)[!\"#$%\ufffd\x01\x03-\x08\x0e-\x1b]([a-z]{2,})")
_NOTE_MARK = re.compile(r"[\d,*∗†‡]+")
_ENDS_WORDS = re.compile(r"^$|[a-z]{4}$|[.,;:”’]$")
_QUANTITY = re.compile(
    r"(?i)(?:met(?:re|er)s?|inch(?:es)?|feet|foot|yards?|miles?|seconds?|units?|radius|length|side|speed|velocity|distance|height)$"
)
# An element's symbol, unless it is also a word that a footnote may start with.
_ELEMENT = re.compile(
    r"(?!(?:A|An|As|At|By|If|In|It|No|Of|On|To|We|He [a-z]|I [a-z])\b)(?:[A-Z][a-z]?)+(?![a-z.])|[A-Z][a-z]?\."
)


def read_page(page: Any, number: int) -> Page:
    """The lines of a pypdfium2 page. Text that runs another way than the rest, such as a stamp, is left out."""
    glyphs, drawn = read_glyphs(page.get_textpage()), read_drawn(page)
    turns = Counter(glyph.style.quarter_turns for glyph in glyphs)
    upright = max(turns, key=turns.__getitem__, default=0)
    glyphs = [glyph for glyph in glyphs if glyph.style.quarter_turns == upright]
    tables: list[Line] = []
    left_out = any(entry.text for entry in drawn.entries)
    if not upright:
        glyphs, left_out = with_entries(with_rules_read(glyphs, drawn.level), drawn.entries)
        glyphs, tables = _without_ruled_tables(glyphs, drawn)
    rows = [parts for row in _rows(stretches(_without_line_numbers(glyphs))) if (parts := _parts(row))]
    lines = [line for parts in with_unruled_tables(rows) for line in _as_lines(parts)] + tables
    left, bottom, right, top = page.get_bbox()
    (x0, y0), (x1, y1) = turned(left, bottom, upright), turned(right, top, upright)
    width, height = abs(x1 - x0), abs(y1 - y0)
    has_picture = _SMALLEST_PICTURE_SHARE < drawn.largest_picture / max(width * height, 1) < 0.9
    unread = ("picture",) * has_picture + ("added text",) * left_out
    return Page(number, width, height, [replace(line, baseline=line.baseline - min(y0, y1)) for line in lines], unread)


def _without_ruled_tables(glyphs: list[Stretch], drawn: Drawn) -> tuple[list[Stretch], list[Line]]:
    tables = []
    for grid in ruled_grids(drawn):
        cells: dict[Place | None, list[Stretch]] = defaultdict(list)
        for glyph in glyphs:
            cells[grid.cell_of(glyph)].append(glyph)
        lines = {
            place: [line for row in _rows(stretches(inside)) if (line := _line(row)).text]
            for place, inside in cells.items()
            if place
        }
        if table := grid.table(lines):
            tables.append(table)
            glyphs = cells[None]
    return glyphs, tables


def _without_line_numbers(glyphs: list[Stretch]) -> list[Stretch]:
    """Without the numbers that stand beside a passage, clear of all its text, and count its lines."""
    words: list[list[Stretch]] = []
    for before, glyph in zip([None, *glyphs], glyphs, strict=False):
        if (
            before is None
            or abs(glyph.baseline - before.baseline) > 1
            or not -1 < glyph.left - before.left < 1.1 * before.style.size
        ):
            words.append([])
        words[-1].append(glyph)
    numbers = [word for word in words if len(word) < 5 and all(glyph.text.strip().isdecimal() for glyph in word)]
    if len(numbers) < 2:
        return glyphs
    dropped: set[int] = set()
    for edge in (lambda word: word[0].left, lambda word: word[-1].right):
        columns: dict[int, list[list[Stretch]]] = defaultdict(list)
        for word in numbers:
            columns[round(edge(word) / 3)].append(word)
        for column in (column for column in columns.values() if len(column) > 1 and _count_lines(column, words)):
            dropped.update(id(glyph) for word in column for glyph in word)
    return [glyph for glyph in glyphs if id(glyph) not in dropped]


def _count_lines(column: list[list[Stretch]], words: list[list[Stretch]]) -> bool:
    column = sorted(column, key=lambda word: word[0].baseline)
    top, bottom, size = column[0][0].baseline - 2, column[-1][0].baseline + 2, column[0][0].style.size
    left, right = min(word[0].left for word in column), max(word[-1].right for word in column)
    own = set(map(id, column))
    between = [word for word in words if top < word[0].baseline < bottom and id(word) not in own]
    if any(word[0].left < right and left < word[-1].right for word in between):
        return False
    after = [word for word in between if 0 < word[0].left - right < 6 * size]
    beside = after or [word for word in between if word[-1].right < left]
    rows = sorted({round(word[0].baseline) for word in beside})
    numbered = [(bisect(rows, word[0].baseline + 2), int("".join(glyph.text for glyph in word))) for word in column]
    # In a table of values or a numbered list, each number's text stands by itself.
    runs_on = sum(word[0].text[-1].islower() for word in beside) > len(rows) / 4
    letters = sum(glyph.text[-1].isalpha() for word in between for glyph in word)
    return runs_on and letters > 20 * len(rows) and counts_lines(numbered)


def _rows(parts: list[Stretch]) -> Iterator[list[Stretch]]:
    """Stretches that follow each other along one line of the page."""
    row: list[Stretch] = []
    main: Stretch | None = None  # A charge is near to the line, though far from the index below it.
    for part in parts:
        if row and _is_drop_capital(row[-1], part):
            part = replace(part, text=row[-1].text + part.text.lstrip(), left=row.pop().left)
        if row and main:
            size = max(part.style.size, row[-1].style.size)
            beside = abs(part.baseline - row[-1].baseline) <= 0.6 * size
            on_line = size < main.style.size and abs(part.baseline - main.baseline) <= 0.6 * main.style.size
            if not (beside or on_line) or part.left < row[-1].left - size:
                yield row
                row = []
        main = part if not row or not main or part.style.size >= main.style.size else main
        row.append(part)
    if row:
        yield row


def _is_drop_capital(letter: Stretch, part: Stretch) -> bool:
    size = part.style.size
    beside = abs(part.left - letter.right) < size and -1 < letter.baseline - part.baseline < letter.style.size
    return beside and len(letter.text.strip()) == 1 and letter.text.isupper() and letter.style.size > 1.8 * size


def _parts(row: list[Stretch]) -> list[Line]:
    """The parts of a row that wide gaps keep apart."""
    cells = [row[:1]]
    for part in row[1:]:
        cell = cells[-1]
        after_marker = len(cells) == len(cell) == 1 and _MARKER.fullmatch(cell[0].text.strip())
        if part.left - cell[-1].right > max(part.style.size, cell[-1].style.size) * (5 if after_marker else _WIDE_GAP):
            cells.append([])
        cells[-1].append(part)
    return [line for cell in cells if (line := _line(cell)).text]


def _as_lines(parts: list[Line]) -> list[Line]:
    """One line, or a row of labels, or a line in each of several columns."""
    if len(parts) == 1 or any(line.text.count(" ") >= _COLUMN_WORDS for line in parts[:-1]):
        return parts
    return [replace(parts[0], text=" | ".join(line.text for line in parts), right=parts[-1].right, apart=True)]


def _line(parts: list[Stretch]) -> Line:
    main = max(
        parts, key=lambda part: (part.style.size * (len(part.text.strip()) > 2), len(part.text), part.style.size)
    )
    if len(main.text.strip()) <= 2:
        main = max(parts, key=lambda part: part.style.size)
    size = main.style.size
    runs: list[Run] = []
    before, is_note, reached = "", False, parts[0].left
    for index, part in enumerate(parts):
        text = part.text.strip()
        rise = (main.baseline - part.baseline) / size if part.style.size < 0.9 * size else 0
        gap = (part.left - reached) / size
        space = " " * (gap > 0.2 or (part.text[0] == " " and (gap > 0.1 or not rise)))
        space = "" if rise and runs and runs[-1].look.shift != "level" and gap < 0.2 else space
        reached = max(part.right, reached) if rise else part.right
        if rise > 0.15 and _is_note_mark(text, before, bool(space), parts[index + 1 : index + 3]):
            is_note |= not before
            if before:
                continue
        shift: Shift = (
            "level"
            if abs(rise) <= (0.12 if text.isalpha() and part.style.size > 0.75 * size else 0.05)
            else "raised"
            if rise > 0
            else "lowered"
        )
        runs += [Run(space), Run(text, Look(shift))]
        before = (before + space + text)[-12:]
    lettered = [part for part in parts if any(map(str.isalnum, part.text))] or parts
    return Line(
        text=clean_line(_repaired(render(runs))),
        left=parts[0].left,
        right=max(parts[0].left, *(part.right for part in parts)),
        baseline=main.baseline,
        size=size,
        stressed=all(part.style.stressed for part in lettered),
        monospaced=all(part.style.monospaced for part in lettered),
        is_note=is_note,
    )


def _is_note_mark(text: str, before: str, spaced: bool, following: list[Stretch]) -> bool:
    """A power follows a number, a letter or a unit, and a mass number leads into an element's symbol."""
    if not _NOTE_MARK.fullmatch(text) or not _ENDS_WORDS.search(before):
        return False
    after = "".join(part.text for part in following).lstrip("0123456789")
    is_mass = (spaced or not before) and text.isdigit() and _ELEMENT.match(after)
    return not is_mass and not (text in ("2", "3") and _QUANTITY.search(before))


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
