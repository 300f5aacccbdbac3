"""Answerability and Q-BLEU (Nema and Khapra, "Towards a better metric for evaluating question generation systems").

This is the form in the authors' script, which others report. Scores run from 0 to 1. Give questions in their natural
case: names are known only by their capitals, so lower-cased text earns that class's weight for nothing.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

_QUESTION_WORDS = frozenset({"what", "which", "why", "who", "whom", "whose", "where", "when", "how"})
_FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """i me my myself we our ours ourselves you your yours yourself yourselves he him his himself she her hers
        herself it its itself they them their theirs themselves this that these those a an the
        am is are was were be been being have has had having do does did doing can will should don s t
        and but if or because as until while nor so than of at by for with about against between into through during
        before after above below to from up down in out on off over under again further then once here there now
        all any both each few more most other some such no not only own same too very just""",
    )
)
_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|\w+(?:-\w+)*")


@dataclass(frozen=True, kw_only=True)
class Weights:
    """What each class of word counts for, and `delta`, the share of Q-BLEU that is answerability. These are SQuAD's."""

    names: float = 0.41
    content: float = 0.36
    question_type: float = 0.20
    function: float = 0.03
    delta: float = 0.66


SQUAD = Weights()


def answerability(hypothesis: str, reference: str, weights: Weights = SQUAD) -> float:
    """How well the hypothesis keeps the words that are needed to answer the reference. It sees no passage."""
    shares = (weights.names, weights.content, weights.question_type, weights.function)
    return sum(share * f for share, f in zip(shares, class_scores(hypothesis, reference), strict=True))


def q_bleu(hypothesis: str, reference: str, order: int = 4, weights: Weights = SQUAD) -> float:
    """Answerability mixed with sentence BLEU of that order."""
    bleu = sentence_bleu(hypothesis, reference, order)
    return weights.delta * answerability(hypothesis, reference, weights) + (1 - weights.delta) * bleu


def sentence_bleu(hypothesis: str, reference: str, order: int = 4) -> float:
    """Unsmoothed, in lower case and without punctuation. A hypothesis shorter than `order` uses the orders it has."""
    ours, theirs = _TOKEN.findall(hypothesis.lower()), _TOKEN.findall(reference.lower())
    if not ours:
        return 0.0
    orders = range(1, min(order, len(ours)) + 1)
    precisions = [(_grams(ours, n) & _grams(theirs, n)).total() / (len(ours) - n + 1) for n in orders]
    return math.prod(precisions) ** (1 / len(orders)) * _brevity(len(ours), len(theirs))


def class_scores(hypothesis: str, reference: str) -> tuple[float, ...]:
    """The F score of names, content words, question-type words and function words."""
    return tuple(map(_f_score, _classes(hypothesis), _classes(reference)))


def _classes(question: str) -> list[Counter[str]]:
    tokens = _TOKEN.findall(question)
    lower = [token.lower() for token in tokens]
    after = ["", *lower]
    asking = [word for row, word in enumerate(lower) if word in _QUESTION_WORDS or after[row] in ("what", "which")]
    unopened = tokens[1:] if lower and lower[0] in _QUESTION_WORDS else tokens
    names = [token.lower() for token in unopened if token[0].isupper()]
    plain = [token.lower() for token in tokens if not token[0].isupper()]
    content = [word for word in plain if word not in _FUNCTION_WORDS and word not in asking]
    function = [word for word in lower if word in _FUNCTION_WORDS]
    return [Counter(words) for words in (names, content, asking, function)]


def _f_score(ours: Counter[str], theirs: Counter[str]) -> float:
    shared = (ours & theirs).total()
    if not shared:
        return float(not ours and not theirs)
    precision = shared / ours.total() * _brevity(ours.total(), theirs.total())
    recall = shared / theirs.total() * _brevity(theirs.total(), ours.total())
    return 2 * precision * recall / (precision + recall)


def _brevity(length: int, other: int) -> float:
    return min(1.0, math.exp(1 - other / length))


def _grams(tokens: Sequence[str], size: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[start : start + size]) for start in range(len(tokens) - size + 1))
