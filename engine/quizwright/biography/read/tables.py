"""Finds the people in a table, which has one person a row or one field a row."""

import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from quizwright.biography.read.grid import Grid, label_count
from quizwright.biography.roles import NAME_ROLES, role_of
from quizwright.core.errors import InputError

Person = list[tuple[str, str]]
Rows = dict[int, list[str]]
_KEY_HEADING = re.compile(r"(?i)field|key|property|attribute|fact")
_VALUE_HEADING = re.compile(r"(?i)value|answer")
_SUM = re.compile(r"(?i)(?:(?:grand |sub-? ?|class )?(?:totals?|average|mean)|sum|count):?")
_NOT_A_NAME = re.compile(r"(?i)[\d:*†©@/]|^(?:notes?|sources?|end|page|exported|generated|last updated|table)\b")
_MOST_WORDS_IN_A_NAME = 6
_ROWS_ABOVE_A_HEADING = 20


def has_heading_row(grid: Grid) -> bool:
    """Whether one of the first rows is field names, among them the person's name."""
    return any(map(_is_heading, islice(grid.rows.values(), 10)))


def read_grid(grid: Grid, notices: list[str]) -> list[Person]:
    """The fields of each person, or nothing if no heading says where the names are. `notices` gains the other rows."""
    filled = {number: [cell.strip() for cell in row] for number, row in grid.rows.items() if "".join(row).strip()}
    columns = [list(column) for column in zip_longest(*filled.values(), fillvalue="")]
    across = max(
        (row for row in islice(filled.values(), _ROWS_ABOVE_A_HEADING) if _has_name(row)), key=label_count, default=[]
    )
    wanted = _key_and_values([column for column in columns if any(column)])
    is_downwards = bool(wanted) and _has_name(wanted[0]) and label_count(wanted[0]) > label_count(across)
    if grid.fault and (across or is_downwards):
        raise InputError(grid.fault)
    if is_downwards:
        rows = map(list, zip(*wanted, strict=True))
        return list(_people_in_columns(dict(zip(filled, rows, strict=True)), grid.name))
    return _people_in_rows(filled, across, grid, notices) if across else []


def _key_and_values(columns: list[list[str]]) -> list[list[str]]:
    """Headings may say which two columns matter. Columns with no heading then hold the rest of a value with commas."""
    keys = [column for column in columns if any(map(_KEY_HEADING.fullmatch, column[:5])) and _has_name(column)]
    values = [column for column in columns if any(map(_VALUE_HEADING.fullmatch, column[:5]))]
    if not keys or len(values) != 1 or values[0] is keys[0]:
        return columns
    heading = next(index for index, cell in enumerate(values[0]) if _VALUE_HEADING.fullmatch(cell))
    return [keys[0], values[0], *(column for column in columns if not column[heading] and column is not keys[0])]


def _people_in_rows(rows: Rows, first_heading: list[str], grid: Grid, notices: list[str]) -> list[Person]:
    people: list[Person] = []
    heading: list[str] = []
    for number, row in rows.items():
        # Another table may follow, with headings of its own.
        if (
            row is first_heading
            or row == heading
            or (_is_heading(row) and label_count(row) > len(list(filter(None, row))) / 2)
        ):
            heading = row
        if not heading or row is heading:
            continue
        person = list(zip_longest(heading, row, fillvalue=""))
        names = [index for index, (label, value) in enumerate(person) if value and role_of(label) in NAME_ROLES]
        if _is_not_a_person(row, names):
            notices.append(f"Row {number} is left out, since it does not seem to be a person: “{_start(row)}”.")
            continue
        _require_name_and_headings(person, names, f"Row {number} of {grid.name}")
        if all((number, index) in grid.merged for index in names):
            # A name that is merged down several rows has one more award, say, in each.
            if people:
                people[-1] += [pair for index, pair in enumerate(person) if (number, index) not in grid.merged]
        else:
            people.append(person)
    return people


def _is_not_a_person(row: list[str], names: list[int]) -> bool:
    """A total, a caption or a footnote."""
    first, *others = filter(None, row)
    is_a_name = names and len(first.split()) <= _MOST_WORDS_IN_A_NAME and not _NOT_A_NAME.search(first)
    return bool(_SUM.fullmatch(first)) or not (others or is_a_name)


def _start(row: list[str]) -> str:
    text = " ".join(next(filter(None, row)).split())
    return text if len(text) <= 40 else f"{text[:40]}…"


def _require_name_and_headings(person: Person, names: list[int], place: str) -> None:
    if not names:
        raise InputError(f"{place} has no name. Type the person's name, or delete the row.")
    last_heading = max(index for index, (label, _) in enumerate(person) if label)
    if stray := next((value for _, value in person[last_heading + 1 :] if value), ""):
        raise InputError(
            f"{place} has a value with no heading above it: “{stray}”. "
            "Add the heading or, in a CSV file, put quotation marks round any value that holds a comma."
        )


def _people_in_columns(rows: Rows, name: str) -> Iterator[Person]:
    """A name's row that comes round again starts more people."""
    tables: list[Rows] = [{}]
    for number, row in rows.items():
        if role_of(row[0]) in NAME_ROLES and any(above[0] == row[0] for above in tables[-1].values()):
            tables.append({})
        if not _KEY_HEADING.fullmatch(row[0]):
            tables[-1][number] = row
    for table in tables:
        yield from _side_by_side(table, name)


def _side_by_side(rows: Rows, name: str) -> Iterator[Person]:
    number, names = next((number, row) for number, row in rows.items() if role_of(row[0]) in NAME_ROLES)
    starts = [index for index, cell in enumerate(names) if index and cell]
    filled = [row for row in rows.values() if any(row[1:])]
    nameless = [index for index in range(1, len(names)) if index not in starts and any(row[index] for row in filled)]
    if nameless and starts != [1]:
        value = next(row[nameless[0]] for row in filled if row[nameless[0]])
        raise InputError(f"Row {number} of {name} has no name for the column that holds “{value}”. Type the name.")
    for start, end in zip(starts, [*starts[1:], len(names)], strict=False):
        person: Person = []
        for row in filled:
            # A row with no label goes on with the list above it.
            label = row[0] or (person[-1][0] if person else "")
            person.append((label, ", ".join(filter(None, row[start:end]))))
        yield person


def _is_heading(row: list[str]) -> bool:
    return _has_name(row) and label_count(row) > 1


def _has_name(cells: list[str]) -> bool:
    return any(role_of(cell) in NAME_ROLES for cell in cells)
