"""Chooses which items go into the quiz together. No model is used here."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod

from quizwright.core.options import QuizOptions
from quizwright.core.results import Question
from quizwright.languages.numbers import is_quantity
from quizwright.languages.words import overlap, roots, share_in
from quizwright.quiz.checks.rules import are_twins
from quizwright.quiz.records import Draft, Item, Verified

# The share of its worth that an item keeps for each chosen one that it has this in common with.
_SAME_SENTENCE, _SAME_PASSAGE, _BOTH_NUMBERS, _SAME_TRUTH = 0.5, 0.9, 0.7, 0.8
# In a mixed quiz, recall gives way until this share of the items test understanding.
_UNDERSTANDING_SHARE, _RECALL_WORTH = 0.4, 0.8
# An item in doubt gives way to a ready one that is nearly as good.
_DOUBTED_WORTH = 0.85
# What a draft keeps for each word of its key. A longer key less often gets options that fit the stem and hide it.
_KEY_WORD_WORTH = 0.92


def best_next(waiting: Iterable[Item], chosen: Sequence[Item], options: QuizOptions) -> Item | None:
    """The item that adds most to the quiz, of those that neither repeat nor reveal one in it."""
    understanding = sum(item.draft.skill != "recall" for item in chosen)
    wants_understanding = options.demand == "mixed" and understanding < _UNDERSTANDING_SHARE * options.count

    def worth(item: Item) -> float:
        demand = _RECALL_WORTH if wants_understanding and item.draft.skill == "recall" else 1
        trust = _DOUBTED_WORTH if item.question.warning else 1
        return item.confidence * demand * trust * prod(_fit(item, other) for other in chosen)

    return max(
        (item for item in waiting if not any(clash(item.draft, other.draft) for other in chosen)),
        key=worth,
        default=None,
    )


def shortlist(drafts: Sequence[Verified], chosen: Sequence[Draft], count: int) -> list[Verified]:
    """The soundest drafts that could stand beside the chosen ones. Of two that ask the same, the sounder is kept."""

    def worth(each: Verified) -> float:
        return each.verdict.sound * _KEY_WORD_WORTH ** len(each.draft.key.split())

    kept: list[Verified] = []
    for each in sorted(drafts, key=worth, reverse=True):
        is_repeat = any(_repeats(each.draft, other.draft) for other in kept)
        if len(kept) < count and not is_repeat and not any(clash(each.draft, other) for other in chosen):
            kept.append(each)
    return kept


def clash(first: Draft, second: Draft) -> bool:
    """Whether two questions ask the same thing, or one gives the other's answer."""
    return _repeats(first, second) or _reveals(first, second) or _reveals(second, first)


def _repeats(first: Draft, second: Draft) -> bool:
    is_near = first.passage == second.passage
    both = overlap(f"{first.stem} {first.key}", f"{second.stem} {second.key}")
    return (
        are_twins(first.key, second.key)
        or (is_near and overlap(first.key, second.key) > 0.5)
        or (overlap(first.stem, second.stem) > 0.5 and len(roots(first.key) & roots(second.key)) > 1)
        or both > (0.45 if first.sentence == second.sentence else 0.6)
    )


def with_key_placed(question: Question, earlier: Sequence[Question], seed: int) -> Question:
    """A multiple-choice question with its key where the fewest earlier keys are."""
    if question.type != "multiple_choice" or question.ordered:
        return question
    used = Counter(other.answer for other in earlier if other.type == "multiple_choice")
    rng = random.Random(f"{seed} {question.stem}")
    place = min(range(len(question.options)), key=lambda each: (used[each], rng.random()))
    wrong = [option for index, option in enumerate(question.options) if index != question.answer]
    return replace(question, options=(*wrong[:place], question.key, *wrong[place:]), answer=place)


def _reveals(shown: Draft, asked: Draft) -> bool:
    """Whether one item's words hold another's key, together with enough of its stem to tie the two."""
    if shown.sentence == asked.sentence:
        return share_in(asked.key, f"{shown.stem} {shown.key}") >= 0.5
    return share_in(asked.key, shown.stem) > 0.6 and share_in(asked.stem, f"{shown.stem} {shown.key}") >= 0.3


def _fit(item: Item, other: Item) -> float:
    costs = [
        (_SAME_SENTENCE, item.draft.sentence == other.draft.sentence),
        (_SAME_PASSAGE, item.draft.passage == other.draft.passage),
        (_BOTH_NUMBERS, is_quantity(item.draft.key) and is_quantity(other.draft.key)),
        (_SAME_TRUTH, item.question.is_statement and item.question.key == other.question.key),
    ]
    return prod(cost for cost, applies in costs if applies)
