"""For a key that is a number or a date, values on both sides of it."""

import random

from quizwright.documents.source import Source
from quizwright.languages.numbers import is_quantity, neighbours
from quizwright.models.runtime import Models
from quizwright.quiz.records import Draft


def other_values(draft: Draft, source: Source, models: Models) -> list[str]:
    below, above = neighbours(draft.key, random.Random(draft.stem)) if is_quantity(draft.key) else ([], [])
    return below + above
