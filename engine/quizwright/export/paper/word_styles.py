"""The styles and the numbering of a Word document. They are named, so that the teacher can change them."""

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from docx.document import Document
    from docx.text.paragraph import Paragraph


class Look(NamedTuple):
    """A paragraph style, in points. The label stands in the `hanging` part of the indent."""

    name: str
    size: int = 11
    bold: bool = False
    italic: bool = False
    indent: int = 0
    hanging: int = 0
    above: int = 3
    boxed: bool = False


LOOKS = {
    "title": Look("Title", size=18, bold=True, above=0),
    "subtitle": Look("Subtitle", size=13),
    "heading": Look("Heading 1", size=13, bold=True, above=14),
    "fields": Look("Name and Date", above=16),
    "text": Look("Body Text", above=8),
    "point": Look("Key Point", indent=18, hanging=18, above=6),
    "hint": Look("How to Answer", size=10, italic=True, above=8),
    "box": Look("Word Bank", above=10, boxed=True),
    "entry": Look("Glossary Entry", indent=24, hanging=24, above=6),
    "stem": Look("Question", indent=24, hanging=24, above=12),
    "term": Look("Term", indent=54, hanging=30),
    "option": Look("Option", indent=44, hanging=20),
    "writing": Look("Answer Line", indent=24, above=11),
    "answer": Look("Answer", bold=True, indent=24),
    "source": Look("Evidence", size=9, indent=24),
    "remark": Look("Warning", size=9, bold=True, indent=24),
}
# The styles that Word numbers, from the top level down, each with its kind of number.
NUMBERED = {"stem": "decimal", "option": "upperLetter"}
_FOOTER_SIZE = 9
# Where the gaps for the name, the class and the date end, as shares of the line. The marks follow.
_FIELD_ENDS = (0.42, 0.59, 0.78)
# In large print they take two lines.
_LARGE_FIELD_ENDS = (0.6, 0.99)
_TWIPS_A_POINT = 20
# Word finds its dictionaries by language and country.
_LANGUAGE_TAGS = {"en": "en-US", "es": "es-ES", "fr": "fr-FR", "de": "de-DE", "pt": "pt-BR", "it": "it-IT"}


def define_styles(document: "Document", text_width: float, scale: float) -> None:
    """Add `LOOKS`, with every size multiplied by `scale`."""
    from docx.enum.style import WD_STYLE_TYPE
    from docx.enum.text import WD_TAB_ALIGNMENT, WD_TAB_LEADER
    from docx.shared import Pt, RGBColor

    styles = document.styles
    for look in LOOKS.values():
        style = styles[look.name] if look.name in styles else styles.add_style(look.name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = styles["Normal"]
        font, layout = style.font, style.paragraph_format
        font.size, font.color.rgb = Pt(round(look.size * scale)), RGBColor(0, 0, 0)
        font.bold, font.italic = look.bold, look.italic
        layout.left_indent, layout.first_line_indent = Pt(look.indent * scale), Pt(-look.hanging * scale)
        layout.space_before, layout.space_after = Pt(look.above * scale), Pt(0)
        layout.line_spacing, layout.keep_together = 1.0, True
        if look.boxed:
            sides = (word_element(side, val="single", sz=4, space=4) for side in ("top", "left", "bottom", "right"))
            style.element.pPr.spacing.addprevious(word_element("pBdr", *sides))
    ruled = (*(("fields", end) for end in (_LARGE_FIELD_ENDS if scale > 1 else _FIELD_ENDS)), ("writing", 1))
    for name, share in ruled:
        stops = styles[LOOKS[name].name].paragraph_format.tab_stops
        stops.add_tab_stop(
            Pt(share * text_width), WD_TAB_ALIGNMENT.LEFT if share < 1 else WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES
        )
    for name in ("fields", "stem", "text"):
        styles[LOOKS[name].name].paragraph_format.tab_stops.add_tab_stop(Pt(text_width), WD_TAB_ALIGNMENT.RIGHT)
    styles["Footer"].font.size = Pt(_FOOTER_SIZE)


def set_language(document: "Document", code: str) -> None:
    """Tell Word which language to check the spelling in, and to hyphenate and read aloud by."""
    from docx.oxml.ns import qn

    document.core_properties.language = tag = _LANGUAGE_TAGS[code]
    document.styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:val"), tag)


def add_list(document: "Document", scale: float) -> int:
    """The id of a new list that counts questions from 1, and letters the options anew under each."""
    numbering = document.part.numbering_part.element
    levels = []
    for level, (style, number_format) in enumerate(NUMBERED.items()):
        left, hanging = (round(each * scale * _TWIPS_A_POINT) for each in (LOOKS[style].indent, LOOKS[style].hanging))
        settings = {"start": 1, "numFmt": number_format, "lvlText": f"%{level + 1}."}
        parts = [word_element(name, val=value) for name, value in settings.items()]
        indent = word_element("pPr", word_element("ind", left=left, hanging=hanging))
        levels.append(word_element("lvl", *parts, indent, ilvl=level))
    definition_id = 1 + max(map(int, numbering.xpath("w:abstractNum/@w:abstractNumId")), default=0)
    numbering.insert(0, word_element("abstractNum", *levels, abstractNumId=definition_id))
    return int(numbering.add_num(definition_id).numId)


def number_paragraph(paragraph: "Paragraph", list_id: int, style: str) -> None:
    """Let Word give the paragraph its number or letter."""
    settings = paragraph._p.get_or_add_pPr().get_or_add_numPr()
    settings.get_or_add_ilvl().val = list(NUMBERED).index(style)
    settings.get_or_add_numId().val = list_id


def word_element(tag: str, *children: Any, **attributes: object) -> Any:
    """An element of Word's XML, for what python-docx has no call for."""
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    made = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(value) for name, value in attributes.items()})
    made.extend(children)
    return made
