import pytest

from quizwright.core.errors import InputError
from quizwright.documents import Document, read_text, select
from quizwright.documents.document import Paragraph, Section

BOOK = Document(
    title="Book",
    name="book.pdf",
    page_count=5,
    sections=(
        Section("Part", ()),
        Section("One", (Paragraph("First. Second. Third.", 1, page_breaks=((7, 2), (15, 3))),), level=2),
        Section("Questions", (Paragraph("Why?", 4),), teaching=False),
    ),
)


def test_a_paragraph_is_cut_to_the_chosen_pages():
    assert select(BOOK, pages="2-3").sections[0].paragraphs == (Paragraph("Second. Third.", 2, page_breaks=((8, 3),)),)


def test_a_sentence_belongs_whole_to_the_page_where_it_starts():
    paragraph = Paragraph("Ice melts in spring. Rivers rise.", 1, page_breaks=((10, 2),))
    book = Document(title="Book", page_count=2, sections=(Section("", (paragraph,)),))
    assert [select(book, pages=page).text for page in "12"] == ["Ice melts in spring.", "Rivers rise."]


@pytest.mark.parametrize("pages", ["1,3-4", " 3 – 4; 1 ", "1 3-", "1, 3 to 5,"])
def test_pages_may_be_typed_in_several_ways(pages):
    assert select(BOOK, pages=pages).text == "Part\n\nOne\n\nFirst.\n\nThird.\n\nQuestions\n\nWhy?"


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ("0", "no page 0"),
        ("2-9", "no page 9"),
        ("4-2", "backwards"),
        ("ii", "like 3-9"),
        ("-3", "like"),
        ("5", "no text"),
    ],
)
def test_pages_that_make_no_sense_are_refused(pages, cause):
    with pytest.raises(InputError, match=cause) as raised:
        select(BOOK, pages=pages)
    assert "book.pdf" in str(raised.value)


def test_a_text_has_no_pages_to_choose():
    with pytest.raises(InputError, match="no fixed pages"):
        select(read_text("Just this."), pages="1")


def test_exercises_become_teaching_only_when_nothing_else_is_chosen():
    assert [section.teaching for section in select(BOOK, sections=[2, 1]).sections] == [True, False]
    assert select(BOOK, sections=[2]).sections[0].teaching


@pytest.mark.parametrize("sections", [[], [3], [-1]])
def test_sections_that_do_not_exist_are_refused(sections):
    with pytest.raises(InputError, match="section"):
        select(BOOK, sections=sections)
