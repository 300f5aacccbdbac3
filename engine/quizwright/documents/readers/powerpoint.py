"""Reads slides: the title first, then the rest as the eye meets it, then the speaker's notes. A slide is a page."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from quizwright.documents.blocks import Block, InputFile, Reading, picture, section_break, unread
from quizwright.documents.readers.archive import Element, open_archive, tag_of
from quizwright.documents.readers.drawing import EMU_PER_POINT, graphic_blocks, text_blocks
from quizwright.documents.readers.package import Part, link_id, main_part
from quizwright.documents.structure.roles import reads_as_heading
from quizwright.documents.structure.teaching import names_other_matter

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("ftr", "hdr", "dt", "sldNum", "sldImg")
_OVERLAP = 12 * EMU_PER_POINT  # Boxes are often drawn a little larger than their text.
_LABEL_WORDS = 3

_Box = tuple[int, int, int, int]  # Left, top, right and bottom.


@dataclass(frozen=True)
class _Shape:
    blocks: list[Block]
    box: _Box
    purpose: str = ""

    @property
    def is_label(self) -> bool:
        return len(self.blocks) == 1 and len(self.blocks[0].text.split()) <= _LABEL_WORDS


def read(file: InputFile) -> Reading:
    """Read a PPTX file."""
    deck = main_part(open_archive(file), "ppt/presentation.xml")
    slides = [deck.linked(link_id(entry)) for entry in deck.root.iterfind("{*}sldIdLst/{*}sldId")]
    hidden = {number for number, slide in enumerate(slides, 1) if slide and slide.root.get("show") in ("0", "false")}
    blocks = (
        replace(block, page=number)
        for number, slide in enumerate(slides, 1)
        if number not in hidden
        for block in (_slide(slide, opens_deck=number == 1) if slide else [unread("missing slide")])
    )
    notices = (f"Hidden slides were left out: {', '.join(map(str, sorted(hidden)))}.",) if hidden else ()
    first = int(deck.root.get("firstSlideNum", 1))
    printed = {number: str(number + first - 1) for number in range(1, len(slides) + 1)}
    return Reading(
        blocks, page_count=len(slides), notices=notices, marks_headings=True, printed_pages=printed, page_name="slide"
    )


def _slide(slide: Part, opens_deck: bool) -> Iterator[Block]:
    shapes = list(_shapes(slide.root.find("{*}cSld/{*}spTree"), slide))
    titles = [shape for shape in shapes if shape.purpose in _TITLES] or _typed_title(shapes)
    title = " ".join(block.text for shape in titles for block in shape.blocks).strip()
    yield Block(title, "heading", level=1 if opens_deck else 2) if title else section_break()
    yield from _in_order([shape for shape in shapes if shape not in titles])
    if notes := slide.related("notesSlide"):
        for shape in _shapes(notes.root.find("{*}cSld/{*}spTree"), notes):
            spoken = (block for block in shape.blocks if block.kind != "unread")
            yield from (Block(block.text, "notes", teaching=not names_other_matter(title)) for block in spoken)


def _typed_title(shapes: list[_Shape]) -> list[_Shape]:
    """A title that was typed into a plain text box: one short line, above all other text."""
    worded = [shape for shape in shapes if not _is_unread(shape)]
    if len(worded) < 2:
        return []
    highest = min(worded, key=lambda shape: shape.box[1])
    return [highest] if len(highest.blocks) == 1 and reads_as_heading(highest.blocks[0].text.strip(), True) else []


def _is_unread(shape: _Shape) -> bool:
    return all(block.kind == "unread" for block in shape.blocks)


def _shapes(parent: Element, part: Part) -> Iterator[_Shape]:
    for child in parent:
        if tag_of(child) == "AlternateContent":
            yield from _shapes(child[0], part)
            continue
        identity, holder = child.find("*/{*}cNvPr"), child.find("*/{*}nvPr/{*}ph")
        purpose = "" if holder is None else holder.get("type", "body")
        if identity is not None and identity.get("hidden") not in ("1", "true") and purpose not in _FURNITURE:
            box = _box(child) or _inherited_box(holder, part)
            if blocks := list(_contents(child, box, part)):
                yield _Shape(blocks, box, purpose)


def _contents(shape: Element, box: _Box, part: Part) -> Iterator[Block]:
    tag = tag_of(shape)
    if tag == "grpSp":
        yield from _in_order(list(_shapes(shape, part)))
    elif tag == "pic":
        is_media = any(tag_of(child) in ("videoFile", "audioFile") for child in shape.iterfind("*/{*}nvPr/*"))
        width, height = (box[2] - box[0]) / EMU_PER_POINT, (box[3] - box[1]) / EMU_PER_POINT
        yield from [unread("recording")] if is_media else picture(width, height)
    elif (embedded := shape.find(".//{*}oleObj")) is not None:
        yield unread("equation" if embedded.get("progId", "").startswith("Equation") else "embedded object")
    elif (data := shape.find("{*}graphic/{*}graphicData")) is not None:
        yield from graphic_blocks(data, part)
    else:
        yield from text_blocks(shape.find("{*}txBody"))


def _box(shape: Element) -> _Box | None:
    frame = next((frame for path in ("{*}xfrm", "*/{*}xfrm") for frame in shape.iterfind(path)), None)
    if frame is None or (corner := frame.find("{*}off")) is None or (size := frame.find("{*}ext")) is None:
        return None
    left, top, width, height = (
        int(float(n)) for n in (corner.get("x"), corner.get("y"), size.get("cx"), size.get("cy"))
    )
    return left, top, left + width, top + height


def _inherited_box(holder: Element | None, slide: Part) -> _Box:
    """The place that a placeholder has in the slide's layout, or else in the layout's master."""
    layout = None if holder is None else slide.related("slideLayout")
    for model, key, default in ((layout, "idx", "0"), (layout and layout.related("slideMaster"), "type", "body")):
        for other in model.root.iterfind(".//{*}sp/*/{*}nvPr/{*}ph") if model else ():
            if holder is not None and other.get(key, default) == holder.get(key, default):
                shape = next(other.iterancestors("{*}sp"))
                if box := _box(shape):
                    return box
    return 0, 0, 0, 0


def _in_order(shapes: list[_Shape]) -> Iterator[Block]:
    for shape in (*_ordered([shape for shape in shapes if not _is_unread(shape)]), *filter(_is_unread, shapes)):
        yield from shape.blocks


def _ordered(shapes: list[_Shape]) -> list[_Shape]:
    """From top to bottom and left to right, with each label next to the text beside or under it."""
    rows, columns = _bands(shapes, 1), _bands(shapes, 0)
    if len(rows) == len(columns) == 1:
        return sorted(shapes, key=lambda shape: (shape.box[1], shape.box[0]))
    if len(rows) == 1:
        return [shape for column in columns for shape in _ordered(column)]
    groups = rows[:1]
    head = rows[0]
    for row in rows[1:]:
        if _stands_under(row, head):
            groups[-1] = groups[-1] + row
        else:
            groups.append(row)
            head = row
    return [shape for group in groups for column in _bands(group, 0) for shape in _ordered(column)]


def _stands_under(row: list[_Shape], head: list[_Shape]) -> bool:
    """Whether a row goes on with the columns that a row of labels began."""
    columns = len(_bands(head, 0))
    if columns < 2 or not all(shape.is_label for shape in head) or len(_bands(head + row, 0)) != columns:
        return False
    # A second row of labels under texts begins new columns, and a label beside a text belongs to it.
    return not _bands(row, 0)[0][0].is_label or len(row) == 1


def _bands(shapes: list[_Shape], axis: int) -> list[list[_Shape]]:
    """The shapes in groups that a blank parts: columns along axis 0, and rows along axis 1."""
    bands: list[list[_Shape]] = [[]]
    reached = 0
    for shape in sorted(shapes, key=lambda shape: shape.box[axis]):
        if bands[-1] and shape.box[axis] >= reached - _OVERLAP:
            bands.append([])
        reached = max(reached, shape.box[axis + 2]) if bands[-1] else shape.box[axis + 2]
        bands[-1].append(shape)
    return bands
