"""The sheets as a Word document, whose questions and options Word numbers, so the teacher can add and remove them."""

import io
from dataclasses import dataclass
from typing import TYPE_CHECKING

from quizwright.core.results import Exportable
from quizwright.export.job import ExportJob, shorten
from quizwright.export.paper.page import Columns, Sheet, SheetBlock, SheetLine
from quizwright.export.paper.sheets import sheets
from quizwright.export.paper.spacing import unbreakable
from quizwright.export.paper.word_styles import (
    LOOKS,
    NUMBERED,
    add_list,
    define_styles,
    number_paragraph,
    set_language,
    word_element,
)

if TYPE_CHECKING:
    from docx.document import Document
    from docx.section import Section
    from docx.text.paragraph import Paragraph

_PAPER_POINTS = {"a4": (595.3, 841.9), "letter": (612.0, 792.0)}
_MARGIN_POINTS = 51
_LARGE_PRINT_SCALE = 18 / 11
_TITLE_IN_FOOTER = 60


def write(job: ExportJob[Exportable]) -> bytes:
    import docx
    from docx.shared import Pt

    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = shorten(job.result.title, 255), "", ""
    width, height = _PAPER_POINTS[job.options.paper]
    page = document.sections[0]
    page.page_width, page.page_height = Pt(width), Pt(height)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(_MARGIN_POINTS)
    text_width, scale = width - 2 * _MARGIN_POINTS, _LARGE_PRINT_SCALE if job.options.large_print else 1
    define_styles(document, text_width, scale)
    set_language(document, job.labels.language)
    for index, sheet in enumerate(unbreakable(sheets(job), job.labels)):
        _add_footer(document.add_section() if index else page, sheet, job.labels.page)
        document.add_paragraph(sheet.title, LOOKS["title"].name)
        if sheet.subtitle:
            document.add_paragraph(sheet.subtitle, LOOKS["subtitle"].name)
        body = _SheetBody(document, add_list(document, scale), text_width, job.options.large_print)
        for block in sheet.blocks:
            body.add(block)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


@dataclass(frozen=True)
class _SheetBody:
    document: "Document"
    list_id: int
    text_width: float
    large_print: bool

    def add(self, block: SheetBlock) -> None:
        for number, part in enumerate(block, 1):
            if isinstance(part, Columns):
                self._add_columns(part, keep_with_next=number < len(block))
            else:
                self._fill(self.document.add_paragraph(), part, keep_with_next=number < len(block))

    def _add_columns(self, columns: Columns, *, keep_with_next: bool) -> None:
        from docx.shared import Pt

        table = self.document.add_table(0, 2)
        table.autofit = False
        for column, share in zip(table.columns, (columns.left_share, 1 - columns.left_share), strict=True):
            column.width = Pt(share * self.text_width)
        for number, lines in enumerate(columns.rows, 1):
            row = table.add_row()
            row._tr.get_or_add_trPr().append(word_element("cantSplit"))
            for cell, line in zip(row.cells, lines, strict=True):
                has_next = keep_with_next or number < len(columns.rows)
                self._fill(cell.paragraphs[0], line or SheetLine("term"), keep_with_next=has_next)

    def _fill(self, paragraph: "Paragraph", line: SheetLine, *, keep_with_next: bool) -> None:
        paragraph.style = LOOKS[line.style].name
        paragraph.paragraph_format.keep_with_next = keep_with_next
        text, note = line.text, line.note.replace(" ", "\u00a0")
        if line.style == "fields":
            name, group, date = (f"{label} \t" for label in text.split("\t"))
            text, note = (
                (f"{name}  {group}\n\n{date}  {note}", "") if self.large_print else (f"{name}  {group}  {date}", note)
            )
        elif line.style == "writing":
            text = "\t"
        elif line.style == "entry":
            paragraph.add_run(f"{line.label}:", "Strong")
            paragraph.add_run(f" {text} {note}".rstrip())
            return
        # After Z, Word's letters go AA, BB and ours AA, AB.
        if line.style in NUMBERED and not (line.style == "option" and len(line.label) > len("Z.")):
            number_paragraph(paragraph, self.list_id, line.style)
        elif line.label:
            text = f"{line.label}\t{text}"
        paragraph.add_run(f"{text}\t{note}" if note else text)


def _add_footer(section: "Section", sheet: Sheet, page_label: str) -> None:
    section.footer.is_linked_to_previous = False
    paragraph = section.footer.paragraphs[0]
    parts = (shorten(sheet.title, _TITLE_IN_FOOTER), sheet.subtitle, f"{page_label} ")
    paragraph.text = " · ".join(filter(None, parts))
    paragraph._p.append(word_element("fldSimple", instr="PAGE"))
    # Later sections inherit the restart of the page count.
    if not section._sectPr.xpath("w:pgNumType"):
        section._sectPr.get_or_add_pgMar().addnext(word_element("pgNumType", start=1))
