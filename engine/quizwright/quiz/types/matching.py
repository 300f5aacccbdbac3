"""Builds matching items from the terms that a document defines."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quizwright.core.results import Pair, Question
from quizwright.documents.source import Sentence, Source, is_personal
from quizwright.languages.en.reference import leans_back, without_connective
from quizwright.languages.en.words import capitalised, roots
from quizwright.quiz.checks.rules import are_twins
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.passages import around
from quizwright.quiz.records import Draft, Item

_LEAST_PAIRS, _MOST_PAIRS = 3, 4
_MOST_TRIED = 16
_LIKELY = 0.5
_TERM = r"(?:(?:[Aa]n?|[Tt]he) )?(?P<term>[^\W\d][\w-]*(?: [\w-]+){0,2}?)"
_MEANING = r"(?P<meaning>[^.;:()]{15,160}?)"
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        rf"^{_MEANING},? (?:is|are|was|were) (?:also )?(?:called|known as|termed) {_TERM}(?=[.,;]| \()",
        rf"^{_TERM}(?: \([^)]*\))? (?:(?:is|are) defined as|refers? to|means) {_MEANING}(?=[.;:]| \()",
        rf"^{_TERM}(?: \([^)]*\))? (?:is|are|was|were) (?=(?:an?|the) |\w+s (?:that|which|of|in) )"
        rf"{_MEANING}(?=[.;:]| \(|, (?:and|but) )",
        rf"^{_TERM}(?::| [–—]) {_MEANING}\.?$",
        rf"\b{_TERM}, (?:which (?:is|are) )(?=(?:an?|the) ){_MEANING}(?=[.;,])",
    )
]


@dataclass(frozen=True)
class Definition:
    term: str
    meaning: str
    sentence: Sentence


def definitions(sentences: Sequence[Sentence]) -> Iterator[Definition]:
    """The definitions that stand alone and do not use their own term."""
    for sentence in sentences:
        text = without_connective(sentence.text)
        match = next(filter(None, (pattern.search(text) for pattern in _PATTERNS)), None)
        if match and not leans_back(text) and not is_personal(text):
            term, meaning = match["term"], match["meaning"]
            is_noun_phrase = all(roots(word) or word == "of" for word in term.split())
            if is_noun_phrase and len(roots(meaning)) >= 3 and not roots(term) <= roots(meaning):
                yield Definition(capitalised(term), capitalised(meaning), sentence)


def matching_item(waiting: list[Definition], source: Source, verifier: Verifier, seed: int) -> Item | None:
    """An item from the first of `waiting` that pass, which are taken off the list.

    The judge must accept each term for its own meaning, and reject it for each other meaning.
    """
    chosen: list[Definition] = []
    for _ in range(min(_MOST_TRIED, len(waiting))):
        new = waiting.pop(0)
        if not any(_give_each_other_away(new, old) for old in chosen) and _is_checked(new, chosen, source, verifier):
            chosen.append(new)
        if len(chosen) == _MOST_PAIRS:
            break
    if len(chosen) < _LEAST_PAIRS:
        return None
    chosen.sort(key=lambda definition: definition.sentence.index)
    order = _shuffled(chosen, seed)
    pairs = tuple(Pair(each.term, order.index(each), each.sentence.evidence) for each in chosen)
    question = Question(
        type="matching",
        stem="Match each term with its description.",
        options=tuple(definition.meaning for definition in order),
        answer=pairs[0].option,
        evidence=pairs[0].evidence,
        pairs=pairs,
        checked=True,
    )
    return Item(question, as_draft(chosen[-1], source))


def as_draft(definition: Definition, source: Source) -> Draft:
    stem = f'Which term is described as "{definition.meaning}"?'
    return Draft(around(definition.sentence, source), definition.sentence, "recall", stem, definition.term)


def _shuffled(definitions: list[Definition], seed: int) -> list[Definition]:
    """In an order that depends on the terms too, so that the key is not the same from one item to the next."""
    rng, order = random.Random(f"{seed} {[each.term for each in definitions]}"), list(definitions)
    while order == definitions:
        rng.shuffle(order)
    return order


def _give_each_other_away(first: Definition, second: Definition) -> bool:
    return are_twins(first.term, second.term) or are_twins(first.meaning, second.meaning)


def _is_checked(new: Definition, chosen: list[Definition], source: Source, verifier: Verifier) -> bool:
    draft = as_draft(new, source)
    if verifier.rightness([(draft, new.term)])[0] < _LIKELY:
        return False
    crossed = [case for old in chosen for case in ((draft, old.term), (as_draft(old, source), new.term))]
    return max(verifier.rightness(crossed), default=0) < _LIKELY
