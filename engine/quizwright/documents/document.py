"""The one form that every reader produces and every task takes."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["prose", "item", "row", "notes", "aside"]


@dataclass(frozen=True)
class Paragraph:
    """A run of text on one line, with single spaces.

    `role` is `prose`, `item` (a bullet, or a line of a slide), `row` (what a row of a table or chart says), `notes` (a
    slide's speaker notes) or `aside` (a caption, footnote, code or statement marked as false, which tasks pass over).
    `page` is where it starts, from 1. `page_breaks` holds (offset in `text`, page) for later pages.
    An item belongs to the last item before it that has a smaller `depth`.
    """

    text: str
    page: int | None = None
    role: Role = "prose"
    page_breaks: tuple[tuple[int, int], ...] = ()
    depth: int = 0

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
    """A text as it was read. `name` is what messages call it, and `notices` say what the reader had to do or leave.

    `printed_pages` holds the number printed on each page, or nothing where that is the page's place in the file.
    `uses_notes` says that tasks take speaker notes as teaching text.
    `language` is an ISO 639 code such as "es", and may be one that tasks do not support.
    """

    title: str
    sections: tuple[Section, ...]
    name: str = "The text"
    page_count: int | None = None
    notices: tuple[str, ...] = ()
    printed_pages: tuple[str, ...] = ()
    uses_notes: bool = False
    language: str = "en"

    @property
    def has_notes(self) -> bool:
        """Whether any teaching slide has speaker notes."""
        return any(p.role == "notes" for section in self.sections if section.teaching for p in section.paragraphs)

    def printed_page(self, page: int) -> str:
        """The number that a page shows, such as "xii" or "214", or else its place in the file."""
        return (self.printed_pages[page - 1] if 0 < page <= len(self.printed_pages) else "") or str(page)

    def teaches(self, section: Section, paragraph: Paragraph) -> bool:
        """Whether tasks may draw on a paragraph of one of the sections."""
        return section.teaching and paragraph.role != "aside" and (self.uses_notes or paragraph.role != "notes")

    @property
    def text(self) -> str:
        """Every heading and paragraph, with blank lines between."""
        blocks = (
            block
            for section in self.sections
            for block in (section.heading, *(paragraph.text for paragraph in section.paragraphs))
        )
        return "\n\n".join(block for block in blocks if block)
