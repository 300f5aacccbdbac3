"""Refine: chooses sentences one by one, with what is already covered projected out of the rest.

This is D1 (gate 1) and SD1 (gate below 1) of Nema et al., "Diversity driven attention model for query-based
abstractive summarization", on sentence vectors. The projections add up, so every earlier choice counts.
"""

import numpy as np

from quizwright.documents.source import Sentence, Source
from quizwright.languages.en.reference import leaning_person, leans_back
from quizwright.summary.attention import Attention

HARD, SOFT, OFF = 1.0, 0.5, 0.0
_LONGEST_CHAIN, _FARTHEST_NOUN = 3, 6
_LEAST_WEIGHT = 0.33
_SAME_MEANING = 0.9


def project_out(vectors: np.ndarray, covered: np.ndarray, gate: float) -> np.ndarray:
    """`vectors` (rows, size), less `gate` times their part along `covered` (size). A zero vector changes nothing."""
    return vectors - gate * np.outer(vectors @ covered, covered) / (covered @ covered + 1e-12)


def choose(attention: Attention, source: Source, count: int, gate: float) -> list[Sentence]:
    """Up to `count` sentences, in the order chosen. One that says "it" or "this" comes after the one that it means."""
    rows = {sentence: row for row, sentence in enumerate(attention.sentences)}
    chains = [_with_antecedents(sentence, source) for sentence in attention.sentences]
    open_rows = attention.weights >= _LEAST_WEIGHT
    residuals, chosen = attention.vectors, list[Sentence]()
    while len(chosen) < count and open_rows.any():
        added = [[sentence for sentence in chain if sentence not in chosen] for chain in chains]
        open_rows &= np.array([0 < len(new) <= count - len(chosen) for new in added])
        if not open_rows.any():
            break
        cost = np.array([0.93 ** len(new) for new in added])
        best = int(np.argmax(np.where(open_rows, attention.weights * np.linalg.norm(residuals, axis=1) * cost, -1)))
        chosen += added[best]
        for row in (rows[sentence] for sentence in added[best] if sentence in rows and gate):
            open_rows &= attention.vectors @ attention.vectors[row] < _SAME_MEANING
            residuals = project_out(residuals, residuals[row], gate)
    return chosen


def _with_antecedents(sentence: Sentence, source: Source) -> list[Sentence]:
    """The sentence after those that it leans on, or nothing if they go back too far.

    A sentence that only passes the same "he" or "they" along is skipped.
    """
    chain = [sentence]
    for earlier in reversed(source.before(sentence, _FARTHEST_NOUN)):
        if not leans_back(chain[0].text):
            break
        person = leaning_person(chain[0].text)
        if not person or person != leaning_person(earlier.text):
            chain.insert(0, earlier)
    is_whole = not leans_back(chain[0].text) or not chain[0].index
    return chain if is_whole and len(chain) <= _LONGEST_CHAIN else []
