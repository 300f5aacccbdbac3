from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from quizwright import BiographyOptions, DisplayCard, Engine, InputError, export_display, parse_infoboxes

NAMES = ["Zoë Brontë", "Jo Lee", "Al Roe", "Bo Kay", "Cy Fox"]


@pytest.fixture(autouse=True)
def people(run):
    rows = [f"{name},19{number}0,Poet,Odes" for number, name in enumerate(NAMES, 4)]
    Path("people.csv").write_text("\n".join(["Name,Born,Job,Works", *rows]), encoding="utf-8")
    Path("jo.txt").write_text("Name: Jo Lee\nBorn: 1950, Hull\nJob: Poet\nWorks: #emph[Odes] $x$")


def pages(path):
    """Each page's text, and the sizes of its pictures."""
    with pypdfium2.PdfDocument(path) as pdf:
        return [
            (
                " ".join(page.get_textpage().get_text_range().split()),
                [each.get_px_size() for each in page.get_objects() if isinstance(each, pypdfium2.PdfImage)],
            )
            for page in pdf
        ]


@pytest.mark.parametrize(
    ("flags", "counts"), [((), [2, 2, 1]), (("--per-page", 4), [4, 1]), (("--per-page", 1), [1] * 5)]
)
def test_everyone_in_a_table_gets_a_card(run, flags, counts):
    assert run("display", "people.csv", "-o", "wall.pdf", *flags).status == 0
    assert [sum(name in text for name in NAMES) for text, _ in pages("wall.pdf")] == counts


def test_a_saved_biography_keeps_its_key_facts_and_its_text_stays_text(run):
    run("bio", "jo.txt", "-o", "jo.json")
    assert run("display", "jo.json", "-o", "wall.pdf").status == 0
    ((text, _),) = pages("wall.pdf")
    assert "Born 1950, Hull Works #emph[Odes] $x$" in text and "is a poet" in text


def test_a_picture_is_set_upright_without_its_metadata(run):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "12 Secret Street"})
    Image.new("RGB", (40, 30), "red").save("IMG_1.jpg", exif=exif)
    run("display", "jo.txt", "--picture", "IMG_1.jpg", "-o", "wall.pdf")
    assert pages("wall.pdf")[0][1] == [(30, 40)]
    assert b"Secret" in Path("IMG_1.jpg").read_bytes() and b"Secret" not in Path("wall.pdf").read_bytes()


def test_pictures_go_to_the_people_that_they_are_named_after(run):
    Path("faces").mkdir()
    Image.new("RGBA", (20, 20)).save("faces/zoe_bronte.png")
    Image.new("RGB", (30, 30)).save("faces/Al Roe.JPG")
    Image.new("RGB", (40, 40)).save("faces/Lee.jpg")
    result = run("display", "people.csv", "--picture", "faces", "--per-page", 1, "-o", "wall.pdf")
    assert [sizes for _, sizes in pages("wall.pdf")] == [[(20, 20)], [], [(30, 30)], [], []]
    assert "No picture is named after Jo Lee, Bo Kay, Cy Fox." in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("people.csv", "--picture", "someone.png"), "named after none of these people"),
        (("jo.txt", "--picture", "people.csv"), "cannot be read as a picture"),
        (("jo.txt", "people.csv", "--picture", "jo-lee.png"), "Two people or two pictures"),
        (("long.txt", "--per-page", 4), "The text on Jo Lee is too long"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(run, arguments, cause):
    Path("long.txt").write_text(f"Name: Jo Lee\nJob: Poet\nKnown for: {'many words ' * 200}")
    result = run("display", *arguments, "-o", "wall.pdf")
    assert result.status == 1 and cause in result.err and not Path("wall.pdf").exists()


def test_a_lesson_in_the_way_is_kept(run):
    Path("wall.pdf").write_text("a lesson")
    run("display", "jo.txt", "-o", "wall.pdf")
    assert Path("wall-old.pdf").read_text() == "a lesson"


def test_the_api_writes_the_same_sheet():
    boxes = parse_infoboxes(Path("people.csv").read_text(encoding="utf-8"))
    cards = [DisplayCard(Engine().biography(box, BiographyOptions(length="short"))) for box in boxes]
    assert export_display(cards, "wall.pdf", per_page=4) == () and len(pages("wall.pdf")) == 2
    with pytest.raises(InputError, match="Choose 1, 2 or 4"):
        export_display(cards, "wall.pdf", per_page=3)


def test_an_article_is_read_from_a_file(run):
    Path("life.md").write_text("# A life\n\nJo Lee founded a library for sailors in Hull.")
    assert "Jo Lee founded a library for sailors in Hull." in run("bio", "jo.txt", "--article", "life.md").out
