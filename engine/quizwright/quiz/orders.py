"""Decides what the writer is asked for: central passages from all over the document, a few drafts on each."""

import math
from collections import Counter
from collections.abc import Iterable

from quizwright.documents.source import Sentence, Source
from quizwright.quiz.passages import centrality, cut
from quizwright.quiz.records import Order, Passage, Skill
from quizwright.quiz.salience import salience

# Reading a passage costs as much as writing two drafts, so each is asked for several.
_USUAL_DRAFTS, _MOST_DRAFTS = 3, 6
_SECOND_DRAFT = 0.5
# The first wave is small, so that the first question comes early. Later ones are as large as memory allows.
_FIRST_WAVE, _WAVE = 2, 8


class OrderBook:
    """Keeps track of which of the askable sentences have been asked about."""

    def __init__(self, source: Source, askable: Iterable[Sentence], taken: Iterable[Sentence]) -> None:
        self._source, self._taken = source, set(taken)
        self._open = {each: salience(each, source) for each in askable if each not in self._taken}
        self._has_begun = bool(self._taken)

    def waves(self, drafts: int, skills: tuple[Skill, ...]) -> list[list[Order]]:
        """Orders for about so many drafts, or fewer if the text runs out. Each wave spans the document."""
        passages = self._spread(math.ceil(drafts / _USUAL_DRAFTS))
        chances = [(worth, passage) for passage in passages for worth in self._draft_worths(passage)]
        counts = Counter(passage for _, passage in sorted(chances, key=lambda chance: -chance[0])[:drafts])
        orders = [Order(each, self._open_in(each), skills, counts[each]) for each in passages if counts[each]]
        starts_small = not self._has_begun and len(orders) > _FIRST_WAVE + 1
        opening = sorted(orders, key=self._promise)[-_FIRST_WAVE:] if starts_small else []
        rest = [order for order in orders if order not in opening]
        later = math.ceil(len(rest) / _WAVE)
        return list(filter(None, [opening, *(rest[start::later] for start in range(later))]))

    def close(self, sentences: Iterable[Sentence]) -> None:
        self._taken.update(sentences)
        self._open = {each: worth for each, worth in self._open.items() if each not in self._taken}

    def put_off(self, sentences: Iterable[Sentence]) -> None:
        """They have had a draft. If it fails, a salient sentence is still a better hope than one that is not."""
        for sentence in self._open.keys() & set(sentences):
            self._open[sentence] *= _SECOND_DRAFT
        self._has_begun = True

    def _spread(self, count: int) -> list[Passage]:
        """The most promising passage in each of `count` parts of the document."""
        passages = [passage for passage in cut(self._source) if self._open_in(passage)]
        count = min(count, len(passages))
        parts = (passages[part * len(passages) // count : (part + 1) * len(passages) // count] for part in range(count))
        return [max(part, key=self._worth) for part in parts]

    def _worth(self, passage: Passage) -> float:
        asked = len(self._taken.intersection(passage.sentences))
        best = self._draft_worths(passage)[:_USUAL_DRAFTS]
        return centrality(passage, self._source) * sum(best) / (1 + asked)

    def _draft_worths(self, passage: Passage) -> list[float]:
        """What each further draft on the passage is worth, falling. A good sentence can give a second question."""
        firsts = [self._open[sentence] for sentence in self._open_in(passage)]
        return sorted([*firsts, _SECOND_DRAFT * firsts[0]], reverse=True)[:_MOST_DRAFTS]

    def _promise(self, order: Order) -> float:
        return self._worth(order.passage)

    def _open_in(self, passage: Passage) -> tuple[Sentence, ...]:
        """The most salient first."""
        return tuple(sorted(filter(self._open.get, passage.sentences), key=lambda each: -self._open[each]))
