"""What a reader is given, and the flat run of blocks that it gives back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from quizwright.core.errors import InputError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.documents.cleaning import ends_sentence
from quizwright.documents.document import Role

MAX_WORDS = 2_000_000
BREAK_LEVEL = -1
_PROSE_CELL_WORDS = 25

Kind = Role | Literal["heading"]


@dataclass(frozen=True, kw_only=True)
class InputFile:
    """A file's bytes, what messages call it, and what the caller asked for."""

    data: bytes
    name: str
    password: str | None = None
    pages: str | None = None
    monitor: Monitor = SILENT


@dataclass
class Block:
    """A heading or a paragraph. `level` is for headings; the other fields are those of `Paragraph` and `Section`."""

    text: str
    kind: Kind = "prose"
    level: int = 1
    page: int | None = None
    page_breaks: tuple[tuple[int, int], ...] = ()
    teaching: bool = True


@dataclass(frozen=True)
class Reading:
    """A reader's result. `blocks` may be lazy, so that an overlong text is refused before all of it is read.

    `marks_headings` says that the reader has found all headings and paragraphs, so none is guessed from the wording.
    """

    blocks: Iterable[Block]
    title: str = ""
    page_count: int | None = None
    notices: tuple[str, ...] = ()
    marks_headings: bool = False


def section_break() -> Block:
    """Ends every open section, where the next has no heading: a new file, an untitled slide, a gap in the pages."""
    return Block("", "heading", level=BREAK_LEVEL)


def check_length(words: int, name: str) -> None:
    """Refuse a text once more than `MAX_WORDS` words of it have been counted."""
    if words > MAX_WORDS:
        raise InputError(
            f"{name} has more than {MAX_WORDS:,} words, which is the limit. Use only the chapters that you need."
        )


def table_row(cells: Sequence[Block]) -> list[Block]:
    """A row of data as one aside. A row that only lays out running text keeps its paragraphs."""
    filled = [cell for cell in cells if cell.text.strip()]
    prose_words = sum(len(cell.text.split()) for cell in filled if cell.kind != "aside" and ends_sentence(cell.text))
    if not filled or prose_words >= _PROSE_CELL_WORDS:
        return filled
    text = " | ".join(cell.text.strip() for cell in filled)
    return [Block(text, "aside", page=filled[0].page, teaching=filled[0].teaching)]
