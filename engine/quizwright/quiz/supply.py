"""Hands out candidates with unchecked distractors, most promising first, and drafts more when they run low."""

from collections import Counter
from collections.abc import Callable, Sequence

from quizwright.documents.source import Source
from quizwright.languages.en.words import overlap
from quizwright.models.runtime import Models
from quizwright.quiz import kinds
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.distractors import propose_distractors
from quizwright.quiz.drafting import Round
from quizwright.quiz.numbers import is_quantity
from quizwright.quiz.proposals import Proposer

_HOPELESS = 0.03
_TRIES_A_FACT = 2


class Supply:
    """`tried` counts the candidates that have been handed out."""

    def __init__(self, rounds: Sequence[Round], source: Source, models: Models, *, with_distractors: bool) -> None:
        self._with_distractors, self._rounds_run = with_distractors, 0
        self._rounds, self._proposer = list(rounds), Proposer(source, models)
        self._waiting: list[Candidate] = []
        self._tries: Counter[tuple[int, str]] = Counter()

    @property
    def tried(self) -> int:
        return self._tries.total()

    def take(self, count: int, worth: Callable[[Candidate], float]) -> list[Candidate] | None:
        """Up to `count` more, or None if the text has no more to give.

        `worth` is what a candidate would add to the quiz so far, and 0 for one that cannot join it.
        """
        batch = self._best(count, worth)
        # The first round is only a quick start, so the second follows whatever it gave.
        if self._rounds and (self._rounds_run < 2 or len(batch) < count):
            self._rounds_run += 1
            fresh = self._rounds.pop(0)()
            self._waiting += fresh
            self._proposer.remember(fresh)
            batch = self._best(count, worth)
        if not batch:
            return [] if self._rounds else None
        self._waiting = [candidate for candidate in self._waiting if candidate not in batch]
        self._tries.update(_fact(candidate) for candidate in batch)
        if self._with_distractors:
            propose_distractors(batch, self._proposer)
        return batch

    def _best(self, count: int, worth: Callable[[Candidate], float]) -> list[Candidate]:
        """One wording of each fact. The other wording gets its turn if this one fails or turns out weak."""
        values = {c: worth(c) * self._ease(c) * 0.5 ** self._tries[_fact(c)] for c in self._waiting}
        batch: list[Candidate] = []
        for candidate in sorted(self._waiting, key=lambda candidate: -values[candidate]):
            repeats = any(c.sentence == candidate.sentence or overlap(c.key, candidate.key) == 1 for c in batch)
            if values[candidate] > _HOPELESS and self._tries[_fact(candidate)] < _TRIES_A_FACT and not repeats:
                batch.append(candidate)
        return batch[:count]

    def _ease(self, candidate: Candidate) -> float:
        """Numbers and listed things most often get good distractors."""
        is_easy = is_quantity(candidate.key) or kinds.is_listed(candidate.key)
        return 1.3 if is_easy and self._with_distractors else 1


def _fact(candidate: Candidate) -> tuple[int, str]:
    return candidate.sentence.index, candidate.key
