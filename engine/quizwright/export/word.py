"""A Word document, in named styles so that the teacher can restyle it."""

import io
from typing import TYPE_CHECKING, NamedTuple

from quizwright.core.results import Result
from quizwright.export.job import Job, shorten
from quizwright.export.sheets import Block, Line, Sheet, sheets

if TYPE_CHECKING:
    from docx.document import Document
    from docx.section import Section


class _Look(NamedTuple):
    """A paragraph style, in points. The label stands in the `hanging` part of the indent."""

    name: str
    size: int = 11
    bold: bool = False
    indent: int = 0
    hanging: int = 0
    above: int = 3


_LOOKS = {
    "title": _Look("Title", size=19, bold=True, above=0),
    "subtitle": _Look("Subtitle", size=13),
    "heading": _Look("Heading 1", size=13, bold=True, above=16),
    "name": _Look("Name and Date", above=18),
    "text": _Look("Body Text", above=8),
    "stem": _Look("Question", indent=24, hanging=24, above=14),
    "term": _Look("Term", indent=54, hanging=30, above=7),
    "option": _Look("Option", indent=44, hanging=20),
    "writing": _Look("Answer Line", indent=24, above=16),
    "answer": _Look("Answer", bold=True, indent=24),
    "source": _Look("Evidence", size=9, indent=24),
    "remark": _Look("Warning", size=9, bold=True, indent=24),
}
_PAPER_POINTS = {"a4": (595.3, 841.9), "letter": (612.0, 792.0)}
_MARGIN_POINTS = 57
_RULED = {"name": "Name: \t  Date: \t", "writing": "\t"}


def write(job: Job[Result]) -> bytes:
    import docx
    from docx.shared import Pt

    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = shorten(job.result.title, 255), "", ""
    width, height = _PAPER_POINTS[job.options.paper]
    page = document.sections[0]
    page.page_width, page.page_height = Pt(width), Pt(height)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(_MARGIN_POINTS)
    _define_styles(document, width - 2 * _MARGIN_POINTS)
    for index, sheet in enumerate(sheets(job.result, job.options)):
        _add_footer(document.add_section() if index else page, sheet)
        document.add_paragraph(sheet.title, _LOOKS["title"].name)
        if sheet.subtitle:
            document.add_paragraph(sheet.subtitle, _LOOKS["subtitle"].name)
        for block in sheet.blocks:
            _add_block(document, block)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def _define_styles(document: "Document", text_width: float) -> None:
    from docx.enum.style import WD_STYLE_TYPE
    from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
    from docx.shared import Pt, RGBColor

    styles = document.styles
    for look in _LOOKS.values():
        style = styles[look.name] if look.name in styles else styles.add_style(look.name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = styles["Normal"]
        font, layout = style.font, style.paragraph_format
        font.size, font.bold, font.italic, font.color.rgb = Pt(look.size), look.bold, False, RGBColor(0, 0, 0)
        layout.left_indent, layout.first_line_indent = Pt(look.indent), Pt(-look.hanging)
        layout.space_before, layout.space_after = Pt(look.above), Pt(0)
        layout.line_spacing, layout.keep_together = 1.0, True
    for name, share in (("name", 0.65), ("name", 1), ("writing", 1)):
        stops = styles[_LOOKS[name].name].paragraph_format.tab_stops
        stops.add_tab_stop(Pt(share * text_width), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES)
    styles["Footer"].font.size = Pt(9)


def _add_block(document: "Document", block: Block) -> None:
    for number, line in enumerate(block, 1):
        paragraph = document.add_paragraph(_text(line), _LOOKS[line.style].name)
        paragraph.paragraph_format.keep_with_next = number < len(block)


def _text(line: Line) -> str:
    return f"{line.label}\t{line.text}" if line.label else _RULED.get(line.style, line.text)


def _add_footer(section: "Section", sheet: Sheet) -> None:
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    section.footer.is_linked_to_previous = False
    paragraph = section.footer.paragraphs[0]
    paragraph.text = " · ".join(filter(None, (shorten(sheet.title, 60), sheet.subtitle, "Page ")))
    # python-docx has no calls for a page number, or for starting the count again. Later sections inherit the restart.
    paragraph._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    if section._sectPr.find(qn("w:pgNumType")) is None:
        section._sectPr.get_or_add_pgMar().addnext(OxmlElement("w:pgNumType", {qn("w:start"): "1"}))
