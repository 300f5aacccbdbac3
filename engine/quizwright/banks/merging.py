"""Joins quizzes into one."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace

from quizwright.banks.entries import brief
from quizwright.core.errors import InputError
from quizwright.core.results import Evidence, Question, Quiz
from quizwright.documents import Document
from quizwright.saved import sources_of, with_sources


def merge_quizzes(quizzes: Iterable[Quiz]) -> Quiz:
    """Every quiz's questions in order, under the first one's title. One that an earlier quiz has is given once."""
    quizzes = list(quizzes)
    if not quizzes:
        raise InputError("There are no quizzes to merge. Choose at least one.")
    if len(quizzes) == 1:
        return quizzes[0]
    sources = list(dict.fromkeys(source for quiz in quizzes for source in sources_of(quiz)))
    questions: list[Question] = []
    notices: list[str] = []
    earlier: set[Hashable] = set()
    for quiz in quizzes:
        notices += [f"{quiz.title}: {notice}" for notice in quiz.notices]
        for question in _naming_source(quiz) if sources[1:] else quiz.questions:
            if identity(question) in earlier:
                notices.append(f"{quiz.title}: “{brief(question.stem)}” is already in the quiz, so it is given once.")
            else:
                questions.append(question)
        earlier.update(map(identity, quiz.questions))
    instructions = "\n".join(dict.fromkeys(quiz.instructions for quiz in quizzes if quiz.instructions))
    merged = replace(quizzes[0], questions=tuple(questions), notices=tuple(notices), instructions=instructions)
    return with_sources(merged, sources) if sources else merged


def _naming_source(quiz: Quiz) -> Iterator[Question]:
    """The questions, with evidence that names its document, as it must among several."""
    only = [source.name for source in sources_of(quiz) if isinstance(source, Document)]

    def named(evidence: Evidence) -> Evidence:
        is_unnamed = len(only) == 1 and evidence.text and not evidence.document
        return replace(evidence, document=only[0]) if is_unnamed else evidence

    for question in quiz.questions:
        pairs = tuple(replace(pair, evidence=named(pair.evidence)) for pair in question.pairs)
        yield replace(question, evidence=named(question.evidence), pairs=pairs)


def identity(question: Question) -> Hashable:
    """What two copies of a question share, in whatever order their options stand."""
    pairs = frozenset((pair.term, question.options[pair.option]) for pair in question.pairs)
    return question.type, " ".join(question.stem.split()), frozenset(question.options), pairs or question.key
