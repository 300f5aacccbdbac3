"""The chance that each sentence is part of the answer to a query. Most of an answer does not repeat the query."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

import numpy as np

from quizwright.documents.cleaning import ends_sentence
from quizwright.documents.source import Sentence
from quizwright.languages.words import holds, roots
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.summary.attention import Attention, scaled

# Two logistic regressions, fitted to the sentences that the development queries need. The first makes a shortlist.
_WEIGHTS = {
    "relevance": 1.1,
    "nearness": 0.3,
    "passage relevance": 1.9,
    "passage nearness": 0.9,
    "heading nearness": 2.1,
    "following the best": 1.7,
    "likeness to the best": 2.0,
    "length": 0.2,
}
_BIAS = -5.6
_SHORTLIST_WEIGHTS = {"first look": 0.17, "checker": 0.09, "standing": 0.58, "company": 2.9}
_SHORTLIST_BIAS = -2.66
_COMPANY_REACH, _FIRST_LOOK_SHARE = 3, 0.45
_SHORTLISTED, _SUREST = 24, 1e-5
_FOLLOWING_REACH = 6
_LONGEST_PASSAGE, _MOST_PASSAGES = 12, 24
_PART_BREAK = re.compile(r",? (?:and|vs\.?|versus|compared (?:to|with)|y|et|und|e) |\? ")
_LEAST_PART_LOGIT, _LEAST_PART_CHANCE, _SURE_CHANCE = 0.0, 0.1, 0.6
_ORDINAL = re.compile(r"(?:First|Second|Third|Fourth|Fifth|Final|Last)(?:ly)?,|(?:The|A) (?:first|second|third) ")
_LIST_GAP = 8
_ASKING_MEANING = re.compile(
    r"(?i)^(?:what (?:is|are|was|were) )?(?:(?:the )?differences? between|compare|contrast|define)?"
)
_ASKING_MORE = re.compile(r"(?i)(?:why|how|when|where|who)\b")
_ASKING_STEPS = re.compile(r"(?i)\b(?:steps|stages|phases|sequence|process)\b")
_STEP = re.compile(r"^(?:First|As|After|When|Once|Next|Finally)\b|\b(?:then|begins|starts|starting|eventually)\b")
_LEAST_STEPS = 3


def answer_chances(attention: Attention, count: int, models: Models) -> np.ndarray:
    """For the sentences of an attention to a query, in a summary of `count` sentences."""
    first_look = _BIAS + _weighted(_WEIGHTS, _features(attention, models))
    rows = np.argsort(-first_look)[: max(_SHORTLISTED, 2 * count)]
    features = _shortlist_features(
        [attention.sentences[row] for row in rows], first_look[rows], attention.query, models
    )
    chances = np.zeros(len(first_look))
    chances[rows] = 1 / (1 + np.exp(-_SHORTLIST_BIAS - _weighted(_SHORTLIST_WEIGHTS, features)))
    chances[rows[0]] = max(chances[rows[0]], _SURE_CHANCE * chances.max())
    sure = [*_best_of_each_part(chances, attention, models), *_introductions(chances, attention)]
    sure += _steps(chances, attention)
    chances[sure] = np.maximum(chances[sure], _SURE_CHANCE)
    return _with_whole_lists(chances, attention.sentences)


def _weighted(weights: dict[str, float], features: dict[str, np.ndarray]) -> np.ndarray:
    return np.array(list(weights.values())) @ np.array([features[name] for name in weights])


def _shortlist_features(
    sentences: Sequence[Sentence], first_look: np.ndarray, query: str, models: Models
) -> dict[str, np.ndarray]:
    """The checker is asked if each sentence bears on the query. A sentence gains from likely neighbours."""
    claim = f"This text helps to answer the question: {query}" if "?" in query else f"This text is about: {query}"
    chances = np.clip(checker.support(models, [(each.text, claim) for each in sentences]), _SUREST, 1 - _SUREST)
    odds = np.log(chances / (1 - chances))
    standing = (odds - odds.mean()) / max(1, odds.std())
    likelihood = 1 / (1 + np.exp(1 - _FIRST_LOOK_SHARE * first_look - standing))
    places = np.array([sentence.index for sentence in sentences])
    company = np.exp(-np.abs(places[:, None] - places) / _COMPANY_REACH) @ likelihood
    return {"first look": first_look, "checker": odds, "standing": standing, "company": company / company.max()}


def _features(attention: Attention, models: Models) -> dict[str, np.ndarray]:
    sentences, vectors, query = attention.sentences, attention.vectors, models.embed([attention.query])[0]
    best = int(np.argmax(attention.weights))
    steps = np.array([sentence.index - sentences[best].index for sentence in sentences])
    follows = (steps > 0) & np.array([sentence.topic == sentences[best].topic for sentence in sentences])
    headings = models.embed([sentence.heading for sentence in sentences]) @ query
    passage_relevance, passage_nearness = _by_passage(attention, query, models)
    return {
        "relevance": scaled(attention.logits),
        "nearness": scaled(vectors @ query),
        "passage relevance": passage_relevance,
        "passage nearness": passage_nearness,
        "heading nearness": headings - headings.max(),
        "following the best": follows * np.exp(-np.abs(steps) / _FOLLOWING_REACH),
        "likeness to the best": vectors @ vectors[best],
        "length": np.log([len(sentence.text.split()) for sentence in sentences]),
    }


def _by_passage(attention: Attention, query: np.ndarray, models: Models) -> tuple[np.ndarray, np.ndarray]:
    """How relevant and how near each sentence's passage is. Only the passages with the best sentences are read."""
    read = sorted(_passages(attention.sentences), key=lambda rows: -attention.weights[rows].max())[:_MOST_PASSAGES]
    texts = [" ".join(attention.sentences[row].text for row in rows) for rows in read]
    scores = np.array([scaled(models.relevance(attention.query, texts)), scaled(models.embed(texts) @ query)])
    by_sentence = np.zeros((2, len(attention.sentences)))
    for number, rows in enumerate(read):
        by_sentence[:, rows] = scores[:, [number]]
    return by_sentence[0], by_sentence[1]


