"""One export in progress: what to write, and notices of whatever the format could not hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from quizwright.core.errors import InputError
from quizwright.core.results import Question, Quiz, Result

VERSION_NAMES = "ABCD"
R = TypeVar("R", bound=Result)
T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    """Choices for the printed forms, PDF and Word. `versions` after the first are shuffled, each with its own key."""

    paper: Literal["a4", "letter"] = "a4"
    copy: Literal["both", "pupil", "teacher"] = "both"
    versions: int = 1

    def __post_init__(self) -> None:
        if self.paper not in ("a4", "letter"):
            raise InputError(f"The paper must be a4 or letter, not {self.paper!r}.")
        if self.copy not in ("both", "pupil", "teacher"):
            raise InputError(f"The copy must be both, pupil or teacher, not {self.copy!r}.")
        if not isinstance(self.versions, int) or not 1 <= self.versions <= len(VERSION_NAMES):
            raise InputError(f"A quiz cannot have {self.versions!r} versions. Ask for 1 to {len(VERSION_NAMES)}.")


class Unfit(Exception):
    """A format cannot hold a question. The message gives the reason, as the end of a sentence."""


@dataclass(frozen=True)
class Item:
    """A question on its way into a file, under its number in the quiz."""

    number: int
    question: Question
    name: str
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Job(Generic[R]):
    """What a writer is given. It adds to `notices`."""

    result: R
    options: ExportOptions = field(default_factory=ExportOptions)
    notices: list[str] = field(default_factory=list)


def convert(quiz: Quiz, write: Callable[[Item], T], notices: list[str]) -> list[T]:
    """Each question as `write` gives it. One that is `Unfit` is left out with a notice, unless all are."""
    written = []
    for item in _items(quiz):
        try:
            if item.question.shape == "written":
                raise Unfit("this format has no written answers")
            written.append(write(item))
        except Unfit as reason:
            notices.append(f"Question {item.number} was left out: {reason}.")
        else:
            notices.extend(f"Question {item.number}: {note}." for note in item.notes)
    if not written:
        raise Unfit
    return written


def _items(quiz: Quiz) -> Iterator[Item]:
    # Question banks sort by name, so the padded number keeps the quiz's order.
    width = max(2, len(str(len(quiz.questions))))
    for number, question in enumerate(quiz.questions, 1):
        yield Item(number, question, shorten(f"{number:0{width}} {question.stem}", 80))


def shorten(text: str, limit: int) -> str:
    """A label on one line, of at most `limit` characters."""
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def require_choices(question: Question, destination: str, most: int) -> None:
    """Raise `Unfit` unless the pupil answers by picking one of at most `most` options."""
    if question.type not in ("multiple_choice", "true_false"):
        raise Unfit(f"{destination} takes only multiple-choice and true/false questions")
    if len(question.options) > most:
        raise Unfit(f"it has {len(question.options)} options, and {destination} takes {most}")
