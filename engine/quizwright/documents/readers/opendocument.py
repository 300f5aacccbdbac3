"""Reads OpenDocument text, as LibreOffice writes it."""

from collections.abc import Iterator
from dataclasses import replace
from zipfile import ZipFile

from quizwright.core.errors import InputError
from quizwright.documents.blocks import Block, InputFile, Reading, table_row
from quizwright.documents.cleaning import lowered, raised
from quizwright.documents.readers.archive import Element, open_archive, parse_xml, tag_of
from quizwright.documents.readers.equations import mathml_text
from quizwright.documents.structure.roles import styled_block

_UNSEEN = ("annotation", "tracked-changes", "note-citation", "desc", "title", "binary-data")
_SET_APART = ("note-body", "text-box", "custom-shape")
_LISTINGS = ("table-of-content", "alphabetical-index", "bibliography", "illustration-index", "table-index")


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
        self._styles = {_attribute(style, "name"): style for style in content.iter("{*}style")}

    def blocks(self, parent: Element) -> Iterator[Block]:
        """The blocks inside an element, however deep."""
        for child in parent:
            tag = tag_of(child)
            if tag in _UNSEEN:
                continue
            if tag in ("p", "h"):
                yield self._paragraph(child)
            inside = self.blocks(child)
            if tag == "table-row":
                yield from table_row(list(inside))
            elif tag == "note-body":
                yield from (replace(block, kind="aside") for block in inside)
            elif tag == "list-item":
                yield from (replace(block, kind="item") if block.kind == "prose" else block for block in inside)
            else:
                yield from (replace(block, teaching=False) for block in inside) if tag in _LISTINGS else inside

    def _paragraph(self, paragraph: Element) -> Block:
        name = _attribute(paragraph, "style-name")
        names = [name, _attribute(self._styles.get(name), "parent-style-name")]
        level = int(_attribute(paragraph, "outline-level") or 1) if tag_of(paragraph) == "h" else None
        bold = self._look(paragraph, "font-weight") == "bold"
        return styled_block(self._text(paragraph), [n.replace("_20_", " ") for n in names], level=level, bold=bold)

    def _look(self, element: Element, name: str) -> str:
        style = self._styles.get(_attribute(element, "style-name"))
        return "" if style is None else _attribute(style.find("{*}text-properties"), name)

    def _text(self, element: Element) -> str:
        tag = tag_of(element)
        if not tag or tag in _UNSEEN or tag in _SET_APART:
            return ""
        if tag in ("s", "tab", "line-break"):
            return " "
        if tag == "object":
            return self._formula(_attribute(element, "href").removeprefix("./").rstrip("/") + "/content.xml")
        text = (element.text or "") + "".join(self._text(child) + (child.tail or "") for child in element)
        position = self._look(element, "text-position")
        if position.startswith(("sub", "-")):
            return lowered(text)
        return raised(text) if position and not position.startswith("0") else text

    def _formula(self, member: str) -> str:
        if member not in self._archive.namelist():
            return ""
        root = parse_xml(self._archive.read(member))
        return mathml_text(root) if tag_of(root) == "math" else ""


def _attribute(element: Element | None, name: str) -> str:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.endswith("}" + name)), "")
