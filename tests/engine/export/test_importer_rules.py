"""The settings and limits of each learning system."""

import csv
import io
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from engine.export.readers import canvas_files, shown
from engine.export.samples import BIOGRAPHY, CHOICE, MATCHING, ORDERED, QUIZ, SHORT, SUMMARY, TRUE_FALSE, quiz_of
from engine.export.strategies import EVERY_TRAP

from quizwright.core.errors import OutputError
from quizwright.core.results import Pair
from quizwright.export import export_bank

TWO_PAIRS = replace(MATCHING, options=MATCHING.options[:2], pairs=(MATCHING.pairs[0], MATCHING.pairs[2]))


def with_option(question, text):
    return replace(question, options=(text, *question.options[1:]))


def test_moodle_shuffles_all_but_ordered_options_and_cites_the_page(write):
    _, choice, ordered, *_ = ElementTree.fromstring(write(QUIZ, "moodle").data)
    assert (choice.findtext("shuffleanswers"), ordered.findtext("shuffleanswers")) == ("true", "false")
    assert choice.findtext("generalfeedback/text") == f"From the text: “{CHOICE.evidence.text}” (page 3)"


def test_moodle_keeps_a_spare_definition(write):
    spare = ElementTree.fromstring(write(quiz_of(MATCHING), "moodle").data).findall(".//subquestion")[-1]
    assert (spare.findtext("text"), spare.findtext("answer/text")) == ("", "A ridge of sand")


@pytest.mark.parametrize(
    ("title", "path"),
    [
        ("Tides", "top/Tides"),
        ("TCP/IP", "top/TCP//IP"),
        ("/usr", "top/ //usr"),
        ("", "top/Quizwright"),
        ("x<y", "top/x< y"),
    ],
)
def test_the_title_is_one_moodle_category(write, title, path):
    assert (
        ElementTree.fromstring(write(quiz_of(CHOICE, title=title), "moodle").data).findtext(".//category/text") == path
    )


@pytest.mark.parametrize(("result", "source"), [(SUMMARY, "(page 3)"), (BIOGRAPHY, "occupation, birth date")])
def test_prose_is_a_moodle_description(write, result, source):
    _, entry = ElementTree.fromstring(write(result, "moodle").data)
    assert (entry.get("type"), entry.findtext("defaultgrade")) == ("description", "0")
    assert shown(entry.findtext("questiontext/text")).endswith(result.text)
    assert not entry.findtext("generalfeedback/text")
    assert source in write(result, "moodle", evidence=True).data.decode()


def test_a_bank_files_each_result_under_its_category(tmp_path):
    results = {"Unit 1/tides": [quiz_of(CHOICE, TWO_PAIRS), SUMMARY], "none": [quiz_of()], "lives": [BIOGRAPHY]}
    notices = export_bank(results, tmp_path / "bank.xml")
    entries = [e.findtext("category/text") or e.get("type") for e in ElementTree.parse(tmp_path / "bank.xml").getroot()]
    assert entries == ["top/Unit 1/tides", "multichoice", "description", "top/lives", "description"]
    assert [notice.split(" was")[0] for notice in notices] == [
        "Unit 1/tides: Question 2",
        "none: The quiz is empty, and",
    ]


def test_a_bank_of_nothing_is_not_written(tmp_path):
    with pytest.raises(OutputError, match="three definitions"):
        export_bank({"a": [quiz_of(TWO_PAIRS)]}, tmp_path / "bank.xml")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("second", "shuffle"), [(replace(TRUE_FALSE, ordered=True), "true"), (ORDERED, "false")])
def test_canvas_shuffles_unless_some_options_are_ordered(write, second, shuffle):
    assert canvas_files(write(quiz_of(CHOICE, second), "canvas").data)[1].findtext("{*}shuffle_answers") == shuffle


def test_no_brightspace_cell_is_a_formula_unless_it_is_a_typed_answer(write):
    rows = csv.reader(io.StringIO(write(EVERY_TRAP, "brightspace").data.decode("utf-8-sig")))
    assert {row[0] for row in rows for cell in row if cell.startswith(tuple("=+-@"))} == {"Answer"}


@pytest.mark.parametrize(
    ("format", "question", "notice"),
    [
        ("moodle", TWO_PAIRS, " was left out: Moodle needs at least three"),
        ("moodle", with_option(MATCHING, "x" * 256), " was left out: a definition is over"),
        ("moodle", with_option(MATCHING, "The <b> tag"), ": Moodle may hide"),
        ("gift", with_option(SHORT, "A -> B"), " was left out: GIFT cannot hold ->"),
        ("gift", ORDERED, ": its options are in order"),
        ("aiken", SHORT, " was left out: Aiken takes only"),
        ("aiken", replace(CHOICE, stem="E. coli lives where?"), ": Aiken would misread"),
        ("aiken", with_option(CHOICE, "x < 4"), ": some Moodle releases"),
        ("canvas", ORDERED, ": its options must stay in order"),
        ("blackboard", MATCHING, ": Blackboard matches one to one"),
        ("blackboard", replace(MATCHING, pairs=(*MATCHING.pairs, Pair("Fall", 1, CHOICE.evidence))), " was left out"),
        ("brightspace", with_option(SHORT, "=A1"), ": a spreadsheet would"),
        ("kahoot", replace(CHOICE, stem="x" * 121), " was left out: its question has 121 characters"),
        ("kahoot", with_option(CHOICE, "x" * 76), " was left out: an option has 76 characters"),
        ("kahoot", replace(CHOICE, stem="x" * 96), ": its question has 96 characters, over the 95"),
        ("kahoot", replace(CHOICE, options=tuple("abcde")), " was left out: it has 5 options"),
        ("anki", CHOICE, ": an earlier card has the same front"),
    ],
)
def test_what_a_format_cannot_hold_is_reported_by_item(write, format, question, notice):
    (found,) = (text for text in write(quiz_of(CHOICE, question), format).notices if text.startswith("Question"))
    assert found.startswith(f"Question 2{notice}")
