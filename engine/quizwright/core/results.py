"""What the tasks produce. Writers and the window know only these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, assert_never, get_args

from anyascii import anyascii

QuestionType = Literal["multiple_choice", "true_false", "fill_blank", "short_answer", "matching", "essay"]
QUESTION_TYPES: tuple[QuestionType, ...] = get_args(QuestionType)
# How a pupil answers. Exporters and the editor `match` on this, and end with `assert_never`.
AnswerShape = Literal["choice", "typed", "pairs", "written"]
SummaryLayout = Literal["paragraph", "points"]
QuestionStatus = Literal["ready", "doubt", "unchecked"]
BLANK = "_____"
MOST_MARKS = 1000


@dataclass(frozen=True)
class Record:
    """A result, or a part of one. `other_keys` is whatever else its saved file held, to be written back as it was."""

    other_keys: Mapping[str, Any] = field(default_factory=dict, kw_only=True, compare=False, repr=False)


@dataclass(frozen=True)
class Evidence(Record):
    """The source's exact words, which may be several sentences, and where they start.

    `page` counts the file's pages from 1, and `printed_page` is the number that stands on that page, such as "xii".
    `document` names the source, where a result has several.
    """

    text: str
    page: int | None = None
    document: str = ""
    printed_page: str = ""

    @property
    def page_label(self) -> str:
        """The page as a reader would look for it, or "" if the source has no pages."""
        return self.printed_page or ("" if self.page is None else str(self.page))


@dataclass(frozen=True)
class Pair(Record):
    """One row of a matching question: a term, and the index of the option that defines it."""

    term: str
    option: int
    evidence: Evidence


@dataclass(frozen=True, kw_only=True)
class Question(Record):
    """One item of a quiz. `options[answer]` is the key.

    - `multiple_choice`: `options` are the choices.
    - `true_false`: `stem` is a statement and `options` is ("True", "False").
    - `fill_blank`: `stem` holds `BLANK` once, and every option is an accepted answer.
    - `short_answer`: every option is an accepted answer.
    - `matching`: `options` are definitions and `pairs` is the key; `answer` and `evidence` repeat the first pair's.
    - `essay`: the pupil writes freely, and `options[0]` is the model answer.

    `ordered` options (numbers, dates) must not be shuffled. `spares` are further distractors that passed the checks.
    `checked` is true only if this very wording was checked against a source, so whoever changes it must clear that.
    `warning` is the reason for doubt. `confidence`, the chance that the item is usable unedited, is never shown.
    `explanation` says in a sentence why the key is right, and `section` is the heading that the item stands under.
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
    checked: bool = False
    explanation: str = ""
    marks: int | float = 1
    section: str = ""

    def __post_init__(self) -> None:
        if self.type not in QUESTION_TYPES:
            raise ValueError(f"the type must be one of {', '.join(QUESTION_TYPES)}, not {self.type!r}")
        if not are_marks(self.marks):
            raise ValueError(f"the marks must be a number over 0 and at most {MOST_MARKS}, not {self.marks!r}")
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

    @property
    def explanation_beside_evidence(self) -> str:
        """The explanation, or nothing if it only quotes the evidence that is shown with it."""
        is_quoted = self.explanation.casefold() in self.evidence.text.casefold()
        return "" if is_quoted else self.explanation

    @property
    def shape(self) -> AnswerShape:
        """Whether the pupil picks an option, types a few words, joins pairs, or writes for a person to mark."""
        match self.type:
            case "multiple_choice" | "true_false":
                return "choice"
            case "fill_blank" | "short_answer":
                return "typed"
            case "matching":
                return "pairs"
            case "essay":
                return "written"
            case _:
                assert_never(self.type)

    @property
    def is_statement(self) -> bool:
        """Whether it is a choice between True and False, for which most formats have a form of their own."""
        return self.type == "true_false"

    @property
    def has_blank(self) -> bool:
        """Whether its typed answer goes into `BLANK` in the stem."""
        return self.type == "fill_blank"

    @property
    def status(self) -> QuestionStatus:
        """A warning puts an item in doubt, whoever gave it. Only a checked item without one is ready."""
        if self.warning:
            return "doubt"
        return "ready" if self.checked else "unchecked"


def are_marks(value: object) -> bool:
    """Whether a question may be worth `value`."""
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 < value <= MOST_MARKS


@dataclass(frozen=True, kw_only=True)
class Quiz(Record):
    """Questions on one or more documents. `notices` say what the teacher should know, such as why there are too few.

    `instructions` are for the pupils. `language` is a code such as "es", and chooses the words printed around the text.
    """

    title: str
    questions: tuple[Question, ...]
    notices: tuple[str, ...] = ()
    instructions: str = ""
    language: str = "en"

    @property
    def total_marks(self) -> int | float:
        """What the whole quiz is worth."""
        return round(sum(question.marks for question in self.questions), 6)


