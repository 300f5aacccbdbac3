"""Chooses the best set of three distractors, and has the checker reject each one before it is used."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from quizwright.core.results import BLANK
from quizwright.documents.source import Source
from quizwright.languages.en.words import overlap, roots
from quizwright.models.runtime import Models
from quizwright.quiz import numbers, ranker
from quizwright.quiz.candidate import Candidate, Distractor, Features
from quizwright.quiz.flaws import are_twins, set_flaw
from quizwright.quiz.proposals import Proposer
from quizwright.quiz.rightness import MOST_RIGHTNESS, change, option_rightness

_DOUBTFUL_RIGHTNESS = 0.1
_MOST_KEPT = 10
# A stem that so many options may answer is too open, and the next ones would be no safer.
_MOST_REFUSALS = 4
_NUMBER_SCORE = 0.82
_TWIN_NEARNESS = 0.85


@dataclass(frozen=True)
class OptionSet:
    """Three distractors, and the chance that the item is usable with them."""

    distractors: tuple[Distractor, ...]
    features: Features
    confidence: float


def propose_distractors(candidates: Sequence[Candidate], proposer: Proposer) -> None:
    """Give each candidate its likeliest distractors, unchecked. It may get fewer than three."""
    worded = [candidate for candidate in candidates if not numbers.is_quantity(candidate.key)]
    pools = dict(zip(worded, proposer.propose(worded), strict=True))
    for candidate in candidates:
        candidate.distractors = pools[candidate][:_MOST_KEPT] if candidate in pools else _other_values(candidate)


def is_checked(candidate: Candidate) -> bool:
    return all(distractor.rightness is not None for distractor in candidate.distractors)


def check_next(candidate: Candidate, source: Source, models: Models) -> None:
    """Put the best set to the checker, and drop any that may be right. Once a set stands, check a spare and finish.

    This is the dearest step, so it goes a round at a time, for the candidate that is next to join the quiz.
    """
    needed = _needed(candidate, models)
    unchecked = [each for each in needed if each.rightness is None]
    batch = unchecked or _spare(candidate, needed)
    chances = option_rightness(candidate, [each.text for each in batch], source, models)
    for distractor, chance in zip(batch, chances, strict=True):
        distractor.rightness = chance
        distractor.score *= 1 if chance < _DOUBTFUL_RIGHTNESS else 0.88
    candidate.refusals += sum(chance > MOST_RIGHTNESS for chance in chances) if unchecked else 0
    goes_on = bool(unchecked) and candidate.refusals < _MOST_REFUSALS
    candidate.distractors = [
        each
        for each in candidate.distractors
        if (goes_on if each.rightness is None else each.rightness <= MOST_RIGHTNESS)
    ]


def best_set(candidate: Candidate, models: Models, key_position: int = 0) -> OptionSet | None:
    """The three that make the best item. Numbers stay in order, so they are chosen to put the key at `key_position`."""
    pool = candidate.distractors
    if len(pool) < 3:
        return None
    if numbers.is_quantity(candidate.key):
        below = sum(distractor.features["side"] < 0 for distractor in pool)
        start = max(0, min(below - key_position, len(pool) - 3))
        return _judged(candidate, pool[start : start + 3], 0)
    vectors = models.embed([change(distractor.text, candidate.key) for distractor in pool])
    sets = []
    for indexes in combinations(range(len(pool)), 3):
        nearness = max(float(vectors[first] @ vectors[second]) for first, second in combinations(indexes, 2))
        chosen = [pool[index] for index in indexes]
        if nearness < _TWIN_NEARNESS and not set_flaw(candidate.stem, candidate.key, [d.text for d in chosen]):
            sets.append(_judged(candidate, chosen, nearness))
    return max(sets, key=lambda option_set: option_set.confidence, default=None)


def _needed(candidate: Candidate, models: Models) -> Sequence[Distractor]:
    """The best set. Numbers are all needed, since any position may fall to the key."""
    if numbers.is_quantity(candidate.key):
        return candidate.distractors
    chosen = best_set(candidate, models)
    return chosen.distractors if chosen else ()


def _spare(candidate: Candidate, chosen: Sequence[Distractor]) -> list[Distractor]:
    others = [each for each in candidate.distractors if not any(are_twins(each.text, d.text) for d in chosen)]
    return others[:1] if chosen and all(each.rightness is None for each in others) else []


def _judged(candidate: Candidate, distractors: Sequence[Distractor], nearness: float) -> OptionSet:
    texts = [distractor.text for distractor in distractors]
    shared = roots(texts[0]) & roots(texts[1]) & roots(texts[2])
    changes = [change(text, candidate.key) for text in texts]
    features = {
        "question": math.log(candidate.score),
        "distractors": sum(math.log(distractor.score) for distractor in distractors),
        "option_overlap": max(overlap(*pair) for pair in combinations(changes, 2)) if nearness else 0,
        "key_alone_on_topic": bool(roots(candidate.key) & candidate.prominent - roots(" ".join(texts))),
        "is_number": not nearness,
        "is_completion": BLANK in candidate.stem,
        "key_stands_out": bool(shared - roots(candidate.key)) and bool(nearness),
    }
    return OptionSet(tuple(distractors), features, ranker.chance("item", features))


def _other_values(candidate: Candidate) -> list[Distractor]:
    below, above = numbers.neighbours(candidate.key, random.Random(candidate.stem))
    return [Distractor(text, {"side": -1 if text in below else 1}, _NUMBER_SCORE) for text in below + above]
