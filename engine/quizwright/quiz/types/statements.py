"""Joins a question and an answer into one statement, for true/false and fill-in items."""

import tomllib
from collections.abc import Sequence
from functools import cache

from quizwright.core.assets import asset_path
from quizwright.core.results import BLANK
from quizwright.languages.current import current_language
from quizwright.languages.words import roots, share_in
from quizwright.models.chat import Chat, token_limit
from quizwright.models.runtime import Models
from quizwright.quiz.checks.rules import is_negated

_SYSTEM = "Join the question and its answer into one statement. Keep their words, and add nothing, true or false."
_REQUEST = "Question: {}\nAnswer: {}".format
_TOKENS = 52
_MOST_NEW_WORDS, _LEAST_OF_STEM = 2, 0.65


def statements(cases: Sequence[tuple[str, str]], models: Models) -> list[str | None]:
    """For each (stem, answer), the statement, or None if the model left something out or put something in."""
    tokens = token_limit(_TOKENS)
    chats = [Chat(_SYSTEM, _examples(current_language()), _REQUEST(*case)) for case in cases]
    replies = models.remembered("statement", chats, lambda fresh: models.writer.replies(fresh, tokens, models.monitor))
    return [reply if _is_faithful(reply, *case) else None for reply, case in zip(replies, cases, strict=True)]


@cache
def _examples(language: str) -> tuple[tuple[str, str], ...]:
    rows = tomllib.loads(asset_path("quiz/statements.toml").read_text("utf-8"))[language]
    return tuple((_REQUEST(stem, answer), statement) for stem, answer, statement in rows)


def _is_faithful(statement: str, stem: str, answer: str) -> bool:
    given = f"{stem} {answer}"
    return (
        statement.endswith(".")
        and not {"¿", "?", "\n"} & set(statement)
        and BLANK not in statement
        and roots(answer) <= roots(statement)
        and share_in(stem, statement) >= _LEAST_OF_STEM
        and len(roots(statement) - roots(given)) <= _MOST_NEW_WORDS
        and is_negated(statement) == is_negated(given)
    )
