"""Chooses items together, so that one fair item does not shut out two good ones."""

from collections.abc import Mapping
from dataclasses import replace
from math import prod

from quizwright.core.results import BLANK
from quizwright.documents.source import Source
from quizwright.languages.en.words import roots
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.flaws import clash
from quizwright.quiz.numbers import is_quantity

_PLANS_KEPT = 24
# What any item is worth, since the teacher asked for a number of them.
_FILLING = 0.05
_HINT, _SAME_SENTENCE, _NEAR, _BOTH_NUMBERS, _BOTH_COMPLETIONS = 0.5, 0.8, 0.95, 0.7, 0.985
# A book has one part for each item. A shorter text has too few good candidates to insist on that.
_SAME_PART, _LEAST_PART_SENTENCES = 0.5, 100


class Planner:
    """For a quiz of `count` items on `source`, which are to join `earlier` ones."""

    def __init__(self, source: Source, count: int, earlier: int = 0) -> None:
        self._source, self._reach = source, len(source.sentences) / count / 2
        self._part_size = len(source.sentences) / (count + earlier)
        self._fits: dict[tuple[Candidate, Candidate], float] = {}

    def plan(self, values: Mapping[Candidate, float], count: int) -> list[Candidate]:
        """Up to `count` candidates that are worth most together, the most valuable first. This is a beam search."""
        plans: list[tuple[float, list[Candidate]]] = [(0, [])]
        for candidate in sorted(values, key=lambda each: -values[each]):
            for total, chosen in list(plans):
                if len(chosen) < count and (fit := self.fit(candidate, chosen)):
                    plans.append((total + _FILLING + fit * values[candidate], [*chosen, candidate]))
            # A short plan is credited with what this candidate would bring to each of its empty places.
            hope = values[candidate] / 2
            plans = sorted(plans, key=lambda plan: -plan[0] - hope * (count - len(plan[1])))[:_PLANS_KEPT]
        return max(plans, key=lambda plan: plan[0])[1]

    def fit(self, candidate: Candidate, others: list[Candidate]) -> float:
        """The share of its worth that a candidate keeps beside the others: 0 if it repeats or reveals one."""
        for other in others:
            if (candidate, other) not in self._fits:
                self._fits[candidate, other] = self._pair_fit(candidate, other)
        shares_part = self._part_size >= _LEAST_PART_SENTENCES and self._part(candidate) in map(self._part, others)
        return prod(self._fits[candidate, other] for other in others) * (_SAME_PART if shares_part else 1)

    def _part(self, candidate: Candidate) -> float:
        return candidate.sentence.index // self._part_size

    def _pair_fit(self, first: Candidate, second: Candidate) -> float:
        gap = abs(first.sentence.index - second.sentence.index)
        completions = [BLANK in each.stem or each.stem == each.sentence.text for each in (first, second)]
        if (not gap and any(completions)) or clash(as_shown(first), as_shown(second)):
            return 0
        costs = {
            _HINT: self._hints(first, second) or self._hints(second, first),
            _SAME_SENTENCE: not gap,
            _NEAR: 0 < gap <= self._reach,
            _BOTH_NUMBERS: is_quantity(first.key) and is_quantity(second.key),
            _BOTH_COMPLETIONS: all(completions),
        }
        return prod(cost for cost, applies in costs.items() if applies)

    def _hints(self, shown: Candidate, asked: Candidate) -> bool:
        """Whether one stem prints the most telling word of another's key, even where nothing ties the two."""
        telling = min(sorted(roots(asked.key)), key=self._source.sentence_count, default="")
        return telling in roots(shown.stem)


def as_shown(candidate: Candidate) -> Candidate:
    """A completion prints its whole sentence, once it is answered."""
    return replace(candidate, stem=candidate.sentence.text) if BLANK in candidate.stem else candidate