@dataclass(frozen=True)
class ProseSentence(Record):
    """A sentence of a summary or a biography. `checked` and `warning` are as for a question.

    A task writes only sentences that pass its checks, so one is `checked` until somebody changes its text.
    """

    text: str
    checked: bool = field(default=True, kw_only=True)
    warning: str | None = field(default=None, kw_only=True)

    @property
    def status(self) -> QuestionStatus:
        """As for a question."""
        if self.warning:
            return "doubt"
        return "ready" if self.checked else "unchecked"


@dataclass(frozen=True)
class SummarySentence(ProseSentence):
    """A sentence of a summary, and the sentences of the source that it rests on."""

    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, kw_only=True)
class Summary(Record):
    """An answer to `query`, or a general summary if that is empty. It has no sentences if the text has no answer."""

    title: str
    query: str
    sentences: tuple[SummarySentence, ...]
    notices: tuple[str, ...] = ()
    language: str = "en"
    layout: SummaryLayout = "paragraph"

    @property
    def text(self) -> str:
        """The summary as one paragraph, whatever its `layout`."""
        return " ".join(sentence.text for sentence in self.sentences)


@dataclass(frozen=True)
class BiographySentence(ProseSentence):
    """A sentence of a biography, and the names of the fields that it rests on, or else its place in an article."""

    fields: tuple[str, ...]
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class KeyFact(Record):
    """A row of a display sheet, such as "Born" and a date."""

    label: str
    value: str


@dataclass(frozen=True, kw_only=True)
class Biography(Record):
    """A life in prose. `title` is the person's name."""

    title: str
    sentences: tuple[BiographySentence, ...]
    notices: tuple[str, ...] = ()
    language: str = "en"
    key_facts: tuple[KeyFact, ...] = ()

    @property
    def text(self) -> str:
        """The biography as one paragraph."""
        return " ".join(sentence.text for sentence in self.sentences)


@dataclass(frozen=True)
class GlossaryEntry(Record):
    """A key term and what it means. The first of `evidence` is where the source explains it.

    `checked` and `warning` are as for a question.
    """

    term: str
    definition: str
    evidence: tuple[Evidence, ...] = ()
    checked: bool = field(default=False, kw_only=True)
    warning: str | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if not self.term.strip() or not self.definition.strip():
            raise ValueError("the term or its definition is empty")

    @property
    def page_label(self) -> str:
        """The page on which to look the term up, or "" if the source has no pages."""
        return self.evidence[0].page_label if self.evidence else ""

    @property
    def sort_key(self) -> str:
        """For the order of the alphabet, whatever the case and the accents."""
        return anyascii(self.term).casefold()

    @property
    def is_quoted(self) -> bool:
        """Whether the definition is its evidence, word for word, after any label that the evidence stands under."""
        texts = tuple(each.text for each in self.evidence)
        return not self.warning and self.definition.endswith(texts) and all(text in self.definition for text in texts)

    @property
    def status(self) -> QuestionStatus:
        """As for a question."""
        if self.warning:
            return "doubt"
        return "ready" if self.checked else "unchecked"


@dataclass(frozen=True, kw_only=True)
class Glossary(Record):
    """A document's key terms."""

    title: str
    entries: tuple[GlossaryEntry, ...]
    notices: tuple[str, ...] = ()
    language: str = "en"


Result = Quiz | Summary | Biography | Glossary


@dataclass(frozen=True, kw_only=True)
class RevisionSheet:
    """Results to print as one hand-out. It is not saved, since each of its parts can be."""

    title: str
    summaries: tuple[Summary, ...] = ()
    glossary: Glossary | None = None
    quiz: Quiz | None = None

    @property
    def parts(self) -> tuple[Result, ...]:
        """Those that have something in them, in the order of the page."""
        parts = (*self.summaries, self.glossary, self.quiz)
        return tuple(part for part in parts if part and items_in(part))

    @property
    def language(self) -> str:
        """That of its first part."""
        return self.parts[0].language if self.parts else "en"


Exportable = Result | RevisionSheet


def items_in(result: Result) -> tuple[Question | GlossaryEntry | SummarySentence | BiographySentence, ...]:
    """The questions, entries or sentences."""
    match result:
        case Quiz():
            return result.questions
        case Glossary():
            return result.entries
        case _:
            return result.sentences


def kind_name(kind: type[Exportable]) -> str:
    """What messages call it."""
    return "revision sheet" if kind is RevisionSheet else kind.__name__.lower()
