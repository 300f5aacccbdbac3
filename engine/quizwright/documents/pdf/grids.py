"""Finds a page's tables: by the lines that are drawn around their cells, or by cells that stand under each other."""

import math
import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from quizwright.documents.blocks import Block
from quizwright.documents.cleaning import ends_sentence, starts_item
from quizwright.documents.pdf.drawn import Drawn, Rule
from quizwright.documents.pdf.glyphs import Stretch
from quizwright.documents.pdf.layout import Line
from quizwright.documents.structure.hyphens import Joiner
from quizwright.documents.structure.tables import Cell

_LEADER = re.compile(r"(?<=\S) ?\.{4,}$| \.{2,}$")
_TOUCH = 3.0
_MOST_RULES = 300
_MOST_CELL_WORDS = 70  # More is a box of running text.
_HEADER_WORDS = 5
_LEAST_UNRULED_ROWS = 3

Place = tuple[int, int]  # A row and a column.


@dataclass(frozen=True)
class Grid:
    """The edges of a ruled table. `owners` gives each place's cell, by the first place that the cell covers."""

    xs: list[float]
    ys: list[float]
    owners: dict[Place, Place]

    def cell_of(self, glyph: Stretch) -> Place | None:
        """The cell that holds a character."""
        row = bisect(self.ys, glyph.baseline - 0.3 * glyph.style.size) - 1
        return self.owners.get((row, bisect(self.xs, glyph.middle) - 1))

    def table(self, lines: dict[Place, list[Line]]) -> Line | None:
        """The table as one line of the page, or None if the grid is a chart's or a frame around text."""
        cells = sorted(set(self.owners.values()))
        filled = {cell: found for cell, found in lines.items() if found}
        widths = Counter(row for row, _ in filled).values()
        if len(filled) < max(3, len(cells) / 3) or sum(width > 1 for width in widths) < max(2, 0.6 * len(widths)):
            return None
        if any(sum(line.text.count(" ") + 1 for line in found) > _MOST_CELL_WORDS for found in filled.values()):
            return None
        covered: dict[Place, list[Place]] = defaultdict(list)
        for place, owner in self.owners.items():
            covered[owner].append(place)
        rows: list[list[Cell]] = [[] for _ in self.ys[1:]]
        for row, column in cells:
            last_row, last_column = max(covered[row, column])
            cell = _cell(filled.get((row, column), []))
            rows[row].append(replace(cell, rows=last_row - row + 1, columns=last_column - column + 1))
        if len(rows) == 2:
            rows[1:] = _unruled_body([filled.get((1, column), []) for column in range(len(self.xs) - 1)]) or rows[1:]
        return replace(
            _table_line(rows, [line for found in filled.values() for line in found]), left=self.xs[0], right=self.xs[-1]
        )


def ruled_grids(drawn: Drawn) -> Iterator[Grid]:
    """Each set of lines that cross to make at least two rows of two cells."""
    if not 2 < len(drawn.level) <= _MOST_RULES or not 0 < len(drawn.upright) <= _MOST_RULES:
        return
    groups: list[tuple[set[Rule], set[Rule]]] = []
    for wall in drawn.upright:
        floors, walls = (
            {floor for floor in drawn.level if _covers(floor, wall.place) and _covers(wall, floor.place)},
            {wall},
        )
        for group in [group for group in groups if group[0] & floors]:
            groups.remove(group)
            floors, walls = floors | group[0], walls | group[1]
        groups.append((floors, walls))
    for floors, walls in (group for group in groups if group[0]):
        xs = _distinct([min(f.start for f in floors), max(f.end for f in floors), *(wall.place for wall in walls)])
        ys = _distinct([min(w.start for w in walls), max(w.end for w in walls), *(floor.place for floor in floors)])
        if len(xs) > 2 and len(ys) > 2:
            yield Grid(xs, ys, _owners(xs, ys, floors, walls))


def _covers(rule: Rule, place: float) -> bool:
    return rule.start - _TOUCH <= place <= rule.end + _TOUCH


def _distinct(places: list[float]) -> list[float]:
    ordered = sorted(places)
    return ordered[:1] + [place for before, place in pairwise(ordered) if place - before > _TOUCH]


