"""What a reader is given, and the flat run of blocks that it gives back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from quizwright.core.errors import InputError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.documents.document import Role

MAX_WORDS = 2_000_000
BREAK_LEVEL = -1
_SMALLEST_PICTURE_POINTS = 100

Kind = Role | Literal["heading", "unread"]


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
    """A heading or a paragraph. `level` is for headings and `depth` for items; the rest are as in `Paragraph`."""

    text: str
    kind: Kind = "prose"
    level: int = 1
    page: int | None = None
    page_breaks: tuple[tuple[int, int], ...] = ()
    teaching: bool = True
    depth: int = 0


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
    printed_pages: Mapping[int, str] = field(default_factory=dict)
    page_name: str = "page"


def section_break() -> Block:
    """Ends every open section, where the next has no heading: a new file, an untitled slide, a gap in the pages."""
    return Block("", "heading", level=BREAK_LEVEL)


def check_length(words: int, name: str) -> None:
    """Refuse a text once more than `MAX_WORDS` words of it have been counted."""
    if words > MAX_WORDS:
        raise InputError(
            f"{name} has more than {MAX_WORDS:,} words, which is the limit. Use only the chapters that you need."
        )


def unread(thing: str) -> Block:
    """Marks the place of something that cannot be read, such as a "picture". It becomes a notice."""
    return Block(thing, "unread")


def picture(width_points: float, height_points: float) -> list[Block]:
    """Marks the place of a picture, if it is large enough to hold a diagram or text."""
    return [unread("picture")] if width_points * height_points >= _SMALLEST_PICTURE_POINTS**2 else []
