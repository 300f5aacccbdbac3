"""The teacher's choices for each task."""

from dataclasses import dataclass
from typing import Literal

from quizwright.errors import InputError
from quizwright.results import QUESTION_TYPES, QuestionType


@dataclass(frozen=True, kw_only=True)
class QuizOptions:
    """`count` questions, shared between `types`. `focus` names terms or topics to ask about, if not the whole text."""

    count: int = 10
    types: tuple[QuestionType, ...] = ("multiple_choice",)
    focus: tuple[str, ...] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        if self.count < 1:
            raise InputError(f"A quiz cannot have {self.count} questions. Ask for 1 or more.")
        if not self.types or not set(self.types) <= set(QUESTION_TYPES):
            raise InputError(f"The question types must be among {', '.join(QUESTION_TYPES)}, not {list(self.types)}.")


@dataclass(frozen=True, kw_only=True)
class SummaryOptions:
    """Up to `sentences` sentences on `query`, or on the whole text. `rewrite` shortens the source's own sentences."""

    query: str = ""
    sentences: int = 5
    rewrite: bool = False

    def __post_init__(self) -> None:
        if self.sentences < 1:
            raise InputError(f"A summary cannot have {self.sentences} sentences. Ask for 1 or more.")


@dataclass(frozen=True, kw_only=True)
class BiographyOptions:
    """`pronoun` is the teacher's choice. Without one, he or she is used only if the infobox gives it."""

    length: Literal["sentence", "paragraph"] = "paragraph"
    pronoun: Literal["he", "she", "they"] | None = None

    def __post_init__(self) -> None:
        if self.length not in ("sentence", "paragraph"):
            raise InputError(f"A biography is one sentence or a paragraph, not {self.length!r}.")
        if self.pronoun not in ("he", "she", "they", None):
            raise InputError(f"The pronoun must be he, she or they, not {self.pronoun!r}.")
