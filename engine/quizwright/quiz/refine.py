"""The second pass: a sound draft whose options let it down goes back to the writer for more."""

from collections.abc import Sequence
from dataclasses import replace

from quizwright.documents.source import Source
from quizwright.quiz import options
from quizwright.quiz.checks.doubts import READY, confidence
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.records import Verified
from quizwright.quiz.types.choice import best_set
from quizwright.quiz.verifying import adding
from quizwright.quiz.writers import Writer

_WORTH_MENDING = 0.55


def with_more_options(drafts: Sequence[Verified], source: Source, writer: Writer, verifier: Verifier) -> list[Verified]:
    """The writer is told which options passed, and asked for others."""
    shown = [replace(each.draft, wrong=tuple(option.text for option in each.distractors)) for each in drafts]
    proposals = [
        options.serving(texts, each.draft, source)
        for each, texts in zip(drafts, writer.wrong_options(shown, again=True), strict=True)
    ]
    return adding(drafts, proposals, verifier)


def needs_options(verified: Verified, wrong_count: int) -> bool:
    if verified.verdict.sound < _WORTH_MENDING:
        return False
    chosen = best_set(verified, wrong_count)
    return not chosen or confidence(verified, chosen) < READY
