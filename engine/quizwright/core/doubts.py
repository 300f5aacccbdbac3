"""Which items of a quiz the teacher should look at before she hands it out."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any, assert_never

from quizwright.core.results import (
    Glossary,
    GlossaryEntry,
    ProseSentence,
    Question,
    QuestionStatus,
    Quiz,
    Result,
    items_in,
)

_STEM_WIDTH = 60
_IN_BRIEF: dict[QuestionStatus, str] = {
    "ready": "ready",
    "doubt": "in doubt",
    "unchecked": "not checked against a source",
}


def status_in_words(question: Question | ProseSentence | GlossaryEntry) -> str:
    """What the teacher is shown: that it is ready, the reason for doubt, or that nothing has checked it."""
    match question.status:
        case "ready":
            return "Ready"
        case "doubt":
            return str(question.warning)
        case "unchecked":
            return "Not checked against a source."
        case _:
            assert_never(question.status)


def list_doubts(quiz: Quiz) -> tuple[str, ...]:
    """A line for each item that is in doubt or unchecked, with its number and how it starts."""
    return tuple(
        _line(number, question) for number, question in enumerate(quiz.questions, 1) if question.status != "ready"
    )


def without_doubts(quiz: Quiz, *, keep_unchecked: bool = False) -> Quiz:
    """The quiz with only the items that are ready, and the unchecked ones if they are to be kept."""
    kept = ("ready", "unchecked") if keep_unchecked else ("ready",)
    return replace(quiz, questions=tuple(question for question in quiz.questions if question.status in kept))


def screened(
    result: Result, leave_out: Collection[QuestionStatus], *, with_reasons: bool
) -> tuple[Result, tuple[str, ...]]:
    """A result to hand out, without the items of the statuses in `leave_out`, and what the teacher must know first.

    A reason for doubt may give the answer away, so it is not for a run that makes the pupils' copy.
    """
    kept: Any = tuple(item for item in items_in(result) if item.status not in leave_out)
    notices = [
        f"Left out, as it is {_IN_BRIEF[item.status]}: “{_start(item)}”"
        for item in items_in(result)
        if item.status in leave_out
    ]
    if not isinstance(result, Quiz):
        notices += (_about_text(item) for item in kept if item.status != "ready")
        shown = replace(result, entries=kept) if isinstance(result, Glossary) else replace(result, sentences=kept)
        return shown, tuple(notices)
    for number, question in enumerate(kept, 1):
        if question.status == "doubt":
            notices.append(_line(number, question) if with_reasons else f"{_name(number, question)} is in doubt.")
    unchecked = [str(number) for number, question in enumerate(kept, 1) if question.status == "unchecked"]
    if unchecked:
        named = f"Questions {', '.join(unchecked)} are" if unchecked[1:] else f"Question {unchecked[0]} is"
        notices.append(f"{named} {_IN_BRIEF['unchecked']}.")
    return replace(result, questions=kept), tuple(notices)


def _about_text(item: ProseSentence | GlossaryEntry) -> str:
    lead = "The definition of " if isinstance(item, GlossaryEntry) else ""
    return f"{lead}“{_start(item)}” is {_IN_BRIEF[item.status]}{_reason(item)}"


def _line(number: int, question: Question) -> str:
    return f"{_name(number, question)} is {_IN_BRIEF[question.status]}{_reason(question)}"


def _reason(item: Question | ProseSentence | GlossaryEntry) -> str:
    return f": {item.warning}" if item.warning else "."


def _name(number: int, question: Question) -> str:
    return f"Question {number} (“{_start(question)}”)"


def _start(item: Question | ProseSentence | GlossaryEntry) -> str:
    if isinstance(item, GlossaryEntry):
        return item.term
    stem = " ".join((item.stem if isinstance(item, Question) else item.text).split())
    return stem if len(stem) <= _STEM_WIDTH else f"{stem[:_STEM_WIDTH].rstrip()}…"
