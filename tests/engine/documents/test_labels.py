"""Numbers and labels that a program puts beside the text: on lists, pages, lines and captions."""

import pytest
from engine.documents import files

from quizwright.documents import read_text
from quizwright.documents.source import teaching_sentences

PAGES = "#set page(width: 10cm, height: 10cm, {})\n#counter(page).update(213)\n" + "#pagebreak()".join(
    f"The {river} carries silt from the hills down to the sea, and drops it there to build a wide delta.\n"
    for river in ("Nile", "Rhine", "Ganges")
)


@pytest.mark.parametrize("numbering", ['numbering: "1"', "footer: context [Rivers #h(1fr) #counter(page).display()]"])
def test_evidence_has_the_page_number_that_is_printed(read, numbering):
    document = read("rivers.pdf", files.pdf(PAGES.format(numbering)))
    evidence = list(teaching_sentences(document))[1].evidence
    assert (evidence.page, evidence.printed_page, evidence.document) == (2, "214", "rivers.pdf")


def test_a_page_with_no_printed_number_goes_by_its_place(read):
    document = read("rivers.pdf", files.pdf(PAGES.format("")))
    assert (document.printed_pages, document.printed_page(2)) == ((), "2")


def test_worded_list_labels_are_kept_in_opendocument_and_rtf(read, texts):
    style = '<list-style name="L"><level level="1" num-prefix="Stage " num-suffix=":" num-format="I"/></list-style>'
    items = "".join(f"<list-item><p>{text}</p></list-item>" for text in ("Births rise.", "Deaths fall."))
    rich = files.rtf(r"{\listtext Stage I:\tab}Births rise.\par{\listtext Stage II:\tab}Deaths fall.\par")
    for name, content in (("a.odt", files.odt(f'<list style-name="L">{items}</list>', style)), ("a.rtf", rich)):
        assert texts(read(name, content), "item") == ["Stage I: Births rise.", "Stage II: Deaths fall."]


SPOKEN = ["The boat enters the", "lock and the gates", "are shut behind it."]


@pytest.mark.parametrize(
    "line",
    [
        "0:0{0}\n{1}",
        "[00:12:0{0}] {1}",
        "(12:0{0}) {1}",
        "{0}\n00:00:0{0},000 --> 00:00:0{0},900\n{1}\n",
        "0:00:0{0}.000,0:00:0{0}.900\n{1}\n",
        "0:0{0}{0} seconds{1}",
    ],
)
def test_a_transcript_saved_as_text_loses_its_time_stamps(line):
    text = "\n".join(line.format(number, words) for number, words in enumerate(SPOKEN, 1))
    assert read_text(text).text == " ".join(SPOKEN)


def test_a_timeline_keeps_its_times():
    text = "11:40 The ship strikes ice.\n12:05 The boats are uncovered.\n12:45 The first boat is lowered."
    assert read_text(text).text.split("\n\n") == text.split("\n")


PASSAGE = " ".join(["The keepers burned whale oil in the lamp until a cheaper fuel came from the works inland."] * 12)


@pytest.mark.parametrize(
    "settings", ['numbering: "1"', "numbering: n => if calc.rem(n, 5) == 0 [#n], number-margin: right"]
)
def test_the_numbers_of_a_passages_lines_are_dropped_from_a_pdf(read, settings):
    markup = f"#set page(width: 12cm, margin: 2cm)\n#set par.line({settings})\n{PASSAGE}"
    assert read("a.pdf", files.pdf(markup)).text == PASSAGE


def test_the_numbers_of_a_passages_lines_are_dropped_from_pasted_text():
    from textwrap import wrap

    lines = (f"{number} {line}" if number % 5 == 0 else line for number, line in enumerate(wrap(PASSAGE, 65), 1))
    assert read_text("\n".join(lines)).text == PASSAGE
