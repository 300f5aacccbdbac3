"""The cells of a CSV file or of a sheet, and the reading of CSV."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from quizwright.biography.roles import role_of
from quizwright.core.errors import InputError

_DELIMITERS = ",;\t|"
_ROWS_TO_JUDGE_BY = 50
_LONGEST_LABEL = 40


@dataclass(frozen=True)
class Grid:
    """`rows` has each row's cells under its number in the file. `name` and `sheet` are for messages.

    `merged` has the (row number, column index) of each cell that goes on from the one above it. `fault` says why the
    cells cannot be trusted, which matters only if they turn out to be a table of people.
    """

    name: str
    rows: dict[int, list[str]]
    merged: frozenset[tuple[int, int]] = field(default_factory=frozenset)
    fault: str = ""
    sheet: str = ""


def label_count(cells: Sequence[str]) -> int:
    """How many of the cells are the names of fields."""
    return sum(
        bool(role_of(cell)) for cell in cells if len(cell) < _LONGEST_LABEL and not re.search(r"[,;\t|]|\d{3}", cell)
    )


def csv_grid(text: str, name: str) -> Grid:
    """The cells, parted by whichever delimiter brings out the most field names."""
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)

    def labels(delimiter: str) -> int:
        rows = _parted(lines[:_ROWS_TO_JUDGE_BY], delimiter, name).rows.values()
        return sum(label_count(row) for row in rows if len(row) > 1)

    return _parted(lines, max(_DELIMITERS, key=labels), name)


def _parted(lines: list[str], delimiter: str, name: str) -> Grid:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: dict[int, list[str]] = {}
    fault, start, heading, width = "", 0, "", 0
    try:
        for number, row in enumerate(reader, 1):
            typed, start = lines[start : reader.line_num], reader.line_num
            rows[number] = row
            if not heading and len(row) > 2 and label_count(row) > 1:
                heading, width = typed[0], len(row)
            if not fault and _swallows_rows(typed, row, delimiter, max(width, len(row))):
                fault = _open_quote(number, name)
            elif not fault and delimiter == "," and 0 < width < len(row) and _has_bare_comma(typed[0], heading):
                fault = (
                    f"Row {number} of {name} has more values than there are headings. "
                    "Put quotation marks round any value that holds a comma."
                )
    except csv.Error as error:
        raise InputError(
            f"{name} is not a table that can be read at row {len(rows) + 1} ({error}). "
            "Look there for a quotation mark that is not closed, or save it again as CSV."
        ) from error
    return Grid(name, rows, fault=fault)


def _swallows_rows(typed: list[str], row: list[str], delimiter: str, width: int) -> bool:
    """Whether a value runs over several lines because its quotation mark is not closed, or is closed rows later."""
    if not "".join(typed[1:]).strip():
        return False
    try:
        list(csv.reader(typed, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    later_lines = (line for cell in row for line in cell.splitlines()[1:])
    between_values = re.compile(rf"{re.escape(delimiter)}(?! |\d{{3}}\b|$)")
    return any(len(between_values.findall(line)) >= max(width - 1, 1) for line in later_lines)


def _open_quote(number: int, name: str) -> str:
    return (
        f"Row {number} of {name} opens a quotation mark and does not close it, so the rows below run into it. "
        "Add the closing quotation mark, or delete the opening one."
    )


def _has_bare_comma(line: str, heading: str) -> bool:
    """A comma with a space after it belongs to a value, unless the headings are spaced like that too."""
    return ", " not in heading and ", " in re.sub(r'"[^"]*"', "", line)
