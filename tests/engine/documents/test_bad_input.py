import random

import pytest

from quizwright.core.errors import InputError
from quizwright.documents import SUFFIXES, read_document, read_text

NOISE = random.Random(0).randbytes(4000)
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("content", [b"", b" \n\n", NOISE, bytes(900)], ids=["empty", "blank", "noise", "zeros"])
def test_a_file_with_no_text_is_refused_by_name(read, suffix, content):
    with pytest.raises(InputError, match=f"lesson{suffix}"):
        read(f"lesson{suffix}", content)


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.doc", OLD_OFFICE, "save it as .docx"),
        ("a.ppt", OLD_OFFICE, "save it as .pptx"),
        ("a.docx", OLD_OFFICE, "password"),
        ("a.docx", b"%PDF-1.7", "end in .pdf"),
        ("a.txt", rb"{\rtf1 Hello}", "end in .rtf"),
        ("a.pdf", b"<html>Please sign in</html>", "not a PDF"),
        ("a.pdf", b"%PDF-1.7\n1 0 obj", "damaged"),
        ("a.docx", b"PK\x03\x04 cut short", "damaged"),
        ("a.rtf", rb"{\rtf1 cut sho", "incomplete"),
        ("a.png", b"\x89PNG\r\n", "damaged"),
        ("a.srt", b"Only words.", "no timed captions"),
        ("a.mp3", NOISE, "Choose one of: .pdf"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_says_what_to_do(read, name, content, advice):
    with pytest.raises(InputError, match=advice):
        read(name, content)


def test_zipped_formats_are_told_apart(read, zipped):
    with pytest.raises(InputError, match="is a PowerPoint presentation"):
        read("a.docx", zipped({"ppt/presentation.xml": "<x/>"}))
    with pytest.raises(InputError, match="damaged"):
        read("a.docx", zipped({"word/document.xml": "<x"}))


def test_a_missing_file_and_empty_text_are_refused(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_document(tmp_path / "gone.pdf")
    with pytest.raises(InputError, match="Standard input is empty"):
        read_text(" \n", name="Standard input")


def test_a_file_past_the_size_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr("quizwright.core.files.MAX_FILE_BYTES", 1_000_000)
    with pytest.raises(InputError, match=r"big\.pdf is 2 MB, over the limit of 1 MB"):
        read("big.pdf", bytes(2_000_000))


@pytest.mark.parametrize("name", ["a.docx", "a.pptx", "a.odt", "a.epub"])
@pytest.mark.parametrize(("limit", "member"), [("MAX_MARKUP_BYTES", "text.xml"), ("MAX_UNPACKED_BYTES", "film.mp4")])
def test_a_zip_that_unpacks_past_the_limit_is_refused(read, zipped, monkeypatch, name, limit, member):
    monkeypatch.setattr(f"quizwright.documents.readers.archive.{limit}", 1_000_000)
    with pytest.raises(InputError, match="unpacks to 2 MB"):
        read(name, zipped({member: bytes(2_000_000)}))


@pytest.mark.parametrize("name", ["long.txt", "long.md", "long.html"])
def test_too_many_words_are_refused(read, name, monkeypatch):
    monkeypatch.setattr("quizwright.documents.blocks.MAX_WORDS", 1000)
    with pytest.raises(InputError, match="more than 1,000 words"):
        read(name, "word " * 1001)
