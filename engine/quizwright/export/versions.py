"""Shuffled versions of a quiz, so that neighbours cannot copy letters."""

from dataclasses import replace
from random import Random

from quizwright.core.results import Question, Quiz


def version(quiz: Quiz, index: int) -> Quiz:
    """Version 0 is the quiz itself. The others never vary, so a key printed later fits the copies handed out."""
    if index == 0:
        return quiz
    random = Random(index)
    questions = [_shuffled(question, index, random) for question in quiz.questions]
    random.shuffle(questions)
    return replace(quiz, questions=tuple(questions))


def _shuffled(question: Question, shift: int, random: Random) -> Question:
    if question.ordered or question.type not in ("multiple_choice", "matching"):
        return question
    order = [index for index in range(len(question.options)) if index != question.answer]
    random.shuffle(order)
    # Shifting the key gives it another letter in each version, and keeps the quiz's balance of letters.
    answer = (question.answer + shift) % len(question.options)
    order.insert(answer, question.answer)
    return replace(
        question,
        options=tuple(question.options[index] for index in order),
        answer=answer,
        pairs=tuple(replace(pair, option=order.index(pair.option)) for pair in question.pairs),
    )
