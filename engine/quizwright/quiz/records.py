"""What passes from one stage of the quiz to the next: write, propose options, verify, refine, select."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from quizwright.core.results import Evidence, Question
from quizwright.documents.source import Sentence
from quizwright.languages.en.reference import leans_back
from quizwright.languages.words import roots

Skill = Literal["recall", "why", "effect", "example", "contrast"]
SKILLS: tuple[Skill, ...] = get_args(Skill)


@dataclass(frozen=True)
class Passage:
    """A few sentences in a row: all that a writer or the judge sees of a document."""

    topic: str
    sentences: tuple[Sentence, ...]

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


@dataclass(frozen=True)
class Order:
    """Asks a writer for `count` drafts that test some of `skills`, with their answers in `sentences`, best first."""

    passage: Passage
    sentences: tuple[Sentence, ...]
    skills: tuple[Skill, ...]
    count: int


@dataclass(frozen=True)
class Draft:
    """A question whose answer stands in `sentence`. `wrong` has any wrong options that came with it, unchecked."""

    passage: Passage
    sentence: Sentence
    skill: Skill
    stem: str
    key: str
    wrong: tuple[str, ...] = ()

    @property
    def grounds(self) -> tuple[Sentence, ...]:
        """The sentence, with a neighbour in its paragraph if it leans on that or the key needs it."""
        missing = roots(self.key) - roots(self.sentence.text)

        def is_needed(other: Sentence) -> bool:
            gap = other.index - self.sentence.index
            is_neighbour = abs(gap) == 1 and other.paragraph == self.sentence.paragraph
            is_leant_on = gap == -1 and leans_back(self.sentence.text)
            return gap == 0 or (is_neighbour and (is_leant_on or 2 * len(missing & roots(other.text)) > len(missing)))

        return tuple(filter(is_needed, self.passage.sentences))

    @property
    def evidence(self) -> Evidence:
        return replace(self.grounds[0].evidence, text=" ".join(each.evidence.text for each in self.grounds))


@dataclass(frozen=True)
class Definition:
    term: str
    meaning: str
    sentence: Sentence


@dataclass(frozen=True)
class Distractor:
    """A proposal with the chances that it is `good` (wrong, but believable) and that it is `right` as well."""

    text: str
    good: float
    right: float


@dataclass(frozen=True)
class Verdict:
    """The chances that a stem and key are `sound`, with no fault at all, and that they have each fault."""

    sound: float
    wrong_key: float
    unclear: float
    trivial: float


@dataclass(frozen=True)
class Verified:
    """A draft, the verdict on it, and its judged options, best first."""

    draft: Draft
    verdict: Verdict
    distractors: tuple[Distractor, ...] = ()


@dataclass(frozen=True)
class Item:
    """A question as it would stand in the quiz, and the draft that it was made from."""

    question: Question
    draft: Draft

    @property
    def confidence(self) -> float:
        return self.question.confidence or 0.0
