"""`t5-neighbours`, after Questgen: T5 asks about keyphrases, and the distractors are their nearest vectors."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from rapidfuzz.distance import Levenshtein

from quizwright.baselines.classic import lexicon
from quizwright.baselines.classic.keyphrases import keyphrases
from quizwright.baselines.classic.reading import Reading, holding
from quizwright.baselines.items import Item
from quizwright.baselines.t5 import Window, ask
from quizwright.languages.words import capitalised, holds

_LEAST_DISTANCE = 0.7
_CONTEXT_SENTENCES = 3
_NEIGHBOURS = 15
_MOST_WORDS = 100


def items(reading: Reading) -> Iterator[Item]:
    """One for each keyphrase or long noun chunk, and at most two for each sentence of the text."""
    nouns = keyphrases(reading.parses)
    chunks = dict.fromkeys(chunk for parse in reading.parses for chunk in parse.chunks if " " in chunk)
    phrases = nouns[: max(10, reading.count)] + sorted(chunks, key=len, reverse=True)
    # The original drops a phrase that its vectors lack, and these are the ones that WordNet can place.
    known = (phrase for phrase in phrases if holding(phrase, reading.sentences) and lexicon.vocabulary_around(phrase))
    keys = list(islice(far_apart(known), min(reading.count, 2 * len(reading.sentences))))
    contexts = [holding(key, reading.sentences)[:_CONTEXT_SENTENCES] for key in keys]
    cases = [(Window(" ".join(s.text for s in context)), key) for context, key in zip(contexts, keys, strict=True)]
    for key, context, stem in zip(keys, contexts, ask(cases, reading.models), strict=True):
        yield Item(context[0], stem, capitalised(key), _neighbours(key, nouns, reading))


def far_apart(phrases: Iterable[str]) -> Iterator[str]:
    """Each phrase that is unlike all those kept before it, by normalised edit distance."""
    kept: list[str] = []
    for phrase in phrases:
        if all(Levenshtein.normalized_distance(phrase.lower(), other) >= _LEAST_DISTANCE for other in kept):
            kept.append(phrase.lower())
            yield phrase


def _neighbours(key: str, nouns: list[str], reading: Reading) -> tuple[str, ...]:
    vocabulary = dict.fromkeys(lexicon.vocabulary_around(key)[:_MOST_WORDS] + nouns[: _MOST_WORDS // 5])
    words = [word for word in vocabulary if not holds(word, key)]
    vectors = reading.models.embed([key, *words])
    nearest = [words[row] for row in np.argsort(-vectors[1:] @ vectors[0], kind="stable")[:_NEIGHBOURS]]
    return tuple(map(capitalised, far_apart([key, *nearest])))[1:]
