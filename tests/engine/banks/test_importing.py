from dataclasses import replace
from pathlib import Path

import pytest
from engine.export import samples
from engine.export.strategies import EVERY_TRAP, quizzes, seeded
from hypothesis import given

from quizwright import InputError, export, read_questions, save
from quizwright.banks import entries, parse_questions, reading
from quizwright.banks.markup import shown
from quizwright.core.results import Evidence, Question, Quiz
from quizwright.export import ExportOptions, render

MOODLE_SAMPLES = Path(__file__).parents[4] / "shared" / "data" / "moodle"
ESSAY = Question(
    type="essay",
    stem="Explain this:\nfor tide in day:\n    rise(tide)",
    options=("Each tide rises in turn.",),
    answer=0,
    evidence=Evidence("Tides rise.", None, "Seas, part 2", "xii"),
    marks=4,
)


def parse(text):
    return parse_questions(text.encode())


def moodle(kind, stem, body=""):
    text = f"<questiontext format='html'><text><![CDATA[{stem}]]></text></questiontext>"
    return f"<quiz><question type='{kind}'><name><text>Q</text></name>{text}{body}</question></quiz>"


def answers(*rows):
    return "".join(f"<answer fraction='{credit}'><text>{text}</text></answer>" for text, credit in rows)


def essence(question):
    """What a pupil is asked and what earns the marks. Formats differ in their white space and spare answers."""

    def flat(text):
        return " ".join(text.split())

    pairs = {(flat(pair.term), flat(question.options[pair.option])) for pair in question.pairs}
    options = [flat(option) for option in question.options] if question.shape == "choice" else None
    return question.shape, flat(question.stem), options, pairs or flat(question.key)


@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
def test_moodle_xml_gives_back_all_that_our_export_put_in(tmp_path, language):
    written = (samples.CHOICE, samples.ORDERED, samples.TRUE_FALSE, samples.BLANK, ESSAY)
    questions = tuple(replace(each, explanation="Since it is so.", section="Part A") for each in written)
    quiz = Quiz(title="Tides / seas", questions=questions, instructions="No notes.", language=language)
    export(quiz, tmp_path / "bank.xml")
    unchecked = (replace(each, checked=False, warning=None, confidence=None, spares=()) for each in questions)
    assert read_questions(tmp_path / "bank.xml") == replace(quiz, questions=tuple(unchecked))


def test_gift_gives_back_instructions_model_answers_and_evidence(tmp_path):
    quiz = Quiz(title="Tides", questions=(ESSAY, samples.MATCHING), instructions="No notes: none.")
    export(quiz, tmp_path / "bank.txt", format="gift")
    read = read_questions(tmp_path / "bank.txt")
    assert (read.title, read.instructions, read.questions[0]) == ("Tides", quiz.instructions, replace(ESSAY, marks=1))
    assert [pair.evidence for pair in read.questions[1].pairs] == [pair.evidence for pair in samples.MATCHING.pairs]


def assert_round_trip(quiz, format, folder):
    data, notices = render(quiz, folder / "bank", format=format, options=ExportOptions())
    read = parse_questions(data)
    assert read.notices == ()
    assert len(read.questions) == len(quiz.questions) - sum("left out" in notice for notice in notices)
    sent = [essence(question) for question in quiz.questions]
    assert [found for found in map(essence, read.questions) if found not in sent] == []


@pytest.mark.parametrize("format", ["moodle", "gift", "aiken"])
def test_text_that_breaks_importers_comes_back(tmp_path, format):
    assert_round_trip(EVERY_TRAP, format, tmp_path)


@pytest.mark.parametrize("format", ["moodle", "gift", "aiken"])
@seeded
@given(quiz=quizzes)
def test_any_quiz_comes_back(tmp_path, format, quiz):
    assert_round_trip(quiz, format, tmp_path)


@pytest.mark.parametrize(
    ("text", "kind", "stem", "options", "key"),
    [
        ("Tides follow the {~Sun =Moon} most.", "multiple_choice", "Tides follow the _____ most.", 2, "Moon"),
        ("::T::Tides rise.{f}", "true_false", "Tides rise.", 2, "False"),
        ("Weak tides are {=neap =neaps}.", "fill_blank", "Weak tides are _____.", 2, "neap"),
        ("Tides a day? {#2}", "short_answer", "Tides a day?", 1, "2"),
        ("Is List<T> \\{generic\\}?{=yes ~no}", "multiple_choice", "Is List<T> {generic}?", 2, "yes"),
        ("A bore is a {2:MC:rock~=wave#Yes}.", "multiple_choice", "A bore is a _____.", 2, "wave"),
        (
            "E. coli is what?\na) A virus\nb) A\nbacterium\nAnswer: b",
            "multiple_choice",
            "E. coli is what?",
            2,
            "A bacterium",
        ),
        ("A. Lee wrote?\nA. Odes\nB. Plays\nANSWER: A", "multiple_choice", "A. Lee wrote?", 2, "Odes"),
        (
            moodle("truefalse", "Tides rise.", answers(("Vrai", 0), ("Faux", 100))),
            "true_false",
            "Tides rise.",
            2,
            "False",
        ),
        (
            moodle(
                "gapselect", "A [[2]] rises.", "".join(f"<selectoption><text>{x}</text></selectoption>" for x in "xy")
            ),
            *("multiple_choice", "A _____ rises.", 2, "y"),
        ),
    ],
)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_a_question_is_imported_unchecked(text, kind, stem, options, key, encoding, newline):
    (question,) = parse_questions(text.replace("\n", newline).encode(encoding)).questions
    assert (question.type, question.stem, len(question.options), question.key) == (kind, stem, options, key)
    assert question.status == "unchecked"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (moodle("calculated", "What is {a} + {b}?"), "“calculated”"),
        (moodle("description", "Read this."), "description"),
        (moodle("multichoice", "Pick.", "<single>false</single>" + answers(("a", 50), ("b", 50))), "several right"),
        (moodle("multichoice", "Pick.", answers(("a", 0), ("b", 0))), "no option is marked"),
        (moodle("multichoice", "Pick.", answers(("a", "lots"), ("b", 0))), "not a number"),
        (moodle("multichoice", "", answers(("a", 100), ("b", 0))), "stem is empty"),
        (moodle("shortanswer", "Name it.", answers(("n*p", 100))), "plain words"),
        (moodle("cloze", "{1:SA:=a} and {1:SA:=b}"), "2 gaps"),
        ("Pi? {#3.14:0.01}", "range"),
        ("Why? {=Because\n", "brace is missing"),
        ("Why?\nA. Yes\nB. No\nANSWER: C", "not the letter"),
    ],
)
def test_an_entry_that_cannot_be_held_is_named_with_the_cause(text, cause):
    quiz = parse(text)
    (notice,) = quiz.notices
    assert quiz.questions == () and notice.startswith("Item 1 (") and cause in notice


