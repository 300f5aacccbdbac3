import socket
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfWriter

from quizwright.core.errors import Cancelled, InputError, PasswordError
from quizwright.core.monitor import Monitor
from quizwright.documents import select
from quizwright.documents.pdf import ocr
from quizwright.documents.pdf.layout import Line, Page

SENTENCES = [
    f"Glacier number {n} transports enormous quantities of pulverised material towards the neighbouring lowlands."
    for n in range(1, 41)
]
BOOK = f"""
#set page(width: 14cm, height: 16cm, margin: 2cm, columns: 2, numbering: "1", header: [Ice and Rock])
#set par(justify: true)
#set text(size: 10pt)
= Moving Ice
{" ".join(SENTENCES[:3])}#footnote[Measured in summer.]
#place(top, float: true, figure(rect(), caption: [A valley.]))
{" ".join(SENTENCES[3:])}

== Meltwater
Each m#super(typographic: false)[3] of ice gives H#sub(typographic: false)[2]O.
- Streams
- Lakes
"""
NOTE = """#set page(width: 11cm, height: 4cm, margin: 6mm)
Glaciers move slowly down their valleys, and they carry rocks of every size with them to the sea."""
NOTE_TEXT = NOTE.splitlines()[1]


def test_sentences_come_back_whole_across_columns_figures_and_pages(read, texts, typeset):
    document = read("ice.pdf", typeset(BOOK))
    assert " ".join(texts(document)) == " ".join([*SENTENCES, "Each m³ of ice gives H₂O."])
    assert document.title == "Moving Ice"
    assert [section.heading for section in document.sections if section.heading] == ["Moving Ice", "Meltwater"]
    assert sorted(texts(document, "aside")) == ["Figure 1: A valley.", "¹Measured in summer."]
    assert texts(document, "item") == ["Streams", "Lakes"]


def test_chosen_pages_are_the_same_whether_read_or_selected(read, typeset):
    whole, second = read("ice.pdf", typeset(BOOK)), read("ice.pdf", typeset(BOOK), pages="2")
    assert second == select(whole, pages="2")
    paragraph = next(p for section in whole.sections for p in section.paragraphs if p.page_breaks)
    starts_on_second = [s for s in SENTENCES[3:] if paragraph.page_at(paragraph.text.index(s)) == 2]
    assert [p.text for section in second.sections for p in section.paragraphs] == [" ".join(starts_on_second)]


def test_only_the_chosen_pages_and_their_neighbours_are_read(read, typeset):
    steps = []
    pdf = typeset("#for n in range(1, 31) [Layer #n was laid down in one winter. #pagebreak(weak: true)]")
    document = read("ice.pdf", pdf, pages="20", monitor=Monitor(progress=lambda step, share: steps.append(step)))
    assert document.text == "Layer 20 was laid down in one winter."
    assert steps == [f"Reading page {number}" for number in range(18, 23)]


@pytest.mark.parametrize("margin", ["1cm", "2.5cm"])
@pytest.mark.parametrize("leading", ["0.65em", "1.6em"])
def test_no_line_at_the_edge_of_a_page_is_taken_for_a_header(read, texts, typeset, margin, leading):
    prose = " ".join(SENTENCES * 3)
    document = read("ice.pdf", typeset(f"#set page(margin: {margin})\n#set par(leading: {leading})\n{prose}"))
    assert document.page_count > 1
    assert " ".join(texts(document)) == prose


def test_the_header_of_a_single_page_stays_out_of_its_first_sentence(read, texts, typeset):
    prose = " ".join(["and so they melt.", *SENTENCES[:5]])
    markup = f"#set page(margin: 3.2cm, header: [Ice and Rock in Northern Lands, a Course for Schools])\n{prose}"
    assert texts(read("ice.pdf", typeset(markup))) == [prose]


def test_a_fonts_own_superscripts_and_subscripts_are_kept(read, typeset):
    markup = "A litre is 10#super[3] cm#super[3], and in 1945 it held 22 g of CO#sub[2] at most."
    for figures in ("lining", "old-style"):
        document = read("gas.pdf", typeset(f'#set text(number-type: "{figures}")\n{markup}'))
        assert document.text == "A litre is 10³ cm³, and in 1945 it held 22 g of CO₂ at most."


def test_points_on_a_slide_stay_apart_without_bullets_or_capitals(read, texts, typeset):
    points = ["snow", "firn", "ice that has lain under its own weight for many years"]
    slides = (f"#text(30pt)[{title}]\n\n" + " \\\n".join(points) for title in ("Ice", "Stages", "Layers"))
    markup = '#set page(paper: "presentation-16-9")\n#set text(20pt)\n' + "\n#pagebreak()\n".join(slides)
    assert texts(read("ice.pdf", typeset(markup), pages="2"), "item") == points


