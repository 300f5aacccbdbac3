"""Chooses, with no model, the answers that a network is to ask about."""

import math
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Literal

from quizwright.documents import phrases
from quizwright.documents.source import Sentence, Source
from quizwright.languages.words import roots
from quizwright.quiz.checks.rules import option_flaw
from quizwright.quiz.passages import centrality
from quizwright.quiz.records import Passage

Form = Literal["term", "name", "quantity", "phrase"]
# Enough for another seed to give another quiz, and too little to lift an aside over a central sentence.
_SEED_NOISE = 0.3
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)


@dataclass(frozen=True)
class Answer:
    """Some of a sentence's own words."""

    sentence: Sentence
    text: str
    form: Form


def spread_answers(sentences: Sequence[Sentence], source: Source, count: int, seed: int) -> Iterator[Answer]:
    """Answers, none twice. Each of `count` stretches of the text gives one in turn, from its most central sentence.

    A sentence gives a second answer only when every sentence has given one.
    """
    order = _in_turn(sentences, source, count, random.Random(seed))
    given: set[frozenset[str]] = set()
    while True:
        before = len(given)
        for sentence in order:
            if answer := next((each for each in answers_in(sentence, source) if roots(each.text) not in given), None):
                given.add(roots(answer.text))
                yield answer
        if len(given) == before:
            return


def answers_in(sentence: Sentence, source: Source) -> list[Answer]:
    """Best first: the terms that it introduces, its names, its quantities, and then its other phrases."""
    text = sentence.text
    found: dict[Form, list[str]] = {
        "term": [_ARTICLE.sub("", term) for term in phrases.terms(text)],
        "name": phrases.names(text, source),
        "quantity": phrases.quantities(text),
        "phrase": sorted(phrases.noun_phrases(text), key=lambda phrase: _worth(phrase, text, source), reverse=True),
    }
    return [
        Answer(sentence, each, form)
        for form, texts in found.items()
        for each in texts
        # The networks know an answer by its place in the sentence.
        if each in text and not option_flaw(each)
    ]


def _worth(phrase: str, sentence: str, source: Source) -> tuple[bool, float]:
    """A phrase after an article is surely a noun. Of those, the best has words that recur, but not everywhere."""
    has_article = re.search(rf"\b(?:[Tt]he|[Aa]n?) {re.escape(phrase)}", sentence) is not None
    return has_article, min(math.log(source.sentence_count(root) or 1) * source.rarity(root) for root in roots(phrase))


def _in_turn(sentences: Sequence[Sentence], source: Source, count: int, chance: random.Random) -> list[Sentence]:
    def worth(sentence: Sentence) -> float:
        return centrality(Passage(sentence.topic, (sentence,)), source) * (1 + chance.uniform(-1, 1) * _SEED_NOISE)

    count = min(count, len(sentences))
    stretches = (sentences[n * len(sentences) // count : (n + 1) * len(sentences) // count] for n in range(count))
    ranked = [sorted(stretch, key=worth, reverse=True) for stretch in stretches]
    return list(filter(None, chain.from_iterable(zip_longest(*ranked))))
