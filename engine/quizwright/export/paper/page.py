"""The parts of a printed page. They hold only text, so the PDF, Word and plain-text writers can each give it a look."""

from dataclasses import dataclass
from typing import Literal

LineStyle = Literal[
    "fields",
    "heading",
    "text",
    "point",
    "hint",
    "box",
    "entry",
    "stem",
    "term",
    "option",
    "writing",
    "answer",
    "source",
    "remark",
]


@dataclass(frozen=True)
class SheetLine:
    """A paragraph, with a `label` such as "3." or "B." in its margin and a `note` such as its marks at the right.

    "writing" is a ruled line. "fields" has a ruled gap after each of the tab-separated labels in its text.
    "entry" is a definition, with its term as the label.
    """

    style: LineStyle
    text: str = ""
    label: str = ""
    note: str = ""


@dataclass(frozen=True)
class Columns:
    """Lines side by side, row by row. `left_share` is the first column's part of the width."""

    rows: list[tuple[SheetLine | None, SheetLine | None]]
    left_share: float


SheetBlock = list[SheetLine | Columns]


@dataclass(frozen=True)
class Sheet:
    """A part that starts on a new page and numbers its own pages. A block is split only if it is taller than a page."""

    title: str
    subtitle: str
    blocks: list[SheetBlock]
