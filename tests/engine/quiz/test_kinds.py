import re

import pytest

from quizwright.core.assets import asset_path
from quizwright.quiz.options.kinds import are_siblings, variations


def options(key):
    return {option for variation in variations(key) for option in variation.options}


@pytest.mark.parametrize(
    ("key", "option"),
    [
        ("chloroplasts", "mitochondria"),
        ("in the chloroplast", "in the mitochondrion"),
        ("a proton", "an electron"),
        ("the Pacific Ocean", "the Indian Ocean"),
        ("it releases oxygen", "it releases nitrogen"),
        ("the pressure increases", "the pressure decreases"),
    ],
)
def test_another_of_the_kind_takes_the_same_form(key, option):
    assert option in options(key)


def test_a_word_inside_a_longer_term_is_left_alone():
    assert {variation.replaced for variation in variations("carbon dioxide")} == {"carbon dioxide"}


def test_no_option_doubles_an_article():
    assert not [option for option in options("the Netherlands") | options("the Moon") if "the the" in option]


def test_every_list_is_well_formed():
    lines = [line for path in asset_path("kinds").glob("*.txt") for line in path.read_text("utf-8").splitlines()]
    assert len(lines) > 4000
    assert [line for line in lines if not re.fullmatch(r"[^:|]+: [^|]+( \| [^|]+)+", line)] == []


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [("A proton", "An electron", True), ("Proton", "Protons", False), ("Proton", "Teapot", False)],
)
def test_siblings_are_different_members_of_one_list(first, second, expected):
    assert are_siblings(first, second) == expected
