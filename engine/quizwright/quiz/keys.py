"""Checks each key: the checker must reach it from the text, and must agree that it answers the stem."""

from collections.abc import Iterable, Sequence

from quizwright import checker
from quizwright.language.spelling import for_model
from quizwright.language.words import overlap, roots, share_in
from quizwright.models.runtime import Models
from quizwright.quiz import ranker
from quizwright.quiz.candidate import Candidate
from quizwright.results import BLANK
from quizwright.source import Sentence, Source

_LEAST_AGREEMENT = 0.5
_LEAST_RIGHTNESS = 0.98


def passage(candidate: Candidate, source: Source, others: Iterable[Sentence] = ()) -> str:
    """What the checker reads: the evidence, the sentence before it, and any `others`, in the text's order."""
    return in_order([*source.before(candidate.sentence, 1), candidate.sentence, *others])


def in_order(sentences: Iterable[Sentence]) -> str:
    """The sentences as one text, each once, in the source's order."""
    return " ".join(sentence.text for sentence in sorted(set(sentences), key=lambda sentence: sentence.index))


def with_right_keys(candidates: Sequence[Candidate], source: Source, models: Models) -> list[Candidate]:
    """The candidates that pass, with their scores revised."""
    texts = {candidate: passage(candidate, source, _rivals(candidate, source)) for candidate in candidates}
    # A completion is the text's own statement, so its key needs no second opinion.
    written = [candidate for candidate in candidates if BLANK not in candidate.stem]
    chances = checker.rightness(models, [(texts[candidate], candidate.stem, candidate.key) for candidate in written])
    for candidate, chance in zip(written, chances, strict=True):
        candidate.features |= {"draft": ranker.logit(candidate.score), "key_sureness": _sureness(chance)}
        candidate.score = ranker.chance("question", candidate.features)
    doubted = [candidate for candidate, chance in zip(written, chances, strict=True) if chance < _LEAST_RIGHTNESS]
    agreed = [candidate for candidate in candidates if candidate not in doubted]
    answers = checker.answers(models, [(texts[candidate], candidate.stem) for candidate in agreed])
    for candidate, answer in zip(agreed, answers, strict=True):
        key = for_model(candidate.key)
        candidate.features["answer_overlap"] = overlap(answer, key)
        candidate.features["answer_agreement"] = _agreement(answer, key, candidate.stem)
    return [candidate for candidate in agreed if candidate.features["answer_agreement"] >= _LEAST_AGREEMENT]


def _sureness(chance: float) -> float:
    """The checker says yes to most keys, so only the log-odds near the top tell good questions from poor ones."""
    return max(ranker.logit(chance), 3)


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
