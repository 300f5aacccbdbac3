"""Shuffled versions of a quiz, so that neighbours cannot copy letters."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import assert_never

from quizwright.core.results import Question, Quiz

# About a third of all orders have no term in line with its meaning, so this many tries as good as always find one.
_TRIES = 60


def version(quiz: Quiz, index: int) -> Quiz:
    """Version 0 keeps the quiz's order. No version ever varies, so a key printed later fits the copies handed out."""
    if index == 0:
        return replace(quiz, questions=tuple(_out_of_line(question, 0) for question in quiz.questions))
    random = Random(index)
    questions = [
        _out_of_line(_with_options_moved(question, shift, random), index, unlike=_key(_out_of_line(question, 0)))
        for question, shift in zip(quiz.questions, _shifts(quiz.questions, index), strict=True)
    ]
    sections = (list(section) for _, section in groupby(questions, key=lambda question: question.section))
    return replace(quiz, questions=tuple(question for section in sections for question in _mixed(section, random)))


def _shifts(questions: Sequence[Question], index: int) -> list[int]:
    """How far each key moves. Keys that crowd on one letter are first dealt out evenly, alike in every version."""
    shifts = [index] * len(questions)
    rows = [row for row, question in enumerate(questions) if question.shape == "choice" and not _is_fixed(question)]
    if _are_crowded([questions[row] for row in rows]):
        Random(str([questions[row].stem for row in rows])).shuffle(rows)
        for place, row in enumerate(rows):
            shifts[row] += place - questions[row].answer
    return shifts


def _are_crowded(questions: Sequence[Question]) -> bool:
    fair_share = math.ceil(sum(1 / len(question.options) for question in questions))
    return any(count > fair_share + 1 for count in Counter(question.answer for question in questions).values())


def _is_fixed(question: Question) -> bool:
    return question.ordered or question.is_statement


def _mixed(section: Sequence[Question], random: Random) -> list[Question]:
    """A section's questions in a new order, but for the written ones, which stay where they are."""
    moving = [question for question in section if question.shape != "written"]
    random.shuffle(moving)
    moved = iter(moving)
    return [question if question.shape == "written" else next(moved) for question in section]


def _with_options_moved(question: Question, shift: int, random: Random) -> Question:
    match question.shape:
        case "typed" | "written":
            return question
        case "choice" | "pairs":
            if _is_fixed(question):
                return question
            order = [index for index in range(len(question.options)) if index != question.answer]
            random.shuffle(order)
            # Shifting the key gives it another letter in each version, and keeps the quiz's balance of letters.
            order.insert((question.answer + shift) % len(question.options), question.answer)
            return _in_order(question, order)
        case _:
            assert_never(question.shape)


def _in_order(question: Question, order: list[int]) -> Question:
    return replace(
        question,
        options=tuple(question.options[index] for index in order),
        answer=order.index(question.answer),
        pairs=tuple(replace(pair, option=order.index(pair.option)) for pair in question.pairs),
    )


def _out_of_line(question: Question, index: int, unlike: tuple[int, ...] = ()) -> Question:
    """A matching question in which no term stands in the same row as its meaning, if possible with another key."""
    if question.shape != "pairs" or not _rows_in_line(question):
        return question
    # The seed takes in the terms, or every matching question of one size would have one key.
    random = Random(f"{index} {[pair.term for pair in question.pairs]}")
    tried = (_rearranged(question, random) for _ in range(_TRIES))
    return min(tried, key=lambda each: (_rows_in_line(each), _key(each) == unlike))


def _rearranged(question: Question, random: Random) -> Question:
    if question.ordered:
        return replace(question, pairs=tuple(random.sample(question.pairs, len(question.pairs))))
    return _in_order(question, random.sample(range(len(question.options)), len(question.options)))


def _key(question: Question) -> tuple[int, ...]:
    return tuple(pair.option for pair in question.pairs)


def _rows_in_line(question: Question) -> int:
    return sum(option == row for row, option in enumerate(_key(question)))