def _passages(sentences: Sequence[Sentence]) -> list[list[int]]:
    """The rows of each paragraph, or of each run of bullets under one heading."""

    def place(row: int) -> int | str:
        return sentences[row].paragraph if ends_sentence(sentences[row].text) else sentences[row].topic

    runs = [list(rows) for _, rows in groupby(range(len(sentences)), place)]
    return [run[start : start + _LONGEST_PASSAGE] for run in runs for start in range(0, len(run), _LONGEST_PASSAGE)]


def _best_of_each_part(chances: np.ndarray, attention: Attention, models: Models) -> Iterator[int]:
    """Each side of a comparison, and each question of two, gets its own best sentence."""
    parts = [part for part in _PART_BREAK.split(attention.query) if roots(part)]
    likely = np.flatnonzero(chances >= min(_LEAST_PART_CHANCE, chances.max()))
    for part in parts if len(parts) > 1 else ():
        logits = models.relevance(part, [attention.sentences[row].text for row in likely])
        if logits.max() > _LEAST_PART_LOGIT:
            yield int(likely[np.argmax(logits)])


def _introductions(chances: np.ndarray, attention: Attention) -> Iterator[int]:
    """The first likely sentence to use each term that the query names alone, compares or asks the meaning of."""
    likely = np.flatnonzero(chances >= _LEAST_PART_CHANCE)
    for part in () if _ASKING_MORE.match(attention.query) else _PART_BREAK.split(attention.query):
        term = _ASKING_MEANING.sub("", part)
        if roots(term):
            yield from islice((int(row) for row in likely if holds(attention.sentences[row].text, term)), 1)


def _steps(chances: np.ndarray, attention: Attention) -> list[int]:
    """For a query about steps, the passage under the best sentence's heading that tells most things in order."""
    sentences = attention.sentences
    topic = sentences[int(np.argmax(chances))].topic

    def steps_in(rows: list[int]) -> int:
        return sum(sentences[row].topic == topic and bool(_STEP.search(sentences[row].text)) for row in rows)

    told = max(_passages(sentences), key=steps_in) if _ASKING_STEPS.search(attention.query) else []
    return told if steps_in(told) >= max(_LEAST_STEPS, len(told) / 2) else []


def _with_whole_lists(chances: np.ndarray, sentences: Sequence[Sentence]) -> np.ndarray:
    """ "First," "Second," and "Third," stand or fall together, as do the bullets of the best slide.

    Beside that slide, only a sure sentence stays.
    """
    lists: list[list[int]] = []
    for row in (row for row, sentence in enumerate(sentences) if _ORDINAL.match(sentence.text)):
        goes_on = lists and sentences[row].index - sentences[lists[-1][-1]].index <= _LIST_GAP
        if goes_on and "first" not in sentences[row].text.lower().split(",")[0].split()[:2]:
            lists[-1].append(row)
        else:
            lists.append([row])
    raised = chances.copy()
    for rows in lists:
        raised[rows] = chances[rows].max()
    best = int(np.argmax(chances))
    if not ends_sentence(sentences[best].text):
        slide = next(rows for rows in _passages(sentences) if best in rows)
        raised[raised < _SURE_CHANCE] = 0
        raised[slide] = np.maximum(raised[slide], _SURE_CHANCE)
    return raised
