"""A question as flashcards: one, or one for each pair of a matching question."""

from typing import NamedTuple, assert_never

from quizwright.core.results import Evidence
from quizwright.export.job import NumberedQuestion
from quizwright.export.wording import answer_text, letter


class Flashcard(NamedTuple):
    front: str
    answer: str
    explanation: str
    evidence: Evidence


def flashcards(item: NumberedQuestion) -> list[Flashcard]:
    question = item.question
    match question.shape:
        case "pairs":
            return [Flashcard(pair.term, question.options[pair.option], "", pair.evidence) for pair in question.pairs]
        case "choice" if question.is_statement:
            front = f"{question.stem}\n\n{item.labels.true_or_false}"
        case "choice":
            options = "\n".join(f"{letter(index)}. {option}" for index, option in enumerate(question.options))
            front = f"{question.stem}\n\n{options}"
        case "typed" | "written":
            front = question.stem
        case _:
            assert_never(question.shape)
    return [Flashcard(front, answer_text(question, item.labels), question.explanation, question.evidence)]
