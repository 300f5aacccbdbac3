"""Writes each row of a table so that it stands by itself: "Planet: Mars; Moons: 2." Any format's table comes here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from quizwright.documents.blocks import Block
from quizwright.documents.cleaning import BULLET, clean, ends_sentence
from quizwright.documents.structure import untrue

MAX_SPAN = 64
_LABEL_WORDS = 8
_LAYOUT_WORDS = 25
_SENTENCE_WORDS = 4
# These name a column without adding to what its cells say.
_PLAIN_HEADER = re.compile(
    r"(?i)(?:key ?)?(?:term|word|vocabulary|definition|meaning|description|explanation|note|detail|comment|fact"
    r"|information|statement|item|correction|what it means)s?|truth|reality|#"
)
_FIGURE = re.compile(r"\W{0,3}\d[\d\W]*(?:\s?[^\W\d]{1,3}\W?)?")
_YEAR = re.compile(r"(?:1\d|20)\d\d(?:s|[-–/]\d{2,4})?")
_UNFILLED = re.compile(r"[_.…?\s☐□–—-]*")


@dataclass(frozen=True)
class Cell:
    """`stands_out` is marked as a header, or bold. One that `continues` is the lower part of the cell above."""

    blocks: Sequence[Block]
    columns: int = 1
    rows: int = 1
    continues: bool = False
    stands_out: bool = False

    @property
    def text(self) -> str:
        """The cell on one line."""
        lines = [clean(block.text) for block in self.blocks if block.kind != "unread"]
        lines = [line[bullet.end() :] if i and (bullet := BULLET.match(line)) else line for i, line in enumerate(lines)]
        lines = [line.removeprefix("• ") for line in lines if line]
        return " ".join(
            [line if ends_sentence(line) or line[-1] in ",;:" else f"{line}," for line in lines[:-1]] + lines[-1:]
        )


def text_cell(text: str, stands_out: bool = False) -> Cell:
    """A cell that holds one line."""
    return Cell([Block(text)], stands_out=stands_out)


def chart_blocks(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Block]:
    """A chart as its title and the table of its values."""
    cells = [
        [text_cell(text, stands_out=True) for text in header],
        *([text_cell(text) for text in row] for row in rows),
    ]
    return [Block(title, "item"), *table_blocks(cells)]


def table_blocks(rows: Sequence[Sequence[Cell]]) -> list[Block]:
    """A table's header as an aside, and then what each row says. A table that only lays text out gives that text."""
    grid = [row for row in _grid(rows) if any(cell.text for cell in row)]
    width = max(map(len, grid), default=0)
    titles = list(takewhile(lambda row: len(row) < min(width, 2) or _is_one_cell(row), grid))
    grid = grid[len(titles) :]
    count = _header_rows(grid)
    header = _header(grid[:count], width)
    blocks = [block for row in titles for block in _loose(row[0])]
    blocks += [
        _block(" | ".join(filter(None, (cell.text for cell in _distinct(row)))), row, True) for row in grid[:count]
    ]
    for row in grid[count:]:
        blocks += _row_blocks(row, header)
    return blocks + [block for row in rows for cell in row for block in cell.blocks if block.kind == "unread"]


def _grid(rows: Sequence[Sequence[Cell]]) -> Iterator[list[Cell]]:
    """The rows with a merged cell in every place that it covers."""
    above: list[Cell] = []
    hanging: dict[int, tuple[Cell, int]] = {}  # By column, a cell and the row before which it ends.
    for number, cells in enumerate(rows):
        row: list[Cell] = []
        for cell in (*cells, None):
            while len(row) in hanging and hanging[len(row)][1] > number:
                row.append(hanging[len(row)][0])
            if cell is not None:
                shown = above[len(row)] if cell.continues and len(row) < len(above) else cell
                for _ in range(min(max(cell.columns, 1), MAX_SPAN)):
                    hanging[len(row)] = (shown, number + min(cell.rows, MAX_SPAN))
                    row.append(shown)
        yield row
        above = row


def _is_one_cell(row: list[Cell]) -> bool:
    return all(cell is row[0] for cell in row)


def _distinct(row: list[Cell]) -> list[Cell]:
    return list({id(cell): cell for cell in row}.values())


def _is_label(text: str) -> bool:
    return len(text.split()) <= _LABEL_WORDS and not _is_sentence(text)


def _is_sentence(text: str) -> bool:
    return ends_sentence(text) and len(text.split()) >= _SENTENCE_WORDS and not text.endswith("?")


def _header_rows(grid: list[list[Cell]]) -> int:
    """How many of the first rows name the columns."""
    if len(grid) < 2 or not all(_is_label(cell.text) for cell in grid[0]):
        return 0
    first, second = grid[:2]
    marked = [all(cell.stands_out for cell in row if cell.text) for row in (first, grid[-1])]
    if marked != [True, False]:
        return int(_reads_as_header([cell.text for cell in first], grid[1:]))
    heads_groups = any(cell.columns > 1 and cell.text for cell in first) and len(grid) > 2
    return 1 + (heads_groups and all(_is_label(cell.text) and not _is_amount(cell.text) for cell in second))


