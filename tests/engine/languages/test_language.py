import pytest

from quizwright.languages.en.reference import leans_back, points_at_layout, without_connective
from quizwright.languages.en.stand_ins import for_model, restore
from quizwright.languages.sentences import MAX_WORDS, split_sentences
from quizwright.languages.words import capitalised, unsupported_facts


@pytest.mark.parametrize("phrase", ["Łucja Čermáková", "5 µm", "x² ≥ 4", "α particles", "CO₂", "Ångström", "3 × 4"])
def test_what_t5_loses_comes_back_from_the_source(phrase):
    assert for_model(phrase).isascii()
    assert restore(f"What is {for_model(phrase)}?", f"We study {phrase} today.") == f"What is {phrase}?"


def test_a_stand_in_that_the_source_also_uses_is_left_alone():
    assert restore("alpha wolves", "The alpha wolves ignore α particles.") == "alpha wolves"
    assert restore("alpha particles", "The alpha wolves ignore α particles.") == "α particles"


def test_abbreviations_do_not_end_a_sentence():
    assert split_sentences("Dr. Rao grew E. coli at 36.5 °C. It spread.") == [
        "Dr. Rao grew E. coli at 36.5 °C.",
        "It spread.",
    ]


def test_text_with_no_stops_is_split_and_none_is_lost():
    text = " ".join(f"word{number}" for number in range(500))
    pieces = split_sentences(text)
    assert " ".join(pieces) == text
    assert max(len(piece.split()) for piece in pieces) <= MAX_WORDS


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("It erupted in 1902.", True),
        ("However, these rocks are young.", True),
        ("In 1902, they left the island.", True),
        ("Because of a long drought and poor soil, their cities declined.", True),
        ("It is hard to predict an eruption.", False),
        ("Magma rises because it is less dense than rock.", False),
    ],
)
def test_a_statement_that_needs_the_one_before(sentence, leans):
    assert leans_back(sentence) is leans


def test_a_question_that_needs_unseen_text():
    assert points_at_layout("What does Figure 3 show?")
    assert not points_at_layout("What is the periodic table?")


def test_a_connective_goes_and_a_symbol_keeps_its_case():
    assert without_connective("However, lava cools.") == "Lava cools."
    assert [capitalised(text) for text in ("pH of 7", "mRNA", "µm", "éclairs")] == ["pH of 7", "mRNA", "µm", "Éclairs"]


def test_names_and_numbers_that_the_source_lacks():
    assert unsupported_facts("In 1903 Curie met Bohr 1,200 times.", "Curie wrote 1200 letters in 1902.") == [
        "1903",
        "Bohr",
    ]
