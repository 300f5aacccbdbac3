"""Multiple choice: the set of options that is likeliest to have no fault, and that does not point to its key."""

from collections.abc import Sequence
from itertools import combinations
from math import prod

from quizwright.languages.numbers import is_quantity, magnitude
from quizwright.quiz.checks.doubts import confidence
from quizwright.quiz.checks.rules import are_twins, set_flaw
from quizwright.quiz.records import Distractor, Item, Verified
from quizwright.quiz.types.workshop import Workshop, checked_item


def items(drafts: Sequence[Verified], workshop: Workshop) -> list[Item]:
    sets = [(each, best_set(each, workshop.options.choices - 1)) for each in drafts]
    return [_item(verified, chosen, workshop) for verified, chosen in sets if chosen]


def best_set(verified: Verified, count: int) -> tuple[Distractor, ...]:
    """Nothing, if every set breaks a rule."""
    stem, key = verified.draft.stem, verified.draft.key

    def worth(chosen: tuple[Distractor, ...]) -> float:
        """A second right option does more harm than a poor one, so its chance counts twice."""
        return confidence(verified, chosen) * prod(1 - each.right for each in chosen)

    sets = combinations(verified.distractors, count)
    lawful = [chosen for chosen in sets if not set_flaw(stem, key, [each.text for each in chosen])]
    return max(lawful, key=worth, default=())


def _item(verified: Verified, chosen: tuple[Distractor, ...], workshop: Workshop) -> Item:
    draft = verified.draft
    texts = [draft.key, *(each.text for each in chosen)]
    is_ordered = is_quantity(draft.key) and None not in map(magnitude, texts)
    if is_ordered:
        texts.sort(key=lambda text: magnitude(text) or 0)
    else:
        workshop.dice(draft).shuffle(texts)
    spares = [each.text for each in verified.distractors if not any(are_twins(each.text, text) for text in texts)]
    return checked_item(
        verified,
        chosen,
        stem=draft.stem,
        options=tuple(texts),
        answer=texts.index(draft.key),
        ordered=is_ordered,
        spares=tuple(spares),
    )
