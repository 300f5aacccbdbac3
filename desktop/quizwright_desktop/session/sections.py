"""Keeps each section of a quiz in one piece while questions come, move and change their heading."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from quizwright import Question


def settled(questions: Sequence[Question], newcomers: Collection[int]) -> list[Question]:
    """Those at the places `newcomers` join the section that they have landed in.

    One with a section of its own keeps it, unless that would part a section or repeat a heading.
    """
    staying = {index: question.section for index, question in enumerate(questions) if index not in newcomers}
    result = list(questions)
    for index in sorted(newcomers):
        own = questions[index].section
        before = result[index - 1].section if index else None
        after = next((section for place, section in staying.items() if place > index), None)
        is_own_section = bool(own) and own not in staying.values() and (before != after or not before)
        if own not in (before, after) and not is_own_section:
            result[index] = replace(questions[index], section=(after or "") if before is None else before)
    return result


def headed_from(questions: Sequence[Question], place: int, old_section: str) -> list[Question]:
    """The question at `place` has a new heading, and the rest of its old section now stands under that."""
    result = list(questions)
    for index in range(place + 1, len(result)):
        if result[index].section != old_section:
            break
        result[index] = replace(result[index], section=result[place].section)
    return result


def heading_above(questions: Sequence[object], place: int) -> str:
    """The heading that is printed above this item, if it starts a section."""
    question, before = questions[place], questions[place - 1] if place else None
    if not isinstance(question, Question) or (isinstance(before, Question) and before.section == question.section):
        return ""
    return question.section
