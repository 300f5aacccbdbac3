"""Turns the judge's chances into a decision: drop an item, call it ready, or name the reason for doubt."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod

from quizwright.languages.words import overlap
from quizwright.quiz.checks import judge
from quizwright.quiz.checks.rules import faint_cue
from quizwright.quiz.checks.sets import set_counts
from quizwright.quiz.records import Distractor, Verdict, Verified

# A draft or an option past these never goes into a quiz.
_WRONG_KEY, _SECOND_RIGHT = 0.075, 0.1
_LEAST_SOUND, _LEAST_GOOD = 0.45, 0.45
# Past this, most drafts are about a passing detail.
_MINOR = 0.25
# A guest may reason further from the text than the checks can follow. Within this its draft stays, but in doubt.
_GUEST_WRONG_KEY = 0.2
# Under this chance from the checker, the judge so seldom saves a draft that it is not asked.
WORTH_JUDGING = 0.75
# An edit past this is put in doubt, however good the rest of it is. Under it, most alarms would be false.
LIKELY_MISMARKED = 0.3
# The same for any other fault. On the development labels, it flags an option in 3% of usable items, and 71% of
# the absurd options.
_PLAIN = 0.7
# The risk from two distractors that share all their words. On an edit, `rules.set_flaw` finds those.
_ALIKE = 0.6
# For the chance that a whole item is usable: to be shown as ready, and to be shown at all. The judge has learnt from
# our writer, and underrates a guest's longer keys.
READY, _PASSABLE, _GUEST_PASSABLE = 0.63, 0.45, 0.33
# A typed item is usable about as often as this power of its draft's soundness, on 245 labelled development items. A
# stem that is a little loose has other right answers, which options would have ruled out.
_TYPED_POWER = 4


def is_promising(verdict: Verdict, *, by_guest: bool = False) -> bool:
    return verdict.sound >= _LEAST_SOUND and verdict.wrong_key < (_GUEST_WRONG_KEY if by_guest else _WRONG_KEY)


def is_minor(verdict: Verdict) -> bool:
    return verdict.trivial >= _MINOR


def passable(*, by_guest: bool) -> float:
    return _GUEST_PASSABLE if by_guest else _PASSABLE


def may_serve(distractor: Distractor) -> bool:
    return distractor.good >= _LEAST_GOOD and distractor.right < _SECOND_RIGHT


def confidence(verified: Verified, distractors: Sequence[Distractor] = ()) -> float:
    """The chance that the item is usable as it is."""
    texts, goods = [each.text for each in distractors], [each.good for each in distractors]
    if len(distractors) < 2:
        return verified.verdict.sound * prod(goods)
    counts = set_counts(verified.draft, texts, goods)
    return verified.verdict.sound * judge.chances("fair", [judge.Reading.of_counts(counts)])[0]


def typed_confidence(verified: Verified) -> float:
    """The same, for an item whose answer the pupil types."""
    return verified.verdict.sound**_TYPED_POWER


def typed_fault(verified: Verified) -> str | None:
    """None for a typed item that is ready."""
    is_loose = typed_confidence(verified) < READY
    loose = "A pupil may give a right answer that is not accepted. Add any that you can think of."
    return likeliest_fault(verified) or (loose if is_loose else None)


def key_doubts(verified: Verified, distractors: Sequence[Distractor] = ()) -> Iterator[str]:
    """Whatever could make a right answer be marked wrong."""
    if verified.verdict.wrong_key >= LIKELY_MISMARKED:
        yield f"Check the key: the text does not seem to support “{verified.draft.key}”."
    for each in distractors:
        if each.right >= LIKELY_MISMARKED:
            yield f"“{each.text}” may be a right answer too."


def likeliest_fault(verified: Verified, distractors: Sequence[Distractor] = ()) -> str | None:
    """None for an item that is ready."""
    if verified.verdict.wrong_key >= _WRONG_KEY:
        return _key_doubt(verified)
    if confidence(verified, distractors) >= READY:
        return None
    risks = _risks(verified, distractors)
    return _cue(verified, distractors) or max(risks, key=lambda reason: risks[reason])


def plain_fault(verified: Verified, distractors: Sequence[Distractor] = ()) -> str | None:
    """For an item that the teacher has chosen: small risks that only add up are no reason to trouble her."""
    risks = _risks(verified, distractors)
    likeliest = max(risks, key=lambda reason: risks[reason])
    return likeliest if risks[likeliest] >= _PLAIN else _cue(verified, distractors)


def _risks(verified: Verified, distractors: Sequence[Distractor]) -> dict[str, float]:
    verdict = verified.verdict
    risks = {
        _key_doubt(verified): verdict.wrong_key,
        "The question may be unclear to a pupil who cannot see the text.": verdict.unclear,
        "The question may be about a minor point.": verdict.trivial,
    }
    for each in distractors:
        risks[f"“{each.text}” may be a right answer too."] = each.right
        risks[f"“{each.text}” may be too easy to rule out."] = 1 - each.good - each.right
    for first, second in combinations(distractors, 2):
        risks[f"“{first.text}” and “{second.text}” are much alike."] = _ALIKE * overlap(first.text, second.text)
    return risks


def _key_doubt(verified: Verified) -> str:
    return f"Check the key: the text may not support “{verified.draft.key}”."


def _cue(verified: Verified, distractors: Sequence[Distractor]) -> str | None:
    return faint_cue(verified.draft.stem, verified.draft.key, [each.text for each in distractors])
