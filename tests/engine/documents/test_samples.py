"""Real documents, from the public data folder."""

import re

import pytest

from quizwright.core.errors import PasswordError
from quizwright.documents import read_document, select
from quizwright.documents.source import Source
from quizwright.languages.sentences import split_sentences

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


def test_chosen_pages_of_the_textbook_give_only_whole_teaching_sentences(shared_data):
    path = shared_data / "documents" / "textbook-networking.pdf"
    sentences = [sentence.evidence for sentence in Source(read_document(path, pages="15-30")).sentences]
    whole = read_document(path)
    assert sentences == [s.evidence for s in Source(whole).sentences if 15 <= s.evidence.page <= 30]
    assert {sentence.page for sentence in sentences} >= {15, 16, 17, 18, *range(21, 30)}
    # The front matter, the first chapter's questions, and the index.
    for pages in ("1-8", "19", "120-"):
        assert not any(section.teaching for section in select(whole, pages=pages).sections)


def test_a_saved_web_page_teaches_only_its_article(shared_data):
    source = Source(read_document(shared_data / "documents" / "encyclopedia-duck.html"))
    text = " ".join(sentence.text for sentence in source.sentences)
    assert len(source.sentences) > 80
    assert re.findall(r"Main page|Log in|Privacy policy|last edited|Retrieved|ISBN|\[\d+\]|\[edit\]", text) == []


def test_a_spanish_book_is_read_as_spanish(shared_data):
    document = read_document(shared_data / "documents" / "textbook-networking-es.pdf", pages="12-13")
    assert len(document.text.split()) > 200
    assert Source(document).language == "es"
