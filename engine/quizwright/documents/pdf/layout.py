"""Puts the lines of printed pages in reading order, without their running headers and page numbers."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from quizwright.documents.cleaning import PAGE_NUMBER, ends_sentence, starts_item
from quizwright.documents.structure.tables import Cell

_MARGIN = 0.16
_EDGE_ROWS = 3
_OUTER_NUMBER = re.compile(r"^\d{1,6}\b(?![.)])|(?<![.\d])\d{1,6}$")
_OUTER_ROMAN = re.compile(r"^[ivxl]+\b|\b[ivxl]+$")


@dataclass(frozen=True, kw_only=True)
class Line:
    """A line of type. Distances are from the page's top left corner, in the unit of `size`.

    `stressed` is bold or italic, `apart` a row of labels or a line in the margin, and `is_note` a footnote's start.
    A whole table counts as one line.
    """

    text: str
    left: float
    right: float
    baseline: float
    size: float
    stressed: bool = False
    monospaced: bool = False
    apart: bool = False
    is_note: bool = False
    table: Sequence[Sequence[Cell]] = ()


@dataclass(frozen=True)
class Page:
    """A page's lines. `number` counts from 1, and `unread` names what else is on it."""

    number: int
    width: float
    height: float
    lines: list[Line]
    unread: tuple[str, ...] = ()


def usual_size(lines: Iterable[Line]) -> float:
    """The type size of most of the text."""
    lengths: Counter[float] = Counter()
    for line in lines:
        lengths[round(line.size * 2) / 2] += len(line.text)
    return max(lengths, key=lengths.__getitem__, default=1.0) or 1.0


def without_furniture(pages: list[Page]) -> list[Page]:
    """Drop page numbers, and lines at the edge whose words or numbering go on at that height on nearby pages."""
    size = usual_size(line for page in pages for line in page.lines)
    edges = [
        [line for line in edge_lines(page) if line.size <= (1.5 if line.text.isdigit() else 1.15) * size]
        for page in pages
    ]
    seen: defaultdict[str | int, list[tuple[int, float]]] = defaultdict(list)
    for page, lines in zip(pages, edges, strict=True):
        for line in lines:
            for mark in _marks(line, page):
                seen[mark].append((page.number, line.baseline))

    def recurs(line: Line, page: Page) -> bool:
        places = (place for mark in _marks(line, page) for place in seen[mark])
        return any(0 < abs(number - page.number) <= 4 and abs(y - line.baseline) < size for number, y in places)

    trimmed = []
    for page, lines in zip(pages, edges, strict=True):
        numbers = [line for line in lines if PAGE_NUMBER.fullmatch(line.text)]
        # Further in, a number may be a cell of a table, so it takes no other line with it.
        rows = [line.baseline for line in numbers if _is_outermost(line, page)]
        rows += [line.baseline for line in lines if recurs(line, page)]
        dropped = numbers + [line for line in lines if any(abs(line.baseline - row) < 2 for row in rows)]
        # With few pages to compare, a header cannot be proved to be one. It is kept, but out of the sentences.
        doubtful = [line for line in lines if _is_marginal(line, page, size)]
        kept = [line for line in page.lines if line not in dropped]
        trimmed.append(replace(page, lines=[replace(line, apart=True) if line in doubtful else line for line in kept]))
    return trimmed


def _is_outermost(line: Line, page: Page) -> bool:
    baselines = [other.baseline for other in page.lines]
    return min(line.baseline - min(baselines), max(baselines) - line.baseline) < 2


def _is_marginal(line: Line, page: Page, size: float) -> bool:
    """Whether a line stands alone at the edge, further from the rest than they are from each other."""
    if line.stressed or starts_item(line.text) or (ends_sentence(line.text) and not line.text.endswith(("...", "…"))):
        return False
    depth = min(line.baseline, page.height - line.baseline) / page.height
    pitch = _pitch(page)
    gaps = (abs(other.baseline - line.baseline) for other in page.lines)
    blank = min((gap for gap in gaps if gap > 2), default=page.height)
    if line.size < size - 0.5:
        return depth < 0.1 and blank > 1.45 * line.size
    if depth < 0.06:
        return blank > max(1.45 * line.size, 1.2 * pitch)
    # Only at the top: at the foot, such a line is as often the start of a paragraph that goes on overleaf.
    could_be_header = line.size < size + 0.5 and line.text[0].isupper() and not line.text.endswith(":")
    return could_be_header and line.baseline < 0.09 * page.height and blank > max(2.5 * line.size, 1.5 * pitch)


def _pitch(page: Page) -> float:
    """The usual step from one row to the next."""
    rows = sorted({round(line.baseline) for line in page.lines})
    return median([below - above for above, below in pairwise(rows)] or [0])


def edge_lines(page: Page) -> Iterator[Line]:
    """The few lines in the top and bottom margins that a blank parts from the body."""
    downwards = sorted(page.lines, key=lambda line: line.baseline)
    pitch = _pitch(page)
    for lines, edge in ((downwards, 0.0), (downwards[::-1], page.height)):
        found, rows = 0, 0
        for i, line in enumerate(lines):
            if line.table or abs(line.baseline - edge) > _MARGIN * page.height or rows == _EDGE_ROWS:
                break
            gap = abs(lines[i + 1].baseline - line.baseline) if i + 1 < len(lines) else page.height
            rows += gap > 2
            # In double-spaced text, every line has a blank beside it.
            in_step = abs(gap - pitch) < 1.5 and gap < 3 * line.size and not PAGE_NUMBER.fullmatch(line.text)
            found = i + 1 if gap > 1.45 * line.size and not in_step else found
        yield from lines[:found]


def _marks(line: Line, page: Page) -> list[str | int]:
    """What a running header keeps from page to page: its words, or how far its number is from the page's."""
    offsets = [int(number) - page.number for number in _OUTER_NUMBER.findall(line.text)]
    # Two sentences that differ in a number are two facts.
    varying = r"\W+" if ends_sentence(line.text) else r"[\d\W]+"
    words = re.sub(varying, "", _OUTER_ROMAN.sub("", line.text))
    return [words, *offsets] if words else [*offsets]


def reading_order(lines: list[Line]) -> list[Line]:
    """Column by column, and from top to bottom where lines span the columns."""
    lines = sorted(lines, key=lambda line: (round(line.baseline), line.left))
    gutters = (gutter for x in {math.ceil(line.right) for line in lines} for gutter in _gutters(lines, x))
    _, x, start, end = max(gutters, default=(0, 0, 0, 0))
    if start == end:
        return lines
    left = [line for line in lines[start:end] if line.right <= x]
    right = [line for line in lines[start:end] if line.right > x]
    return [line for part in (lines[:start], left, right, lines[end:]) for line in reading_order(part)]


def _gutters(lines: list[Line], x: int) -> Iterator[tuple[int, int, int, int]]:
    """Each stretch of `lines` that stands side by side about `x`: its weight, `x`, its start and its end."""
    crossing = [i for i, line in enumerate(lines) if line.left < x < line.right]
    for before, end in pairwise([-1, *crossing, len(lines)]):
        if end - before > 2:
            left = [line for line in lines[before + 1 : end] if line.right <= x]
            right = [line for line in lines[before + 1 : end] if line.right > x]
            if left and right and _level_with(left, right) and _level_with(right, left):
                yield min(sum(len(line.text) for line in side) for side in (left, right)), x, before + 1, end


def _level_with(column: list[Line], other: list[Line]) -> bool:
    return column[0].baseline - 0.7 * column[0].size < other[-1].baseline
