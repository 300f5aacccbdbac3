"""What the judge knows of some wrong options taken together, beside their stem and key."""

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from quizwright.languages.words import overlap
from quizwright.quiz.checks.judge import log_odds
from quizwright.quiz.checks.rules import extra_echoes

# Among short options, a few more letters do not stand out.
_UNSEEN_LETTERS = 8


def set_counts(stem: str, key: str, wrong: Sequence[str], goods: Sequence[float]) -> dict[str, float]:
    """For two or more options. `goods` has each option's chance of being a good distractor on its own."""
    likenesses = [overlap(*pair) for pair in combinations(wrong, 2)]
    lead = (len(key) + _UNSEEN_LETTERS) / (max(map(len, wrong)) + _UNSEEN_LETTERS)
    return {
        "weakest": log_odds(min(goods)),
        "key_is_longer": max(0.0, math.log(lead)),
        "key_echoes_more": max(0.0, extra_echoes(stem, key, wrong)),
        "two_are_alike": max(likenesses),
        "key_is_odd_one_out": fmean(likenesses) - fmean(overlap(key, each) for each in wrong),
    }
