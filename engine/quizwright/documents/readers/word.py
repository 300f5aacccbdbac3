"""Reads Word documents: body, tables, text boxes, equations and footnotes, with tracked changes as if accepted."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import groupby

from quizwright.documents.blocks import Block, InputFile, Reading, table_row
from quizwright.documents.cleaning import lowered, raised
from quizwright.documents.readers.archive import Element, open_archive, parse_xml, tag_of
from quizwright.documents.readers.equations import omml_text
from quizwright.documents.structure.roles import styled_block

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rPr", "txbxContent")
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OLD_EQUATION = "[equation]"
# The Symbol font keeps Greek letters and signs where other fonts keep these.
_SYMBOL_FONT = str.maketrans("abcdefghklmnpqrstwDFLPSW£³´¸¹»®¬«¥Ö", "αβχδεφγηκλμνπθρστωΔΦΛΠΣΩ≤≥×÷≠≈→←↔∞√")


def read(file: InputFile) -> Reading:
    """Read a DOCX file."""
    import docx

    archive = open_archive(file)
    document = docx.Document(BytesIO(file.data))
    extras = {
        name: parse_xml(archive.read(member))
        for name in ("numbering", "footnotes", "endnotes")
        if (member := f"word/{name}.xml") in archive.namelist()
    }
    body = _Body(document.styles.element, extras.pop("numbering", None))

    def blocks() -> Iterator[Block]:
        yield from body.blocks(document.element.body)
        for notes in extras.values():
            yield from (Block(block.text, "aside") for block in body.blocks(notes))

    notices: tuple[str, ...] = ()
    if count := sum(map(_is_old_equation, document.element.iter(f"{_W}object"))):
        notices = (
            f"{count} of the equations are in an old format that cannot be read. Each shows as {_OLD_EQUATION}.",
        )
    return Reading(blocks(), notices=notices)


class _Body:
    """Turns paragraphs into blocks by the document's own styles and numbering."""

    def __init__(self, styles: Element, numbering: Element | None) -> None:
        self._styles = {style.get(f"{_W}styleId"): style for style in styles.iter(f"{_W}style")}
        self._lettered = set() if numbering is None else set(_lettered_lists(numbering))
        self._letters: Counter[tuple[str | None, str]] = Counter()

    def blocks(self, parent: Element) -> Iterator[Block]:
        """The blocks inside an element, however deep."""
        for child in parent:
            tag = tag_of(child)
            if tag == "p":
                yield from self._paragraph(child)
                yield from self.blocks(child)  # Its text boxes.
            elif tag == "tr":
                yield from table_row(list(self.blocks(child)))
            elif tag == "txbxContent" or tag not in _UNSEEN:
                yield from self.blocks(child)

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        styles = self._lineage(_value(paragraph, "pPr/pStyle"))

        def setting(path: str) -> str | None:
            return next((value for holder in (paragraph, *styles) if (value := _value(holder, path))), None)

        pieces = groupby(_pieces(paragraph), lambda piece: piece[1])
        text = "".join(_shifted("".join(part for part, _ in group), shift) for shift, group in pieces)
        if not text.strip():
            return
        outline = int(setting("pPr/outlineLvl") or 9)
        listing = (setting("pPr/numPr/numId"), setting("pPr/numPr/ilvl") or "0")
        # Letters are kept, since they show which lists are the options of a question.
        if listing in self._lettered and outline == 9:
            text = f"{chr(ord('a') + self._letters[listing] % 26)}) {text}"
            self._letters[listing] += 1
        else:
            self._letters.clear()
        names = [_value(style, "name") or "" for style in styles]
        for part in re.split(r"\n\s*\n", text):
            block = styled_block(part, names, level=outline + 1 if outline < 9 else None, bold=_is_bold(paragraph))
            if block.kind == "prose" and listing[0] not in (None, "0"):
                block.kind = "item"
            yield block

    def _lineage(self, style_id: str | None) -> list[Element]:
        styles: list[Element] = []
        while (style := self._styles.get(style_id)) is not None and style not in styles:
            styles.append(style)
            style_id = _value(style, "basedOn")
        return styles


def _value(element: Element, path: str) -> str | None:
    """The setting at `path`. A switch that is merely present is on."""
    found = element.find("/".join(_W + step for step in path.split("/")))
    return None if found is None else found.get(f"{_W}val", "1")


def _is_on(run: Element, switch: str) -> bool:
    return _value(run, f"rPr/{switch}") in ("1", "true", "on")


def _is_bold(paragraph: Element) -> bool:
    runs = [run for run in paragraph.iterfind(f"{_W}r") if (run.findtext(f"{_W}t") or "").strip()]
    return bool(runs) and all(_is_on(run, "b") for run in runs)


def _is_old_equation(element: Element) -> bool:
    return any(child.get("ProgID", "").startswith("Equation") for child in element.iter("{*}OLEObject"))


def _lettered_lists(numbering: Element) -> Iterator[tuple[str, str]]:
    designs = {design.get(f"{_W}abstractNumId"): design for design in numbering.iterfind(f"{_W}abstractNum")}
    for listing in numbering.iterfind(f"{_W}num"):
        for level in designs.get(_value(listing, "abstractNumId"), ()):
            if _value(level, "numFmt") in ("lowerLetter", "upperLetter"):
                yield listing.get(f"{_W}numId"), level.get(f"{_W}ilvl")


def _pieces(parent: Element, shift: str | None = None) -> Iterator[tuple[str, str | None]]:
    """Each bit of visible text, and whether it is raised or lowered."""
    for child in parent:
        tag = tag_of(child)
        if tag == "t":
            yield child.text or "", shift
        elif tag in _SIGNS:
            yield _SIGNS[tag], None
        elif tag in ("oMath", "oMathPara"):
            yield omml_text(child), None
        elif tag == "sym" and child.get(f"{_W}font") == "Symbol":
            yield _from_symbol_font(chr(int(child.get(f"{_W}char"), 16))), shift
        elif tag == "object" and _is_old_equation(child):
            yield _OLD_EQUATION, None
        elif tag == "r":
            if not _is_on(child, "vanish"):
                in_symbols = child.find(f"{_W}rPr/{_W}rFonts[@{_W}ascii='Symbol']") is not None
                for text, height in _pieces(child, _value(child, "rPr/vertAlign")):
                    yield _from_symbol_font(text) if in_symbols else text, height
        elif tag not in _UNSEEN:
            yield from _pieces(child, shift)


def _from_symbol_font(text: str) -> str:
    """Word may store that font's characters from U+F000 up."""
    return re.sub("[\uf020-\uf0ff]", lambda found: chr(ord(found[0]) & 0xFF), text).translate(_SYMBOL_FONT)


def _shifted(text: str, shift: str | None) -> str:
    return raised(text) if shift == "superscript" else lowered(text) if shift == "subscript" else text
