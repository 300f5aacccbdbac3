import pytest

from quizwright.languages.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Acids lower the pH.", "Bases raise it."],
        ["It has a mass of 5 g.", "This is small."],
        ["It falls 20 m.", "That takes 2 s.", "Its speed is then 20 m/s.", "Air slows it."],
        ["Water boils at 373 K.", "Steam then forms."],
        ["Limes hold vitamin C.", "Sailors ate them."],
        ["Solve it for x.", "Check the result."],
    ],
)
def test_a_unit_or_symbol_may_end_a_sentence(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentence",
    [
        "In 1897 J. Thomson found the electron.",
        "She lived at 21 N. Main Street for years.",
        "Add 5 g. of salt to the water.",
        "The court heard Brown v. Board of Education.",
        "Some gases, e.g. Neon, are inert.",
    ],
)
def test_an_initial_or_abbreviation_still_ends_none(sentence):
    assert split_sentences(sentence) == [sentence]
