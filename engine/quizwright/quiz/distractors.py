"""Chooses the best set of three distractors, and has the checker reject each one before it is used."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from quizwright import checker
from quizwright.language.words import overlap, roots, share_in
from quizwright.models.runtime import Models
from quizwright.quiz import numbers, ranker
from quizwright.quiz.candidate import Candidate, Distractor, Features
from quizwright.quiz.flaws import are_twins, set_flaw
from quizwright.quiz.keys import passage
from quizwright.quiz.proposals import Proposer
from quizwright.source import Sentence, Source

_DOUBTFUL_RIGHTNESS, _MOST_RIGHTNESS = 0.1, 0.25
_MOST_KEPT = 8
_NUMBER_SCORE = 0.92
_TWIN_NEARNESS = 0.9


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


def check_distractors(candidate: Candidate, source: Source, models: Models) -> None:
    """Leave the candidate only distractors that the checker rejects as answers: a set and a spare, if it has them.

    This is the dearest step, so it is kept for candidates that are about to join the quiz.
    """
    while unchecked := [each for each in _needed(candidate, models) if each.rightness is None]:
        chances = option_rightness(candidate, [each.text for each in unchecked], source, models)
        for distractor, chance in zip(unchecked, chances, strict=True):
            distractor.rightness = chance
            distractor.score *= 1 if chance < _DOUBTFUL_RIGHTNESS else 0.7
        candidate.distractors = [each for each in candidate.distractors if (each.rightness or 0) <= _MOST_RIGHTNESS]
    candidate.distractors = [each for each in candidate.distractors if each.rightness is not None]


def best_set(candidate: Candidate, models: Models, key_position: int = 0) -> OptionSet | None:
    """The three that make the best item. Numbers stay in order, so they are chosen to put the key at `key_position`."""
    pool = candidate.distractors
    if len(pool) < 3:
        return None
    if numbers.is_quantity(candidate.key):
        below = sum(distractor.features["side"] < 0 for distractor in pool)
        start = max(0, min(below - key_position, len(pool) - 3))
        return _judged(candidate, pool[start : start + 3], 0)
    vectors = models.embed([distractor.text for distractor in pool])
    sets = []
    for indexes in combinations(range(len(pool)), 3):
        nearness = max(float(vectors[first] @ vectors[second]) for first, second in combinations(indexes, 2))
        chosen = [pool[index] for index in indexes]
        if nearness < _TWIN_NEARNESS and not set_flaw(candidate.stem, candidate.key, [d.text for d in chosen]):
            sets.append(_judged(candidate, chosen, nearness))
    return max(sets, key=lambda option_set: option_set.confidence, default=None)


def _needed(candidate: Candidate, models: Models) -> list[Distractor]:
    """The best set and a spare. Numbers are all needed, since any position may fall to the key."""
    if numbers.is_quantity(candidate.key):
        return candidate.distractors
    chosen = best_set(candidate, models)
    if chosen is None:
        return []
    spares = [d for d in candidate.distractors if not any(are_twins(d.text, o.text) for o in chosen.distractors)]
    return [*chosen.distractors, *spares[:1]]


def _judged(candidate: Candidate, distractors: Sequence[Distractor], nearness: float) -> OptionSet:
    texts = [distractor.text for distractor in distractors]
    shared = roots(texts[0]) & roots(texts[1]) & roots(texts[2])
    changes = [" ".join(roots(text) - roots(candidate.key)) for text in texts]
    features = {
        "question": math.log(candidate.score),
        "distractors": sum(math.log(distractor.score) for distractor in distractors),
        "option_nearness": max(0, nearness - 0.6),
        "option_overlap": max(overlap(*pair) for pair in combinations(changes, 2)) if nearness else 0,
        "key_stands_out": bool(shared - roots(candidate.key)) and bool(nearness),
    }
    return OptionSet(tuple(distractors), features, ranker.chance("item", features))


def _other_values(candidate: Candidate) -> list[Distractor]:
    below, above = numbers.neighbours(candidate.key, random.Random(candidate.stem))
    return [Distractor(text, {"side": -1 if text in below else 1}, _NUMBER_SCORE) for text in below + above]


def option_rightness(candidate: Candidate, options: Sequence[str], source: Source, models: Models) -> list[float]:
    """The chance that each option answers the stem, by the evidence or by any other sentence of the document."""
    rivals = {option: _rivals(candidate, option, source) for option in options}
    cases = [(passage(candidate, source, rivals[option]), candidate.stem, option) for option in options]
    chances = dict(zip(options, checker.rightness(models, cases), strict=True))
    # Beside the evidence the checker favours the key, so it reads the other sentence alone too.
    alone = [(rival.text, candidate.stem, o) for o in options for rival in rivals[o] if chances[o] <= _MOST_RIGHTNESS]
    for (_, _, option), chance in zip(alone, checker.rightness(models, alone), strict=True):
        chances[option] = max(chances[option], chance if chance >= 2 * _MOST_RIGHTNESS else chance / 2)
    return [chances[option] for option in options]


def _rivals(candidate: Candidate, option: str, source: Source) -> list[Sentence]:
    """The sentence from anywhere in the document that is likeliest to make the option right, if there is one."""
    own = " ".join(word for word in option.split() if not roots(word) <= roots(candidate.key))
    return [
        sentence
        for sentence, _ in source.search(f"{candidate.stem} {option}")[:20]
        if sentence != candidate.sentence and share_in(own, sentence.text) >= 0.5
    ][:1]
