"""Real documents, from the public data folder."""

import re

import pytest

from quizwright.documents import read_document
from quizwright.errors import PasswordError
from quizwright.language.sentences import split_sentences

# The long translated books are read only where their sentence is.
PAGES = {"maths-notes-de.pdf": "1-4", "textbook-networking-es.pdf": "10-22", "textbook-networking.pdf": "15-30"}


def test_every_required_sentence_comes_back_whole(shared_data):
    folder = shared_data / "documents"
    entries = re.findall(r"(?ms)^## (\S+)(.*?)(?=^## |\Z)", (folder / "SOURCES.md").read_text(encoding="utf-8"))
    assert len(entries) > 20
    missing = []
    for name, entry in entries:
        password = re.search(r"Password `(.*?)`", entry)
        text = read_document(folder / name, password=password and password[1], pages=PAGES.get(name)).text
        missing += [(name, sentence) for sentence in re.findall(r"Must contain: `(.*)`", entry) if sentence not in text]
    assert missing == []


@pytest.mark.parametrize(("password", "cause"), [(None, "is locked"), ("wrong", "does not open")])
def test_a_locked_pdf_asks_for_its_password(shared_data, password, cause):
    with pytest.raises(PasswordError, match=cause):
        read_document(shared_data / "documents" / "password-1234.pdf", password=password)


def test_the_textbook_pdf_agrees_with_its_epub(shared_data, texts):
    quotes = str.maketrans("“”‘’", "\"\"''")
    pdf, epub = (read_document(shared_data / "documents" / f"textbook-networking.{kind}") for kind in ("pdf", "epub"))
    sentences = [sentence for text in texts(epub) for sentence in split_sentences(text.translate(quotes))]
    printed = pdf.text.translate(quotes)
    assert sum(sentence in printed for sentence in sentences) / len(sentences) > 0.97
    for document in (pdf, epub):
        questions = [section for section in document.sections if section.heading.endswith("Questions")]
        assert [section.teaching for section in questions] == [False] * 9
