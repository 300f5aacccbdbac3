"""Reads Word documents: body, tables, text boxes, charts, equations and notes, with tracked changes as if accepted."""

import email
import email.policy
import re
from collections.abc import Iterator
from dataclasses import replace

from quizwright.core.files import decode_text
from quizwright.core.results import BLANK
from quizwright.documents.blocks import Block, InputFile, Reading, picture, unread
from quizwright.documents.readers import plain, rtf, web
from quizwright.documents.readers.archive import Element, attribute, open_archive, tag_of
from quizwright.documents.readers.drawing import EMU_PER_POINT, graphic_blocks
from quizwright.documents.readers.equations import omml_text, with_tex_read
from quizwright.documents.readers.fields import field_run
from quizwright.documents.readers.numbering import labelled
from quizwright.documents.readers.package import Part, link_id, main_part
from quizwright.documents.readers.word_styles import Numbering, Styles, is_on, look_of, value
from quizwright.documents.runs import PLAIN, UNREAD_EQUATION, Look, Run, render
from quizwright.documents.structure.roles import styled_block
from quizwright.documents.structure.tables import Cell, table_blocks
from quizwright.documents.symbols import symbol_font

_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt")
_SIGNS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_BODY_TEXT_LEVEL = 9


def read(file: InputFile) -> Reading:
    """Read a DOCX file."""
    document = main_part(open_archive(file), "word/document.xml")
    styles, numbering = (part.root if (part := document.related(name)) else None for name in ("styles", "numbering"))

    def blocks() -> Iterator[Block]:
        body = _Body(file, document, Styles(styles), Numbering(numbering))
        yield from body.blocks(document.root)
        for notes in filter(None, map(document.related, ("footnotes", "endnotes"))):
            found = _Body(file, notes, Styles(styles), Numbering(numbering)).blocks(notes.root)
            yield from (Block(block.text, "aside") for block in found if block.kind != "unread")

    return Reading(blocks())


