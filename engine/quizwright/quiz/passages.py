"""Cuts a document into passages, and finds the sentences in them that can be asked about."""

import math
from collections.abc import Sequence
from functools import lru_cache

from quizwright.documents.source import Sentence, Source
from quizwright.languages.words import roots, share_in
from quizwright.models.runtime import Models
from quizwright.quiz.lesson import MOST_SENTENCES
from quizwright.quiz.records import Passage

# The sizes of the passages that the writer was trained on.
_USUAL_WORDS, _LEAST_WORDS = 140, 60
# A longer run with no full stop is a list or a table, and would take minutes to read.
_MOST_SENTENCE_WORDS = 150
_ON_FOCUS = 0.4
_FOCUS_SENTENCES = 400


@lru_cache(maxsize=4)
def cut(source: Source) -> list[Passage]:
    """Passages of like size, which end at a heading or a paragraph where they can."""
    runs: list[list[Sentence]] = []
    for sentence in filter(_is_readable, source.sentences):
        if not runs or _ends_before(runs[-1], sentence):
            runs.append([])
        runs[-1].append(sentence)
    return [Passage(run[len(run) // 2].topic, tuple(run)) for run in runs]


def around(sentence: Sentence, source: Source) -> Passage:
    """The passage that a writer would see the sentence in."""
    holding = (passage for passage in cut(source) if sentence in passage.sentences)
    return next(holding, Passage(sentence.topic, (sentence,)))


def askable(source: Source, focus: Sequence[str], models: Models) -> list[Sentence]:
    """The sentences that state something, on the focus if there is one."""
    sentences = [sentence for sentence in source.sentences if _states_something(sentence, source)]
    return _on_focus(sentences, focus, models) if focus and sentences else sentences


def centrality(passage: Passage, source: Source) -> float:
    """High for a full passage that uses the document's recurring words, and low for an aside."""
    used = roots(passage.text)
    recurrence = sum(math.log(source.sentence_count(root) or 1) * source.rarity(root) for root in used)
    return recurrence / (len(used) + _LEAST_WORDS / 2)


def _is_readable(sentence: Sentence) -> bool:
    return len(sentence.text) <= 8 * _MOST_SENTENCE_WORDS


def _ends_before(run: list[Sentence], sentence: Sentence) -> bool:
    words, more = sum(len(each.text.split()) for each in run), len(sentence.text.split())
    if len(run) == MOST_SENTENCES or words + more / 2 > 1.2 * _USUAL_WORDS:
        return True
    if sentence.topic != run[-1].topic:
        return words >= _LEAST_WORDS / 2
    return sentence.paragraph != run[-1].paragraph and words >= 0.75 * _USUAL_WORDS


def _states_something(sentence: Sentence, source: Source) -> bool:
    text = sentence.text
    return (
        _is_readable(sentence)
        and len(roots(text)) >= 3
        and sum(map(str.isalpha, text)) > len(text) / 2
        and not text.rstrip("\"”’')»«“ ").endswith("?")
        and not source.is_small_talk(sentence)
    )


def _on_focus(sentences: list[Sentence], focus: Sequence[str], models: Models) -> list[Sentence]:
    """The sentences that name a focus term, stand under a heading that does, or are near one in meaning."""

    def naming(sentence: Sentence) -> float:
        heading = sentence.topic.partition(": ")[2]
        return max(share_in(term, text) for term in focus for text in (sentence.text, heading))

    likely = sorted(sentences, key=naming, reverse=True)[:_FOCUS_SENTENCES]
    nearness = (models.embed([sentence.text for sentence in likely]) @ models.embed(focus).T).max(axis=1)
    chosen = [s for s, near in zip(likely, nearness, strict=True) if naming(s) == 1 or near >= _ON_FOCUS]
    return sorted(chosen, key=lambda sentence: sentence.index)
