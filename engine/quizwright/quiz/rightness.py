"""Asks the checker whether an option is a right answer, by the evidence or by anything else in the document."""

from collections.abc import Sequence

from quizwright import checker
from quizwright.language.reference import leans_back
from quizwright.language.words import roots, share_in
from quizwright.models.runtime import Models
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.completion import filled
from quizwright.quiz.keys import in_order
from quizwright.results import BLANK
from quizwright.source import Sentence, Source

MOST_RIGHTNESS = 0.25
# The checker is slow to say that a statement follows. This puts those chances on the scale of the others.
_FOLLOWING_WEIGHT = 2.5


def change(text: str, key: str) -> str:
    """The words in which an option differs from the key. Long options that share a frame are compared by these."""
    return " ".join(word for word in text.split() if not roots(word) <= roots(key)) or text


def option_rightness(candidate: Candidate, options: Sequence[str], source: Source, models: Models) -> list[float]:
    """The chance that each option, on its own, answers the stem."""
    rivals = {option: _rivals(candidate, option, source) for option in options}
    if BLANK in candidate.stem:
        chances = _following(candidate, rivals, models)
        return [chances[option] for option in options]
    own = _grounds(candidate, source)
    cases = [(in_order([*own, *rivals[option]]), candidate.stem, option) for option in options]
    chances = dict(zip(options, checker.rightness(models, cases), strict=True))
    # Beside the evidence the checker favours the key, so it reads the other sentence alone too.
    alone = [(rival.text, candidate.stem, o) for o in options for rival in rivals[o] if chances[o] <= MOST_RIGHTNESS]
    for (_, _, option), chance in zip(alone, checker.rightness(models, alone), strict=True):
        chances[option] = max(chances[option], chance if chance >= 2 * MOST_RIGHTNESS else chance / 2)
    return [chances[option] for option in options]


def _following(candidate: Candidate, rivals: dict[str, list[Sentence]], models: Models) -> dict[str, float]:
    """For a completion: whether the statement with the option follows from the true one, or from a rival sentence."""
    claims = {option: filled(candidate.stem, option) for option in rivals}
    true = filled(candidate.stem, candidate.key)
    found = checker.entailment(models, [(true, claim) for claim in claims.values()])
    chances = {option: min(1, _FOLLOWING_WEIGHT * chance) for option, chance in zip(claims, found, strict=True)}
    doubts = [(option, rival) for option in rivals if chances[option] <= MOST_RIGHTNESS for rival in rivals[option]]
    found = checker.entailment(models, [(rival.text, claims[option]) for option, rival in doubts])
    for (option, _), chance in zip(doubts, found, strict=True):
        chances[option] = max(chances[option], chance)
    return chances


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
