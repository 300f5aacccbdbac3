"""Puts the lines of printed pages in reading order, without their running headers and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from quizwright.documents.cleaning import PAGE_NUMBER

_MARGIN = 0.16
_EDGE_ROWS = 3
_OUTER_NUMBER = re.compile(r"^\d{1,6}\b(?![.)])|(?<![.\d])\d{1,6}$")


@dataclass(frozen=True, kw_only=True)
class Line:
    """A line of type. Distances are from the page's top left corner, in the unit of `size`."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    monospaced: bool = False
    is_row: bool = False
    is_note: bool = False


@dataclass(frozen=True)
class Page:
    """A page's lines. `number` counts from 1."""

    number: int
    width: float
    height: float
    lines: list[Line]


def usual_size(lines: Iterable[Line]) -> float:
    """The type size of most of the text."""
    lengths: Counter[float] = Counter()
    for line in lines:
        lengths[round(line.size * 2) / 2] += len(line.text)
    return max(lengths, key=lengths.__getitem__, default=1.0) or 1.0


def without_furniture(pages: list[Page]) -> list[Page]:
    """Drop page numbers, and lines at the edge whose words or numbering go on at that height on nearby pages."""
    size = usual_size(line for page in pages for line in page.lines)
    edges = [[line for line in _edge_lines(page) if line.size <= 1.15 * size] for page in pages]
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
        rows = [line.baseline for line in lines if PAGE_NUMBER.fullmatch(line.text) or recurs(line, page)]
        dropped = [line for line in lines if any(abs(line.baseline - row) < 2 for row in rows)]
        trimmed.append(replace(page, lines=[line for line in page.lines if line not in dropped]))
    return trimmed


def _edge_lines(page: Page) -> Iterator[Line]:
    """The few lines in the top and bottom margins that a blank parts from the body."""
    downwards = sorted(page.lines, key=lambda line: line.baseline)
    for lines, edge in ((downwards, 0.0), (downwards[::-1], page.height)):
        found, rows = 0, 0
        for i, line in enumerate(lines):
            if abs(line.baseline - edge) > _MARGIN * page.height or rows == _EDGE_ROWS:
                break
            gap = abs(lines[i + 1].baseline - line.baseline) if i + 1 < len(lines) else page.height
            rows += gap > 2
            found = i + 1 if gap > 1.45 * line.size else found
        yield from lines[:found]


def _marks(line: Line, page: Page) -> list[str | int]:
    """What a running header keeps from page to page: its words, or how far its number is from the page's."""
    offsets = [int(number) - page.number for number in _OUTER_NUMBER.findall(line.text)]
    return [re.sub(r"[\d\W]+", "", line.text), *offsets]


def reading_order(lines: list[Line]) -> list[Line]:
    """Column by column, and from top to bottom where a line spans the columns."""
    columns = _columns(lines)
    if len(columns) > 1:
        return [line for column in columns for line in reading_order(column)]
    ordered: list[Line] = []
    for region in _regions(lines):
        if len(_columns(region)) > 1:
            ordered += reading_order(region)
        else:
            ordered += sorted(region, key=lambda line: (line.baseline, line.left))
    return ordered


def _regions(lines: list[Line]) -> list[list[Line]]:
    """Bands across the page, with neighbours that share a gutter taken together."""
    regions: list[list[Line]] = []
    for band in _parted(lines, lambda line: (line.baseline - 0.55 * line.size, line.baseline)):
        while regions and len(_columns(regions[-1] + band)) > 1:
            band = regions.pop() + band
        regions.append(band)
    return regions


def _columns(lines: list[Line]) -> list[list[Line]]:
    return _parted(lines, lambda line: (line.left, line.right))


def _parted(lines: list[Line], extent: Callable[[Line], tuple[float, float]]) -> list[list[Line]]:
    """The lines in groups, cut wherever none of them covers a place along one axis."""
    groups: list[list[Line]] = []
    reached = float("-inf")
    for line in sorted(lines, key=extent):
        start, end = extent(line)
        if start > reached or not groups:
            groups.append([])
        groups[-1].append(line)
        reached = max(reached, end)
    return groups