def test_only_the_lessons_of_a_printed_book_are_teaching(read, texts, typeset):
    book = f"""#set page(paper: "a5", numbering: "1")
        #align(center + horizon)[#text(28pt)[Ice and Rock]\n\nA. Teacher]\n#pagebreak()
        Copyright 2020 River Press. All rights reserved.\n\nNo part of this book may be sold without our consent.
        \nPrinted in Wales.\n\nISBN 978-0-00-000000-2\n#pagebreak()\n#outline()\n#pagebreak()
        = Moving Ice\n{" ".join(SENTENCES[:20])}
        == Exercises\n+ Explain why ice moves.\n+ A glacier moves four metres in a week. Find its speed.
        = Melting Ice\n{" ".join(SENTENCES[20:])}\n#pagebreak()
        = References\nStone, A. (1999). Glaciers carve the valleys of the north. River Press.\n#pagebreak()
        = Index\nfirn, 4 \\ ice, 4, 5 \\ moraine, 5 \\ snow, 4"""
    document = read("book.pdf", typeset(book))
    assert " ".join(texts(document) + texts(document, "item")) == " ".join(SENTENCES)


def test_a_locked_pdf_opens_only_with_its_password(read, typeset):
    writer, locked = PdfWriter(clone_from=BytesIO(typeset(NOTE))), BytesIO()
    writer.encrypt("firn", algorithm="RC4-128")
    writer.write(locked)
    with pytest.raises(PasswordError, match=r"ice\.pdf is locked"):
        read("ice.pdf", locked.getvalue())
    with pytest.raises(PasswordError, match="does not open"):
        read("ice.pdf", locked.getvalue(), password="snow")
    assert read("ice.pdf", locked.getvalue(), password="firn").text == NOTE_TEXT


def test_an_overlong_pdf_is_refused_before_its_pages_are_laid_out(read, typeset, monkeypatch):
    monkeypatch.setattr("quizwright.documents.blocks.MAX_WORDS", 100)
    monkeypatch.setattr("quizwright.documents.pdf.reader._COUNT_FIRST_PAGES", 1)
    steps = []
    with pytest.raises(InputError, match="more than 100 words"):
        read("ice.pdf", typeset(BOOK), monitor=Monitor(progress=lambda step, share: steps.append(step)))
    assert steps == []


def test_a_numbered_scan_among_pages_of_text_goes_to_ocr(read, typeset, monkeypatch):
    line = Line(text="This page was scanned.", left=70, right=200, baseline=300, size=11)
    monkeypatch.setattr(ocr, "recognise", lambda picture, number: Page(number, 595, 842, [line]))
    scan = '#image(bytes((200,) * 4), format: (encoding: "luma8", width: 2, height: 2), width: 100%, height: 100%)'
    document = read("ice.pdf", typeset(f'#set page(numbering: "1")\n{" ".join(SENTENCES[:6])}\n#pagebreak()\n{scan}'))
    assert document.text == " ".join(SENTENCES[:6]) + "\n\nThis page was scanned."
    assert document.notices[0].startswith("1 page is a picture")


def test_reading_can_be_cancelled(read, typeset):
    with pytest.raises(Cancelled):
        read("ice.pdf", typeset(NOTE), monitor=Monitor(should_stop=lambda: True))


def test_sideways_page_is_read(read, typeset):
    assert read("ice.pdf", typeset(f"#rotate(90deg, reflow: true, block(width: 8cm)[{NOTE_TEXT}])")).text == NOTE_TEXT


def test_drop_capital_stays_in_its_word(read, typeset):
    markup = f"#grid(columns: (auto, 8cm), gutter: 2pt, text(36pt)[G], [{NOTE_TEXT[1:]}])"
    assert read("ice.pdf", typeset(markup)).text == NOTE_TEXT


@pytest.mark.parametrize(("name", "degrees"), [("scan.pdf", 0), ("photo.jpg", 182)])
def test_scans_and_photos_are_recognised_offline_with_a_notice(read, typeset, monkeypatch, name, degrees):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("opened a connection"))
    monkeypatch.setattr("quizwright.documents.pdf.ocr.LONGER_SIDE", 900)
    picture = Image.open(BytesIO(typeset(NOTE, "png"))).convert("RGB").rotate(degrees, fillcolor="white")
    buffer = BytesIO()
    picture.save(buffer, "PDF" if name.endswith("pdf") else "JPEG")
    document = read(name, buffer.getvalue())
    assert document.text == NOTE_TEXT
    assert "OCR" in document.notices[0]
