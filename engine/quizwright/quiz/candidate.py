"""A question on its way through the pipeline."""

import re
from dataclasses import dataclass, field
from itertools import chain

from quizwright.core.results import BLANK, Question
from quizwright.documents.source import Sentence, Source
from quizwright.quiz.prompts import Window

Features = dict[str, float]
_REASONING = re.compile(
    r"\bwhy\b|\bhow (?!many|much|long|old|far|often|high|tall|deep|big|large|wide)"
    r"|\bwhat (?:happen|would happen|will happen|cause|led|leads|makes|made|allow|effect|result|explains)"
    r"|\b(?:effect|result|purpose|reason|consequence|cause|role|function) (?:of|for|that)\b"
    rf"|\b(?:because|because of|due to|so that|in order to|results? in|leads? to|led to|caused by) {BLANK}",
    re.IGNORECASE,
)


@dataclass
class Distractor:
    """`features` are what the ranker judges it by, and `score` is the chance that it is a good wrong option.

    `rightness` is the checker's chance that it answers the stem, or None until the checker has been asked.
    """

    text: str
    features: Features = field(default_factory=dict)
    score: float = 0.0
    rightness: float | None = None


@dataclass(eq=False)
class Candidate:
    """Each stage adds to `features` and revises `score`, the chance that the question is good so far.

    `prominent` has the roots that are all over the text. A pupil will guess an option that alone has one.
    `key_stands` is None until the checker has been asked about the key, and `refusals` counts the options it refused.
    """

    sentence: Sentence
    window: Window
    stem: str
    key: str
    features: Features = field(default_factory=dict)
    score: float = 0.0
    distractors: list[Distractor] = field(default_factory=list)
    prominent: frozenset[str] = frozenset()
    key_stands: bool | None = None
    refusals: int = 0


def candidate_for(question: Question, source: Source) -> Candidate:
    """A finished item as a candidate again, on the sentence of its evidence or else on the one that fits it best."""
    key = "" if question.type == "true_false" else question.key
    quoted = (sentence for sentence in source.sentences if sentence.evidence.text == question.evidence.text)
    fitting = (sentence for sentence, _ in source.search(f"{question.stem} {key} {question.evidence.text}"))
    sentence = next(chain(quoted, fitting), source.sentences[0])
    return Candidate(sentence, Window(sentence.topic, "", sentence.text), question.stem, key)


def asks_for_reasoning(stem: str) -> bool:
    """Whether a stem asks why, how or with what effect."""
    return bool(_REASONING.search(stem))
