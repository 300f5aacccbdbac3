"""A question on its way through the pipeline."""

import re
from dataclasses import dataclass, field

from quizwright.quiz.prompts import Window
from quizwright.source import Sentence

Features = dict[str, float]
_REASONING = re.compile(
    r"\bwhy\b|\bhow (?!many|much|long|old|far|often|high|tall|deep|big|large|wide)"
    r"|\bwhat (?:happen|would happen|will happen|cause|led|leads|makes|made|allow|effect|result|explains)"
    r"|\b(?:effect|result|purpose|reason|consequence|cause|role|function) (?:of|for|that)\b",
    re.IGNORECASE,
)


@dataclass
class Distractor:
    """`features` are what the ranker judges it by, and `score` is the chance that it is a good wrong option."""

    text: str
    features: Features = field(default_factory=dict)
    score: float = 0.0


@dataclass(eq=False)
class Candidate:
    """Each stage adds to `features` and revises `score`, the chance that the question is good so far."""

    sentence: Sentence
    window: Window
    stem: str
    key: str
    features: Features = field(default_factory=dict)
    score: float = 0.0
    distractors: list[Distractor] = field(default_factory=list)


def asks_for_reasoning(stem: str) -> bool:
    """Whether a stem asks why, how or with what effect."""
    return bool(_REASONING.search(stem))
