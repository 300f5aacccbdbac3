"""What every item type has to hand, and the parts of a question that they all fill in alike."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from quizwright.core.options import QuizOptions
from quizwright.core.results import Question
from quizwright.documents.source import Source
from quizwright.languages.en.reference import without_connective
from quizwright.models.runtime import Models
from quizwright.quiz.checks import doubts
from quizwright.quiz.records import Distractor, Draft, Item, Verified


@dataclass(frozen=True)
class Workshop:
    source: Source
    options: QuizOptions
    models: Models

    def dice(self, draft: Draft) -> random.Random:
        return random.Random(f"{self.options.seed} {draft.stem}")


def checked_item(verified: Verified, distractors: Sequence[Distractor], *, typed: bool = False, **parts: Any) -> Item:
    """An item that rests on the draft and on these of its distractors, or whose answer is `typed`."""
    if typed:
        confidence, warning = doubts.typed_confidence(verified), doubts.typed_fault(verified)
    else:
        confidence, warning = doubts.confidence(verified, distractors), doubts.likeliest_fault(verified, distractors)
    question = Question(
        **parts,
        evidence=verified.draft.evidence,
        explanation=explanation(verified.draft),
        confidence=round(confidence, 3),
        warning=warning,
        checked=True,
    )
    return Item(question, verified.draft)


def explanation(draft: Draft) -> str:
    """The source's own words, which cannot teach anything false."""
    return without_connective(" ".join(sentence.text for sentence in draft.grounds))
