"""Written answers: a why or how question, whose model answer is its key and the text's own words."""

import re
from collections.abc import Sequence

from quizwright.quiz.records import Item, Verified
from quizwright.quiz.types.workshop import Workshop, checked_item, explanation

_ASKS_FOR_REASONS = re.compile(
    r"\b(?:why|how (?:do|does|did|is|are|was|were|can|could|would|will)|what (?:\w+ )?happen)", re.IGNORECASE
)
# One for the point, and one for explaining it.
_MARKS = 2


def items(drafts: Sequence[Verified], workshop: Workshop) -> list[Item]:
    return [_item(each) for each in drafts if _ASKS_FOR_REASONS.search(each.draft.stem)]


def _item(verified: Verified) -> Item:
    answer = f"{verified.draft.key.rstrip('.')}. {explanation(verified.draft)}"
    return checked_item(verified, (), type="essay", stem=verified.draft.stem, options=(answer,), answer=0, marks=_MARKS)
