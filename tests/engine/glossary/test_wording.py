import pytest
from engine.glossary.scripted import ScriptedEngine

from quizwright import read_text
from quizwright.documents.source import Source
from quizwright.glossary import form, wording
from quizwright.glossary.candidates import TermIndex
from quizwright.glossary.merit import is_taught
from quizwright.glossary.phrases import phrases

FILLER = " Many walkers climb there each summer, and most of them come down again before it gets dark or cold."


def phrase_in(marked):
    """The phrase that stands between two stars."""
    before, words, after = marked.split("*")
    return next(each for each in phrases(before + words + after) if (each.before, each.words) == (before, words))


def taught(text):
    source = Source(read_text(text + FILLER))
    return {each.term for each in TermIndex(source, source.sentences).ranked() if is_taught(each, source)}


@pytest.mark.parametrize(
    "sentence",
    [
        "Such ice is called *pack ice* in the north.",
        "These are both *pack ice*, the term used for drifting floes.",
        "*Tarns* are small lakes that fill mountain hollows.",
        "Ice wears rock by *abrasion*, the scraping of stones over a surface.",
        "Walkers are afraid of *seracs* (towers of unstable glacier ice).",
        "*Calving* occurs when blocks of ice break into the sea.",
    ],
)
def test_a_sentence_that_gives_a_meaning_defines(sentence):
    assert wording.is_defined(phrase_in(sentence))


@pytest.mark.parametrize(
    "sentence",
    [
        "Such a hollow is also called a *corrie*.",
        "In *Norway*, the deep narrow inlets freeze each winter.",
        "The cold, the *wind*, the long dark polar nights and hunger beat them.",
        "*Ice* is an especially good sculptor of hard rock.",
        "*Boulders* are dragged down into valleys of bare rock.",
    ],
    ids=["second name", "opening", "list", "praise", "remark"],
)
def test_a_sentence_that_only_looks_like_one_does_not(sentence):
    assert not wording.is_defined(phrase_in(sentence))


def test_what_a_thing_did_describes_it_and_how_it_was_received_does_not():
    assert wording.is_described(phrase_in("The *Polar Treaty*, signed in Oslo, banned all mining."))
    assert not wording.is_described(phrase_in("The *Polar Treaty* angered many miners."))


def test_an_example_an_everyday_phrase_and_a_fragment_are_not_taught():
    terms = taught(
        "A tarn is a small lake in a mountain hollow. One example is Red Mere, a cold lake below a steep ridge. "
        "Red Mere freezes early. Cold water fills the hollow. Cold water flows along deep channels. "
        "Fish swim along deep channels. The Water Act protects lakes. Farmers opposed the Water Act."
    )
    assert terms == {"tarn", "Water Act"}


def test_a_neighbouring_terms_clause_is_kept_from_the_writer(monkeypatch):
    engine = ScriptedEngine(monkeypatch, {"Esker": "A winding ridge of gravel."})
    text = "A winding ridge of gravel is called an esker, whereas a smooth oval hill of clay is called a drumlin."
    engine.glossary(read_text(text + FILLER))
    assert "A winding ridge of gravel is called an esker.\nTerm: esker" in [
        each.request for each in engine.models.chats
    ]


def test_a_meaning_that_the_text_states_is_used_without_the_writer(monkeypatch):
    meaning = "The scraping of stones over a rock surface."
    engine = ScriptedEngine(monkeypatch, {"Abrasion": meaning})
    text = "Ice wears valleys by abrasion, the scraping of stones over a rock surface."
    assert [entry.definition for entry in engine.glossary(read_text(text + FILLER)).entries] == [meaning]
    assert engine.models.chats == []


@pytest.mark.parametrize(
    "text",
    [
        "Found in the far north.",
        "Controls the flow of ice.",
        "Also known as a corrie.",
        "Another name for a hollow.",
        "An example of a cold lake.",
        "The capital and largest city.",
        "A judge who upheld the law.",
        "A result of this process.",
        "The sole native monkey.",
    ],
)
def test_a_remark_a_second_name_and_a_loose_end_are_no_definitions(text):
    assert not form.is_definition(text)


@pytest.mark.parametrize(
    "text",
    [
        "The capital of Norway.",
        "The law that protects lakes.",
        "Rocks altered by heat.",
        "A reaction in which heat leaves as the reaction ends.",
    ],
)
def test_a_kind_with_what_sets_it_apart_is_one(text):
    assert form.is_definition(text)
