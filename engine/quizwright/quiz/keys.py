"""Checks each key: the checker must reach it from the text, and must agree that it answers the stem."""

from collections.abc import Iterable, Sequence

from quizwright import checker
from quizwright.language.spelling import for_model
from quizwright.language.words import overlap, roots, share_in
from quizwright.models.runtime import Models
from quizwright.quiz import ranker
from quizwright.quiz.candidate import Candidate
from quizwright.source import Sentence, Source

_LEAST_AGREEMENT = 0.5
_LEAST_RIGHTNESS = 0.6


def passage(candidate: Candidate, source: Source, others: Iterable[Sentence] = ()) -> str:
    """What the checker reads: the evidence, the sentence before it, and any `others`, in the text's order."""
    chosen = {*source.before(candidate.sentence, 1), candidate.sentence, *others}
    return " ".join(sentence.text for sentence in sorted(chosen, key=lambda sentence: sentence.index))


def with_right_keys(candidates: Sequence[Candidate], source: Source, models: Models) -> list[Candidate]:
    """The candidates that pass, with their scores revised."""
    texts = {candidate: passage(candidate, source, _rivals(candidate, source)) for candidate in candidates}
    answers = checker.answers(models, [(texts[candidate], candidate.stem) for candidate in candidates])
    for candidate, answer in zip(candidates, answers, strict=True):
        key = for_model(candidate.key)
        candidate.features["answer_overlap"] = overlap(answer, key)
        candidate.features["answer_agreement"] = _agreement(answer, key, candidate.stem)
    reached = [candidate for candidate in candidates if candidate.features["answer_agreement"] >= _LEAST_AGREEMENT]
    chances = checker.rightness(models, [(texts[candidate], candidate.stem, candidate.key) for candidate in reached])
    for candidate, chance in zip(reached, chances, strict=True):
        candidate.features["key_rightness"] = ranker.logit(chance)
        candidate.score = ranker.chance("question", candidate.features)
    return [candidate for candidate, chance in zip(reached, chances, strict=True) if chance >= _LEAST_RIGHTNESS]


def _rivals(candidate: Candidate, source: Source) -> list[Sentence]:
    """The other sentence that fits the stem best. If the stem is vague, the checker may answer from there."""
    near = {*source.before(candidate.sentence, 1), candidate.sentence}
    return [sentence for sentence, share in source.search(candidate.stem) if sentence not in near and share >= 0.3][:1]


def _agreement(answer: str, key: str, stem: str) -> float:
    """How much of the shorter of the two the other holds, leaving aside words that come from the stem."""
    found, wanted = roots(answer) - roots(stem), roots(key) - roots(stem)
    numbers = {root for root in wanted if root[0].isdigit()}
    if not found or not wanted or not numbers <= found:
        return 0.0
    return max(len(found & wanted) / min(len(found), len(wanted)), share_in(key, answer))
