"""The teacher's choices for each task."""

from dataclasses import dataclass
from typing import Literal, get_args

from quizwright.core.errors import InputError
from quizwright.core.results import QUESTION_TYPES, QuestionType, SummaryLayout

DEFAULT_METHOD = "eard"
CLASSIC_METHODS = ("cloze-wordnet", "t5-neighbours", "t5-entities")
QUIZ_METHODS = (DEFAULT_METHOD, "eard-rnn", "seq2seq", "seq2seq-paragraph", "bert-qg", "bert-sqg", *CLASSIC_METHODS)
BiographyLength = Literal["sentence", "short", "paragraph", "full"]
BIOGRAPHY_LENGTHS: tuple[BiographyLength, ...] = get_args(BiographyLength)
SUMMARY_METHODS = BIOGRAPHY_METHODS = (DEFAULT_METHOD, "eard-rnn")
SUMMARY_LAYOUTS: tuple[SummaryLayout, ...] = get_args(SummaryLayout)
ReadingLevel = Literal["standard", "easy"]
READING_LEVELS: tuple[ReadingLevel, ...] = get_args(ReadingLevel)
Demand = Literal["mixed", "recall", "understanding"]
DEMANDS: tuple[Demand, ...] = get_args(Demand)
CHOICE_COUNTS = (3, 4)
GlossaryOrder = Literal["alphabet", "text"]
GLOSSARY_ORDERS: tuple[GlossaryOrder, ...] = get_args(GlossaryOrder)


@dataclass(frozen=True, kw_only=True)
class QuizOptions:
    """`count` questions, shared between `types`. `focus` names terms, topics or learning objectives to ask about.

    `demand` is what the questions test, and `choices` is how many options a multiple-choice question has.
    The `CLASSIC_METHODS` write only multiple choice, take no focus, and check nothing.
    """

    count: int = 10
    types: tuple[QuestionType, ...] = ("multiple_choice",)
    focus: tuple[str, ...] = ()
    demand: Demand = "mixed"
    choices: int = 4
    seed: int = 0
    method: str = DEFAULT_METHOD

    def __post_init__(self) -> None:
        if self.count < 1:
            raise InputError(f"A quiz cannot have {self.count} questions. Ask for 1 or more.")
        if not self.types or not set(self.types) <= set(QUESTION_TYPES):
            raise InputError(f"The question types must be among {', '.join(QUESTION_TYPES)}, not {list(self.types)}.")
        if self.demand not in DEMANDS:
            raise InputError(f"The demand must be one of {', '.join(DEMANDS)}, not {self.demand!r}.")
        if self.choices not in CHOICE_COUNTS:
            raise InputError(f"A multiple-choice question has 3 or 4 options, not {self.choices}.")
        _require_method(self.method, QUIZ_METHODS, "quiz")
        if self.method in CLASSIC_METHODS and (self.focus or set(self.types) != {"multiple_choice"}):
            raise InputError(
                f"The method {self.method} writes only multiple-choice questions on the whole text. "
                f"Leave out the focus and the other types, or choose the method {DEFAULT_METHOD}."
            )


@dataclass(frozen=True, kw_only=True)
class SummaryOptions:
    """Up to `sentences` sentences on `query`, or on the whole text. Without `rewrite` they are the source's own.

    The `level` "easy" turns `rewrite` on. Each may then be split in two, and a few hard terms are explained.
    """

    query: str = ""
    sentences: int = 5
    rewrite: bool = True
    layout: SummaryLayout = "paragraph"
    level: ReadingLevel = "standard"
    method: str = DEFAULT_METHOD

    def __post_init__(self) -> None:
        if self.sentences < 1:
            raise InputError(f"A summary cannot have {self.sentences} sentences. Ask for 1 or more.")
        if self.layout not in SUMMARY_LAYOUTS:
            raise InputError(f"A summary's layout must be one of {', '.join(SUMMARY_LAYOUTS)}, not {self.layout!r}.")
        if self.level not in READING_LEVELS:
            raise InputError(f"A summary's level must be one of {', '.join(READING_LEVELS)}, not {self.level!r}.")
        _require_method(self.method, SUMMARY_METHODS, "summary")
        if self.level == "easy":
            if self.method != DEFAULT_METHOD:
                raise InputError(
                    f"Only the method {DEFAULT_METHOD} writes an easy summary. Choose it, or the standard level."
                )
            object.__setattr__(self, "rewrite", True)


@dataclass(frozen=True, kw_only=True)
class BiographyOptions:
    """`pronoun` is the teacher's choice. Without one, he or she is used only if the infobox gives it.

    `short` is a few sentences. Only `full` keeps what a pupil cannot use, such as a thesis or the dates of a rank.
    `fluent` lets the language model join the sentences. Without it, no model is needed.
    """

    length: BiographyLength = "paragraph"
    pronoun: Literal["he", "she", "they"] | None = None
    fluent: bool = False
    method: str = DEFAULT_METHOD

    def __post_init__(self) -> None:
        if self.length not in BIOGRAPHY_LENGTHS:
            raise InputError(
                f"A biography's length must be one of {', '.join(BIOGRAPHY_LENGTHS)}, not {self.length!r}."
            )
        if self.pronoun not in ("he", "she", "they", None):
            raise InputError(f"The pronoun must be he, she or they, not {self.pronoun!r}.")
        _require_method(self.method, BIOGRAPHY_METHODS, "biography")
        if self.fluent and self.method != DEFAULT_METHOD:
            raise InputError(f"The method {self.method} has no fluent form. Choose the method {DEFAULT_METHOD}.")


@dataclass(frozen=True, kw_only=True)
class GlossaryOptions:
    """Up to `count` key terms. The teacher's own `terms` come first, and are all kept even if there are more."""

    count: int = 12
    terms: tuple[str, ...] = ()
    order: GlossaryOrder = "alphabet"

    def __post_init__(self) -> None:
        if self.count < 1:
            raise InputError(f"A glossary cannot have {self.count} terms. Ask for 1 or more.")
        if self.order not in GLOSSARY_ORDERS:
            raise InputError(f"A glossary's order must be one of {', '.join(GLOSSARY_ORDERS)}, not {self.order!r}.")


def _require_method(method: str, methods: tuple[str, ...], task: str) -> None:
    if method not in methods:
        raise InputError(f"A {task} cannot be written by the method {method!r}. Choose from {', '.join(methods)}.")
