"""A result as a list of items, whichever task made it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from quizwright import BiographySentence, Evidence, Glossary, GlossaryEntry, Question, Quiz, Result, SummarySentence
from quizwright.core.results import items_in

SentenceItem = SummarySentence | BiographySentence
ResultItem = Question | SentenceItem | GlossaryEntry
_ITEMS_FIELD: dict[type[Result], str] = {Quiz: "questions", Glossary: "entries"}


def items_of(result: Result | None) -> tuple[ResultItem, ...]:
    return () if result is None else items_in(result)


def with_items(result: Result, items: Iterable[ResultItem]) -> Result:
    changes: dict[str, Any] = {_ITEMS_FIELD.get(type(result), "sentences"): tuple(items)}
    return replace(result, **changes)


def evidence_of(*items: ResultItem) -> tuple[Evidence, ...]:
    found: list[Evidence] = []
    for item in items:
        if isinstance(item, Question):
            found += (item.evidence, *(pair.evidence for pair in item.pairs))
        elif isinstance(item, SummarySentence | GlossaryEntry):
            found += item.evidence
    return tuple(each for each in dict.fromkeys(found) if each.text)


def lead_text(item: ResultItem) -> str:
    """What names the item in a list."""
    if isinstance(item, GlossaryEntry):
        return f"{item.term}: {item.definition}"
    return item.stem if isinstance(item, Question) else item.text


def wording(item: ResultItem) -> Hashable:
    """What a pupil would see and be marked by. A check changes the rest of an item, but never this."""
    if isinstance(item, GlossaryEntry):
        return item.term, item.definition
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
