"""A result as a list of items, whichever task made it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from quizwright import BiographySentence, Evidence, Question, Quiz, Result, SummarySentence

SentenceItem = SummarySentence | BiographySentence
ResultItem = Question | SentenceItem


def items_of(result: Result | None) -> tuple[ResultItem, ...]:
    if result is None:
        return ()
    return result.questions if isinstance(result, Quiz) else result.sentences


def with_items(result: Result, items: Iterable[ResultItem]) -> Result:
    changes: dict[str, Any] = {"questions" if isinstance(result, Quiz) else "sentences": tuple(items)}
    return replace(result, **changes)


def evidence_of(*items: ResultItem) -> tuple[Evidence, ...]:
    found: list[Evidence] = []
    for item in items:
        if isinstance(item, Question):
            found += (item.evidence, *(pair.evidence for pair in item.pairs))
        elif isinstance(item, SummarySentence):
            found += item.evidence
    return tuple(each for each in dict.fromkeys(found) if each.text)


def wording(item: ResultItem) -> Hashable:
    """What a pupil would see and be marked by. A check changes the rest of an item, but never this."""
    if not isinstance(item, Question):
        return item.text
    return item.type, item.stem, item.options, item.answer, tuple((pair.term, pair.option) for pair in item.pairs)


def place_of(item: ResultItem | None, items: Sequence[ResultItem]) -> int | None:
    """Where the item now is, though it may have been moved or checked since. Of twins, the very one."""
    if item is None:
        return None
    places = [index for index, other in enumerate(items) if wording(other) == wording(item)]
    return max(places, key=lambda index: (items[index] is item, items[index] == item), default=None)


def with_verdict(question: Question, checked: Question) -> Question:
    """The question, with what a check has found of its wording."""
    return replace(
        question,
        evidence=checked.evidence,
        pairs=checked.pairs,
        checked=checked.checked,
        warning=checked.warning,
        confidence=checked.confidence,
    )


def with_evidence_named(question: Question, name_of: Callable[[Evidence], str]) -> Question:
    """The question, with a document's name on any evidence that lacks one."""

    def named(evidence: Evidence) -> Evidence:
        return replace(evidence, document=name_of(evidence)) if evidence.text and not evidence.document else evidence

    pairs = tuple(replace(pair, evidence=named(pair.evidence)) for pair in question.pairs)
    return replace(question, evidence=named(question.evidence), pairs=pairs)


def not_ready(items: Sequence[ResultItem]) -> dict[int, ResultItem]:
    """The items that are in doubt or unchecked, by their places."""
    return {index: item for index, item in enumerate(items) if item.status != "ready"}
