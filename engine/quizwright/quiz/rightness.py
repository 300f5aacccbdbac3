"""Asks whether an option is a right answer, by the evidence or by anything else in the document."""

from collections.abc import Sequence
from typing import NamedTuple

from quizwright.core.results import BLANK
from quizwright.documents.source import Sentence, Source
from quizwright.languages.en.reference import leans_back
from quizwright.languages.en.words import roots, share_in
from quizwright.models import checker
from quizwright.models.catalogue import Role
from quizwright.models.runtime import Models
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.completion import filled
from quizwright.quiz.keys import in_order
from quizwright.quiz.ranker import logit

MOST_RIGHTNESS = 0.25
# The checker is slow to say that a statement follows, and quick to accept an option when it cannot see the key.
_FOLLOWING_BAR, _ALONE_BAR = 0.1, 0.5
# In log-odds. A good option lost matters less than a right one let through.
_CLEARLY_BELOW, _CLEARLY_ABOVE = 0.8, 0.5


class Doubt(NamedTuple):
    """A yes-or-no question about an option. If the chance of yes is above `bar`, the option may be right."""

    prompt: str
    bar: float

    def rightness(self, chance: float) -> float:
        """The chance on one scale for all doubts, where the bar is `MOST_RIGHTNESS`."""
        scaled = min(1, chance * MOST_RIGHTNESS / self.bar)
        return max(scaled, chance) if chance > self.bar else scaled

    def is_clear(self, guess: float) -> bool:
        """Whether the screener's chance is so far from the bar that the checker would hardly differ."""
        return not -_CLEARLY_BELOW < logit(guess) - logit(self.bar) < _CLEARLY_ABOVE


def change(text: str, key: str) -> str:
    """The words in which an option differs from the key. Long options that share a frame are compared by these."""
    return " ".join(word for word in text.split() if not roots(word) <= roots(key)) or text


def option_rightness(
    candidate: Candidate, options: Sequence[str], source: Source, models: Models, *, screened: bool = True
) -> list[float]:
    """The chance that each option, on its own, answers the stem.

    If `screened`, the screener settles a completion's clear doubts. It misses too much in a written question.
    """
    screened = screened and BLANK in candidate.stem and "screener" in models.roles
    waiting = {option: doubts(candidate, option, source) for option in options}
    chances = dict.fromkeys(options, 0.0)
    while asked := {o: left.pop(0) for o, left in waiting.items() if left and chances[o] <= MOST_RIGHTNESS}:
        found = _ask(models, "screener", list(asked.values())) if screened else {}
        unclear = [doubt for doubt in asked.values() if doubt not in found or not doubt.is_clear(found[doubt])]
        found |= _ask(models, "checker", unclear)
        for option, doubt in asked.items():
            chances[option] = max(chances[option], doubt.rightness(found[doubt]))
    return [chances[option] for option in options]


def _ask(models: Models, role: Role, asked: list[Doubt]) -> dict[Doubt, float]:
    return dict(zip(asked, checker.chance_of_yes(models, [doubt.prompt for doubt in asked], role), strict=True))


def doubts(candidate: Candidate, option: str, source: Source) -> list[Doubt]:
    """What to ask about an option: whether the evidence makes it right, and then whether a rival sentence does."""
    stem, rivals = candidate.stem, _rivals(candidate, option, source)
    if BLANK in stem:
        claim = filled(stem, option)
        own = Doubt(checker.entailment_prompt(filled(stem, candidate.key), claim), _FOLLOWING_BAR)
        return [own, *(Doubt(checker.entailment_prompt(rival.text, claim), MOST_RIGHTNESS) for rival in rivals)]
    own = Doubt(
        checker.rightness_prompt(in_order([*_grounds(candidate, source), *rivals]), stem, option), MOST_RIGHTNESS
    )
    # Beside the evidence the checker favours the key, so it reads the other sentence alone too.
    return [own, *(Doubt(checker.rightness_prompt(rival.text, stem, option), _ALONE_BAR) for rival in rivals)]


def _grounds(candidate: Candidate, source: Source) -> list[Sentence]:
    """The evidence, and the sentence before it if the question needs that."""
    sentence = candidate.sentence
    borrowed = roots(f"{candidate.stem} {candidate.key}") - roots(f"{sentence.text} {sentence.topic}")
    needed = [each for each in source.before(sentence, 1) if leans_back(sentence.text) or borrowed & roots(each.text)]
    return [*needed, sentence]


def _rivals(candidate: Candidate, option: str, source: Source) -> list[Sentence]:
    """The sentence from anywhere in the document that is likeliest to make the option right, if there is one."""
    own = change(option, candidate.key)
    return [
        sentence
        for sentence, _ in source.search(f"{candidate.stem} {option}")[:20]
        if sentence != candidate.sentence
        and share_in(own, sentence.text) >= 0.5
        and (share_in(candidate.stem, sentence.text) >= 0.25 or abs(sentence.index - candidate.sentence.index) == 1)
    ][:1]
