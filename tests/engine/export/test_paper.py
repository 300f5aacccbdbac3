"""A test paper: marks, sections and written answers, in print and in each learning system."""

import csv
import io
import re
import zipfile
from dataclasses import fields, replace
from itertools import permutations
from xml.etree import ElementTree

import docx
import pypdfium2
import pytest
from engine.export.readers import canvas_files, flat, pages, printed, shown, word_paragraphs
from engine.export.samples import CHOICE, ESSAY, MATCHING, PAPER, QUIZ, quiz_of

from quizwright import Pair
from quizwright.export.labels import Labels, labels_for
from quizwright.export.versions import version

both_formats = pytest.mark.parametrize("format", ["pdf", "docx"])
MARKS = ["0.5", "1", "1", "1", "1", "3", "4"]
BLANK_QUESTION = QUIZ.questions[3]


def corner(written, text, page=0):
    text_page = pypdfium2.PdfDocument(written.data)[page].get_textpage()
    return text_page.get_charbox(text_page.search(text, match_case=True).get_next()[0], loose=True)[:2]


@both_formats
def test_the_paper_has_instructions_sections_marks_and_a_total(write, format):
    pupil, teacher = (printed(write(PAPER, format, copy=copy)) for copy in ("pupil", "teacher"))
    for text in ("Class:", "/ 11.5", "You have 20 minutes.", "Quick questions 1. ", "Longer answers 6. ", "[4 marks]"):
        assert text in pupil
    for secret in ("Mark scheme (4 marks):", flat(ESSAY.key), "The Moon pulls on the oceans.", "(moon.txt, page xii)"):
        assert (secret in teacher, secret in pupil) == (True, False)


@pytest.mark.parametrize(("marks", "lines"), [(1, 2), (4, 8), (20, 40)])
def test_the_room_to_write_follows_the_marks(write, marks, lines):
    document = docx.Document(write(quiz_of(replace(ESSAY, marks=marks)), "docx").path)
    assert [paragraph.style.name for paragraph in document.paragraphs].count("Answer Line") == lines


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_eight_short_questions_fit_one_page(write, paper):
    quiz = quiz_of(*[replace(CHOICE, stem=f"{CHOICE.stem} {CHOICE.stem}")] * 8)
    assert len(pages(write(replace(quiz, instructions=PAPER.instructions), "pdf", copy="pupil", paper=paper))) == 1


def test_short_options_and_matching_stand_in_two_columns_and_long_options_in_one(write):
    long = replace(CHOICE, options=("First " + "word " * 12, "Second", "Third"))
    written = write(quiz_of(CHOICE, MATCHING, long), "pdf")
    assert corner(written, CHOICE.options[0])[1] == pytest.approx(corner(written, CHOICE.options[1])[1], abs=1)
    assert corner(written, "Ebb")[1] == pytest.approx(corner(written, MATCHING.options[0])[1], abs=1)
    assert corner(written, "First")[0] == pytest.approx(corner(written, "Second")[0], abs=1)


def test_large_print_is_18_points(write):
    page = pypdfium2.PdfDocument(write(QUIZ, "pdf", large_print=True).data)[0].get_textpage()
    assert pypdfium2.raw.FPDFText_GetFontSize(page, page.search("What raises").get_next()[0]) == 18
    assert docx.Document(write(QUIZ, "docx", large_print=True).path).styles["Question"].font.size.pt == 18


@both_formats
def test_a_word_bank_is_in_alphabetical_order_and_never_just_the_answer(write, format):
    blanks = quiz_of(replace(BLANK_QUESTION, spares=("spring",)), replace(BLANK_QUESTION, options=("Ebb",)))
    assert "Word bank: Ebb · neap · spring" in printed(write(blanks, format, copy="pupil", word_bank=True))
    alone = write(quiz_of(BLANK_QUESTION), format, copy="pupil", word_bank=True)
    assert ("neap" in printed(alone), "no word bank" in alone.notices[0]) == (False, True)


def test_word_does_the_numbering_and_starts_again_on_each_sheet(write):
    written = write(QUIZ, "docx", versions=2)
    numbered = [
        line for line in word_paragraphs(docx.Document(written.path)) if line.style.name in ("Question", "Option")
    ]
    assert all(line._p.pPr.numPr is not None and not re.match(r"\w\.\s", line.text) for line in numbered)
    assert printed(written).count(f"1. {CHOICE.stem}") >= 2


@pytest.mark.parametrize("index", [1, 2, 3])
def test_a_version_keeps_sections_and_written_questions_in_place(index):
    quiz = replace(PAPER, questions=(replace(ESSAY, section="Quick questions"), *PAPER.questions))
    shuffled = version(quiz, index).questions
    assert [question.section for question in shuffled] == [question.section for question in quiz.questions]
    assert (shuffled[0], shuffled[-1]) == (quiz.questions[0], ESSAY)
    assert [question.stem for question in shuffled] != [question.stem for question in quiz.questions]


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_no_term_is_in_line_with_its_meaning_in_any_version(size, ordered):
    meanings = tuple(f"Meaning {number}" for number in range(size))
    for key in permutations(range(size)):
        pairs = tuple(Pair(f"Term {option}", option, CHOICE.evidence) for option in key)
        quiz = quiz_of(replace(MATCHING, options=meanings, pairs=pairs, answer=key[0], ordered=ordered))
        for index in range(4):
            (question,) = version(quiz, index).questions
            assert all(pair.option != row for row, pair in enumerate(question.pairs))
            assert all(question.options[pair.option][-1] == pair.term[-1] for pair in question.pairs)


