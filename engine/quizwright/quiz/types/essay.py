"""Written answers: a why or how question, whose model answer is its key and the text's own words."""

import re
from collections.abc import Sequence

from quizwright.languages.current import is_english
from quizwright.quiz.records import Draft, Item, Verified
from quizwright.quiz.types.workshop import Workshop, checked_item, explanation

_ASKS_FOR_REASONS = re.compile(
    r"\b(?:why|how (?:do|does|did|is|are|was|were|can|could|would|will)|what (?:\w+ )?happen)", re.IGNORECASE
)
# One for the point, and one for explaining it.
_MARKS = 2


def items(drafts: Sequence[Verified], workshop: Workshop) -> list[Item]:
    return [_item(each) for each in drafts if _asks_for_reasons(each.draft)]


def _asks_for_reasons(draft: Draft) -> bool:
    return bool(_ASKS_FOR_REASONS.search(draft.stem)) if is_english() else draft.skill in ("why", "effect", "contrast")


def _item(verified: Verified) -> Item:
    answer = f"{verified.draft.key.rstrip('.')}. “{explanation(verified.draft)}”"
    return checked_item(verified, (), type="essay", stem=verified.draft.stem, options=(answer,), answer=0, marks=_MARKS)
