"""Attend: weighs sentences by the query, or by how central they are if there is none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, islice
from statistics import fmean

import numpy as np

from quizwright.documents.cleaning import ends_sentence
from quizwright.documents.source import Sentence, Source, is_personal
from quizwright.languages.en.reference import leans_back, points_at_layout
from quizwright.languages.words import roots, words
from quizwright.models import checker
from quizwright.models.runtime import Models

_MOST_EMBEDDED = 600
_MOST_COMPARED = 60
_SURELY_ON_TOPIC, _SURELY_OFF_TOPIC = 1.0, -8.0
_SURELY_NEAR = 0.55
_LEAST_ANSWERABILITY = 0.5
# A book has most words somewhere, so there their presence shows nothing.
_BOOK_SENTENCES = 3000
_BOOK_HITS, _BOOK_SEEDS = 90, 20
_GENERAL_WORDS = roots(
    "summarise summarize summary overview gist sum up main key points ideas whole entire overall general brief briefly "
    "short give write tell describe explain say says discussed happens please plot text document passage article "
    "chapter story lesson lecture meeting"
)
_FULL_SENTENCE_ROOTS = 8
_MOST_FIGURES_IN_STORY = 0.1
_OPENING_BONUS, _HEADING_SHARE = 0.25, 0.6
# In a textbook, "as we shall see" and "you may know" mark an aside.
_ASIDE_SHARE = 0.6
# These ask about a text's parts without being words of the text.
_RELATING_WORDS = roots(
    "relationship significance importance role character compare differ throughout between "
    "group team discussion think thought opinion said talk about decide decision"
)
_SETTING_WORDS = roots("setting settings take takes place set")
_SETTING = "the place where they were: its land, buildings, rooms and weather"
_HE_OR_SHE = re.compile(r"\b(?:[Hh]e|[Ss]he)\b")
_REQUEST = re.compile(
    r"^(?:please |can you |briefly )*(?:summari[sz]e|explain|describe|outline|discuss|tell me about)(?: briefly)? ",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Attention:
    """Sentences in the text's order, each with a unit vector and a weight from 0 to 1.

    With a `query`, `logits` say how well each answers it on its own.
    """

    sentences: list[Sentence]
    vectors: np.ndarray
    weights: np.ndarray
    query: str = ""
    logits: np.ndarray = field(default_factory=lambda: np.empty(0))


def is_general(query: str) -> bool:
    """Whether the query is empty, or only asks for a summary ("What are the main points?")."""
    return roots(query) <= _GENERAL_WORDS


class Attender:
    def __init__(self, source: Source, models: Models) -> None:
        self._source, self._models = source, models
        self._is_book = len(source.sentences) >= _BOOK_SENTENCES
        self._quoting = set(_with_quoted_speech(source.sentences))
        told = [s for s in source.sentences if s in self._quoting or _HE_OR_SHE.search(s.text)]
        is_told = len(told) > len(source.sentences) / 4
        self._is_diffuse = is_told or source.is_spoken
        # A news report has people and speech too, but it has figures, and its point comes first.
        with_figures = fmean(any(map(str.isdigit, sentence.text)) for sentence in source.sentences)
        self.is_story = is_told and with_figures < _MOST_FIGURES_IN_STORY

    @cached_property
    def _usable(self) -> list[Sentence]:
        return list(filter(self._is_usable, self._source.sentences))

    def to_whole(self) -> Attention:
        """High for sentences near the centre of the document and of their own part of it, and near their heading."""
        sentences = self._usable[:: len(self._usable) // _MOST_EMBEDDED + 1]
        vectors = self._embed(sentences)
        if not sentences:
            return Attention([], vectors, np.empty(0))
        around = np.array([vectors[max(0, row - 5) : row + 6].mean(axis=0) for row in range(len(sentences))])
        centrality = (vectors * (vectors.mean(axis=0) + 0.5 * around)).sum(axis=1)
        opens = np.array([self._opens_paragraph(sentence) for sentence in sentences])
        weights = scaled(centrality) + _OPENING_BONUS * opens + _HEADING_SHARE * self._nearness_to_headings(sentences)
        if not self._is_diffuse:
            weights *= [_ASIDE_SHARE if is_personal(sentence.text) else 1 for sentence in sentences]
        return Attention(sentences, vectors, scaled(weights) * self._fitness(sentences))

    def _nearness_to_headings(self, sentences: list[Sentence]) -> np.ndarray:
        headings = self._models.embed([sentence.topic for sentence in sentences])
        return (self._embed(sentences) * headings).sum(axis=1) * [bool(sentence.topic) for sentence in sentences]

    def to_query(self, query: str) -> tuple[Attention, bool]:
        """The weights, and whether the text addresses the query at all."""
        query = _REQUEST.sub("", query)
        if self.is_story and roots(query) - _GENERAL_WORDS <= _SETTING_WORDS:
            query = _SETTING
        if self._is_book and (few := self._in_book(query)) and (found := self._weighed(query, few))[1]:
            return found
        sentences = self._shortlist(query)
        return self._weighed(query, sentences) if sentences else (self.to_whole(), False)

    def _weighed(self, query: str, sentences: list[Sentence]) -> tuple[Attention, bool]:
        vectors = self._embed(sentences)
        nearness = vectors @ self._models.embed([query])[0]
        compared = np.argsort(-nearness - 0.3 * self._word_shares(query, sentences))[:_MOST_COMPARED]
        logits = np.full(len(sentences), -11.0)
        logits[compared] = self._models.relevance(query, [self._in_context(sentences[row]) for row in compared])
        own = scaled(logits) + 0.5 * scaled(nearness)
        around = _spread(own, sentences)
        weights = own + 0.5 * around
        # A story or a meeting seldom answers in one sentence, so context and the main thread count for more.
        if self._is_diffuse:
            weights += 0.4 * around + 0.4 * scaled(vectors @ vectors.mean(axis=0))
        weights = scaled(weights * self._fitness(sentences))
        best = [sentences[row] for row in sorted(np.argsort(-logits)[:3])]
        addressed = query == _SETTING or nearness.max() >= _SURELY_NEAR or self._addresses(query, best, logits.max())
        return Attention(sentences, vectors, weights, query, logits), addressed

    def _addresses(self, query: str, best: list[Sentence], logit: float) -> bool:
        own_words = roots(query) - _GENERAL_WORDS - _RELATING_WORDS
        names_someone = not self._source.proper_words.isdisjoint(re.findall(r"\w+", query))
        present = fmean([self._source.sentence_count(root) > 0 for root in own_words] or [1])
        # The cross-encoder knows expository prose, and underrates stories and speech.
        is_underrated = self._is_diffuse and not self._is_book
        if (present == 1 and (names_someone or is_underrated)) or (
            is_underrated and present >= 0.5 and logit > _SURELY_OFF_TOPIC
        ):
            return True
        if not _SURELY_OFF_TOPIC < logit < _SURELY_ON_TOPIC:
            return logit >= _SURELY_ON_TOPIC
        text = " ".join(dict.fromkeys(self._in_context(sentence) for sentence in best))
        return checker.coverage(self._models, [(text, query)])[0] >= _LEAST_ANSWERABILITY

    def _fitness(self, sentences: list[Sentence]) -> np.ndarray:
        """Lower for a sentence of a story or a talk that says little on its own: a short one, or a quotation."""
        if not self._is_diffuse:
            return np.ones(len(sentences))
        brevity = np.array([min(1, len(roots(sentence.text)) / _FULL_SENTENCE_ROOTS) ** 0.5 for sentence in sentences])
        return brevity * np.array([0.7 if sentence in self._quoting else 1 for sentence in sentences])

    def _shortlist(self, query: str) -> list[Sentence]:
        """Every usable sentence or, in a long text, those that share the query's words, and their neighbours."""
        if len(self._usable) <= _MOST_EMBEDDED:
            return self._usable
        hits = [sentence.index for sentence, _ in self._source.search(query)[: _MOST_EMBEDDED // 4]]
        near = {index + step for index in hits for step in (-1, 0, 1)}
        every = len(self._usable) // (_MOST_EMBEDDED - len(near)) + 1
        return [sentence for row, sentence in enumerate(self._usable) if sentence.index in near or row % every == 0]

    def _in_book(self, query: str) -> list[Sentence]:
        """A quick shortlist: the best matches for the query's subject, and the neighbours of the nearest in sense."""
        subject = " ".join(word for word in words(query) if not roots(word) <= _GENERAL_WORDS | _RELATING_WORDS)
        hits = list(islice(filter(self._is_usable, dict(self._source.search(subject))), _BOOK_HITS))
        if not hits:
            return []
        fits = self._embed(hits) @ self._models.embed([query])[0] + 0.3 * self._word_shares(query, hits)
        best = [hits[row].index for row in np.argsort(-fits)[:_BOOK_SEEDS]]
        near = [other for index in best for other in self._source.sentences[max(0, index - 1) : index + 3]]
        return sorted({*hits, *filter(self._is_usable, near)}, key=lambda sentence: sentence.index)

    def _word_shares(self, query: str, sentences: list[Sentence]) -> np.ndarray:
        shares = dict(self._source.search(query))
        return np.array([shares.get(sentence, 0) for sentence in sentences])

    def _in_context(self, sentence: Sentence) -> str:
        earlier = self._source.before(sentence, 1) if leans_back(sentence.text) else []
        speaker = [f"{sentence.speaker}:"] if sentence.speaker else []
        # A bullet seldom repeats what its slide is about.
        heading = [f"{sentence.heading}:"] if sentence.topic and not ends_sentence(sentence.text) else []
        return " ".join([*heading, *speaker, *(other.text for other in earlier), sentence.text])

    def _embed(self, sentences: list[Sentence]) -> np.ndarray:
        return self._models.embed([sentence.text for sentence in sentences])

    def _opens_paragraph(self, sentence: Sentence) -> bool:
        return not sentence.index or self._source.sentences[sentence.index - 1].paragraph != sentence.paragraph

    def _is_usable(self, sentence: Sentence) -> bool:
        text = sentence.text
        is_prompt = text.rstrip("\"”’')").endswith("?") or text.startswith(("Let us ", "Let's ", "Let’s "))
        return not (len(roots(text)) < 3 or is_prompt or points_at_layout(text) or self._source.is_small_talk(sentence))


def _with_quoted_speech(sentences: list[Sentence]) -> Iterator[Sentence]:
    """The sentences that open, close or lie inside a quotation which runs to a sentence's edge."""
    for _, paragraph in groupby(sentences, lambda sentence: sentence.paragraph):
        marks = 0
        for sentence in paragraph:
            if marks % 2 or re.search(r'^["“]|[.,?!]["”]$|, ["“]', sentence.text):
                yield sentence
            marks += len(re.findall(r'["“”]', sentence.text))


def _spread(weights: np.ndarray, sentences: list[Sentence]) -> np.ndarray:
    """The weight of each sentence's neighbourhood: an answer goes on in sentences that do not repeat the query."""
    places = np.array([sentence.index for sentence in sentences])
    kernel = np.exp(-np.abs(places[:, None] - places) / 2)
    return kernel @ weights / kernel.sum(axis=1)


def scaled(values: np.ndarray) -> np.ndarray:
    """From 0 to 1."""
    return (values - values.min() + 1e-6) / (values.max() - values.min() + 1e-6)
