"""Builds a `Document` from any reader's blocks."""

from collections.abc import Iterator
from itertools import pairwise

from quizwright.core.errors import InputError
from quizwright.documents.blocks import BREAK_LEVEL, Block, InputFile, Reading, check_length
from quizwright.documents.cleaning import clean
from quizwright.documents.document import Document, Paragraph, Section
from quizwright.documents.language import with_language
from quizwright.documents.structure.exercises import mark_exercises
from quizwright.documents.structure.notices import unread_notices
from quizwright.documents.structure.roles import BOLD_LEVEL, mark_headings, mark_roles, rejoined
from quizwright.documents.structure.teaching import mark_teaching, names_other_matter
from quizwright.documents.structure.untrue import mark_untrue


def build_document(reading: Reading, file: InputFile, *, name: str, default_title: str) -> Document:
    """Clean the blocks, work out what each is for, and group them under their headings."""
    in_place = list(_cleaned(reading, file))
    blocks = [block for block in in_place if block.kind != "unread"]
    if not any(block.text for block in blocks):
        where = f" on pages {file.pages}" if file.pages else ""
        only = f" Its {things[0]}s cannot be read." if (things := [b.text for b in in_place if b.text]) else ""
        raise InputError(
            f"{file.name} has no text{where}.{only} Choose something that has text in it, or paste the text."
        )
    mark_roles(blocks)
    if not reading.marks_headings:
        blocks = rejoined(blocks)
        mark_headings([block for block in blocks if block.text])
    title = clean(reading.title) or _opening_title([block for block in blocks if block.text]) or default_title
    mark_teaching(blocks, reading.page_count)
    mark_exercises(blocks)
    mark_untrue(blocks)
    document = Document(
        title=title,
        sections=tuple(_sections(blocks)),
        name=name,
        page_count=reading.page_count,
        notices=(*reading.notices, *unread_notices(in_place, reading.page_name)),
        printed_pages=_printed_pages(reading),
    )
    return with_language(document)


def _printed_pages(reading: Reading) -> tuple[str, ...]:
    if all(printed == str(page) for page, printed in reading.printed_pages.items()):
        return ()
    return tuple(reading.printed_pages.get(page, "") for page in range(1, (reading.page_count or 0) + 1))


def _cleaned(reading: Reading, file: InputFile) -> Iterator[Block]:
    words = 0
    for block in reading.blocks:
        file.monitor.check()
        block.text = clean(block.text)
        if block.text or block.level == BREAK_LEVEL:
            words += block.text.count(" ") + 1
            check_length(words, file.name)
            yield block


def _opening_title(blocks: list[Block]) -> str:
    """The heading that opens the document, unless it is only the first of its equals."""
    first = next((block for block in blocks if block.teaching and block.kind != "aside"), blocks[0])
    if first.kind != "heading" or (first.page or 1) > 1 or names_other_matter(first.text):
        return ""
    rivals = (block for block in blocks if block.kind == "heading" and block is not first and block.teaching)
    return first.text if first.level == BOLD_LEVEL or all(block.level > first.level for block in rivals) else ""


def _sections(blocks: list[Block]) -> Iterator[Section]:
    starts = [
        i
        for i, block in enumerate(blocks)
        if not i or block.kind == "heading" or block.teaching != blocks[i - 1].teaching
    ]
    open_levels: list[int] = []
    for start, end in pairwise([*starts, len(blocks)]):
        head = blocks[start]
        if head.kind == "heading":
            open_levels = [level for level in open_levels if level < head.level] + [head.level] * bool(head.text)
        paragraphs = tuple(
            Paragraph(block.text, block.page, block.kind, block.page_breaks, block.depth if block.kind == "item" else 0)
            for block in blocks[start:end]
            if block.kind != "heading" and block.kind != "unread"
        )
        if head.text or paragraphs:
            yield Section(head.text if head.kind == "heading" else "", paragraphs, len(open_levels) or 1, head.teaching)
