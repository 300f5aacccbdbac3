"""Checks distractors one by one, and chooses the best set of three."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from quizwright import checker
from quizwright.language.words import overlap, roots, share_in
from quizwright.models.runtime import Models
from quizwright.quiz import numbers, ranker
from quizwright.quiz.candidate import Candidate, Distractor, Features
from quizwright.quiz.flaws import are_twins, set_flaw
from quizwright.quiz.keys import passage
from quizwright.quiz.proposals import Proposer
from quizwright.source import Source

_MOST_RIGHTNESS = 0.3
_WANTED = 4
_MOST_CHECKED = 7
_LEAST_SCORE = 0.1
_NUMBER_SCORE = 0.85
_TWIN_NEARNESS = 0.9


@dataclass(frozen=True)
class OptionSet:
    """Three distractors, and the chance that the item is usable with them."""

    distractors: tuple[Distractor, ...]
    features: Features
    confidence: float


def find_distractors(candidates: Sequence[Candidate], proposer: Proposer, source: Source, models: Models) -> None:
    """Give each candidate the distractors that the checker rejects as answers. It may get fewer than three."""
    worded = [candidate for candidate in candidates if not numbers.is_quantity(candidate.key)]
    waiting = dict(zip(worded, proposer.propose(worded), strict=True))
    for candidate in candidates:
        if candidate not in waiting:
            _check([(candidate, distractor) for distractor in _other_values(candidate)], source, models)
    waiting = {c: [d for d in pool[:_MOST_CHECKED] if d.score >= _LEAST_SCORE] for c, pool in waiting.items()}
    while cases := [(c, d) for c, pool in waiting.items() for d in _take(pool, c.distractors)]:
        _check(cases, source, models)


def best_set(candidate: Candidate, models: Models, key_position: int) -> OptionSet | None:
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


def _judged(candidate: Candidate, distractors: Sequence[Distractor], nearness: float) -> OptionSet:
    scores = [ranker.logit(distractor.score) for distractor in distractors]
    texts = [distractor.text for distractor in distractors]
    shared = roots(texts[0]) & roots(texts[1]) & roots(texts[2])
    features = {
        "question": ranker.logit(candidate.score),
        "worst_distractor": min(scores),
        "mean_distractor": fmean(scores),
        "rightest_distractor": ranker.logit(max(distractor.features["rightness"] for distractor in distractors)),
        "option_nearness": max(0, nearness - 0.6),
        "option_overlap": max(overlap(*pair) for pair in combinations(texts, 2)) if nearness else 0,
        "key_stands_out": bool(shared - roots(candidate.key)),
    }
    return OptionSet(tuple(distractors), features, ranker.chance("item", features))


def _other_values(candidate: Candidate) -> list[Distractor]:
    below, above = numbers.neighbours(candidate.key, random.Random(candidate.stem))
    return [Distractor(text, {"side": -1 if text in below else 1}, _NUMBER_SCORE) for text in below + above]


def _take(pool: list[Distractor], kept: list[Distractor]) -> list[Distractor]:
    """Remove from the pool as many as are still wanted, passing over twins of those kept."""
    taken: list[Distractor] = []
    while pool and len(kept) + len(taken) < _WANTED and len(kept) + len(taken) + len(pool) >= 3:
        distractor = pool.pop(0)
        if not any(are_twins(distractor.text, other.text) for other in kept + taken):
            taken.append(distractor)
    return taken


def _check(cases: Sequence[tuple[Candidate, Distractor]], source: Source, models: Models) -> None:
    asked = [(passage_for(candidate, d.text, source), candidate.stem, d.text) for candidate, d in cases]
    for (candidate, distractor), chance in zip(cases, checker.rightness(models, asked), strict=True):
        distractor.features["rightness"] = chance
        if chance <= _MOST_RIGHTNESS:
            candidate.distractors.append(distractor)


def passage_for(candidate: Candidate, option: str, source: Source) -> str:
    """The evidence, with the sentence from anywhere in the document that is likeliest to make the option right."""
    own = " ".join(word for word in option.split() if not roots(word) <= roots(candidate.key))
    found = (
        sentence
        for sentence, _ in source.search(f"{candidate.stem} {option}")[:20]
        if sentence != candidate.sentence and share_in(own, sentence.text) >= 0.5
    )
    other = next(found, None)
    return passage(candidate, source, [other] if other else [])
