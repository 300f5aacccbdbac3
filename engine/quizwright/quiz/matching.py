"""Builds matching items from the terms that a document defines."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quizwright.core.results import Pair, Question
from quizwright.documents.source import Sentence, is_personal
from quizwright.languages.en.reference import leans_back, without_connective
from quizwright.languages.en.words import capitalised, roots
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.quiz.flaws import are_twins

_LEAST_PAIRS, _MOST_PAIRS = 3, 4
_MOST_TRIED = 16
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


def matching_item(waiting: list[Definition], models: Models, seed: int) -> tuple[Question, list[Sentence]] | None:
    """An item from the first of `waiting` that pass, which are taken off the list, and the sentences that it uses.

    The checker must accept each term for its own meaning, and reject it for each other meaning.
    """
    chosen: list[Definition] = []
    for _ in range(min(_MOST_TRIED, len(waiting))):
        new = waiting.pop(0)
        if not any(_give_each_other_away(new, old) for old in chosen) and _is_checked(new, chosen, models):
            chosen.append(new)
        if len(chosen) == _MOST_PAIRS:
            break
    if len(chosen) < _LEAST_PAIRS:
        return None
    chosen.sort(key=lambda definition: definition.sentence.index)
    rng, order = random.Random(seed), list(chosen)
    while order == chosen:
        rng.shuffle(order)
    pairs = tuple(Pair(each.term, order.index(each), each.sentence.evidence) for each in chosen)
    question = Question(
        type="matching",
        stem="Match each term with its description.",
        options=tuple(definition.meaning for definition in order),
        answer=pairs[0].option,
        evidence=pairs[0].evidence,
        pairs=pairs,
    )
    return question, [definition.sentence for definition in chosen]


def _give_each_other_away(first: Definition, second: Definition) -> bool:
    return are_twins(first.term, second.term) or are_twins(first.meaning, second.meaning)


def _is_checked(new: Definition, chosen: list[Definition], models: Models) -> bool:
    def case(term: Definition, meaning: Definition) -> tuple[str, str, str]:
        text = " ".join(dict.fromkeys([term.sentence.text, meaning.sentence.text]))
        return text, f'Which term is described as "{meaning.meaning}"?', term.term

    if checker.rightness(models, [case(new, new)])[0] < 0.6:
        return False
    crossed = [case(*pair) for old in chosen for pair in ((new, old), (old, new))]
    return max(checker.rightness(models, crossed), default=0) < 0.5
