import pytest
from engine.glossary.scripted import ICE

from quizwright import read_text
from quizwright.documents.source import Source
from quizwright.glossary import wording
from quizwright.glossary.candidates import TermIndex
from quizwright.glossary.phrases import key_of, phrases
from quizwright.languages.current import in_language


def ranked(document):
    source = Source(document)
    return [candidate.term for candidate in TermIndex(source, source.sentences).ranked()]


def test_a_phrase_holds_no_punctuation_and_no_function_word_but_a_link():
    found = {phrase.words for phrase in phrases("Newton’s law of inertia, in short, holds for light.")}
    assert {"Newton", "Newton’s law", "law of inertia", "Newton’s law of inertia", "light"} <= found
    assert not found & {"law of", "inertia, in short", "holds for light"}


@pytest.mark.parametrize(("language", "forms"), [("en", ("tide", "Tides")), ("es", ("router", "los routers"))])
def test_a_plural_is_the_same_term(language, forms):
    with in_language(language):
        assert key_of(forms[0]) == key_of(forms[1])


def test_defined_terms_outrank_everyday_words_and_take_their_singular():
    assert set(ranked(ICE)[:4]) == {"glacier", "moraine", "crevasse", "fjord"}


def test_a_word_that_is_only_part_of_a_term_is_no_term_and_nor_is_a_count():
    terms = ranked(
        read_text(
            "Plants make sugar in two stages: the second is the Calvin cycle. The Calvin cycle needs no light. "
            "Both of the two stages are fast, and leaves run them all day long."
        )
    )
    assert "Calvin cycle" in terms and not {"Calvin", "cycle", "two stages", "Calvin cycle needs"} & set(terms)


def test_praise_is_no_definition():
    assert wording.is_vague("An especially good sculptor of rock") and not wording.is_vague("A slow river of ice")


def test_two_german_nouns_side_by_side_are_no_name():
    text = (
        "Bei der Fotosynthese stellt die Pflanze aus Wasser und Kohlenstoffdioxid Zucker her. "
        "Im Jahr 1665 sah Robert Hooke zum ersten Mal die kleinen Zellen einer Pflanze unter dem Mikroskop."
    )
    with in_language("de"):
        terms = ranked(read_text(text))
    assert {"Robert Hooke", "Fotosynthese"} <= set(terms) and "Kohlenstoffdioxid Zucker" not in terms


def test_a_clause_or_a_pointer_to_the_text_is_no_term():
    text = (
        "The lakes discussed above are the lakes of the high valleys. The glacier produces silt, a fine rock powder. "
        "Silt clouds the water of each lake, and the glacier produces silt. Few fish live in the lakes discussed above."
    )
    terms = ranked(read_text(text))
    assert "silt" in map(str.lower, terms)
    assert [term for term in terms if "discussed" in term or "produces " in term] == []