def _is_amount(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text)) and not _YEAR.fullmatch(text)


def _reads_as_header(names: list[str], body: list[list[Cell]]) -> bool:
    """Two columns are as often names and their values, so those need a sign of a header."""
    columns = [[row[index].text for row in body if index < len(row)] for index in range(len(names))]
    for name, column in zip(names, columns, strict=True):
        among_years = _YEAR.fullmatch(name) and any(map(_YEAR.fullmatch, column))
        if name and (_is_amount(name) or among_years or name in column or name.endswith(":")):
            return False
    if len(names) > 2 or not names[0]:
        return True
    if all(_PLAIN_HEADER.fullmatch(name) or untrue.heads_column(name) for name in names[-1:]):
        return True
    over_figures = any(len(column) > 1 and all(map(_FIGURE.fullmatch, column)) for column in columns)
    return over_figures or untrue.heads_column(names[0]) or (len(body) > 1 and all(map(_is_sentence, columns[-1])))


def _header(rows: list[list[Cell]], width: int) -> list[str]:
    columns = ([row[index].text.rstrip(":") for row in rows if index < len(row)] for index in range(width))
    return [", ".join(dict.fromkeys(filter(None, names))) for names in columns]


def _loose(cell: Cell) -> Iterator[Block]:
    """The paragraphs of a cell that is only a box around them."""
    for block in cell.blocks:
        if block.kind != "unread":
            yield replace(block, kind="item") if block.kind == "prose" and _is_label(block.text) else replace(block)


def _is_layout(cells: list[Cell], has_header: bool) -> bool:
    blocks = [block for cell in cells for block in cell.blocks if block.text.strip()]
    if any(block.kind == "row" for block in blocks):
        return True
    if has_header:
        return False
    is_glossary = len(blocks) == len(cells) > 1 and _is_label(cells[0].text)
    prose_words = sum(
        len(block.text.split()) for block in blocks if block.kind != "aside" and ends_sentence(block.text)
    )
    return len(cells) == 1 or (prose_words >= _LAYOUT_WORDS and not is_glossary)


def _row_blocks(row: list[Cell], header: list[str]) -> list[Block]:
    cells = [cell for cell in _distinct(row) if not _UNFILLED.fullmatch(cell.text)]
    if _is_one_cell(row) or _is_layout(cells, any(header)):
        return [block for cell in cells for block in _loose(cell)]
    filled = set(map(id, cells))
    # A cell that spans named columns says the same of each.
    named = list(
        dict.fromkeys((name, cell.text) for name, cell in zip(header, row, strict=False) if id(cell) in filled)
    )
    wrong = untrue.false_cells(header, named)
    if all(block.kind == "aside" for cell in cells for block in cell.blocks) or (len(named) < 2 and not wrong):
        alone = len(named) == 1 and _is_sentence(named[0][1])
        return [_block(text, row, is_aside=not alone) for text in (_said(named) if alone else [_listed(named)])]
    asides = [_block(_listed(wrong), row, is_aside=True)] if wrong else []
    return asides + [_block(text, row) for text in _said([entry for entry in named if entry not in wrong])]


def _said(named: list[tuple[str, str]]) -> Iterator[str]:
    """The row's short cells as one statement, and then each cell of sentences, with the row's subject."""
    short = [entry for entry in named if not _is_sentence(entry[1])]
    subject = named[0] if named and _is_label(named[0][1]) else None
    if short and (len(short) > 1 or not subject or len(named) == 1):
        text = _listed(short)
        yield text if ends_sentence(text) else f"{text}."
    for entry in named:
        if _is_sentence(entry[1]):
            names_subject = subject and re.search(rf"(?i)(?<!\w){re.escape(subject[1])}(?!\w)", entry[1])
            yield _listed([subject, entry] if subject and not names_subject else [entry])


def _listed(named: list[tuple[str, str]]) -> str:
    names = ["" if _PLAIN_HEADER.fullmatch(name) else name for name, _ in named]
    parts = [f"{name}: {text}" if name else text for name, (_, text) in zip(names, named, strict=True)]
    if len(parts) < 2:
        return "".join(parts)
    after_subject = ("; " if names[0] else " – ") if names[1] else " – " if names[0] else ": "
    return parts[0].rstrip(":") + after_subject + "; ".join(parts[1:])


def _block(text: str, row: list[Cell], is_aside: bool = False) -> Block:
    first = next(block for cell in row for block in cell.blocks)
    return Block(text, "aside" if is_aside else "row", page=first.page, teaching=first.teaching)
