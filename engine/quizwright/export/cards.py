"""A quiz or glossary as flashcards: one for each question, each pair of a matching question, or each term."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar, assert_never

from quizwright.core.results import Evidence, Glossary, Question, Quiz
from quizwright.export.job import ExportJob, Unfit
from quizwright.export.labels import Labels
from quizwright.export.wording import answer_text, letter

T = TypeVar("T")


class Flashcard(NamedTuple):
    front: str
    answer: str
    explanation: str
    evidence: Evidence


def convert_cards(job: ExportJob[Quiz | Glossary], write: Callable[[Flashcard, list[str]], T]) -> list[T]:
    """Each card as `write` gives it, which may add notes to the list. An `Unfit` item is left out, unless all are."""
    written: list[T] = []
    for name, cards in _named_cards(job.result, job.labels):
        notes: list[str] = []
        try:
            written += [write(card, notes) for card in cards]
        except Unfit as reason:
            job.notices.append(f"{name} was left out: {reason}.")
        else:
            job.notices.extend(f"{name}: {note}." for note in notes)
    if not written:
        raise Unfit
    return written


def _named_cards(result: Quiz | Glossary, labels: Labels) -> Iterator[tuple[str, list[Flashcard]]]:
    if isinstance(result, Quiz):
        for number, question in enumerate(result.questions, 1):
            yield f"Question {number}", _question_cards(question, labels)
    else:
        for number, entry in enumerate(result.entries, 1):
            evidence = next(iter(entry.evidence), Evidence(""))
            yield f"Term {number}", [Flashcard(entry.term, entry.definition, "", evidence)]


def _question_cards(question: Question, labels: Labels) -> list[Flashcard]:
    match question.shape:
        case "pairs":
            return [Flashcard(pair.term, question.options[pair.option], "", pair.evidence) for pair in question.pairs]
        case "choice" if question.is_statement:
            front = f"{question.stem}\n\n{labels.true_or_false}"
        case "choice":
            options = "\n".join(f"{letter(index)}. {option}" for index, option in enumerate(question.options))
            front = f"{question.stem}\n\n{options}"
        case "typed" | "written":
            front = question.stem
        case _:
            assert_never(question.shape)
    return [Flashcard(front, answer_text(question, labels), question.explanation, question.evidence)]
