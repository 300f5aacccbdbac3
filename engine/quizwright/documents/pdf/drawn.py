"""What a PDF page holds besides its text: straight lines, pictures, and what was typed into it afterwards.

Places are measured along the page and down it, so a height is the negative of PDF's own.
"""

from collections.abc import Iterator
from ctypes import POINTER, c_float, c_int, c_ushort, cast, create_string_buffer
from dataclasses import dataclass
from typing import Any

_THIN = 2.5
_MOST_PATHS = 3000  # More are a drawing or a map.
_MOST_SEGMENTS = 1000
_UNSHOWN_FLAGS = 0x2 | 0x20


@dataclass(frozen=True, order=True)
class Rule:
    """A level or upright line: its place across its length, and where it starts and ends."""

    place: float
    start: float
    end: float


@dataclass(frozen=True)
class Entry:
    """A form's field, or a box of text that was added to the page."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    is_field: bool


@dataclass(frozen=True)
class Drawn:
    """`largest_picture` is an area, in square points."""

    level: list[Rule]
    upright: list[Rule]
    entries: list[Entry]
    largest_picture: float


def read_drawn(page: Any) -> Drawn:
    """The lines, pictures and entries of a pypdfium2 page."""
    import pypdfium2.raw as pdfium

    shapes = [pdfium.FPDFPage_GetObject(page, index) for index in range(pdfium.FPDFPage_CountObjects(page))]
    types = [pdfium.FPDFPageObj_GetType(shape) for shape in shapes]
    paths = [shape for shape, sort in zip(shapes, types, strict=True) if sort == pdfium.FPDF_PAGEOBJ_PATH]
    pictures = [_bounds(shape) for shape, sort in zip(shapes, types, strict=True) if sort == pdfium.FPDF_PAGEOBJ_IMAGE]
    strokes = [box for path in (paths if len(paths) <= _MOST_PATHS else ()) for box in _strokes(path)]
    entries = []
    for subtype, box, text in _annotations(page):
        if subtype == pdfium.FPDF_ANNOT_STRIKEOUT:
            middle = (box[1] + box[3]) / 2
            strokes.append((box[0], middle, box[2], middle))
        else:
            entries.append(Entry(" ".join(text.split()), *box, is_field=subtype == pdfium.FPDF_ANNOT_WIDGET))
    level = [
        Rule((top + bottom) / 2, left, right)
        for left, top, right, bottom in strokes
        if bottom - top < _THIN < right - left
    ]
    upright = [
        Rule((left + right) / 2, top, bottom)
        for left, top, right, bottom in strokes
        if right - left < _THIN < bottom - top
    ]
    areas = ((right - left) * (bottom - top) for left, top, right, bottom in pictures)
    return Drawn(_joined(level), _joined(upright), entries, max(areas, default=0))


_Box = tuple[float, float, float, float]  # Left, top, right and bottom.


def _bounds(shape: Any) -> _Box:
    import pypdfium2.raw as pdfium

    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    pdfium.FPDFPageObj_GetBounds(shape, left, bottom, right, top)
    return left.value, -top.value, right.value, -bottom.value


def _strokes(path: Any) -> Iterator[_Box]:
    """The box of each straight stroke of a path, or of a filled shape as a whole."""
    import pypdfium2.raw as pdfium

    is_stroked, matrix, x, y = c_int(), pdfium.FS_MATRIX(), c_float(), c_float()
    pdfium.FPDFPath_GetDrawMode(path, c_int(), is_stroked)
    if not is_stroked.value:
        yield _bounds(path)
        return
    pdfium.FPDFPageObj_GetMatrix(path, matrix)
    last = (0.0, 0.0)
    for index in range(min(pdfium.FPDFPath_CountSegments(path), _MOST_SEGMENTS)):
        segment = pdfium.FPDFPath_GetPathSegment(path, index)
        pdfium.FPDFPathSegment_GetPoint(segment, x, y)
        point = (
            matrix.a * x.value + matrix.c * y.value + matrix.e,
            -(matrix.b * x.value + matrix.d * y.value + matrix.f),
        )
        if pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_LINETO:
            yield min(last[0], point[0]), min(last[1], point[1]), max(last[0], point[0]), max(last[1], point[1])
        last = point


def _joined(rules: list[Rule]) -> list[Rule]:
    """Pieces of one line as one."""
    joined: list[Rule] = []
    for rule in sorted(rules, key=lambda rule: (round(rule.place), rule.start)):
        if joined and round(joined[-1].place) == round(rule.place) and rule.start <= joined[-1].end + _THIN:
            joined[-1] = Rule(joined[-1].place, joined[-1].start, max(joined[-1].end, rule.end))
        else:
            joined.append(rule)
    return joined


def _annotations(page: Any) -> Iterator[tuple[int, _Box, str]]:
    import pypdfium2.raw as pdfium

    worded = (pdfium.FPDF_FORMFIELD_TEXTFIELD, pdfium.FPDF_FORMFIELD_COMBOBOX, pdfium.FPDF_FORMFIELD_LISTBOX)
    form = page.pdf.formenv
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation, rect, corners = pdfium.FPDFPage_GetAnnot(page, index), pdfium.FS_RECTF(), pdfium.FS_QUADPOINTSF()
        subtype = (
            0 if pdfium.FPDFAnnot_GetFlags(annotation) & _UNSHOWN_FLAGS else pdfium.FPDFAnnot_GetSubtype(annotation)
        )
        pdfium.FPDFAnnot_GetRect(annotation, rect)
        box = (rect.left, -max(rect.top, rect.bottom), rect.right, -min(rect.top, rect.bottom))
        if (
            subtype == pdfium.FPDF_ANNOT_WIDGET
            and form
            and pdfium.FPDFAnnot_GetFormFieldType(form, annotation) in worded
        ):
            yield subtype, box, _string(pdfium.FPDFAnnot_GetFormFieldValue, form, annotation)
        elif subtype == pdfium.FPDF_ANNOT_FREETEXT:
            yield subtype, box, _string(pdfium.FPDFAnnot_GetStringValue, annotation, b"Contents")
        elif subtype == pdfium.FPDF_ANNOT_STRIKEOUT:
            for line in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
                pdfium.FPDFAnnot_GetAttachmentPoints(annotation, line, corners)
                xs, ys = (corners.x1, corners.x2, corners.x3), (-corners.y1, -corners.y2, -corners.y3)
                yield subtype, (min(xs), min(ys), max(xs), max(ys)), ""
        pdfium.FPDFPage_CloseAnnot(annotation)


def _string(getter: Any, *arguments: Any) -> str:
    buffer = create_string_buffer(max(getter(*arguments, None, 0), 2))
    getter(*arguments, cast(buffer, POINTER(c_ushort)), len(buffer))
    return buffer.raw[:-2].decode("utf-16-le", "replace")
