"""Sets out what a baseline wrote as a quiz. Nothing here judges an item, and each is marked as unchecked."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, assert_never

from quizwright.core.options import QuizOptions
from quizwright.core.results import Question, Quiz
from quizwright.documents.source import Sentence, Source
from quizwright.quiz.options import is_printable

# The types that a question and its answer are enough for.
ItemType = Literal["multiple_choice", "short_answer", "essay"]
_MOST_SPARES = 6


@dataclass(frozen=True)
class Item:
    """`distractors` are best first. Those that the question has no room for become its spares."""

    sentence: Sentence
    stem: str
    key: str
    distractors: tuple[str, ...]


def fit_to_show(items: Iterable[Item], source: Source, besides: Sequence[Question]) -> Iterator[Item]:
    """The items that have a stem and a distractor, less indecent words and any key that `besides` has."""
    taken = {question.key.casefold() for question in besides}
    for item in items:
        # Two options spelt alike could not be told apart in an export.
        distinct = {text.casefold(): text for text in item.distractors if is_printable(text, source)}
        distinct.pop(item.key.casefold(), None)
        if distinct and item.stem.strip() and is_printable(item.stem, source) and item.key.casefold() not in taken:
            yield replace(item, distractors=tuple(distinct.values()))


def unchecked_quiz(
    items: Sequence[Item], types: Sequence[ItemType], source: Source, options: QuizOptions, notices: Sequence[str]
) -> Quiz:
    """The items in the order of the text. They take the types in turn."""
    chance = random.Random(options.seed)
    questions = tuple(
        _question(item, types[place % len(types)], options.choices, chance)
        for place, item in enumerate(sorted(items, key=lambda item: item.sentence.index))
    )
    unchecked = (
        f"These questions are unchecked: the method {options.method} is a baseline, and its stems, keys and options "
        "may be wrong. Read each one against its evidence before you use it."
    )
    shortfall = (
        f"The method {options.method} gave {len(questions)} of the {options.count} questions that you asked for: "
        "it found no more answers with distractors in this text. The method eard may give more."
    )
    own = [unchecked] * bool(questions) + list(notices) + [shortfall] * (len(questions) < options.count)
    return Quiz(title=source.document.title or "Quiz", questions=questions, notices=(*source.document.notices, *own))


def _question(item: Item, item_type: ItemType, choices: int, chance: random.Random) -> Question:
    typed = Question(
        type="short_answer", stem=item.stem, options=(item.key,), answer=0, evidence=item.sentence.evidence
    )
    match item_type:
        case "short_answer":
            return typed
        case "essay":
            return replace(typed, type="essay", options=(item.sentence.text,))
        case "multiple_choice":
            options = chance.sample([item.key, *item.distractors][:choices], min(choices, 1 + len(item.distractors)))
            spares = item.distractors[choices - 1 :][:_MOST_SPARES]
            return replace(typed, type=item_type, options=tuple(options), answer=options.index(item.key), spares=spares)
        case _:
            assert_never(item_type)
