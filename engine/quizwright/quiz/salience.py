"""Chooses the sentences that are worth asking about, from all parts of a document."""

import math
import random
import re
from collections.abc import Sequence
from itertools import zip_longest

from quizwright.core.options import QuizOptions
from quizwright.documents.source import Sentence, Source, is_personal
from quizwright.languages.en.reference import leans_back, points_at_layout
from quizwright.languages.en.words import roots, share_in
from quizwright.models.runtime import Models

DEFINING = re.compile(r"\b(?:called|known as|defined as|refers? to|termed|means|(?:is|are) (?:an?|the) \w+)\b")
CAUSAL = re.compile(
    r"\b(?:because|so that|in order to|due to|as a result|therefore|thus|hence|caus(?:e|es|ed|ing)|results? (?:in|from)"
    r"|leads? to|led to|reason|why|allow(?:s|ed|ing)?|prevents?|feared|hop(?:ed|ing))\b|, (?:and )?so |, for |^Since ",
    re.IGNORECASE,
)
# Enough for another seed to give another quiz, and too little to lift a poor sentence over a good one.
_SEED_NOISE = 0.15
_ON_FOCUS = 0.4
_FOCUS_SENTENCES = 400


def ranked_sentences(source: Source, options: QuizOptions, models: Models) -> list[Sentence]:
    """The sentences that can be asked about, best first, taking each part of the document in turn."""
    askable = [sentence for sentence in source.sentences if _is_askable(sentence, source)]
    if options.focus:
        askable = _on_focus(askable, options.focus, models)
    rng = random.Random(options.seed)
    scores = {sentence: salience(sentence, source) + rng.uniform(0, _SEED_NOISE) for sentence in askable}
    size = max(8, math.ceil(len(askable) / options.count))
    parts = [
        sorted(askable[start : start + size], key=lambda sentence: -scores[sentence])
        for start in range(0, len(askable), size)
    ]
    return [
        sentence
        for turn in zip_longest(*parts)
        for sentence in sorted(filter(None, turn), key=lambda sentence: -scores[sentence])
    ]


def salience(sentence: Sentence, source: Source) -> float:
    """High for a sentence that uses the document's recurring words, defines or explains, and stands alone."""
    text = sentence.text
    recurring = sum(min(source.sentence_count(root) - 1, 4) for root in roots(text)) / 4
    return (
        recurring / (len(roots(text)) + 4)
        + 0.2 * bool(DEFINING.search(text))
        + 0.2 * bool(CAUSAL.search(text))
        + 0.15 * bool(roots(text) & roots(sentence.topic))
        - 0.25 * is_personal(text)
        - 0.1 * leans_back(text)
        - 0.15 * text.startswith(("For example", "For instance", "Suppose", "Imagine", "Consider"))
    )


def _is_askable(sentence: Sentence, source: Source) -> bool:
    text = sentence.text
    return (
        len(roots(text)) >= 3
        and sum(map(str.isalpha, text)) > len(text) / 2
        and not text.rstrip("\"”’')").endswith("?")
        and not points_at_layout(text)
        and not source.is_small_talk(sentence)
    )


def _on_focus(sentences: list[Sentence], focus: Sequence[str], models: Models) -> list[Sentence]:
    """The sentences that name a focus term, stand under a heading that does, or are near one in meaning."""

    def naming(sentence: Sentence) -> float:
        heading = sentence.topic.partition(": ")[2]
        return max(share_in(term, text) for term in focus for text in (sentence.text, heading))

    likely = sorted(sentences, key=naming, reverse=True)[:_FOCUS_SENTENCES]
    if not likely:
        return []
    nearness = (models.embed([sentence.text for sentence in likely]) @ models.embed(focus).T).max(axis=1)
    chosen = [s for s, near in zip(likely, nearness, strict=True) if naming(s) == 1 or near >= _ON_FOCUS]
    return sorted(chosen, key=lambda sentence: sentence.index)
