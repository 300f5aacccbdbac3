"""A document may point to another file, by a link or an entity. No reader opens it."""

import re
from io import BytesIO
from zipfile import ZipFile

import docx
import pptx
import pytest

from quizwright.core.errors import InputError


@pytest.fixture
def other(tmp_path):
    """The address of a file beside the document."""
    path = tmp_path / "other.xhtml"
    path.write_text("elsewhere")
    return path.as_uri()


@pytest.fixture
def doctype(other):
    return f'<!DOCTYPE x [<!ENTITY other SYSTEM "{other}">]>'


def word_file():
    file = docx.Document()
    file.add_paragraph("Only ENTITY this.")
    return file, "word/document.xml"


def slides():
    file = pptx.Presentation()
    file.slides.add_slide(file.slide_layouts[0]).shapes.title.text = "Only ENTITY this."
    return file, "ppt/slides/slide1.xml"


@pytest.mark.parametrize(("name", "make"), [("a.docx", word_file), ("a.pptx", slides)])
def test_office_files_leave_entities_alone(read, zipped, doctype, name, make):
    (file, part), buffer = make(), BytesIO()
    file.save(buffer)
    with ZipFile(buffer) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[part] = re.sub(r"<\?xml.*?\?>", doctype, members[part].decode()).replace("ENTITY this", "&other; this")
    text = read(name, zipped(members)).text
    assert text.startswith("Only") and "elsewhere" not in text


def test_odt_leaves_entities_and_linked_objects_alone(read, zipped, doctype, other):
    body = f'<p>Only &other; <object xmlns:x="x" x:href="{other}"/>this.</p>'
    content = f"{doctype}<document-content><body><text>{body}</text></body></document-content>"
    assert read("a.odt", zipped({"META-INF/manifest.xml": "<x/>", "content.xml": content})).text == "Only this."


@pytest.mark.parametrize("name", ["a.html", "a.xhtml", "a.md"])
def test_pages_leave_entities_frames_and_links_alone(read, doctype, other, name):
    frames = f'<iframe src="{other}"></iframe><object data="{other}"></object>'
    page = f'{doctype}{frames}<p>&other; <a href="{other}">Here.</a></p>'
    text = read(name, page).text
    assert "Here." in text and "elsewhere" not in text


@pytest.mark.parametrize("relative", [True, False])
def test_an_epub_chapter_outside_the_book_is_not_opened(read, zipped, other, relative):
    item = f'<item id="a" href="{"../other.xhtml" if relative else other}" media-type="application/xhtml+xml"/>'
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
        "book.opf": f'<package><manifest>{item}</manifest><spine><itemref idref="a"/></spine></package>',
    }
    with pytest.raises(InputError, match="damaged"):
        read("a.epub", zipped(book))
