"""A glossary in each of its formats, and the revision sheet."""

import csv
from dataclasses import replace
from xml.etree import ElementTree

import docx
import pytest
from engine.export.readers import pages, printed
from engine.export.samples import CHOICE, quiz_of

from quizwright import (
    Evidence,
    Glossary,
    GlossaryEntry,
    InputError,
    OutputError,
    RevisionSheet,
    Summary,
    SummarySentence,
    as_text,
    load,
    save,
)
from quizwright.core.doubts import screened

both_formats = pytest.mark.parametrize("format", ["pdf", "docx"])
SAID = Evidence("Sailors call the falling tide the ebb.", 14, "sea.pdf", "xii")
EBB = GlossaryEntry("Ebb", "The tide as it falls.", (SAID,), checked=True)
SURGE = GlossaryEntry("Surge <b>", "A rise of #2 m & *more*.", warning="The text does not say so.")
GLOSSARY = Glossary(title="Tides", entries=(EBB, SURGE))
SUMMARY = Summary(title="Tides", query="", sentences=(SummarySentence("Seas rise twice a day.", (SAID,)),))
ANSWER = replace(SUMMARY, query="Why is it so?", sentences=(SummarySentence("The Moon pulls them.", (SAID,)),))
SHEET = RevisionSheet(title="Unit 4", summaries=(SUMMARY, ANSWER), glossary=GLOSSARY, quiz=quiz_of(CHOICE))


@both_formats
def test_pupils_get_terms_definitions_and_pages_and_the_teacher_gets_the_evidence(write, format):
    pupil, teacher = printed(write(GLOSSARY, format)), printed(write(GLOSSARY, format, copy="teacher"))
    for text in ("Glossary", "Ebb", "The tide as it falls. (page xii)", SURGE.term, SURGE.definition):
        assert text in pupil
    for secret in (SAID.text, SURGE.warning):
        assert (secret in teacher, secret in pupil) == (True, False)


def test_as_text_a_glossary_has_a_line_for_each_term_and_labels_in_its_language():
    lines = [line for line in as_text(replace(GLOSSARY, language="es")).splitlines() if line]
    assert lines == ["Tides", "Glosario", "Ebb: The tide as it falls. (página xii)", f"Surge <b>: {SURGE.definition}"]


def test_each_term_is_a_card(write):
    rows = list(csv.reader(write(GLOSSARY, "anki").data.decode().splitlines()[4:], delimiter="\t"))
    assert [front for front, _ in rows] == ["Ebb", "Surge &lt;b&gt;"]
    assert rows[0][1] == f"The tide as it falls.<br><br>“{SAID.text}” (sea.pdf, page xii)"
    fronts, backs = pages(write(GLOSSARY, "flashcards"))
    assert ("Ebb" in fronts, EBB.definition in fronts, EBB.definition in backs) == (True, False, True)


def test_a_definition_too_long_for_a_card_is_named(write):
    long = replace(SURGE, definition="word " * 200)
    assert "Term 2 was left out" in write(replace(GLOSSARY, entries=(EBB, long)), "flashcards").notices[0]
    with pytest.raises(OutputError, match="none of these terms"):
        write(replace(GLOSSARY, entries=(long,)), "flashcards")


def test_moodle_gets_a_description_with_the_terms_as_text(write):
    entry = ElementTree.fromstring(write(GLOSSARY, "moodle").data).find("question[@type='description']")
    listed = ElementTree.fromstring(entry.findtext("questiontext/text"))
    assert [each.text for each in listed] == ["Ebb", f"{EBB.definition} (page xii)", SURGE.term, SURGE.definition]


def test_a_saved_glossary_opens_as_it_was_and_a_damaged_one_names_the_entry(tmp_path):
    path = tmp_path / "terms.json"
    save(GLOSSARY, path)
    assert load(path) == GLOSSARY
    path.write_text(path.read_text("utf-8").replace(SURGE.definition, " "), "utf-8")
    with pytest.raises(InputError, match=r"damaged at entries no\. 2: the term or its definition is empty"):
        load(path)


def test_a_doubted_definition_is_named_or_left_out():
    notice = f"The definition of “Surge <b>” is in doubt: {SURGE.warning}"
    assert screened(GLOSSARY, (), with_reasons=True) == (GLOSSARY, (notice,))
    assert screened(GLOSSARY, ("doubt",), with_reasons=True)[0].entries == (EBB,)


@both_formats
def test_a_revision_sheet_has_summaries_then_terms_then_questions_and_no_answers(write, format):
    text = printed(write(SHEET, format, copy="pupil"))
    parts = ("Unit 4", "Name:", "Summary", SUMMARY.text, ANSWER.query, ANSWER.text, "Glossary", "Ebb", "Questions")
    places = [text.index(part) for part in (*parts, f"1. {CHOICE.stem}")]
    assert places == sorted(places)
    assert "Answer" not in text and SAID.text not in text


def test_a_revision_sheet_takes_one_page_and_each_version_has_a_key_apart(write):
    written = pages(write(SHEET, "pdf", versions=2))
    assert [(EBB.definition in page, "Answer key" in page) for page in written] == [(True, False)] * 2 + [
        (False, True)
    ] * 2


def test_the_teachers_copy_of_a_revision_sheet_has_the_evidence_of_every_part(write):
    written = pages(write(SHEET, "pdf", copy="teacher"))
    assert [SAID.text in page for page in written] == [True, True, True, False]
    assert "Answer key" in written[-1]


def test_an_empty_part_gets_no_heading_and_an_empty_sheet_is_refused(write):
    sheet = replace(SHEET, summaries=(replace(ANSWER, sentences=()),), quiz=quiz_of())
    paragraphs = docx.Document(write(sheet, "docx").path).paragraphs
    assert [each.text for each in paragraphs if each.style.name == "Heading 1"] == ["Glossary"]
    with pytest.raises(OutputError, match="nothing in this revision sheet"):
        write(replace(sheet, glossary=None), "pdf")
    with pytest.raises(OutputError, match="Anki does not take a revision sheet"):
        write(SHEET, "anki")


def test_a_definition_that_the_teacher_has_added_to_is_not_the_sources_own_words():
    evidence = (Evidence("A fjord is a drowned valley."),)
    endings = ("", " All are in Norway.")
    entries = [GlossaryEntry("Fjord", f"Coasts: {evidence[0].text}{ending}", evidence) for ending in endings]
    assert [entry.is_quoted for entry in entries] == [True, False]
