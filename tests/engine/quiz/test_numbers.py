import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizwright.languages import numbers


def options(key):
    below, above = numbers.neighbours(key, random.Random(0))
    return [*below, key, *above]


@pytest.mark.parametrize(
    ("key", "form"),
    [
        ("about 40 kg", r"about \d+ kg"),
        ("in 1820", r"in 1[78]\d\d"),
        ("75%", r"\d\d%"),
        ("25 to 40 kg", r"\d+ to \d+ kg"),
        ("the 18th century", r"the \d\d(st|nd|th) century"),
        ("2.5 million years", r"\d+\.\d million years"),
        ("the 1960s", r"the \d{3}0s"),
    ],
)
def test_other_values_keep_the_unit_and_rise(key, form):
    made = options(key)
    values = [float(re.search(r"[\d.]+", option)[0]) for option in made]
    assert len(made) >= 4
    assert all(re.fullmatch(form, option) for option in made), made
    assert values == sorted(set(values))


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**7), st.sampled_from(["{}", "about {} km", "{:,} people", "{}%", "{}.5 kg", "in {} BC"]))
def test_any_number_gets_distinct_values_on_the_right_sides(value, form):
    values = [numbers.magnitude(option) for option in options(form.format(value))]
    assert values == sorted(set(values))


def test_a_recent_year_gets_no_option_in_the_future():
    assert max(map(int, options("2024"))) <= numbers.date.today().year


def test_words_stay_words_and_plurals_follow():
    assert options("one electron") == ["one electron", "two electrons", "three electrons", "four electrons"]


def test_what_counts_as_a_quantity():
    assert numbers.is_quantity("nearly three kilometres")
    assert not numbers.is_quantity("Apollo 11")
    assert not numbers.is_quantity("two plates slide past each other")
    assert numbers.is_bound("more than 50 years")


def test_a_typed_number_may_be_in_words_or_digits():
    assert "12 years" in numbers.spellings("twelve years")
