"""What the judge knows of some wrong options taken together, beside their stem and key."""

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from quizwright.languages.words import overlap, share_in
from quizwright.quiz.checks.judge import log_odds
from quizwright.quiz.checks.rules import extra_echoes
from quizwright.quiz.options.kinds import is_listed
from quizwright.quiz.records import Draft

# Among short options, a few more letters do not stand out.
_UNSEEN_LETTERS = 8


def set_counts(draft: Draft, wrong: Sequence[str], goods: Sequence[float]) -> dict[str, float]:
    """For two or more options. `goods` has each option's chance of being a good distractor on its own."""
    stem, key, passage = draft.stem, draft.key, draft.passage.text
    likenesses = [overlap(*pair) for pair in combinations(wrong, 2)]
    lead = (len(key) + _UNSEEN_LETTERS) / (max(map(len, wrong)) + _UNSEEN_LETTERS)
    return {
        "weakest": log_odds(min(goods)),
        "key_is_longer": max(0.0, math.log(lead)),
        "key_echoes_more": max(0.0, extra_echoes(stem, key, wrong)),
        "two_are_alike": max(likenesses),
        "key_is_odd_one_out": fmean(likenesses) - fmean(overlap(key, each) for each in wrong),
        # An option in the passage's own words is apt to be right as well, or not to fit the stem.
        "key_alone_is_quoted": share_in(key, passage) - fmean(share_in(each, passage) for each in wrong),
        # A well-known term has well-known rivals.
        "key_is_listed": is_listed(key),
    }
