"""Joins a question and an answer into one statement, for true/false and fill-in items."""

from collections.abc import Sequence

from quizwright.core.results import BLANK
from quizwright.languages.en.words import roots, share_in
from quizwright.models.chat import Chat
from quizwright.models.runtime import Models
from quizwright.quiz.checks.rules import is_negated

_SYSTEM = "Join the question and its answer into one statement. Keep their words, and add nothing, true or false."
_REQUEST = "Question: {}\nAnswer: {}".format
_EXAMPLES = (
    (
        _REQUEST("Why did medieval guilds fix prices?", "To attract foreign merchants"),
        "Medieval guilds fixed prices to attract foreign merchants.",
    ),
    (
        _REQUEST("Which part of the eye controls how much light enters?", "The retina"),
        "The part of the eye that controls how much light enters is the retina.",
    ),
    (
        _REQUEST("A shop cuts its prices and sells far more. What kind of demand does it face?", "Elastic"),
        "A shop that cuts its prices and sells far more faces elastic demand.",
    ),
)
_TOKENS = 52
_MOST_NEW_WORDS, _LEAST_OF_STEM = 2, 0.65


def statements(cases: Sequence[tuple[str, str]], models: Models) -> list[str | None]:
    """For each (stem, answer), the statement, or None if the model left something out or put something in."""
    chats = [Chat(_SYSTEM, _EXAMPLES, _REQUEST(*case)) for case in cases]
    replies = models.remembered("statement", chats, lambda fresh: models.writer.replies(fresh, _TOKENS, models.monitor))
    return [reply if _is_faithful(reply, *case) else None for reply, case in zip(replies, cases, strict=True)]


def _is_faithful(statement: str, stem: str, answer: str) -> bool:
    given = f"{stem} {answer}"
    return (
        statement.endswith(".")
        and not {"?", "\n"} & set(statement)
        and BLANK not in statement
        and roots(answer) <= roots(statement)
        and share_in(stem, statement) >= _LEAST_OF_STEM
        and len(roots(statement) - roots(given)) <= _MOST_NEW_WORDS
        and is_negated(statement) == is_negated(given)
    )
