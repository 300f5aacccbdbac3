"""Tells the teacher what a reader could not read, and where it is."""

from collections import defaultdict
from collections.abc import Iterator

from quizwright.documents.blocks import Block
from quizwright.documents.runs import UNREAD_EQUATION

_MOST_PLACES = 8


def unread_notices(blocks: list[Block], page_name: str) -> Iterator[str]:
    """One notice for each sort of thing that was passed over in the teaching text."""
    places: dict[str, list[str]] = defaultdict(list)
    heading, last_words, teaching = "", "", True
    for block in blocks:
        if block.kind != "unread":
            teaching = block.teaching
            heading = block.text if block.kind == "heading" else heading
            last_words = " ".join(block.text.split()[-6:]) or last_words
        things = [block.text] if block.kind == "unread" else ["equation"] * block.text.count(UNREAD_EQUATION)
        for thing in things if teaching and block.teaching else ():
            near = f"under “{heading}”" if heading else f"near “{last_words}”" if last_words else "at the start"
            places[thing].append(f"on {page_name} {block.page}" if block.page else near)
    for thing, found in places.items():
        distinct = list(dict.fromkeys(found))
        more = f", and in {len(distinct) - _MOST_PLACES} more places" if len(distinct) > _MOST_PLACES else ""
        what = f"1 {thing}" if len(found) == 1 else f"{len(found)} {thing}s"
        where = ", ".join(distinct[:_MOST_PLACES]).replace(f", on {page_name} ", ", ")
        where = where.replace(page_name, f"{page_name}s", 1) if len(distinct) > 1 and where.startswith("on ") else where
        yield f"{what} could not be read: {where}{more}. To use what is shown there, type it into the text."
