"""Chooses a document's key terms: the nouns and names that it both dwells on and explains."""

import re
from collections.abc import Sequence
from itertools import islice

from quizwright.documents.source import Source
from quizwright.glossary import writer
from quizwright.glossary.candidates import Candidate, TermIndex
from quizwright.glossary.merit import is_taught
from quizwright.glossary.passages import Passage, passage_on
from quizwright.languages.current import is_english
from quizwright.languages.words import roots
from quizwright.models.runtime import Models

_CANDIDATES_A_TERM, _LEAST_CANDIDATES = 8, 60
_LABELLED_A_TERM, _LEAST_LABELLED = 2.5, 10
_LIKELY = 0.5
# Under this, the text mentions a term but says nothing of it.
_LEAST_CLARITY, _LEAST_CLARITY_ELSEWHERE = 1.5, 0.7
# What an English phrase needs if it is neither defined nor a name.
_LEAST_CLARITY_UNDEFINED = 2.5
# "In the case of salt, ..." reads like the start of a definition, but names nothing.
_FRAME = re.compile(
    r"(?i)(?:case|example|instance|kind|sort|type|question|issue|number|outcome|result|purpose|cause)s? of "
)


def key_terms(index: TermIndex, source: Source, count: int, models: Models) -> list[Passage]:
    """A passage for each of up to `count` key terms, best first."""
    taught = (each for each in index.ranked() if not is_english() or is_taught(each, source))
    candidates = islice(taught, max(_LEAST_CANDIDATES, _CANDIDATES_A_TERM * count))
    passages = [passage_on(candidate, source, models) for candidate in candidates if not _FRAME.match(candidate.term)]
    passages.sort(key=lambda each: -each.candidate.score - each.clarity)
    explained = dict.fromkeys(_in_full(each, passages) for each in passages if each.clarity >= _least_clarity(each))
    likely = list(explained)[: max(_LEAST_LABELLED, round(_LABELLED_A_TERM * count))]
    chosen: list[Passage] = []
    for passage, chance in zip(likely, writer.noun_chances([each.term for each in likely], models), strict=True):
        is_term = chance >= _LIKELY or passage.candidate.is_named
        if is_term and not any(_are_one_term(passage, other) for other in chosen):
            chosen.append(passage)
    return chosen[:count]


def _least_clarity(passage: Passage) -> float:
    if not is_english():
        return _LEAST_CLARITY_ELSEWHERE
    return _LEAST_CLARITY if passage.candidate.is_defined or passage.candidate.is_name else _LEAST_CLARITY_UNDEFINED


def _in_full(short: Passage, passages: Sequence[Passage]) -> Passage:
    """The passage on "Gregor Mendel" in place of that on "Mendel", if that is how the text first names him."""
    first = short.candidate.uses[0]

    def spells_out(long: Candidate) -> bool:
        holding = (use for use in long.uses if use.sentence == first.sentence and use.is_name)
        return any(use.phrase.start <= first.phrase.start and first.phrase.end <= use.phrase.end for use in holding)

    return max(
        (each for each in passages if spells_out(each.candidate)), key=lambda each: len(each.term), default=short
    )


def _are_one_term(first: Passage, second: Passage) -> bool:
    """A term and its initials, a term and "the process of" it, or a term and its part, explained in one sentence."""
    short, long = sorted((first, second), key=lambda each: len(each.term))
    initials = "".join(word[0] for word in long.term.split() if roots(word)).upper()
    is_part = set(short.candidate.key) <= set(long.candidate.key)
    is_padded = long.term.islower() and len(long.term.split()) > len(long.candidate.key) and not long.candidate.is_named
    return short.term == initials or (is_part and (is_padded or short.main == long.main))
