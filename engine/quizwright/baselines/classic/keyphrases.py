"""MultipartiteRank (Boudin, "Unsupervised keyphrase extraction with multipartite graphs", 2018) over runs of nouns."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from quizwright.baselines.classic.parsing import Parse
from quizwright.languages.words import content_roots

_ALPHA = 1.1
_TOPIC_DISTANCE = 0.75
_DAMPING = 0.85
_MOST_WORDS = 5

Roots = tuple[str, ...]


def keyphrases(parses: Sequence[Parse]) -> list[str]:
    """Every candidate, best first, as the text first spells it."""
    spellings: dict[Roots, str] = {}
    places: dict[Roots, list[int]] = {}
    offset = 0
    for parse in parses:
        for phrase, token in parse.nouns:
            if len(phrase) > 2 and 0 < len(roots := tuple(content_roots(phrase))) <= _MOST_WORDS:
                spellings.setdefault(roots, phrase)
                places.setdefault(roots, []).append(offset + token)
        offset += parse.length
    phrases = list(spellings.values())
    if len(phrases) < 2:
        return phrases
    ranks = _page_rank(graph(list(places.values()), topics(list(places))))
    return [phrases[row] for row in np.argsort(-ranks, kind="stable")]


def topics(candidates: Sequence[Roots]) -> np.ndarray:
    """A topic number for each candidate, by average linkage on the Jaccard distance of their roots."""
    vocabulary = sorted({root for roots in candidates for root in roots})
    uses = np.array([[root in roots for root in vocabulary] for roots in candidates])
    return fcluster(linkage(uses, method="average", metric="jaccard"), _TOPIC_DISTANCE, criterion="distance")


def graph(places: Sequence[Sequence[int]], topic_of: np.ndarray) -> np.ndarray:
    """Edge weights (from, to) between candidates, which are given in the order that they first occur."""
    tokens = np.concatenate(list(places))
    starts = np.cumsum([0, *map(len, places[:-1])])
    nearness = 1 / np.maximum(np.abs(tokens[:, None] - tokens), 1)
    weights = np.add.reduceat(np.add.reduceat(nearness, starts, axis=0), starts, axis=1)
    weights[topic_of[:, None] == topic_of] = 0
    boosted = weights.copy()
    # Each topic's first candidate also draws on the links of the others.
    for topic in np.unique(topic_of):
        first, *others = np.flatnonzero(topic_of == topic).tolist()
        boosted[:, first] += _ALPHA * math.exp(1 / (1 + places[first][0])) * weights[others].sum(axis=0)
    return boosted


def _page_rank(weights: np.ndarray) -> np.ndarray:
    steps = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
    return np.linalg.solve(np.eye(len(steps)) - _DAMPING * steps.T, np.full(len(steps), 1 - _DAMPING))
