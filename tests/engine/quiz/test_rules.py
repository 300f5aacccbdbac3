import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizwright.languages.current import in_language
from quizwright.quiz.checks.rules import are_twins, draft_flaw, faint_cue, option_flaw, set_flaw


@pytest.mark.parametrize(
    ("stem", "key", "flaw"),
    [
        ("Why does magma rise?", "It is less dense than rock", None),
        ("Molten rock underground is called _____.", "Magma", None),
        ("Magma rises through the crust.", "Dense", "is no question"),
        ("Where is Etna, and why does it erupt?", "Sicily", "asks two things"),
        ("Why magma?", "Heat", "is too short or too long"),
        ("Why does does magma rise?", "Heat", "is garbled"),
        ("According to the passage, where is Etna?", "Sicily", "speaks of the text"),
        ("Which of these is NOT a volcano?", "Everest", "is negative"),
        ("What did the eruption not destroy?", "The harbour", "is negative"),
        ("What did farmers do when they could not plough?", "They left", None),
        ("Which fuel do Icelanders use as a fuel?", "Steam", "goes round in a circle"),
        ("Which rock is as hard as any other rock?", "Basalt", None),
        ("Which island, Sicily, holds Etna?", "Sicily", "gives its key away"),
        ("Which rocks come from lava?", "All of the above", "has a key that is no fit option"),
        ("Which rocks come from lava?", "", "has a key that is no fit option"),
        ("How long has Etna been active?", "More than 50 years", "has a key that other values would satisfy"),
    ],
)
def test_draft_flaws(stem, key, flaw):
    assert draft_flaw(stem, key) == flaw


@pytest.mark.parametrize("option", ["", "…", "None of the above", "Both", "The edge of the", "Lava (hot", "Ash | Gas"])
def test_an_unfit_option(option):
    assert option_flaw(option)


@pytest.mark.parametrize("option", ["Vitamin A", "pH", "CO₂", "Łukasiewicz", "2.5 km"])
def test_a_fit_option(option):
    assert option_flaw(option) is None


@pytest.mark.parametrize(
    ("first", "second", "twins"),
    [
        ("the U.S. Constitution", "United States Constitution", True),
        ("cell", "the cells", True),
        ("an ashfall", "an ash fall", True),
        ("rock", "molten rock", True),
        ("About 12 km", "Twelve km", True),
        ("In 1815", "1815", True),
        ("1,000 km", "1000 km", True),
        ("12 km", "120 km", False),
        ("2 years", "2 million years", False),
        ("It melts", "It does not melt", False),
        ("the crust", "the mantle", False),
    ],
)
def test_twins(first, second, twins):
    assert are_twins(first, second) is twins


@settings(derandomize=True, deadline=None, database=None)
@given(st.text(max_size=30), st.text(max_size=30))
def test_any_text_is_its_own_twin_and_order_does_not_matter(first, second):
    assert are_twins(first, first)
    assert are_twins(first, second) == are_twins(second, first)


def test_a_set_that_points_to_its_key():
    stem = "Why does magma rise through the crust?"
    assert "longer" in set_flaw(stem, "it is less dense than rock", ["it is cold", "it is wet", "it is old"])
    assert "repeats" in set_flaw(stem, "the crust cracks", ["the wind blows", "the tide turns", "the ice melts"])
    assert "overlap" in set_flaw(stem, "heat", ["wind", "strong wind", "tides"])
    assert not set_flaw(stem, "it is light", ["it is cold", "it is wet", "it is old"])


@pytest.mark.parametrize(
    ("key", "wrong", "cue"),
    [
        ("Cold air sinks into the valley", ["Dust blocks the sun", "Clouds hold heat"], "longest"),
        ("Cold air", ["The dust", "The clouds"], "begins differently"),
        ("Frost spreads", ["Dust settles", "Frosty mist rises", "Clouds gather"], "echoes"),
        ("Cold air sinks", ["Dust blocks the sun", "Clouds hold heat"], None),
    ],
)
def test_a_key_that_stands_out_a_little_is_named(key, wrong, cue):
    found = faint_cue("Why do valleys get frost?", key, wrong)
    assert cue in found if cue else found is None


@pytest.mark.parametrize(
    ("option", "lapses"), [("It carries blood", True), ("The left ventricle", True), ("Lleva sangre", False)]
)
def test_an_english_option_has_no_place_in_a_spanish_quiz(option, lapses):
    assert option_flaw(option) is None
    with in_language("es"):
        assert bool(option_flaw(option)) == lapses
