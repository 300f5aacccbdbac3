"""The choice of a next token, from made-up logits."""

import numpy as np
import pytest

from quizwright.models.chat import Begun, Chat, Style
from quizwright.models.runtimes.decoder.choosing import Chooser

TOKENS = [" glacier", " Glaciers", " river", " the", " |", "bed", *map(str, range(40))]
GLACIER, GLACIERS, RIVER, THE, BAR, BED = range(6)


def chosen(logits, count=1, begun=(BAR,), favoured=(), temperature=0, **style):
    """`logits` has those of the likely tokens, and they are the same at each step."""
    row = np.array([logits.get(token, -30.0) for token in range(len(TOKENS))])
    encoded = {"begun": begun, " favoured": favoured}
    start = Begun(Chat("", (), ""), "begun", "favoured", temperature)
    chooser = Chooser(Style(max_tokens=count, **style), start, encoded.get, lambda ids: TOKENS[ids[0]])
    return [chooser.next(row) for _ in range(count)]


def test_a_plain_style_takes_the_likeliest_token():
    assert chosen({GLACIER: 1, RIVER: 0.9}, 3, favoured=(RIVER,)) == [GLACIER] * 3


def test_each_use_of_a_word_costs_more():
    assert chosen({GLACIER: 1.5, RIVER: 0}, 4, repeat_penalty=1) == [GLACIER, GLACIER, RIVER, GLACIER]


def test_any_form_of_a_word_in_the_begun_reply_counts_as_a_use():
    assert chosen({GLACIER: 0.5, RIVER: 0}, begun=(GLACIERS,), repeat_penalty=1) == [RIVER]


@pytest.mark.parametrize("token", [THE, BAR])
def test_marks_and_small_words_repeat_freely(token):
    assert chosen({token: 0.5, RIVER: 0}, 3, repeat_penalty=1) == [token] * 3


def test_a_favoured_word_wins_a_close_race_once():
    assert chosen({GLACIER: 0.5, RIVER: 0}, 2, favoured=(RIVER,), favour=1) == [RIVER, GLACIER]
    assert chosen({GLACIER: 2, RIVER: 0}, favoured=(RIVER,), favour=1) == [GLACIER]


def test_a_word_that_has_been_begun_ends_in_the_likeliest_way():
    assert chosen({BED: 0.2, RIVER: 0}, 20, temperature=50, repeat_penalty=1) == [BED] * 20


def test_neither_a_draw_nor_a_penalty_joins_letters_to_a_finished_word():
    assert chosen({RIVER: 0.2, BED: 0}, 20, temperature=50, repeat_penalty=1) == [RIVER] * 20


def test_a_draw_is_the_same_each_time_and_never_takes_an_unlikely_token():
    first, second = (chosen({GLACIER: 0.2, RIVER: 0, THE: -10}, 60, temperature=50) for _ in range(2))
    assert first == second
    assert set(first) == {GLACIER, RIVER}
    assert first != chosen({GLACIER: 0.2, RIVER: 0, THE: -10}, 60, temperature=51)
