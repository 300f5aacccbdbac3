"""Reads OpenDocument text, as LibreOffice writes it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from zipfile import ZipFile

from quizwright.core.errors import InputError
from quizwright.documents.blocks import Block, InputFile, Reading, picture, unread
from quizwright.documents.readers.archive import Element, attribute, open_archive, parse_xml, tag_of
from quizwright.documents.readers.equations import mathml_text, with_tex_read
from quizwright.documents.readers.numbering import BY_FIRST_NUMERAL, labelled, numeral
from quizwright.documents.runs import PLAIN, Look, Run, Shift, render
from quizwright.documents.structure.roles import styled_block
from quizwright.documents.structure.tables import MAX_SPAN, Cell, chart_blocks, table_blocks
from quizwright.documents.symbols import symbol_font

_UNSEEN = ("annotation", "tracked-changes", "note-citation", "desc", "title", "binary-data", "ruby-text", "number")
_SET_APART = ("note-body", "text-box", "custom-shape", "p", "h")
_LISTINGS = ("table-of-content", "alphabetical-index", "bibliography", "illustration-index", "table-index")
_ROW_GROUPS = ("table-header-rows", "table-rows", "table-row-group")
_POINTS = {"cm": 28.35, "mm": 2.835, "in": 72.0, "pt": 1.0}


def read(file: InputFile) -> Reading:
    """Read an ODT file."""
    archive = open_archive(file)
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise InputError(f"{file.name} is locked with a password. Open it, and save a copy with no password.")
    content = parse_xml(archive.read("content.xml"))
    text = content.find("{*}body/{*}text")
    if text is None:
        raise InputError(f"{file.name} is a spreadsheet, drawing or presentation. Export it as PDF or .pptx.")
    return Reading(_Body(archive, content).blocks(text))


class _Body:
    """Turns paragraphs into blocks by the document's own styles."""

    def __init__(self, archive: ZipFile, content: Element) -> None:
        self._archive = archive
        roots = [root for root in (self._member("styles.xml"), content) if root is not None]
        self._styles = {attribute(style, "name"): style for root in roots for style in root.iter("{*}style")}
        self._lists = {attribute(style, "name"): style for root in roots for style in root.iter("{*}list-style")}
        self._counts: Counter[Element | None] = Counter()

    def blocks(self, parent: Element) -> Iterator[Block]:
        """The blocks inside an element, however deep."""
        for child in parent:
            tag = tag_of(child)
            if tag in _UNSEEN or _is_hidden(child):
                continue
            if tag in ("p", "h"):
                yield self._paragraph(child)
            if tag == "table":
                yield from table_blocks(list(self._rows(child)))
            elif tag == "list":
                yield from self._list(child)
            elif tag == "frame" and child.find("{*}text-box") is None:
                yield from self._frame(child)
            elif tag == "note-body":
                yield from (Block(block.text, "aside") for block in self.blocks(child) if block.kind != "unread")
            else:
                inside = self.blocks(child)
                yield from (replace(block, teaching=False) for block in inside) if tag in _LISTINGS else inside

    def _list(self, listing: Element) -> Iterator[Block]:
        outer = list(listing.iterancestors("{*}list"))
        name = next(filter(None, (attribute(each, "style-name") for each in (listing, *outer))), "")
        levels = self._lists.get(name, ())
        design = next((level for level in levels if attribute(level, "level") == str(len(outer) + 1)), None)
        if attribute(listing, "continue-numbering") != "true" and not attribute(listing, "continue-list"):
            self._counts[design] = int(attribute(design, "start-value") or 1) - 1
        for item in listing:
            label = self._next_label(item, design) if len(item) and tag_of(item[0]) != "list" else ""
            for block in self.blocks(item):
                block.text, label = labelled(label, block.text), ""
                yield replace(block, kind="item", depth=len(outer)) if block.kind == "prose" else block

    def _next_label(self, item: Element, design: Element | None) -> str:
        if tag_of(item) != "list-item" or not (first := attribute(design, "num-format")):
            return attribute(design, "bullet-char")
        self._counts[design] = int(attribute(item, "start-value") or self._counts[design] + 1)
        number = numeral(self._counts[design], BY_FIRST_NUMERAL.get(first, "decimal"))
        return attribute(design, "num-prefix") + number + attribute(design, "num-suffix")

    def _rows(self, parent: Element) -> Iterator[list[Cell]]:
        for child in parent:
            if tag_of(child) in _ROW_GROUPS:
                yield from self._rows(child)
            elif tag_of(child) == "table-row":
                yield [
                    self._cell(cell, tag_of(parent) == "table-header-rows")
                    for cell in child.iterfind("{*}table-cell")
                    for _ in range(min(int(attribute(cell, "number-columns-repeated") or 1), MAX_SPAN))
                ]

    def _cell(self, cell: Element, in_header: bool) -> Cell:
        columns, rows = (int(attribute(cell, f"number-{way}-spanned") or 1) for way in ("columns", "rows"))
        bold = len(cell) > 0 and all(map(self._is_bold, cell))
        return Cell(list(self.blocks(cell)), columns=columns, rows=rows, stands_out=in_header or bold)

    def _frame(self, frame: Element) -> list[Block]:
        if (link := frame.find("{*}object")) is None:
            is_picture = frame.find("{*}object-ole") is None
            return (
                picture(_points(frame, "width"), _points(frame, "height"))
                if is_picture
                else [unread("embedded object")]
            )
        root = self._object(link)
        if root is not None and tag_of(root) == "math":
            return []
        if root is None or (table := root.find(".//{*}table")) is None:
            return [unread("embedded object")]
        if (chart := root.find(".//{*}chart/{*}chart")) is None:
            return table_blocks(list(self._rows(table)))
        header, *rows = ([cell.text for cell in row] for row in self._rows(table))
        return chart_blocks(" ".join(p.text or "" for p in chart.iterfind("{*}title/{*}p")), header, rows)

    def _paragraph(self, paragraph: Element) -> Block:
        names = [attribute(paragraph, "style-name")]
        names.append(attribute(self._styles.get(names[0]), "parent-style-name"))
        level = int(attribute(paragraph, "outline-level") or 1) if tag_of(paragraph) == "h" else None
        text = with_tex_read(render(self._runs(paragraph, PLAIN)))
        return styled_block(
            text, [name.replace("_20_", " ") for name in names], level=level, bold=self._is_bold(paragraph)
        )

    def _is_bold(self, paragraph: Element) -> bool:
        only_span = paragraph[0] if len(paragraph) == 1 and not paragraph.text and not paragraph[0].tail else paragraph
        return "bold" in (self._setting(paragraph, "font-weight"), self._setting(only_span, "font-weight"))

    def _setting(self, element: Element, name: str) -> str:
        """A setting of the element's style, or of those that it is based on."""
        style, seen = self._styles.get(attribute(element, "style-name")), []
        while style is not None and style not in seen:
            if found := attribute(style.find("{*}text-properties"), name):
                return found
            seen.append(style)
            style = self._styles.get(attribute(style, "parent-style-name"))
        return ""

    def _look(self, element: Element, outer: Look) -> Look:
        position, line, font = (
            self._setting(element, name) for name in ("text-position", "text-line-through-style", "font-name")
        )
        shift: Shift = "lowered" if position.startswith(("sub", "-")) else "raised"
        return Look(
            outer.shift if not position else "level" if re.match(r"0(?:\.0*)?%", position) else shift,
            struck=line != "none" if line else outer.struck,
            hidden=outer.hidden or self._setting(element, "display") == "none",
            font=(symbol_font(font) or symbol_font(font.removesuffix("1"))) if font else outer.font,
        )

    def _runs(self, element: Element, outer: Look) -> Iterator[Run]:
        look = self._look(element, outer)
        yield Run(element.text or "", look)
        for child in element:
            tag = tag_of(child)
            if tag in ("s", "tab", "line-break"):
                yield Run(" ", look)
            elif tag == "object":
                if (root := self._object(child)) is not None and tag_of(root) == "math":
                    yield Run(mathml_text(root), replace(look, equation=True))
            elif tag and tag not in _UNSEEN and tag not in _SET_APART and not _is_hidden(child):
                yield from self._runs(child, look)
            yield Run(child.tail or "", look)

    def _object(self, link: Element) -> Element | None:
        inline = link.find("{*}math")
        folder = attribute(link, "href").removeprefix("./").rstrip("/")
        return self._member(f"{folder}/content.xml") if inline is None else inline

    def _member(self, name: str) -> Element | None:
        return parse_xml(self._archive.read(name)) if name in self._archive.NameToInfo else None


def _is_hidden(element: Element) -> bool:
    mark = element.find("{*}hidden-paragraph")
    return attribute(element if mark is None else mark, "is-hidden") == "true" or (
        tag_of(element) == "section" and attribute(element, "display") == "none"
    )


def _points(frame: Element, side: str) -> float:
    length = re.fullmatch(r"([\d.]+)(cm|mm|in|pt)", attribute(frame, side))
    return float(length[1]) * _POINTS[length[2]] if length else 0.0
