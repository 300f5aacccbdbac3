"""Turns the judge's chances into a decision: drop an item, call it ready, or name the reason for doubt."""

from collections.abc import Iterator, Sequence
from math import prod

from quizwright.quiz.records import Distractor, Verified

# A draft or an option past these never goes into a quiz, and an edit past them is put in doubt.
_WRONG_KEY, _SECOND_RIGHT = 0.2, 0.2
_LEAST_SOUND, _LEAST_GOOD = 0.3, 0.3
# For the chance that a whole item is usable.
READY, PASSABLE = 0.4, 0.15


def may_stand(verified: Verified) -> bool:
    return verified.verdict.sound >= _LEAST_SOUND and verified.verdict.wrong_key < _WRONG_KEY


def may_serve(distractor: Distractor) -> bool:
    return distractor.good >= _LEAST_GOOD and distractor.right < _SECOND_RIGHT


def confidence(verified: Verified, distractors: Sequence[Distractor] = ()) -> float:
    """The chance that the item is usable as it is."""
    return verified.verdict.sound * prod(each.good for each in distractors)


def key_doubts(verified: Verified, distractors: Sequence[Distractor] = ()) -> Iterator[str]:
    """Whatever could make a right answer be marked wrong."""
    if verified.verdict.wrong_key >= _WRONG_KEY:
        yield f"Check the key: the text does not seem to support “{verified.draft.key}”."
    for each in distractors:
        if each.right >= _SECOND_RIGHT:
            yield f"“{each.text}” may be a right answer too."


def likeliest_fault(verified: Verified, distractors: Sequence[Distractor] = ()) -> str | None:
    """None for an item that is ready."""
    if confidence(verified, distractors) >= READY:
        return None
    verdict = verified.verdict
    risks = {
        f"Check the key: the text may not support “{verified.draft.key}”.": verdict.wrong_key,
        "The question may be unclear to a pupil who cannot see the text.": verdict.unclear,
        "The question may be about a minor point.": verdict.trivial,
    }
    for each in distractors:
        risks[f"“{each.text}” may be a right answer too."] = each.right
        risks[f"“{each.text}” may be too easy to rule out."] = 1 - each.good - each.right
    return max(risks, key=lambda reason: risks[reason])