def test_what_an_imported_question_loses_is_said():
    body = "<defaultgrade>2.5</defaultgrade>" + answers(("Ebb", 100), ("Flow", 50))
    quiz = parse(moodle("multichoice", "What is <img src='a.png' alt='this'>?", body))
    (question,) = quiz.questions
    assert (question.stem, question.marks, question.status) == ("What is [picture: this]?", 2.5, "doubt")
    assert "“Flow” no longer earns 50%" in quiz.notices[0] and "picture" in quiz.notices[0]


def test_options_that_refer_to_each_other_keep_their_order():
    assert parse("Which? {~Ebb ~Flow =Both A and B}").questions[0].ordered


def test_categories_give_the_title_and_the_sections():
    quiz = parse("$CATEGORY: $course$/top/Seas/Tides\n\nA.{T}\n\n$CATEGORY: $course$/top/Seas/Waves\nB.{F}")
    assert (quiz.title, [question.section for question in quiz.questions]) == ("Seas", ["Tides", "Waves"])


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>10<sup>8</sup> of CO<sub>2</sub></p>\n<p>a &lt; b</p>", "10⁸ of CO₂\na < b"),
        ("<pre>if a:\n    b()</pre>", "if a:\n    b()"),
        ("Which?<ol type='I'><li>Ebb</li><li><p>Flow</p></li></ol>", "Which?\nI. Ebb\nII. Flow"),
        ("<table><tr><td>a</td><td>1</td></tr><tr><td>b</td><td>2</td></tr></table>", "a | 1\nb | 2"),
        ("Say <del>no</del> yes<script>alert(1)</script>", "Say yes"),
    ],
)
def test_html_becomes_text_with_the_same_meaning(markup, text):
    assert shown(markup, "html").text == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (moodle("essay", "Why?")[:-20], "damaged or cut short"),
        ("<?xml version='1.0'?><notes/>", "not Moodle XML"),
        ("<quiz></quiz>", "no questions"),
        ("The tide rises twice a day.", "not a question bank"),
        ("%PDF-1.7", "is a document"),
        ("<quiz>" + "<question type='essay'/>" * (entries.MOST_QUESTIONS + 1), "over 5,000 questions"),
        ("A.{T}\n\n" * (entries.MOST_QUESTIONS + 1), "over 5,000 questions"),
    ],
    ids=range(7),
)
def test_a_damaged_or_huge_bank_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_a_bank_over_the_size_limit_is_refused_unread(monkeypatch):
    monkeypatch.setattr(reading, "MAX_BANK_BYTES", 10)
    with pytest.raises(InputError, match="over the limit"):
        parse("The tide rises.{T}")


@pytest.mark.parametrize("doctype", ['[<!ENTITY x SYSTEM "{}">]', '[<!ENTITY x "inner">]', 'SYSTEM "{}"'])
def test_no_entity_is_followed(tmp_path, doctype):
    (tmp_path / "other.dtd").write_text('<!ENTITY x "private">')
    bank = "<quiz><question type='essay'><questiontext><text>Why &x;?</text></questiontext></question></quiz>"
    with pytest.raises(InputError, match="entities") as caught:
        parse(f"<!DOCTYPE quiz {doctype.format((tmp_path / 'other.dtd').as_uri())}>{bank}")
    assert "private" not in str(caught.value)


def test_a_saved_quiz_is_known_by_its_contents_and_a_summary_is_refused(tmp_path):
    save(samples.QUIZ, tmp_path / "quiz.txt")
    save(samples.SUMMARY, tmp_path / "summary.json")
    assert read_questions(tmp_path / "quiz.txt") == samples.QUIZ
    with pytest.raises(InputError, match="holds a summary"):
        read_questions(tmp_path / "summary.json")


@pytest.mark.skipif(not MOODLE_SAMPLES.is_dir(), reason="needs Moodle's own sample files")
def test_every_entry_of_moodles_samples_is_imported_or_named():
    counts = {"examples.gift.txt": 43, "questions.gift.txt": 9, "aiken_errors.txt": 5, "questions.aiken.txt": 2}
    counts |= {"questions_in_category.gift.txt": 4, "format-truefalse.xml": 2}
    for path in [*MOODLE_SAMPLES.glob("*.xml"), *MOODLE_SAMPLES.glob("*.txt")]:
        quiz = read_questions(path)
        left_out = sum(" is left out: " in notice for notice in quiz.notices)
        assert len(quiz.questions) + left_out == counts.get(path.name, 1), path.name
