"""A result as a list of items, whichever task made it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from quizwright import BiographySentence, Evidence, Question, Quiz, Result, SummarySentence

ResultItem = Question | SummarySentence | BiographySentence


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


def wording(item: ResultItem) -> object:
    """What a pupil would see and be marked by. A check changes the rest of an item, but never this."""
    return (item.type, item.stem, item.options, item.answer, item.pairs) if isinstance(item, Question) else item


def place_of(item: ResultItem | None, items: Sequence[ResultItem]) -> int | None:
    """Where the item now is, though it may have been moved or checked since."""
    return next((index for index, other in enumerate(items) if item and wording(other) == wording(item)), None)
