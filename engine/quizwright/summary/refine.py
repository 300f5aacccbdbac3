"""Refine: chooses sentences one by one, with what is already covered projected out of the rest.

This is D1 (gate 1) and SD1 (gate below 1) of Nema et al., "Diversity driven attention model for query-based
abstractive summarization", on sentence vectors. The projections add up, so every earlier choice counts.
"""

from collections.abc import Callable

import numpy as np

from quizwright.documents.source import Sentence, Source
from quizwright.languages.en.reference import leaning_person, leans_back
from quizwright.summary.attention import Attention

HARD, SOFT, OFF = 1.0, 0.5, 0.0
LONGEST_CHAIN, _FARTHEST_NOUN = 3, 6
_LEAST_WEIGHT = 0.33
_SAME_MEANING = 0.9
_WORTH_PER_SENTENCE = 0.93


def project_out(vectors: np.ndarray, covered: np.ndarray, gate: float) -> np.ndarray:
    """`vectors` (rows, size), less `gate` times their part along `covered` (size). A zero vector changes nothing."""
    return vectors - gate * np.outer(vectors @ covered, covered) / (covered @ covered + 1e-12)


class Refiner:
    """Hands out the sentences of one summary. One that says "it" or "this" comes after the one that it means."""

    def __init__(
        self, attention: Attention, source: Source, gate: float, leans: Callable[[str], bool] = leans_back
    ) -> None:
        self._attention, self._gate, self._residuals = attention, gate, attention.vectors
        self._rows = {sentence: row for row, sentence in enumerate(attention.sentences)}
        self._chains = [_with_antecedents(sentence, source, leans) for sentence in attention.sentences]
        self._is_unsaid = np.ones(len(attention.sentences), bool)
        self.chosen: list[Sentence] = []

    def take(self, weights: np.ndarray, most: int = LONGEST_CHAIN) -> list[Sentence]:
        """The weightiest sentence for what it adds, last in its chain, or nothing if none of any weight is left.

        At most `most` of the chain are new.
        """
        added = np.array([sum(sentence not in self.chosen for sentence in chain) for chain in self._chains])
        is_open = self._is_unsaid & (weights > 0) & (added > 0) & (added <= most)
        if not is_open.any():
            return []
        worth = weights * np.linalg.norm(self._residuals, axis=1) * _WORTH_PER_SENTENCE**added
        chain = self._chains[int(np.argmax(np.where(is_open, worth, -1)))]
        for sentence in chain:
            self._cover(sentence)
        return chain

    def _cover(self, sentence: Sentence) -> None:
        if sentence in self.chosen:
            return
        self.chosen.append(sentence)
        if self._gate and (row := self._rows.get(sentence)) is not None:
            self._is_unsaid &= self._attention.vectors @ self._attention.vectors[row] < _SAME_MEANING
            self._residuals = project_out(self._residuals, self._residuals[row], self._gate)


def choose(attention: Attention, source: Source, count: int, gate: float) -> list[Sentence]:
    """Up to `count` sentences, in the order chosen."""
    refiner = Refiner(attention, source, gate)
    weights = np.where(attention.weights >= _LEAST_WEIGHT, attention.weights, 0)
    while len(refiner.chosen) < count:
        if not refiner.take(weights, min(LONGEST_CHAIN, count - len(refiner.chosen))):
            break
    return refiner.chosen


def _with_antecedents(sentence: Sentence, source: Source, leans: Callable[[str], bool]) -> list[Sentence]:
    """The sentence after those that it leans on, or nothing if they go back too far.

    A sentence that only passes the same "he" or "they" along is skipped.
    """
    chain = [sentence]
    for earlier in reversed(source.before(sentence, _FARTHEST_NOUN)):
        if not leans(chain[0].text):
            break
        person = leaning_person(chain[0].text)
        if not person or person != leaning_person(earlier.text):
            chain.insert(0, earlier)
    is_whole = not leans(chain[0].text) or not chain[0].index
    return chain if is_whole else []