class _Body:
    """Turns one part's paragraphs into blocks by the document's own styles and numbering."""

    def __init__(self, file: InputFile, part: Part, styles: Styles, numbering: Numbering) -> None:
        self._file, self._part, self._styles, self._numbering = file, part, styles, numbering
        self._carried = ""  # The start of the next paragraph.
        self._field_code = ""

    def blocks(self, parent: Element) -> Iterator[Block]:
        """The blocks inside an element, however deep."""
        for child in parent:
            tag = tag_of(child)
            if tag == "p":
                yield from self._paragraph(child)
                yield from self.blocks(child)  # Its text boxes and drawings.
            elif tag == "tbl":
                rows = (row for row in _inside(child, "tr") if row.find("{*}trPr/{*}del") is None)
                yield from table_blocks([[self._cell(cell, row) for cell in _inside(row, "tc")] for row in rows])
            elif tag == "altChunk":
                yield from self._embedded(self._part.linked(link_id(child)))
            elif tag == "object":
                yield from () if _is_old_equation(child) else [unread("embedded object")]
            elif tag not in _UNSEEN:
                yield from self._drawn(child)
                yield from self.blocks(child)

    def _drawn(self, element: Element) -> Iterator[Block]:
        tag = tag_of(element)
        if tag == "graphicData":
            yield from graphic_blocks(element, self._part)
        elif tag in ("inline", "anchor") and element.find("{*}graphic/*/{*}pic") is not None:
            extent = element.find("{*}extent")
            yield from picture(*(int(attribute(extent, side) or 0) / EMU_PER_POINT for side in ("cx", "cy")))
        elif tag == "textpath" and element.get("string"):  # WordArt.
            yield Block(element.get("string"))

    def _cell(self, cell: Element, row: Element) -> Cell:
        texts = [run for run in cell.iterfind("{*}p/{*}r") if (run.findtext("{*}t") or "").strip()]
        return Cell(
            list(self.blocks(cell)),
            columns=int(value(cell, "tcPr/gridSpan") or 1),
            continues=value(cell, "tcPr/vMerge") not in (None, "restart"),
            stands_out=is_on(row.find("{*}trPr/{*}tblHeader")) or self._are_bold(texts),
        )

    def _are_bold(self, runs: list[Element]) -> bool:
        return bool(runs) and all(is_on(self._styles.run_settings(run, None).get("b")) for run in runs)

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        style_id = value(paragraph, "pPr/pStyle")
        styles = self._styles.lineage(style_id)

        def setting(path: str) -> str | None:
            return next((found for holder in (paragraph, *styles) if (found := value(holder, path))), None)

        runs = list(self._runs(paragraph, style_id, PLAIN))
        if attribute(paragraph.find("{*}pPr/{*}framePr"), "dropCap") in ("drop", "margin"):
            self._carried += "".join(run.text for run in runs)
            return
        text, self._carried = self._carried + with_tex_read(render(runs)), ""
        if paragraph.find("{*}pPr/{*}rPr/{*}del") is not None and paragraph.getnext() is not None:
            self._carried = text if tag_of(paragraph.getnext()) == "p" else ""
            if self._carried or not text:
                return
        list_id, depth = setting("pPr/numPr/numId") or "0", int(setting("pPr/numPr/ilvl") or 0)
        outline = int(setting("pPr/outlineLvl") or _BODY_TEXT_LEVEL)
        text = labelled(self._numbering.next_label(list_id, depth), text)
        names = [value(style, "name") or "" for style in styles]
        bold = self._are_bold([run for run in paragraph.iterfind("{*}r") if (run.findtext("{*}t") or "").strip()])
        for part in filter(str.strip, re.split(r"\n\s*\n", text)):
            block = styled_block(part, names, level=outline + 1 if outline < _BODY_TEXT_LEVEL else None, bold=bold)
            yield (
                replace(block, kind="item", depth=depth)
                if block.kind in ("prose", "item") and list_id != "0"
                else block
            )

    def _runs(self, parent: Element, style_id: str | None, look: Look) -> Iterator[Run]:
        for child in parent:
            tag = tag_of(child)
            if tag == "t":
                yield Run(child.text or "", look)
            elif tag == "r":
                yield from self._runs(child, style_id, look_of(self._styles.run_settings(child, style_id)))
            elif (shown := self._shown(child)) is not None:
                shift = "level" if shown.look.equation else look.shift
                yield Run(shown.text, replace(shown.look, shift=shift, struck=look.struck, hidden=look.hidden))
            elif tag not in (*_UNSEEN, "txbxContent", "drawing"):
                yield from self._runs(child, style_id, look)

    def _shown(self, element: Element) -> Run | None:
        """What stands for an element that is taken whole."""
        match tag := tag_of(element):
            case "oMath" | "oMathPara":
                return Run(omml_text(element), Look(equation=True))
            case "sym":
                font = symbol_font(attribute(element, "font"))
                return Run(chr(int(attribute(element, "char"), 16)), Look(font=font))
            case "object" if _is_old_equation(element):
                return Run(UNREAD_EQUATION, Look(equation=True))
            case "sdt" if element.find("{*}sdtPr/{*}showingPlcHdr") is not None:
                return Run(BLANK)
            case "fldSimple":
                return field_run(attribute(element, "instr"))
            case "instrText":
                self._field_code += element.text or ""
            case "fldChar":
                code, self._field_code = self._field_code, ""
                return field_run(code) or _form_field(element.find("{*}ffData"))
        return Run(_SIGNS[tag]) if tag in _SIGNS else None

    def _embedded(self, part: Part | None) -> Iterator[Block]:
        """A file that Word turns into paragraphs when it opens the document."""
        suffix = part.name.rpartition(".")[2].lower() if part else ""
        readers = {"htm": web.read, "html": web.read, "xhtml": web.read, "rtf": rtf.read, "txt": plain.read}
        if part is None:
            yield unread("embedded object")
        elif suffix in ("mht", "mhtml"):
            pages = email.message_from_bytes(part.data, policy=email.policy.default).walk()
            for page in (page for page in pages if page.get_content_type() == "text/html"):
                data = page.get_payload(decode=True)
                assert isinstance(data, bytes)
                yield from web.page_blocks(decode_text(data, self._file.name))
        elif reader := (read if part.data.startswith(b"PK") else readers.get(suffix)):
            yield from reader(replace(self._file, data=part.data)).blocks
        else:
            yield unread("embedded object")


def _inside(parent: Element, tag: str) -> Iterator[Element]:
    """The rows of a table or the cells of a row, which content controls may wrap."""
    for child in parent:
        yield from [child] if tag_of(child) == tag else _inside(child, tag)


def _form_field(field: Element | None) -> Run | None:
    if field is None:
        return None
    if (choices := field.find("{*}ddList")) is not None:
        entries = [attribute(entry, "val") for entry in choices.iterfind("{*}listEntry")]
        chosen = int(value(choices, "result") or value(choices, "default") or 0)
        return Run(entries[chosen] if chosen < len(entries) else BLANK)
    if (box := field.find("{*}checkBox")) is not None:
        ticked = box.find("{*}checked")
        return Run("☑" if is_on(box.find("{*}default") if ticked is None else ticked) else "☐")
    return None


def _is_old_equation(element: Element) -> bool:
    return any(child.get("ProgID", "").startswith("Equation") for child in element.iter("{*}OLEObject"))
