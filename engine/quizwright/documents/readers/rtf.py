"""Reads Rich Text Format, with tracked changes as if accepted."""

import codecs
from dataclasses import dataclass, replace
from typing import Any

from quizwright.core.errors import InputError
from quizwright.core.files import decode_text
from quizwright.documents.blocks import Block, InputFile, Reading, picture, unread
from quizwright.documents.readers.archive import Element
from quizwright.documents.readers.equations import omml_text, with_tex_read
from quizwright.documents.readers.fields import field_run
from quizwright.documents.readers.numbering import labelled
from quizwright.documents.readers.rtf_syntax import Group, Word, parse
from quizwright.documents.runs import PLAIN, UNREAD_EQUATION, Look, Run, render
from quizwright.documents.structure.roles import styled_block
from quizwright.documents.structure.tables import Cell, table_blocks
from quizwright.documents.symbols import symbol_font

_UNSEEN = (
    *("fonttbl", "colortbl", "stylesheet", "info", "listtable", "listoverridetable", "nonshppict", "nonesttables"),
    *("annotation", "atnid", "atnauthor", "xe", "tc", "pn", "shprslt"),
    *(f"{edge}{pages}" for edge in ("header", "footer") for pages in ("", "l", "r", "f")),
)
_SIGNS = {
    **dict.fromkeys(("tab", "emspace", "enspace", "qmspace", "nestcell"), " "),
    **{"emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"},
}
_PARAGRAPH_ENDS = ("par", "line", "sect", "page", "nestrow")
_CODE_PAGES = {77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253", 162: "cp1254"}
_CODE_PAGES |= {163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 238: "cp1250"}
_TWIPS_PER_POINT = 20
_LEAST_SHIFT_HALF_POINTS = 3
_BODY_TEXT_LEVEL = 9


@dataclass(frozen=True)
class _State:
    """The settings that end with their group."""

    look: Look = PLAIN
    code_page: str = ""
    deleted: bool = False
    bold: bool = False
    style: int = 0
    outline: int = _BODY_TEXT_LEVEL
    depth: int = 0
    in_table: bool = False


def read(file: InputFile) -> Reading:
    """Read an RTF file."""
    markup = decode_text(file.data, file.name)
    if not markup.rstrip("\0 \r\n").endswith("}"):
        raise InputError(f"{file.name} is damaged or incomplete. Save or download it again.")
    root = parse(markup)
    return Reading(_Walk(_Tables(root)).blocks_of(root))


class _Tables:
    """The fonts and styles that the file's header lists."""

    def __init__(self, root: Group) -> None:
        try:
            self.code_page = codecs.lookup(f"cp{root.number('ansicpg')}").name
        except LookupError:
            self.code_page = "cp1252"
        self.fonts: dict[int | None, str] = {}
        self.code_pages: dict[int | None, str] = {}
        for table in root.groups("fonttbl"):
            number = None
            entries = (entry.children if isinstance(entry, Group) else [entry] for entry in table.children)
            for part in (part for entry in entries for part in entry):
                if isinstance(part, str) and part.strip("; "):
                    self.fonts[number] = symbol_font(part.rstrip("; "))
                elif isinstance(part, Word) and part.name == "f":
                    number = part.number
                elif isinstance(part, Word) and part.name == "fcharset":
                    self.code_pages[number] = _CODE_PAGES.get(part.number or 0, "")
        styles = (style for sheet in root.groups("stylesheet") for style in sheet.groups("s"))
        self.style_names = {style.number("s"): style.text.strip("; ") for style in styles}


class _Walk:
    """Gathers runs until a paragraph, a cell or a row ends."""

    def __init__(self, tables: _Tables) -> None:
        self._tables = tables
        self._blocks: list[Block] = []
        self._runs: list[Run] = []
        self._all_bold = True
        self._label: str | None = None
        self._attached: list[Block] = []  # What follows the open paragraph: its notes, boxes and pictures.
        self._cell: list[Block] = []
        self._rows: list[list[Cell]] = [[]]
        self._merged: list[str] = [""]  # How each cell of the row is joined to another.

    def blocks_of(self, group: Group) -> list[Block]:
        """The blocks of a file, a footnote or a text box."""
        self._end_paragraph(replace(self._walk(group, _State()), in_table=False))
        return self._blocks

    def _walk(self, group: Group, state: _State) -> _State:
        for child in group.children:
            if isinstance(child, Group):
                self._group(child, state)
            elif isinstance(child, Word):
                state = self._word(child, state)
            elif isinstance(child, bytes):
                code_page = "latin-1" if state.look.font else state.code_page or self._tables.code_page
                self._add(Run(child.decode(code_page, "replace"), state.look), state)
            else:
                self._add(Run(child, state.look), state)
        return state

    def _add(self, run: Run, state: _State) -> None:
        self._runs.append(Run(run.text, replace(run.look, struck=True)) if state.deleted else run)
        self._all_bold &= state.bold or not run.text.strip()

    def _group(self, group: Group, state: _State) -> None:
        match group.name:
            case "footnote":
                self._attached += [Block(block.text, "aside") for block in _Walk(self._tables).blocks_of(group)]
            case "listtext" | "pntext":
                self._label = " ".join(block.text for block in _Walk(self._tables).blocks_of(group))
            case "shp" | "shpgrp" | "shppict" | "do" | "pict":
                self._drawing(Group([group]))
            case "object":
                if any(name.text.startswith("Equation") for name in group.groups("objclass")):
                    self._add(Run(UNREAD_EQUATION), state)
                else:
                    self._attached.append(unread("embedded object"))
            case "mmath":
                text = " ".join(omml_text(self._omml(math)) for math in group.groups("moMath"))
                self._add(Run(text, replace(state.look, font="", equation=True)), state)
            case "field" if shown := _field(group):
                self._add(Run(shown.text, replace(state.look, font=shown.look.font)), state)
            case name if name not in _UNSEEN and not group.is_optional:
                self._walk(group, state)

    def _drawing(self, drawing: Group) -> None:
        for box in drawing.groups("shptxt", "dptxbxtext"):
            self._attached += _Walk(self._tables).blocks_of(box)
        if image := next(drawing.groups("pict"), None):
            self._attached += picture(*((image.number(f"pic{side}goal") or 0) / _TWIPS_PER_POINT for side in "wh"))

    def _omml(self, group: Group) -> Element:
        """An equation's groups have the names of Word's elements, with an "m" before each."""
        from lxml import etree

        element = etree.Element(group.name[1:] if group.name.startswith("m") and group.name != "m" else "group")
        if any(isinstance(child, Word) and child.name == "mr" for child in group.children):
            element.tag, element.text = "t", "".join(block.text for block in _Walk(self._tables).blocks_of(group))
        elif element.tag.endswith("Chr") or element.tag in ("chr", "type"):
            element.set("val", group.text)
        else:
            element.extend(self._omml(child) for child in group.children if isinstance(child, Group))
        return element

    def _word(self, word: Word, state: _State) -> _State:
        if word.name in _SIGNS:
            self._add(Run(_SIGNS[word.name], replace(state.look, font="")), state)
        elif word.name in _PARAGRAPH_ENDS and not state.deleted:
            self._end_paragraph(state)
        elif word.name == "cell":
            bold = self._all_bold and bool(self._runs)
            self._end_paragraph(replace(state, in_table=True))
            self._rows[-1].append(Cell(self._cell, stands_out=bold))
            self._cell = []
        elif word.name == "row":
            self._end_row()
        elif word.name == "trowd":
            self._merged = [""]
        elif word.name == "cellx":
            self._merged.append("")
        elif word.name in ("clmrg", "clvmrg"):
            self._merged[-1] = word.name
        return self._changed(state, word)

    def _changed(self, state: _State, word: Word) -> _State:
        on, number = word.number != 0, word.number or 0
        look: dict[str, Any]
        match word.name:
            case "plain":
                return replace(state, look=PLAIN, code_page="", deleted=False, bold=False)
            case "pard":
                return replace(state, style=0, outline=_BODY_TEXT_LEVEL, depth=0, in_table=False)
            case "s":
                return replace(state, style=number)
            case "outlinelevel":
                return replace(state, outline=number)
            case "ilvl":
                return replace(state, depth=number)
            case "intbl":
                return replace(state, in_table=True)
            case "b":
                return replace(state, bold=on)
            case "deleted":
                return replace(state, deleted=on)
            case "f":
                state = replace(state, code_page=self._tables.code_pages.get(number, ""))
                look = {"font": self._tables.fonts.get(number, "")}
            case "super" | "sub" | "up" | "dn":
                moved = word.number is None or number >= (_LEAST_SHIFT_HALF_POINTS if word.name in ("up", "dn") else 1)
                look = {"shift": ("raised" if word.name in ("super", "up") else "lowered") if moved else "level"}
            case "nosupersub":
                look = {"shift": "level"}
            case "strike" | "striked":
                look = {"struck": on}
            case "v":
                look = {"hidden": on}
            case _:
                return state
        return replace(state, look=replace(state.look, **look))

    def _end_row(self) -> None:
        row: list[Cell] = []
        for index, cell in enumerate(self._rows[-1]):
            joined = self._merged[index] if index < len(self._merged) else ""
            if joined == "clmrg" and row:
                row[-1] = replace(row[-1], columns=row[-1].columns + 1)
            else:
                row.append(replace(cell, continues=joined == "clvmrg"))
        self._rows[-1:] = [row, []]

    def _end_paragraph(self, state: _State) -> None:
        if not state.in_table:
            self._blocks += table_blocks(self._rows) + self._cell
            self._rows, self._cell = [[]], []
        # Characters beyond the first 65,536 are written as two halves.
        text = with_tex_read(render(self._runs)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        level = state.outline + 1 if state.outline < _BODY_TEXT_LEVEL else None
        names = [self._tables.style_names.get(state.style, "")]
        block = styled_block(labelled(self._label or "", text), names, level=level, bold=self._all_bold)
        if self._label is not None and block.kind == "prose":
            block.kind, block.depth = "item", state.depth
        (self._cell if state.in_table else self._blocks).extend([block] * bool(text) + self._attached)
        self._runs, self._all_bold, self._label, self._attached = [], True, None, []


def _field(field: Group) -> Run | None:
    if choices := [entry.text for entry in field.groups("ffl")]:
        numbers = (group.number("ffres") for group in field.groups("fftype"))
        chosen = next((number for number in numbers if number is not None and 0 <= number < len(choices)), 0)
        return Run(choices[chosen])
    return field_run("".join(code.text for code in field.groups("fldinst")))
