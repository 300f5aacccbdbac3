"""Reads an Excel workbook as the teacher sees it. What is hidden or struck out is left out, with a notice."""

import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from quizwright.biography.read.cell_formats import displayed
from quizwright.biography.read.grid import Grid
from quizwright.core.errors import InputError
from quizwright.documents.runs import lowered, raised

Place = tuple[int, int]
_MOST_NAMED = 12
# In points for a row, and in characters for a column.
_LEAST_SIZE_SEEN = 0.5


def excel_grids(data: bytes, name: str, notices: list[str]) -> list[Grid]:
    """The cells of each visible sheet. `notices` gains where things were left out, but never what they were."""
    book = _load(data, name, data_only=False)
    formulas = {sheet.title: {place for place, cell in _cells(sheet) if cell.data_type == "f"} for sheet in book}
    if any(formulas.values()):
        book = _load(data, name, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if hidden := [str(number) for number, sheet in enumerate(book.worksheets, 1) if sheet not in sheets]:
        notices.append(f"Hidden sheets are left out: {_plural('sheet', hidden)}.")
    grids = []
    for sheet in sheets:
        where = f" on the sheet “{sheet.title}”" if len(sheets) > 1 else ""
        left_out: list[tuple[str, str]] = []
        grid = _grid(sheet, f"{name}{where}", formulas[sheet.title], left_out)
        grids.append(replace(grid, sheet=sheet.title) if where else grid)
        notices += [f"{what} are left out: {places}{where}." for what, places in left_out if places]
    return grids


def _load(data: bytes, name: str, *, data_only: bool) -> Any:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):
            return load_workbook(io.BytesIO(data), data_only=data_only, rich_text=True, keep_links=False)
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise InputError(
            f"{name} is damaged, has a password or is not an Excel workbook. Save it again as .xlsx or CSV."
        ) from error


def _cells(sheet: Any) -> list[tuple[Place, Any]]:
    """The cells that the file holds. `iter_rows` would make every cell up to the last formatted one."""
    return sorted(sheet._cells.items(), key=lambda each: each[0])


def _grid(sheet: Any, name: str, formulas: set[Place], left_out: list[tuple[str, str]]) -> Grid:
    from openpyxl.utils import get_column_letter

    cells = {place: cell for place, cell in _cells(sheet) if cell.value is not None or place in formulas}
    merged = _merged_from_above(sheet, cells)

    def leave_out(what: str, is_lost: Callable[[Place], bool], named: Callable[[list[Place]], str]) -> None:
        lost = [place for place in cells if is_lost(place)]
        left_out.append((what, named(lost)))
        for place in lost:
            del cells[place]

    def rows(places: list[Place]) -> str:
        return _plural("row", _ranges({row for row, _ in places}, str))

    def columns(places: list[Place]) -> str:
        return _plural("column", _ranges({column for _, column in places}, get_column_letter))

    def addresses(places: list[Place]) -> str:
        return _plural("cell", [f"{get_column_letter(column)}{row}" for row, column in places])

    hidden_rows, hidden_columns = _hidden_rows(sheet), _hidden_columns(sheet)
    leave_out("Hidden or filtered rows", lambda place: place[0] in hidden_rows, rows)
    leave_out("Hidden columns", lambda place: place[1] in hidden_columns, columns)
    first_cells = {row: cells[next(places)] for row, places in groupby(cells, lambda place: place[0])}
    leave_out("Rows that are struck out", lambda place: _is_struck(first_cells[place[0]]), rows)
    leave_out("Values that are struck out", lambda place: _is_struck(cells[place]), addresses)
    leave_out("Values that a cell's format hides", lambda place: _is_unseen(cells[place]), addresses)
    leave_out("Errors, such as #REF!,", lambda place: cells[place].data_type == "e", addresses)
    leave_out(
        "Formulas that no spreadsheet program has worked out yet",
        lambda place: cells[place].value is None and cells[place].data_type == "n",
        addresses,
    )
    indexes = {column: index for index, column in enumerate(sorted({column for _, column in cells}))}
    texts = {row: [""] * len(indexes) for row, _ in cells}
    for (row, column), cell in cells.items():
        texts[row][indexes[column]] = _text(cell)
    goes_on = {(row, indexes[column]) for row, column in merged if (row, column) in cells}
    return Grid(name, texts, frozenset(goes_on))


def _merged_from_above(sheet: Any, cells: dict[Place, Any]) -> set[Place]:
    """Give a cell that is merged down several rows to each of those rows that has anything else in it."""
    filled, merged = {row for row, _ in cells}, set()
    for area in sheet.merged_cells.ranges:
        if top := cells.get((area.min_row, area.min_col)):
            below = [(row, area.min_col) for row in range(area.min_row + 1, area.max_row + 1) if row in filled]
            cells.update(dict.fromkeys(below, top))
            merged.update(below)
    for place in sorted(cells):
        cells[place] = cells.pop(place)
    return merged


def _hidden_rows(sheet: Any) -> set[int]:
    """A filter and a closed group hide rows in the same way."""
    return {number for number, row in sheet.row_dimensions.items() if row.hidden or _is_squeezed(row.height)}


def _hidden_columns(sheet: Any) -> set[int]:
    """One entry stands for a run of columns."""
    runs = [column for column in sheet.column_dimensions.values() if column.hidden or _is_squeezed(column.width)]
    return {number for run in runs for number in range(run.min or 0, (run.max or 0) + 1)}


def _is_squeezed(size: float | None) -> bool:
    return size is not None and size < _LEAST_SIZE_SEEN


def _is_struck(cell: Any) -> bool:
    return bool(cell.font.strike) and not isinstance(cell.value, list)


def _is_unseen(cell: Any) -> bool:
    """The format `;;;` shows nothing, and nor does white on white or black on black."""
    ink = _colour(cell.font.color, "000000")
    paper = _colour(cell.fill.fgColor, "") if getattr(cell.fill, "patternType", "") == "solid" else "FFFFFF"
    # A table's style or a rule may colour a cell that has no fill of its own.
    may_be_coloured = paper == "FFFFFF" and (cell.parent.tables or cell.parent.conditional_formatting)
    return (bool(ink) and ink == paper and not may_be_coloured) or set(cell.number_format) == {";"}


def _colour(colour: Any, default: str) -> str:
    if colour is None:
        return default
    if colour.type == "theme" and not colour.tint:
        return {0: "FFFFFF", 1: "000000"}.get(colour.theme, f"theme {colour.theme}")
    return str(colour.rgb)[-6:] if colour.type == "rgb" else ""


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    if isinstance(cell.value, list):
        return "".join(map(_run_text, cell.value))
    return displayed(cell.value, cell.number_format)


def _run_text(run: Any) -> str:
    """A part of a cell that has a font of its own."""
    if isinstance(run, str):
        return run
    if run.font.strike:
        return ""
    return {"superscript": raised, "subscript": lowered}.get(run.font.vertAlign, str)(run.text)


def _ranges(numbers: Iterable[int], label: Callable[[int], str]) -> list[str]:
    def runs() -> Iterator[list[int]]:
        for _, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0]):
            yield [number for _, number in run]

    return [label(run[0]) if len(run) == 1 else f"{label(run[0])} to {label(run[-1])}" for run in runs()]


def _plural(noun: str, places: list[str]) -> str:
    if not places:
        return ""
    is_one = len(places) == 1 and " " not in places[0]
    return f"{noun}{'' if is_one else 's'} {', '.join(places[:_MOST_NAMED])}{' and more' * (len(places) > _MOST_NAMED)}"