def _owners(xs: list[float], ys: list[float], floors: set[Rule], walls: set[Rule]) -> dict[Place, Place]:
    walls_at = [[wall for wall in walls if abs(wall.place - x) <= _TOUCH] for x in xs]
    floors_at = [[floor for floor in floors if abs(floor.place - y) <= _TOUCH] for y in ys]
    owners: dict[Place, Place] = {}
    for row, (top, bottom) in enumerate(pairwise(ys)):
        for column, (left, right) in enumerate(pairwise(xs)):
            if column and not any(wall.start < (top + bottom) / 2 < wall.end for wall in walls_at[column]):
                owners[row, column] = owners[row, column - 1]
            elif row and not any(floor.start < (left + right) / 2 < floor.end for floor in floors_at[row]):
                owners[row, column] = owners[row - 1, column]
            else:
                owners[row, column] = (row, column)
    return owners


def _unruled_body(columns: list[list[Line]]) -> list[list[Cell]]:
    """The rows of a table that has lines only between its columns. A row starts where every column starts a line."""
    tops = [
        first.baseline - 1
        for first in columns[0]
        if not first.text[0].islower()
        and not starts_item(first.text)
        and all(any(abs(line.baseline - first.baseline) < 1 for line in column) for column in columns)
    ]
    bands = pairwise([-math.inf, *tops[1:], math.inf])
    rows = [[_cell([line for line in column if top < line.baseline < end]) for column in columns] for top, end in bands]
    return rows if len(rows) > 1 else []


def _cell(lines: list[Line]) -> Cell:
    points: list[list[str]] = []
    for line in lines:
        if not points or starts_item(line.text):
            points.append([])
        points[-1].append(_LEADER.sub("", line.text))
    joiner = Joiner(line.text for line in lines)
    return Cell([Block(joiner.join(point)) for point in points], stands_out=all(line.stressed for line in lines))


def _table_line(rows: list[list[Cell]], lines: list[Line]) -> Line:
    return Line(
        text=" | ".join(line.text for line in lines),
        left=min(line.left for line in lines),
        right=max(line.right for line in lines),
        baseline=min(line.baseline for line in lines),
        size=lines[-1].size,
        apart=True,
        table=rows,
    )


def with_unruled_tables(rows: list[list[Line]]) -> Iterator[list[Line]]:
    """The rows of a page, each a list of its parts, with those that make a table as one line."""
    index = 0
    while index < len(rows):
        cells, length = _table_from(rows, index)
        if len(cells) < _LEAST_UNRULED_ROWS or not _is_worded(cells):
            yield rows[index]
            index += 1
        else:
            lines = [line for row in rows[index : index + length] for line in row]
            yield [_table_line([[_cell(cell) for cell in row] for row in cells], lines)]
            index += length


def _is_worded(cells: list[list[list[Line]]]) -> bool:
    """Whether most rows hold a word or a number, as the labels of a figure and the lines of a formula do not."""
    texts = [" ".join(line.text for cell in row for line in cell) for row in cells]
    return sum(bool(re.search(r"[^\W\d]{4}|(?:^| )\d[\d.,]*(?: |$)", text)) for text in texts) > 0.7 * len(texts)


def _table_from(rows: list[list[Line]], start: int) -> tuple[list[list[list[Line]]], int]:
    """The lines in each cell of the table that starts at a row, and how many rows it takes."""
    head = rows[start]
    is_worded = all(line.text.count(" ") < _HEADER_WORDS and not line.monospaced for line in head)
    if len(head) < 2 or not is_worded or not any(sum(map(str.isalpha, line.text)) > 2 for line in head):
        return [], 0
    reaches = [(line.left, line.right) for line in head]
    table, lowest, index = [[[line] for line in head]], head[0].baseline, start + 1
    while index < len(rows):
        row, size = rows[index], rows[index][0].size
        found = [
            [i for i, (left, right) in enumerate(reaches) if line.left < right and left < line.right] for line in row
        ]
        columns = [column for overlapped in found for column in overlapped]
        if any(len(overlapped) != 1 for overlapped in found) or len(set(columns)) < len(row):
            break
        if (
            row[0].baseline - lowest > 3 * size
            or row[0].baseline < head[0].baseline
            or row[0].text.count(" ") > 12 * (len(row) == 1 or columns[0] > 0) + _HEADER_WORDS
        ):
            break
        if (columns[0] == 0 and len(row) > 1 and not row[0].text[0].islower()) or len(row) == len(head):
            table.append([[] for _ in head])
        elif row[0].baseline - lowest > 1.4 * size or (columns == [0] and not _goes_on(table[-1][0], row[0])):
            break
        for column, line in zip(columns, row, strict=True):
            table[-1][column].append(line)
            reaches[column] = (min(reaches[column][0], line.left), max(reaches[column][1], line.right))
        lowest, index = max(lowest, row[0].baseline), index + 1
    return table, index - start


def _goes_on(cell: list[Line], line: Line) -> bool:
    return bool(cell) and line.text[0].islower() and not ends_sentence(cell[-1].text)
