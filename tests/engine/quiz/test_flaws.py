import pytest

from quizwright.quiz.flaws import are_twins, question_flaw, set_flaw

TEXT = "Volcanoes. Magma rises because it is less dense than the rock around it. Etna is in Sicily."


@pytest.mark.parametrize(
    ("stem", "key", "flaw"),
    [
        ("Why does magma rise?", "it is less dense than rock", None),
        ("Magma rises.", "dense", "is no question"),
        ("Why does this material rise?", "it is less dense", "leans on unseen text"),
        ("According to the passage, where is Etna?", "Sicily", "leans on unseen text"),
        ("Where is the volcano Vesuvius?", "Sicily", "has a name or number that the text lacks"),
        ("Why does magma rise?", "gas bubbles push", "has a key that the text lacks"),
        ("Which island, Sicily, holds Etna?", "Sicily", "gives its key away"),
        ("Why does <unk> magma rise?", "it is less dense", "is garbled"),
    ],
)
def test_question_flaws(stem, key, flaw):
    assert question_flaw(stem, key, TEXT) == flaw


@pytest.mark.parametrize(
    ("first", "second", "twins"),
    [
        ("the U.S. Constitution", "United States Constitution", True),
        ("cell", "the cells", True),
        ("an ashfall", "an ash fall", True),
        ("rock", "molten rock", True),
        ("12 km", "120 km", False),
        ("the crust", "the mantle", False),
    ],
)
def test_twins(first, second, twins):
    assert are_twins(first, second) is twins


def test_a_set_that_points_to_its_key():
    stem = "Why does magma rise through the crust?"
    assert set_flaw(stem, "it is less dense than rock", ["it is cold", "it is wet", "it is old"])
    assert set_flaw(stem, "the crust cracks", ["the wind blows", "the tide turns", "the ice melts"])
    assert not set_flaw(stem, "it is light", ["it is cold", "it is wet", "it is old"])
