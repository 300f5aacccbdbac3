"""The one form that every reader produces and every task takes."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["prose", "item", "aside"]


@dataclass(frozen=True)
class Paragraph:
    """A run of text on one line, with single spaces.

    `role` is `prose`, `item` (a bullet, or a line of a slide) or `aside` (a caption, footnote, table row or code, which
    tasks pass over). `page` is where it starts, from 1. `page_breaks` holds (offset in `text`, page) for later pages.
    """

    text: str
    page: int | None = None
    role: Role = "prose"
    page_breaks: tuple[tuple[int, int], ...] = ()

    def page_at(self, offset: int) -> int | None:
        """The page that holds the character at `offset`."""
        return max((page for start, page in self.page_breaks if start <= offset), default=self.page)


@dataclass(frozen=True)
class Section:
    """A heading (empty before the first one) and the paragraphs up to the next heading.

    `level` is 1 for the outermost headings. `teaching` is false for a cover, contents, credits, an index, references,
    web menus and a book's own exercises: tasks pass over those.
    """

    heading: str
    paragraphs: tuple[Paragraph, ...]
    level: int = 1
    teaching: bool = True


@dataclass(frozen=True, kw_only=True)
class Document:
    """A text as it was read. `name` is what messages call it, and `notices` say what the reader had to do or leave."""

    title: str
    sections: tuple[Section, ...]
    name: str = "The text"
    page_count: int | None = None
    notices: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """Every heading and paragraph, with blank lines between."""
        blocks = (
            block
            for section in self.sections
            for block in (section.heading, *(paragraph.text for paragraph in section.paragraphs))
        )
        return "\n\n".join(block for block in blocks if block)
