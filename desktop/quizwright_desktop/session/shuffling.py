"""Spreads the right answers over the letters. A bank that leaves shuffling to Moodle often has each one first."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from quizwright import Question

_TOO_MANY_ALIKE = 3


def can_shuffle(question: Question) -> bool:
    return question.shape == "choice" and not (question.ordered or question.is_statement)


def share_one_letter(questions: Sequence[Question]) -> bool:
    """Whether a pupil could pass these by always choosing the same option."""
    keys = [question.answer for question in questions if can_shuffle(question)]
    return len(keys) >= _TOO_MANY_ALIKE and len(set(keys)) == 1


def with_options_shuffled(questions: Sequence[Question], random: Random) -> list[Question]:
    """Each letter is the key about as often as any other."""
    shuffled, uses = list(questions), Counter[int]()
    for place in random.sample(range(len(questions)), len(questions)):
        if can_shuffle(question := questions[place]):
            letters = range(len(question.options))
            answer = min(random.sample(letters, len(letters)), key=uses.__getitem__)
            uses[answer] += 1
            options = [option for index, option in enumerate(question.options) if index != question.answer]
            random.shuffle(options)
            options.insert(answer, question.key)
            shuffled[place] = replace(question, options=tuple(options), answer=answer)
    return shuffled
