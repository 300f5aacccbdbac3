import pytest
from engine.quiz.scripted import BEES, ICE, SOURCE, ScriptedModels, draft_of

from quizwright import read_text
from quizwright.documents.source import Source
from quizwright.languages.decency import indecent_words
from quizwright.languages.numbers import is_quantity
from quizwright.quiz import options


def source_with(sentence):
    return Source(read_text(f"{SOURCE.document.text} {sentence}"))


def proposed(origin, fact, source=SOURCE, **changes):
    draft = draft_of(fact, source, **changes)
    own = options.serving(list(options.SOURCES[origin](draft, source, ScriptedModels())), draft, source)
    assert set(own) <= set(options.propose(draft, source, ScriptedModels()))
    return own


def test_the_writers_options_are_tidied_and_sifted():
    wrong = ("clay", "The clay", "Soft wax", "All of the above", "12 kg", "Made of the", "Silk")
    assert proposed("writer", BEES[0], wrong=wrong) == ["Clay", "Silk"]


def test_a_date_gets_dates_on_both_sides_and_nothing_else():
    years = proposed("numbers", ICE[3])
    assert min(years) < "1837" < max(years)
    assert all(map(is_quantity, years))
    assert proposed("writer", ICE[3], wrong=("In winter", "In 1837")) == []


def test_a_listed_key_gets_others_of_its_kind():
    stem = "Which of the oceans is largest: Atlantic Ocean or another?"
    found = proposed("lists", ICE[0], stem=stem, key="The Pacific Ocean")
    assert found
    assert not [text for text in found if "Atlantic" in text or "Pacific" in text]


@pytest.mark.parametrize(
    ("option", "sentence", "is_printed"),
    [
        ("A vulva", "", False),
        ("An uterus", "", False),
        ("Murder", "", False),
        ("Idiots", "", False),
        ("The testes", "Farmers run tests on the honey.", False),
        ("An erection", "Farmers erected new hives.", False),
        ("The uterus", "A calf grows inside the uterus.", True),
        ("Murders", "The keeper was tried for murder.", True),
    ],
)
def test_an_indecent_option_is_printed_only_if_the_text_uses_the_word(option, sentence, is_printed):
    assert proposed("writer", BEES[0], source_with(sentence), wrong=(option,)) == [option] * is_printed


def test_innocent_words_are_not_indecent():
    assert indecent_words("Lustre, Pissarro, Sussex, analysis, grapes, assets, therapists and stable organisms") == []
