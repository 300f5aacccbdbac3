from dataclasses import replace

import pytest
from engine.export.readers import READERS
from engine.export.samples import BIOGRAPHY, CHOICE, ORDERED, QUIZ, SHORT, SUMMARY, quiz_of

from quizwright.core.errors import InputError, OutputError
from quizwright.core.results import Quiz, Summary
from quizwright.export import FORMATS, ExportOptions, as_text, export, format_for
from quizwright.saved import load

QUIZ_FORMATS = [name for name, format in FORMATS.items() if Quiz in format.kinds]


@pytest.mark.parametrize(
    ("name", "format", "chosen"),
    [("a.PDF", None, "pdf"), ("a.xml", None, "moodle"), ("a.txt", "gift", "gift"), ("Unit 4.2", "docx", "docx")],
)
def test_the_suffix_or_the_choice_names_the_format(tmp_path, name, format, chosen):
    assert format_for(tmp_path / name, format, Quiz) == chosen


@pytest.mark.parametrize(
    ("name", "format", "kind", "cause"),
    [
        ("a.txt", None, Quiz, "does not say which format"),
        ("a.txt", "h5p", Quiz, "no format called 'h5p'"),
        ("a.xml", "canvas", Quiz, "End the name in .zip"),
        ("a.xlsx", "kahoot", Summary, "Kahoot does not take a summary"),
        ("gone/a.pdf", None, Quiz, "no folder"),
    ],
)
def test_what_cannot_be_written_is_refused_beforehand(tmp_path, name, format, kind, cause):
    with pytest.raises(OutputError, match=cause) as raised:
        format_for(tmp_path / name, format, kind)
    assert str(tmp_path / name) in str(raised.value)


@pytest.mark.parametrize("options", [{"paper": "a3"}, {"copy": "key"}, {"versions": 0}, {"versions": 5}])
def test_impossible_options_are_refused(options):
    with pytest.raises(InputError, match=str(*options.values())):
        ExportOptions(**options)


@pytest.mark.parametrize(("quiz", "cause"), [(quiz_of(SHORT), "only multiple-choice"), (quiz_of(), "nothing in")])
def test_an_export_that_would_hold_nothing_leaves_the_old_file(tmp_path, quiz, cause):
    path = tmp_path / "a.txt"
    path.write_bytes(b"old")
    with pytest.raises(OutputError, match=cause):
        export(quiz, path, format="aiken")
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize("format", [name for name in QUIZ_FORMATS if name != "json"])
def test_control_codes_are_taken_out_and_reported(write, format):
    odd = replace(ORDERED, stem="Photo\x02synthesis\ufffe\ud800 is\fwhat?", options=("\x00", "b", "c"), ordered=False)
    written = write(quiz_of(CHOICE, odd), format)
    assert (
        written.notices[0]
        == "Question 2: invisible control characters were taken out (U+0002, U+FFFE, U+D800, U+0000)."
    )
    written = write(quiz_of(replace(odd, options=CHOICE.options)), format)
    if format in READERS:
        assert next(READERS[format](written.data)).stem == "Photosynthesis is what?"


def test_a_terminals_colour_codes_are_taken_out_whole():
    assert "1. ls prints what?" in as_text(quiz_of(replace(SHORT, stem="\x1b[1;32mls\x1b[0m prints what?")))


def test_json_keeps_everything_as_it_is(write):
    quiz = replace(QUIZ, title=" a\x02\t")
    written = write(quiz, "json")
    assert (load(written.path), written.notices) == (quiz, ())


@pytest.mark.parametrize("format", ["moodle", "gift", "aiken", "blackboard", "brightspace", "anki", "html"])
def test_no_learning_system_gets_the_teachers_warning(write, format):
    text = write(QUIZ, format).data.decode()
    assert ORDERED.stem in text
    assert ORDERED.warning not in text


def test_text_shows_options_key_evidence_and_warning():
    assert as_text(quiz_of(ORDERED, SHORT)).splitlines() == [
        "Tides",
        "",
        "1. About how long passes between one high tide and the next?",
        "   A. 3 hours",
        "   B. 6 hours",
        "   C. 12 hours",
        "   D. 24 hours",
        "   Answer: C. 12 hours",
        "   Evidence: “High tides come about 12 hours apart.”",
        "   Check this one: A second option may be right.",
        "",
        "2. Which bay has the greatest tidal range?",
        "   Answer: Bay of Fundy (also accept: Fundy)",
        "   Evidence: “No range is greater than that of the Bay of Fundy.” (page 5)",
        "   Not checked against a source.",
    ]


def test_prose_is_clean_text_unless_its_evidence_is_asked_for():
    assert as_text(SUMMARY) == f"{SUMMARY.title}\n\n{SUMMARY.query}\n{SUMMARY.text}"
    cited = ExportOptions(evidence=True)
    assert f"1. The Moon raises two bulges of water.\n   Evidence: “{CHOICE.evidence.text}” (page 3)" in as_text(
        SUMMARY, cited
    )
    assert as_text(BIOGRAPHY, cited).endswith("Fields: occupation, birth date")


@pytest.mark.parametrize("format", [name for name in QUIZ_FORMATS if not FORMATS[name].has_copies])
def test_a_format_with_no_pupils_copy_says_that_it_holds_the_answers(write, format):
    assert any("holds the answers" in notice for notice in write(QUIZ, format, copy="pupil").notices)


@pytest.mark.parametrize("format", [name for name in QUIZ_FORMATS if name != "json"])
def test_an_item_type_that_no_format_knows_is_an_error(tmp_path, format):
    unknown = replace(SHORT)
    object.__setattr__(unknown, "type", "hotspot")
    with pytest.raises(ValueError, match="hotspot"):
        export(quiz_of(unknown), tmp_path / "out", format=format)
    assert not list(tmp_path.iterdir())


def test_a_declined_query_is_a_result_that_says_so(write):
    declined = replace(SUMMARY, sentences=())
    assert "does not address" in as_text(declined)
    assert b"does not address" in write(declined, "moodle").data
