"""DOCX, PPTX and ODT."""

from io import BytesIO

import docx
import pptx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from quizwright.documents import select


def saved(file):
    buffer = BytesIO()
    file.save(buffer)
    return buffer.getvalue()


def word_paragraph(inner):
    document = docx.Document()
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w', 'm')}>{inner}</w:p>"))
    return saved(document)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_word_styles_give_the_title_headings_and_roles(read, texts):
    file = docx.Document()
    file.add_heading("Levers", 0)
    file.add_heading("Parts", 1)
    file.add_paragraph("A lever turns about a pivot.")
    file.add_paragraph("Effort", style="List Bullet")
    file.add_paragraph("A crowbar", style="Caption")
    for cell, text in zip(file.add_table(1, 2).rows[0].cells, ["Load", "5 N"], strict=True):
        cell.text = text
    file.add_paragraph().add_run("Uses").bold = True
    file.add_paragraph("Scissors are two levers.")
    document = read("notes.docx", saved(file))
    assert document.title == "Levers"
    assert [(section.heading, section.level) for section in document.sections] == [
        ("Levers", 1),
        ("Parts", 2),
        ("Uses", 3),
    ]
    assert (texts(document, "item"), texts(document, "aside")) == (["Effort"], ["A crowbar"])
    assert texts(document, "row") == ["Load: 5 N."]


def test_word_equations_and_powers_leave_no_hole(read):
    x, two = "<m:r><m:t>x</m:t></m:r>", "<m:r><m:t>2</m:t></m:r>"
    square = f"<m:sSup><m:e>{x}</m:e><m:sup>{two}</m:sup></m:sSup>"
    equation = f"<m:oMath><m:f><m:num>{square}</m:num><m:den>{two}</m:den></m:f></m:oMath>"
    power = run("2", '<w:vertAlign w:val="superscript"/>')
    paragraph = word_paragraph(run("The area is ") + equation + run(" cm") + power + run("."))
    assert read("area.docx", paragraph).text == "The area is x²/2 cm²."


def test_letters_in_the_symbol_font_are_greek(read):
    symbol = '<w:rFonts w:ascii="Symbol"/>'
    paragraph = word_paragraph(run("It is 5 ") + run("m", symbol) + run("m wide at 20 ") + run("\uf0b0C", symbol))
    assert read("cell.docx", paragraph).text == "It is 5 μm wide at 20 °C"


@pytest.mark.parametrize(
    ("style", "teaching"), [("Table Contents", True), ("Frame Contents", True), ("Contents 1", False), ("toc 2", False)]
)
def test_only_the_styles_of_a_contents_list_are_passed_over(read, style, teaching):
    file = docx.Document()
    file.add_paragraph("A lever turns about a pivot.", style=file.styles.add_style(style, WD_STYLE_TYPE.PARAGRAPH))
    assert [section.teaching for section in read("notes.docx", saved(file)).sections] == [teaching]


def test_old_word_equation_is_shown_and_reported(read):
    equation = '<w:r><w:object><OLEObject ProgID="Equation.3"/></w:object></w:r>'
    document = read("area.docx", word_paragraph(run("The area is ") + equation + run(".")))
    assert document.text == "The area is [equation]."
    assert document.notices[0].startswith("1 equation could not be read: near “The area is")


def test_word_shows_tracked_changes_as_accepted_and_text_boxes_apart(read, texts):
    box = f"<w:r><w:pict><w:txbxContent><w:p>{run('Mind the gap.')}</w:p></w:txbxContent></w:pict></w:r>"
    changes = f"<w:del>{run('sinks')}</w:del><w:ins>{run('floats')}</w:ins>{run(' secretly', '<w:vanish/>')}"
    assert texts(read("ice.docx", word_paragraph(run("Ice ") + box + changes + run(".")))) == [
        "Ice floats.",
        "Mind the gap.",
    ]


def test_lines_pasted_into_word_from_a_pdf_are_joined(read):
    file = docx.Document()
    file.add_paragraph("A long lever lets a small effort raise a heavy load, pro-")
    file.add_paragraph("vided that the pivot is near the load.")
    assert "load, provided that" in read("pasted.docx", saved(file)).text


def test_slides_give_title_then_points_then_notes(read):
    deck = pptx.Presentation()
    for title in ("Pulleys", "Hidden", "Gears"):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = f"{title} change a force"
        slide.notes_slide.notes_text_frame.text = "Say this aloud."
        slide.shapes.title.element.getparent().append(slide.shapes.title.element)
    deck.slides[1].element.set("show", "0")
    document = read("machines.pptx", saved(deck))
    assert (document.page_count, document.notices[0]) == (3, "Hidden slides were left out: 2.")
    assert select(document, pages="3").text == "Gears\n\nGears change a force\n\nSay this aloud."


def test_a_title_typed_into_a_text_box_comes_first(read):
    deck = pptx.Presentation()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    for text, top in (("Gears change a force", 2_000_000), ("Gears", 300_000)):
        shapes.add_textbox(0, top, 5_000_000, 500_000).text_frame.text = text
    (section,) = read("machines.pptx", saved(deck)).sections
    assert (section.heading, [paragraph.text for paragraph in section.paragraphs]) == (
        "Gears",
        ["Gears change a force"],
    )


def open_document(body):
    return {
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"""<o:document-content xmlns:o="o" xmlns:t="t">
            <t:style t:name="up"><t:text-properties t:text-position="super 58%"/></t:style>
            <o:body><o:text>{body}</o:text></o:body></o:document-content>""",
    }


def test_odt_keeps_notes_and_comments_out_of_sentences(read, texts, zipped):
    body = """<t:h t:outline-level="1">Area</t:h><t:p>One<t:s/>m<t:span t:style-name="up">2</t:span><t:note>
        <t:note-citation>1</t:note-citation><t:note-body><t:p>A unit.</t:p></t:note-body></t:note> is
        <o:annotation><t:p>Check!</t:p></o:annotation>small.</t:p><t:list><t:list-item><t:p>Rugs</t:p></t:list-item></t:list>"""
    document = read("area.odt", zipped(open_document(body)))
    assert document.title == "Area"
    assert [texts(document, role) for role in ("prose", "aside", "item")] == [
        ["One m² is small."],
        ["A unit."],
        ["Rugs"],
    ]
