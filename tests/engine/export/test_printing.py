import re
from dataclasses import replace

import docx
import pypdfium2
import pytest
import typst
from engine.export.readers import pages, printed, word_paragraphs
from engine.export.samples import BIOGRAPHY, CHOICE, MATCHING, ORDERED, QUIZ, SUMMARY, quiz_of
from engine.export.strategies import EVERY_TRAP, quizzes, seeded
from hypothesis import example, given, settings

from quizwright.export.paper import typesetting
from quizwright.export.versions import version


@pytest.fixture
def built_in_fonts(monkeypatch):
    fonts = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typesetting, "_fonts", lambda: fonts)


both_formats = pytest.mark.parametrize("format", ["pdf", "docx"])


def test_the_key_has_pages_of_its_own(write):
    pupil, key = pages(write(QUIZ, "pdf"))
    assert pupil.startswith("Tides Name: Class: Date: Marks: ____ / 6 Circle one letter")
    assert key.startswith("Tides Answer key 1. C 2. C 3. False 4. neap 5. Bay of Fundy 6. B, D, A")
    assert all(page.endswith("Page 1 of 1") for page in (pupil, key))


@both_formats
def test_only_the_teachers_copy_has_answers_evidence_and_warnings(write, format):
    pupil, teacher = (printed(write(QUIZ, format, copy=copy)) for copy in ("pupil", "teacher"))
    for secret in (
        "neap",
        "Fundy",
        CHOICE.evidence.text,
        "(page 3)",
        "Ready",
        "Not checked",
        ORDERED.warning,
        *QUIZ.notices,
    ):
        assert secret in teacher
        assert secret not in pupil
    assert all(text in pupil and text in teacher for text in (*CHOICE.options, *MATCHING.options, "Bore"))


@both_formats
@pytest.mark.parametrize(("result", "source"), [(SUMMARY, "(page 3)"), (BIOGRAPHY, "birth date")])
def test_prose_has_its_sources_only_when_asked(write, format, result, source):
    for options in ({}, {"copy": "pupil", "evidence": True}):
        clean = printed(write(result, format, **options))
        assert (clean.count(result.sentences[0].text), result.text in clean, source in clean) == (1, True, False)
    for options in ({"evidence": True}, {"copy": "teacher"}):
        assert source in printed(write(result, format, **options))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_paper_is_the_one_chosen(write, paper, size):
    assert pypdfium2.PdfDocument(write(QUIZ, "pdf", paper=paper).data)[0].get_size() == pytest.approx(size, abs=1)
    for section in docx.Document(write(QUIZ, "docx", paper=paper).path).sections:
        assert (section.page_width.pt, section.page_height.pt) == pytest.approx(size, abs=1)


def test_no_item_is_split_between_pages(write):
    questions = [replace(CHOICE, stem=f"Start{n} " + "word " * 7 * n, options=("a", "b", f"End{n}")) for n in range(25)]
    texts = pages(write(quiz_of(*questions), "pdf", copy="pupil"))
    assert len(texts) > 3
    assert all(re.findall(r"Start(\d+)", page) == re.findall(r"End(\d+)", page) for page in texts)


def test_word_keeps_each_item_together_and_starts_the_key_on_a_new_page(write):
    document = docx.Document(write(quiz_of(CHOICE), "docx").path)
    item = [line for line in word_paragraphs(document) if line.style.name in ("Question", "Option")][:5]
    assert [line.paragraph_format.keep_with_next for line in item] == [True] * 3 + [False] * 2
    assert [part.footer.paragraphs[0].text for part in document.sections] == [
        "Tides · Page ",
        "Tides · Answer key · Page ",
    ]


@pytest.mark.parametrize("stem", ["word " * 2500, "w" * 400, "é" * 400], ids=["tall", "wide", "wide accents"])
def test_nothing_runs_off_the_page(write, stem):
    document = pypdfium2.PdfDocument(write(quiz_of(replace(CHOICE, stem=stem)), "pdf", copy="pupil").data)
    within = "".join(page.get_textpage().get_text_bounded(50, 50, 545, 792) for page in document)
    assert within.count(stem[0]) >= stem.count(stem[0])
    assert CHOICE.options[-1] in within


@both_formats
def test_each_version_has_a_key_that_fits_it_even_if_printed_later(write, format):
    quiz = quiz_of(CHOICE)
    pupil, teacher = (printed(write(quiz, format, copy=copy, versions=4)) for copy in ("pupil", "teacher"))
    letters = re.findall(rf"([A-D])\. {CHOICE.key}", pupil)
    assert letters == re.findall(r"Answer: ([A-D])\.", teacher)
    assert sorted(letters) == list("ABCD")
    assert all(f"Version {name}" in pupil and f"Answer key, Version {name}" in teacher for name in "ABCD")


@pytest.mark.parametrize("index", [1, 2, 3])
def test_a_version_moves_questions_and_options_but_changes_no_key(index):
    def keys(question):
        return question.key, sorted(question.options), [(p.term, question.options[p.option]) for p in question.pairs]

    shuffled = {question.stem: question for question in version(QUIZ, index).questions}
    assert list(shuffled) != [question.stem for question in QUIZ.questions]
    for question in QUIZ.questions:
        assert keys(shuffled[question.stem]) == keys(question)
        assert (shuffled[question.stem] != question) == (question in (CHOICE, MATCHING))


def test_accents_greek_and_maths_need_no_font_of_the_computer(write, built_in_fonts):
    stem = "Łucja Čermáková ß ğ ệ αβγ Δ Ж x² ≥ 4 ± × ÷ ≠ ≈ √ ∞ ∑ ∫ → ⇌ H₂O 5 °C ½ €"
    written = write(quiz_of(replace(CHOICE, stem=stem)), "pdf")
    assert written.notices == ()
    assert stem.replace(" ", "") in printed(written).replace(" ", "")


def test_a_character_that_no_font_has_is_marked_and_reported_by_item(write, built_in_fonts):
    written = write(quiz_of(CHOICE, replace(ORDERED, stem="Is 光合 é?"), title="潮"), "pdf")
    assert [notice.split(", so")[0] for notice in written.notices] == [
        "The title: no font on this computer has 潮",
        "Question 2: no font on this computer has 光, 合",
    ]
    assert "Is □□ é?" in printed(written)


@both_formats
@settings(seeded, max_examples=5)
@given(quiz=quizzes)
@example(quiz=quiz_of(*EVERY_TRAP.questions[::5]))
def test_text_is_printed_as_typed(write, built_in_fonts, format, quiz):
    written = write(quiz, format, copy="teacher")
    page = printed(written).replace(" ", "")
    for question in quiz.questions:
        for text in (question.stem, *question.options, question.evidence.text):
            if format == "docx" or text.isascii():
                assert "".join(text.split()) in page
