"""Reads CSV files and Excel sheets, with one person a row or one field a row."""

import csv
import io
import re
import warnings
from datetime import date
from itertools import zip_longest
from typing import Any

from quizwright.biography.roles import NAME_ROLES, role_of
from quizwright.biography.values import date_in_words
from quizwright.core.errors import InputError

Grid = list[list[str]]
People = list[list[tuple[str, str]]]
_KEY_HEADING = re.compile(r"(?i)field|key|property|attribute|fact")
_VALUE_HEADING = re.compile(r"(?i)value|answer")


def csv_grid(text: str, name: str) -> Grid:
    """The cells, parted by whichever delimiter brings out the most field names."""
    try:
        grids = [
            list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True))
            for delimiter in ",;\t|"
        ]
    except csv.Error as error:
        raise InputError(f"{name} is not a table that can be read ({error}). Save it again as CSV.") from error
    return max(grids, key=lambda grid: sum(_labels(row) for row in grid[:50] if len(row) > 1))


def excel_grids(data: bytes, name: str) -> list[Grid]:
    """The cells of each visible sheet."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), data_only=True)
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InputError(
            f"{name} is damaged, has a password or is not an Excel workbook. Save it again as .xlsx or CSV."
        ) from error
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [[[_cell_text(cell) for cell in row] for row in sheet.iter_rows()] for sheet in sheets]


def has_heading_row(grid: Grid) -> bool:
    """Whether one of the first rows is field names, among them the person's name."""
    return any(_has_name(row) and _labels(row) > 1 for row in grid[:10])


def read_grid(grid: Grid, name: str) -> People:
    """The rows of each person, or nothing if no heading says where the names are."""
    grid = [[cell.strip() for cell in row] for row in grid]
    columns = [list(column) for column in zip_longest(*grid, fillvalue="") if any(column)]
    keys = [column for column in columns if any(map(_KEY_HEADING.fullmatch, column[:5])) and _has_name(column)]
    values = [column for column in columns if any(map(_VALUE_HEADING.fullmatch, column[:5]))]
    if keys and len(values) == 1 and values[0] is not keys[0]:
        # The headings say which two columns matter. Columns with no heading hold the rest of a value with commas.
        heading = next(index for index, cell in enumerate(values[0]) if _VALUE_HEADING.fullmatch(cell))
        columns = [keys[0], values[0], *(column for column in columns if not column[heading] and column is not keys[0])]
    rows = [list(row) for row in zip(*columns, strict=True)]
    across = max((row for row in rows[:20] if _has_name(row)), key=_labels, default=[])
    down = columns[0] if columns and _has_name(columns[0]) else []
    if down and _labels(down) > _labels(across):
        return _people_in_columns(rows)
    return _people_in_rows(rows, rows.index(across), name) if across else []


def _people_in_rows(rows: Grid, heading: int, name: str) -> People:
    people = []
    for number, row in enumerate(rows[heading + 1 :], heading + 2):
        # A row with one cell is a caption or a footnote.
        if sum(map(bool, row)) < 2 or row == rows[heading] or re.fullmatch(r"(?i)(grand )?totals?:?", row[0]):
            continue
        person = list(zip(rows[heading], row, strict=True))
        if not any(value for label, value in person if role_of(label) in NAME_ROLES):
            raise InputError(f"Row {number} of {name} has no name. Type the person's name, or delete the row.")
        if row[-1] and not rows[heading][-1]:
            raise InputError(
                f"Row {number} of {name} has a value with no heading above it: “{row[-1]}”. "
                "Add the heading or, in a CSV file, put quotation marks round any value that holds a comma."
            )
        people.append(person)
    return people


def _people_in_columns(rows: Grid) -> People:
    names = next(row for row in rows if role_of(row[0]) in NAME_ROLES)
    rows = [row for row in rows if any(row[1:]) and not _KEY_HEADING.fullmatch(row[0])]
    columns = [index for index, cell in enumerate(names) if index and cell]
    people = []
    for start, end in zip(columns, [*columns[1:], len(names)], strict=False):
        person: list[tuple[str, str]] = []
        for row in rows:
            # A row with no label goes on with the list above it.
            label = row[0] or (person[-1][0] if person else "")
            person.append((label, ", ".join(filter(None, row[start:end]))))
        people.append(person)
    return people


def _labels(cells: list[str]) -> int:
    return sum(bool(role_of(cell)) for cell in cells if len(cell) < 40 and not re.search(r"[,;\t|]|\d{3}", cell))


def _has_name(cells: list[str]) -> bool:
    return any(role_of(cell) in NAME_ROLES for cell in cells)


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        shown = re.sub(r"\[.*?\]", "", cell.number_format).casefold()
        return date_in_words(value.year, value.month * ("m" in shown), value.day * ("d" in shown))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or cell.data_type == "e" else str(value)
