"""Checks a question that was not written by us."""

from collections.abc import Callable
from dataclasses import replace

from quizwright.core.results import Question


def checked_keeping_doubt(question: Question, check: Callable[[Question], Question]) -> Question:
    """A check replaces an earlier check's warning, but knows nothing of a lost picture or of a guessed key."""
    result = check(question)
    if question.checked or not question.warning or question.warning in (result.warning or ""):
        return result
    return replace(result, warning=" ".join(filter(None, [question.warning, result.warning])))
