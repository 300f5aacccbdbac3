import socket
from io import BytesIO

import pytest
from PIL import Image

from quizwright.documents import select
from quizwright.errors import Cancelled
from quizwright.monitor import Monitor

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
    assert (document.title, [section.heading for section in document.sections]) == (
        "Moving Ice",
        ["Moving Ice", "Meltwater"],
    )
    assert sorted(texts(document, "aside")) == ["Figure 1: A valley.", "¹Measured in summer."]
    assert texts(document, "item") == ["Streams", "Lakes"]


def test_chosen_pages_are_the_same_whether_read_or_selected(read, typeset):
    whole, second = read("ice.pdf", typeset(BOOK)), read("ice.pdf", typeset(BOOK), pages="2")
    assert second == select(whole, pages="2")
    paragraph = next(paragraph for paragraph in whole.sections[0].paragraphs if paragraph.page_breaks)
    assert paragraph.page_at(paragraph.text.index(second.sections[0].paragraphs[0].text)) == 2


def test_only_the_chosen_pages_and_their_neighbours_are_read(read, typeset):
    steps = []
    pdf = typeset("#for n in range(1, 31) [Layer #n was laid down in one winter. #pagebreak(weak: true)]")
    document = read("ice.pdf", pdf, pages="20", monitor=Monitor(progress=lambda step, share: steps.append(step)))
    assert document.text == "Layer 20 was laid down in one winter."
    assert steps == [f"Reading page {number}" for number in range(18, 23)]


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
    monkeypatch.setattr("quizwright.documents.ocr.LONGER_SIDE", 900)
    picture = Image.open(BytesIO(typeset(NOTE, "png"))).convert("RGB").rotate(degrees, fillcolor="white")
    buffer = BytesIO()
    picture.save(buffer, "PDF" if name.endswith("pdf") else "JPEG")
    document = read(name, buffer.getvalue())
    assert document.text == NOTE_TEXT
    assert "OCR" in document.notices[0]
