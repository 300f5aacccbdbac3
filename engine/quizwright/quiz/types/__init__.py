"""Makes items of verified drafts. A new item type is one file, and one row of `ITEM_TYPES`.

Matching is apart, since it joins several of the text's definitions and needs no draft.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from quizwright.core.results import QuestionType
from quizwright.quiz.records import SKILLS, Item, Skill, Verified
from quizwright.quiz.types import choice, essay, true_false, typed
from quizwright.quiz.types.workshop import Workshop


@dataclass(frozen=True)
class ItemType:
    """`make` gives an item for each draft that suits the type. Drafts are ordered for its `skills`."""

    make: Callable[[Sequence[Verified], Workshop], list[Item]]
    skills: tuple[Skill, ...]
    needs_options: bool = False


# The types that fewest drafts suit come first, and get the first pick.
ITEM_TYPES: dict[QuestionType, ItemType] = {
    "fill_blank": ItemType(typed.blanks, ("recall", "example")),
    "short_answer": ItemType(typed.short_answers, ("recall", "example")),
    "essay": ItemType(essay.items, ("why", "effect", "contrast")),
    "true_false": ItemType(true_false.items, SKILLS, needs_options=True),
    "multiple_choice": ItemType(choice.items, SKILLS, needs_options=True),
}
