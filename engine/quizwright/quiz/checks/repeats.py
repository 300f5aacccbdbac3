"""Finds options that say the same in other words, as "It stays the same" and "It does not change" do."""

from collections.abc import Sequence
from itertools import combinations

from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.quiz.options.kinds import are_siblings

# Only options this near in meaning are put to the checker. Nearness alone will not do: opposites are as near.
_LEAST_NEARNESS = 0.62
_LIKELY = 0.5


def without_repeats(key: str, options: Sequence[str], models: Models) -> list[str]:
    """The options that neither imply the key or an earlier one, nor follow from it."""
    texts = [key, *options]
    vectors = dict(zip(texts, models.embed(texts), strict=True))
    # With no sentence around them, the checker takes kindred terms, such as "Energy" and "Power", for the same.
    pairs = [pair for pair in combinations(texts, 2) if not are_siblings(*pair)]
    near = [pair for pair in pairs if vectors[pair[0]] @ vectors[pair[1]] >= _LEAST_NEARNESS]
    both_ways = [*near, *((second, first) for first, second in near)]
    chances = checker.support(models, [(f"{first}.", f"{second}.") for first, second in both_ways])
    alike = {frozenset(pair) for pair, chance in zip(both_ways, chances, strict=True) if chance >= _LIKELY}
    kept = [key]
    for option in options:
        if not any(frozenset((option, other)) in alike for other in kept):
            kept.append(option)
    return kept[1:]
