"""What the three tasks produce. Writers and the window know only these."""

from dataclasses import dataclass
from typing import Literal, get_args

QuestionType = Literal["multiple_choice", "true_false", "fill_blank", "short_answer", "matching"]
QUESTION_TYPES: tuple[QuestionType, ...] = get_args(QuestionType)
BLANK = "_____"


@dataclass(frozen=True)
class Evidence:
    """The source's exact words, and the page that they start on if the source has pages."""

    text: str
    page: int | None = None


@dataclass(frozen=True)
class Pair:
    """One row of a matching question: a term, and the index of the option that defines it."""

    term: str
    option: int
    evidence: Evidence


@dataclass(frozen=True, kw_only=True)
class Question:
    """One item of a quiz. `options[answer]` is the key.

    - `multiple_choice`: `options` are the choices.
    - `true_false`: `stem` is a statement and `options` is ("True", "False").
    - `fill_blank`: `stem` holds `BLANK` once, and every option is an accepted answer.
    - `short_answer`: every option is an accepted answer.
    - `matching`: `options` are definitions and `pairs` is the key; `answer` and `evidence` repeat the first pair's.

    `ordered` options (numbers, dates) must not be shuffled. `spares` are further distractors that passed the checks.
    `confidence` estimates the chance that the item is usable unedited, and `warning` says why a weak one is weak.
    """

    type: QuestionType = "multiple_choice"
    stem: str
    options: tuple[str, ...]
    answer: int
    evidence: Evidence
    pairs: tuple[Pair, ...] = ()
    ordered: bool = False
    spares: tuple[str, ...] = ()
    confidence: float | None = None
    warning: str | None = None

    def __post_init__(self) -> None:
        if not self.stem.strip():
            raise ValueError("the stem is empty")
        if not all(option.strip() for option in self.options):
            raise ValueError("an option is empty")
        if not all(0 <= index < len(self.options) for index in (self.answer, *(pair.option for pair in self.pairs))):
            raise ValueError(f"the answer is not one of the {len(self.options)} options, which count from 0")
        if self.type == "multiple_choice" and len(self.options) < 2:
            raise ValueError("a multiple-choice question needs at least two options")
        if self.type == "true_false" and tuple(self.options) != ("True", "False"):
            raise ValueError('the options of a true/false question must be "True" and "False"')
        if self.type == "fill_blank" and self.stem.count(BLANK) != 1:
            raise ValueError(f"the stem of a fill-in question must hold one {BLANK}")
        if self.type == "matching" and len(self.pairs) < 2:
            raise ValueError("a matching question needs at least two pairs")

    @property
    def key(self) -> str:
        """The right answer."""
        return self.options[self.answer]


@dataclass(frozen=True, kw_only=True)
class Quiz:
    """Questions on one document. `notices` say what the teacher should know, such as why there are too few."""

    title: str
    questions: tuple[Question, ...]
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class SummarySentence:
    """A sentence of a summary, and the sentences of the source that it rests on."""

    text: str
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, kw_only=True)
class Summary:
    """An answer to `query`, or a general summary if that is empty. It has no sentences if the text has no answer."""

    title: str
    query: str
    sentences: tuple[SummarySentence, ...]
    notices: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The summary as one paragraph."""
        return " ".join(sentence.text for sentence in self.sentences)


@dataclass(frozen=True)
class BiographySentence:
    """A sentence of a biography, and the names of the infobox fields that it rests on."""

    text: str
    fields: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Biography:
    """A life in prose. `title` is the person's name."""

    title: str
    sentences: tuple[BiographySentence, ...]
    notices: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The biography as one paragraph."""
        return " ".join(sentence.text for sentence in self.sentences)


Result = Quiz | Summary | Biography
