"""Which items of a quiz the teacher should look at before she hands it out."""

from dataclasses import replace
from textwrap import shorten
from typing import assert_never

from quizwright.core.results import Question, Quiz

_STEM_WIDTH = 60


def status_in_words(question: Question) -> str:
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


def _line(number: int, question: Question) -> str:
    named = f"Question {number} (“{shorten(question.stem, _STEM_WIDTH, placeholder='…')}”)"
    if question.status == "doubt":
        return f"{named} is in doubt: {question.warning}"
    return f"{named} is not checked against a source."
