"""One export in progress: what to write, and notices of whatever the format could not hold."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar, assert_never

from quizwright.core.results import Exportable, Question, Quiz
from quizwright.export.labels import Labels, labels_for
from quizwright.export.options import DEFAULT_OPTIONS, ExportOptions
from quizwright.export.typed import typed_answers
from quizwright.export.wording import answer_text, feedback, shown_options

R = TypeVar("R", bound=Exportable, covariant=True)
T = TypeVar("T")
_NAME_LENGTH = 80
_INDENT = re.compile(r"(?m)^  ")


class Unfit(Exception):
    """A format cannot hold a question. The message gives the reason, as the end of a sentence."""


@dataclass(frozen=True)
class ExportJob(Generic[R]):
    """What a writer is given. It adds to `notices`."""

    result: R
    options: ExportOptions = DEFAULT_OPTIONS
    notices: list[str] = field(default_factory=list)

    @property
    def labels(self) -> Labels:
        return labels_for(self.result.language)


@dataclass(frozen=True)
class NumberedQuestion:
    """A question on its way into a file, under its number in the quiz. A writer adds to `notes`."""

    number: int
    question: Question
    name: str
    labels: Labels
    notes: list[str] = field(default_factory=list)

    @property
    def feedback(self) -> str:
        return feedback(self.question, self.labels)

    @property
    def feedback_with_model_answer(self) -> str:
        """For the formats that have no place of their own for a written question's model answer."""
        if self.question.shape != "written":
            return self.feedback
        lead = self.labels.model_answer + self.labels.colon
        return f"{lead} {answer_text(self.question, self.labels)}\n{self.feedback}".strip()

    @property
    def shown_options(self) -> tuple[str, ...]:
        return shown_options(self.question, self.labels)

    @property
    def typed_answers(self) -> list[str]:
        return typed_answers(self.question, self.labels.language)


def convert(quiz: Quiz, write: Callable[[NumberedQuestion], T], notices: list[str]) -> list[T]:
    """Each question as `write` gives it. One that is `Unfit` is left out with a notice, unless all are."""
    written = []
    for number, question in enumerate(quiz.questions, 1):
        item = NumberedQuestion(number, question, bank_name(quiz, number, question.stem), labels_for(quiz.language))
        try:
            written.append(write(item))
        except Unfit as reason:
            notices.append(f"Question {number} was left out: {reason}.")
        else:
            notices.extend(f"Question {number}: {note}." for note in item.notes)
    if not written:
        raise Unfit
    return written


def bank_name(quiz: Quiz, number: int, text: str) -> str:
    """Question banks sort by name, so a padded number keeps the quiz's order."""
    width = max(2, len(str(len(quiz.questions))))
    return shorten(f"{number:0{width}} {text}", _NAME_LENGTH)


def shorten(text: str, limit: int) -> str:
    """A label on one line, of at most `limit` characters."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def one_line(text: str, destination: str) -> str:
    """The text for a field that has one line. Indented text, such as code, would lose its meaning there."""
    if _INDENT.search(text):
        raise Unfit(f"it has indented lines, such as code, which {destination} would run together")
    return text.replace("\n", " ")


def require_choices(question: Question, destination: str, most: int) -> None:
    """Raise `Unfit` unless the pupil answers by picking one of at most `most` options."""
    match question.shape:
        case "choice":
            if len(question.options) > most:
                raise Unfit(f"it has {len(question.options)} options, and {destination} takes {most}")
        case "typed" | "pairs" | "written":
            raise Unfit(f"{destination} takes only multiple-choice and true/false questions")
        case _:
            assert_never(question.shape)
