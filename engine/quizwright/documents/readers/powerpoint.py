"""Reads slides: the title first, then the rest of the slide, then the speaker's notes. A slide is a page."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any

from quizwright.documents.blocks import Block, InputFile, Reading, section_break, table_row
from quizwright.documents.cleaning import lowered, raised
from quizwright.documents.readers.archive import Element, open_archive, parse_xml, tag_of
from quizwright.documents.readers.equations import omml_text
from quizwright.documents.structure.roles import reads_as_heading
from quizwright.documents.structure.teaching import names_other_matter

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("ftr", "hdr", "dt", "sldNum")
_DIAGRAM_DATA = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}dm"


def read(file: InputFile) -> Reading:
    """Read a PPTX file."""
    from pptx import Presentation

    open_archive(file)
    slides = list(Presentation(BytesIO(file.data)).slides)
    hidden = [number for number, slide in enumerate(slides, 1) if slide.element.get("show") in ("0", "false")]
    blocks = (
        replace(block, page=number)
        for number, slide in enumerate(slides, 1)
        if number not in hidden
        for block in _slide(slide, opens_deck=number == 1)
    )
    notices = (f"Hidden slides were left out: {', '.join(map(str, hidden))}.",) if hidden else ()
    return Reading(blocks, page_count=len(slides), notices=notices, marks_headings=True)


def _slide(slide: Any, opens_deck: bool) -> Iterator[Block]:
    blocks = list(_shapes(slide.element, slide.part))
    title = " ".join(block.text for block in blocks if block.kind == "heading").strip()
    if not title and (typed := _typed_title(slide)):
        title = typed.text
        blocks.remove(typed)
    if title:
        yield Block(title, "heading", level=1 if opens_deck else 2)
    else:
        yield section_break()
    yield from (block for block in blocks if block.kind != "heading")
    if slide.has_notes_slide:
        for block in _shapes(slide.notes_slide.element, slide.notes_slide.part):
            yield replace(block, kind="prose", teaching=not names_other_matter(title))


def _typed_title(slide: Any) -> Block | None:
    """A title that was typed into a plain text box: one short line, above all other text."""
    boxes = [shape for shape in slide.shapes if shape.has_text_frame and shape.text_frame.text.strip()]
    if len(boxes) < 2:
        return None
    highest = min(boxes, key=lambda shape: shape.top or 0)
    lines = [block for block in _shapes([highest.element], slide.part) if block.text.strip()]
    return lines[0] if len(lines) == 1 and reads_as_heading(lines[0].text.strip(), True) else None


def _shapes(parent: Element, part: Any) -> Iterator[Block]:
    """Walks the XML, since python-pptx passes over shapes that hold an equation."""
    for child in parent:
        tag = tag_of(child)
        if tag == "sp":
            holder = child.find("{*}nvSpPr/{*}nvPr/{*}ph")
            purpose = None if holder is None else holder.get("type")
            if purpose not in _FURNITURE:
                for block in _shapes(child, part):
                    yield replace(block, kind="heading") if purpose in _TITLES else block
        elif tag == "p":
            yield Block("".join(map(_text, child)), "item")
        elif tag == "tr":
            yield from table_row(list(_shapes(child, part)))
        elif tag == "relIds":  # SmartArt keeps its words in a part of its own.
            yield from _shapes(parse_xml(part.related_part(child.get(_DIAGRAM_DATA)).blob), part)
        elif tag != "Fallback":
            yield from _shapes(child, part)


def _text(element: Element) -> str:
    tag = tag_of(element)
    if tag == "m":
        return omml_text(element)
    if tag == "br":
        return " "
    text = element.findtext("{*}t") or ""
    look = element.find("{*}rPr")
    height = 0.0 if look is None else float(look.get("baseline", "0").rstrip("%"))
    return raised(text) if height > 0 else lowered(text) if height < 0 else text