@pytest.mark.parametrize("language", ["es", "fr", "de", "pt", "it"])
def test_the_labels_are_in_the_quizs_language(write, language):
    labels, english = labels_for(language), labels_for("en")
    assert all(("{}" in getattr(labels, f.name)) == ("{}" in getattr(english, f.name)) for f in fields(Labels))
    page = printed(write(replace(PAPER, language=language), "pdf", copy="pupil"))
    assert all(text in page for text in (labels.group, labels.true, labels.how_to_match, "/ 11,5"))
    assert not re.search("True|marks|Circle", page)
    key = printed(write(replace(PAPER, language=language), "pdf", copy="teacher"))
    assert not re.search("Ready|Not checked|Check this|Answer|Evidence", key)


def test_french_has_its_own_quotation_marks_and_no_mark_starts_a_line(write):
    quiz = replace(quiz_of(replace(CHOICE, stem="Que cause la Lune ?")), language="fr")
    document = docx.Document(io.BytesIO(write(quiz, "docx").data))
    text = "\n".join(paragraph.text for paragraph in document.paragraphs)
    assert all(part in text for part in ("Nom\u00a0:", "la Lune\u00a0?", "Citation\u00a0: «\u00a0"))
    assert document.styles.element.xpath("w:docDefaults//w:lang/@w:val") == ["fr-FR"]


def test_canvas_gets_true_and_false_in_the_quizs_language(write):
    statement = next(question for question in QUIZ.questions if question.is_statement)
    with zipfile.ZipFile(write(replace(quiz_of(statement), language="es"), "canvas").path) as package:
        text = "".join(package.read(name).decode() for name in package.namelist())
    assert ("Verdadero" in text, "multiple_choice_question" in text, "True" in text) == (True, True, False)


def test_flashcards_have_each_back_behind_its_front(write):
    written = write(QUIZ, "flashcards")
    assert len(pages(written)) == 2
    width = pypdfium2.PdfDocument(written.data)[0].get_width()
    for front, back in (("Ebb", "The falling"), ("Flood", "The rising"), ("Bore", "A wave")):
        (front_x, front_y), (back_x, back_y) = corner(written, front), corner(written, back, 1)
        assert (front_x < width / 2) == (back_x > width / 2)
        assert front_y == pytest.approx(back_y, abs=20)


def test_a_question_too_long_for_a_card_is_reported(write):
    written = write(quiz_of(CHOICE, replace(CHOICE, stem="word " * 200)), "flashcards")
    assert written.notices[0] == "Question 2 was left out: it is too long for a card."


def test_moodle_has_the_instructions_the_marks_and_an_essay_to_mark_by_hand(write):
    _, instructions, *questions = ElementTree.fromstring(write(PAPER, "moodle").data)
    assert (instructions.get("type"), shown(instructions.findtext("questiontext/text"))) == (
        "description",
        flat(PAPER.instructions),
    )
    assert [question.findtext("defaultgrade") for question in questions] == MARKS
    assert questions[0].findtext("generalfeedback/text").startswith("The Moon pulls on the oceans.<br>From the text")
    essay = questions[-1]
    assert (essay.get("type"), essay.find("answer"), essay.findtext("tags/tag/text")) == ("essay", None, ESSAY.section)
    assert shown(essay.findtext("graderinfo/text")) == flat(ESSAY.key)


def test_canvas_has_the_instructions_the_marks_and_an_essay_to_mark_by_hand(write):
    quiz, settings = canvas_files(write(PAPER, "canvas").data)
    assert (settings.findtext("{*}points_possible"), shown(settings.findtext("{*}description"))) == (
        "11.5",
        flat(PAPER.instructions),
    )
    entries = [entry.text for entry in quiz.findall(".//{*}fieldentry")]
    assert (entries[1::2], entries[-2]) == (MARKS, "essay_question")
    assert quiz.findall(".//{*}item")[-1].find(".//{*}setvar") is None


def test_brightspace_has_the_marks_and_a_written_response(write):
    rows = list(csv.reader(io.StringIO(write(PAPER, "brightspace").data.decode("utf-8-sig"))))
    assert [row[1] for row in rows if row[0] == "Points"] == MARKS
    assert [row[1] for row in rows if row[0] == "NewQuestion"][-1] == "WR"
    assert [shown(row[1]) for row in rows if row[0] == "AnswerKey"] == [flat(ESSAY.key)]


def test_gift_and_blackboard_have_an_essay_and_say_that_the_marks_are_lost(write):
    gift, blackboard = (write(quiz_of(ESSAY), format) for format in ("gift", "blackboard"))
    assert re.search(r"\{\s*####Model answer\\: The Moon raises[^=~]*\}", gift.data.decode())
    assert [shown(cell) for cell in blackboard.data.decode().split("\t")] == ["ESS", ESSAY.stem, flat(ESSAY.key)]
    assert all("marks" in written.notices[-1] for written in (gift, blackboard))
