from io import BytesIO

import pptx
import pytest
from engine.documents import files

from quizwright.core.errors import InputError
from quizwright.documents import select
from quizwright.documents.source import Source, teaching_sentences


def point(text, settings=""):
    return f"<p>{settings}<r><t>{text}</t></r></p>"


@pytest.fixture
def deck():
    file, buffer = pptx.Presentation(), BytesIO()
    slide = file.slides.add_slide(file.slide_layouts[1])
    slide.shapes.title.text = "Gears (continued)"
    slide.placeholders[1].text = "Gears change a force"
    slide.notes_slide.notes_text_frame.text = "Sam finds this hard."
    file.save(buffer)
    return buffer.getvalue()


def test_speaker_notes_are_marked_and_left_out_with_a_notice(read, texts, taught, deck):
    document = read("a.pptx", deck)
    assert (texts(document, "notes"), taught(document)) == (["Sam finds this hard."], ["Gears change a force"])
    assert "speaker notes" in document.notices[0]
    with pytest.raises(InputError, match="--notes"):
        Source(document)


def test_speaker_notes_are_taught_when_asked_for(read, taught, deck):
    for document in (read("a.pptx", deck, notes=True), select(select(read("a.pptx", deck), notes=True), pages="1")):
        assert (taught(document)[-1], document.notices) == ("Sam finds this hard.", ())


def test_a_slides_title_is_the_topic_of_its_points(read, deck):
    assert next(teaching_sentences(read("a.pptx", deck))).topic.endswith("Gears")


def test_a_point_is_read_with_the_label_above_it(read):
    points = point("Backups") + point("Made often", '<pPr lvl="1"/>') + point("Archives last")
    sentences = list(teaching_sentences(read("a.pptx", files.pptx(files.text_box(points)))))
    assert [sentence.text for sentence in sentences] == ["Backups", "Backups: Made often", "Archives last"]
    assert sentences[1].evidence.text == "Made often"


def test_a_point_that_was_broken_with_enter_is_joined(read):
    points = point("Results of past") + point("studies are kept", "<pPr><buNone/></pPr>")
    assert read("a.pptx", files.pptx(files.text_box(points))).text == "Results of past studies are kept"


@pytest.mark.parametrize(
    "places", [[(0, 1), (0, 2), (4, 1), (4, 2)], [(0, 1), (4, 1), (0, 2), (4, 2)]], ids=["columns", "rows"]
)
def test_each_label_stays_with_its_text_whatever_the_stacking_order(read, places):
    lines = ["Arteries", "They have thick walls.", "Veins", "They have many small valves."]
    boxes = [files.text_box(point(line), *place) for line, place in zip(lines, places, strict=True)]
    shapes = (
        "".join(reversed(boxes)) + files.text_box(point("Vessels")) + files.text_box(point("No"), settings='hidden="1"')
    )
    assert read("a.pptx", files.pptx(shapes)).text.split("\n\n") == ["Vessels", *lines]
