"""Joins quizzes into one."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from quizwright.banks.entries import brief
from quizwright.core.errors import InputError
from quizwright.core.results import Question, Quiz


def merge_quizzes(quizzes: Iterable[Quiz]) -> Quiz:
    """Every quiz's questions in order, under the first one's title. One that an earlier quiz has is given once."""
    quizzes = list(quizzes)
    if not quizzes:
        raise InputError("There are no quizzes to merge. Choose at least one.")
    if len(quizzes) == 1:
        return quizzes[0]
    questions: list[Question] = []
    notices: list[str] = []
    earlier: set[Hashable] = set()
    for quiz in quizzes:
        notices += [f"{quiz.title}: {notice}" for notice in quiz.notices]
        for question in quiz.questions:
            if identity(question) in earlier:
                notices.append(f"{quiz.title}: “{brief(question.stem)}” is already in the quiz, so it is given once.")
            else:
                questions.append(question)
        earlier.update(map(identity, quiz.questions))
    instructions = "\n".join(dict.fromkeys(quiz.instructions for quiz in quizzes if quiz.instructions))
    return replace(quizzes[0], questions=tuple(questions), notices=tuple(notices), instructions=instructions)


def identity(question: Question) -> Hashable:
    """What two copies of a question share, in whatever order their options stand."""
    pairs = frozenset((pair.term, question.options[pair.option]) for pair in question.pairs)
    return question.type, " ".join(question.stem.split()), frozenset(question.options), pairs or question.key
