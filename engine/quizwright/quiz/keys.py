"""Checks each key: the checker must reach it from the text, and must agree that it answers the stem."""

from collections.abc import Iterable

from quizwright.documents.source import Sentence, Source
from quizwright.languages.en.stand_ins import for_model
from quizwright.languages.en.words import overlap, roots, share_in
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.quiz import ranker
from quizwright.quiz.candidate import Candidate

_LEAST_AGREEMENT = 0.5
_LEAST_RIGHTNESS = 0.98


def passage(candidate: Candidate, source: Source, others: Iterable[Sentence] = ()) -> str:
    """What the checker reads: the evidence, the sentence before it, and any `others`, in the text's order."""
    return in_order([*source.before(candidate.sentence, 1), candidate.sentence, *others])


def in_order(sentences: Iterable[Sentence]) -> str:
    """The sentences as one text, each once, in the source's order."""
    return " ".join(sentence.text for sentence in sorted(set(sentences), key=lambda sentence: sentence.index))


def check_key(candidate: Candidate, source: Source, models: Models) -> None:
    """Settle `key_stands` for a written question, and revise its score."""
    text = passage(candidate, source, _rivals(candidate, source))
    [chance] = checker.rightness(models, [(text, candidate.stem, candidate.key)])
    candidate.features |= {"draft": ranker.logit(candidate.score), "key_sureness": _sureness(chance)}
    candidate.score = ranker.chance("question", candidate.features)
    candidate.key_stands = False
    if chance >= _LEAST_RIGHTNESS:
        [answer], key = checker.answers(models, [(text, candidate.stem)]), for_model(candidate.key)
        candidate.features["answer_overlap"] = overlap(answer, key)
        candidate.key_stands = _agreement(answer, key, candidate.stem) >= _LEAST_AGREEMENT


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
