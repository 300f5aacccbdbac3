"""Plans a summary as points: a few of the source's sentences for each sentence that is to be written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise, product
from typing import Literal

import numpy as np

from quizwright.documents.cleaning import ends_sentence
from quizwright.documents.source import Sentence, Source
from quizwright.summary.attention import Attention
from quizwright.summary.quoting import quoted
from quizwright.summary.refine import LONGEST_CHAIN, Refiner

PointKind = Literal["overview", "answer", "detail"]
_FIRST_BONUS, _ENDING_BONUS, _ENDING_SENTENCES = 0.35, 0.6, 3
_OPENING_SHARE = 0.25
_MOST_HEADINGS = 12
# Against a cut that is a whole part away from its even place.
_HEADING_BREAK, _PARAGRAPH_BREAK = 0.6, 0.3
_LEAST_TO_ANSWER = 0.38
# An answer goes on to the end of its paragraph, in sentences that do not repeat the query.
_FOLLOWING_WEIGHT, _LOSS_A_STEP = 0.75, 0.06
_ELSEWHERE_SHARE = 0.8
_SPARE_DETAILS = 1


@dataclass(frozen=True)
class _Size:
    """A point gathers sentences up to so many `words`. None is beyond `reach` of its best, and nearer is better."""

    words: int
    reach: int


_MAIN_IDEA, _PART, _STORY_PART = _Size(50, 20), _Size(50, 8), _Size(70, 30)
_OVERVIEW, _ANSWER, _DETAIL = _Size(20, 1000), _Size(42, 8), _Size(24, 2)


@dataclass(frozen=True)
class Point:
    """`sentences` are in the text's order. `best` is the weightiest, after any that it leans on.

    An overview also has the `outline` of the document.
    """

    kind: PointKind
    sentences: tuple[Sentence, ...]
    best: tuple[Sentence, ...]
    outline: tuple[str, ...] = ()

    def is_beside(self, other: "Point") -> bool:
        """Whether the two share a paragraph, or have sentences that are neighbours."""
        pairs = product(self.sentences, other.sentences)
        return any(ours.paragraph == theirs.paragraph or abs(ours.index - theirs.index) == 1 for ours, theirs in pairs)

    def passage(self, sentences: Sequence[Sentence] = ()) -> str:
        """All its sentences or some of them, under their headings, as the language model reads them."""
        lines = []
        for topic, group in groupby(sentences or self.sentences, lambda sentence: sentence.topic):
            lines += [topic, " ".join(each.text for each in quoted(list(group)))]
        headings = f"({', '.join(self.outline)})" if self.outline else ""
        return "\n".join(filter(None, [*lines, headings]))


def whole_text(
    attention: Attention, source: Source, count: int, gate: float, *, is_story: bool, singly: bool = False
) -> list[Point]:
    """The main idea, then a point for each part of the text. A story is just told, down to its ending.

    If they are taken `singly`, each point adds just one of the source's sentences.
    """
    if not attention.sentences:
        return []
    planner, weights = _Planner(attention, source, gate, singly), attention.weights.copy()
    weights[0] += _FIRST_BONUS
    rows, outline = np.arange(len(weights)), () if singly else _outline(source)
    points: list[Point | None]
    if outline:
        # An overview tells of no slide in particular, so it takes nothing from the other points.
        points = [_Planner(attention, source, gate).point("overview", weights, _OVERVIEW, outline)]
        size, left = _PART, rows
    elif is_story and count > 1:
        weights[-_ENDING_SENTENCES:] += _ENDING_BONUS
        points, size, left = [], _STORY_PART, rows
    else:
        is_opening = rows < max(1, len(rows) * min(_OPENING_SHARE, 1 / count))
        main_idea = planner.point("detail", weights * is_opening, _MAIN_IDEA)
        start = main_idea.best[-1].index if main_idea else 0
        is_left = [sentence.index >= start and sentence not in planner.chosen for sentence in attention.sentences]
        points, size, left = [main_idea], _PART, rows[is_left]
    for part in _parts([attention.sentences[row] for row in left], count - len(points)):
        points.append(planner.point("detail", weights * np.isin(rows, left[part]), size))
    return [point for point in points if point]


def answer(attention: Attention, source: Source, count: int, gate: float) -> list[Point]:
    """The answer, then further points by their weight. There may be a spare, since some will prove not to help."""
    planner, weights = _Planner(attention, source, gate), _with_continuation(attention)
    weights = np.where(weights >= _LEAST_TO_ANSWER, weights, 0)
    first = _Planner(attention, source, gate).point("answer", weights, _ANSWER)
    if first is None:
        return []
    # One sentence cannot say all that the answer draws on, so only its best counts as covered.
    planner.point("answer", weights, _Size(words=0, reach=1))
    details: list[Point] = []
    wanted = count - 1 + _SPARE_DETAILS if count > 1 else 0
    while len(details) < wanted and (point := planner.point("detail", weights, _DETAIL)):
        if point.sentences != first.sentences:
            # A point that leans on an earlier one takes its place.
            details = [*(each for each in details if not set(each.sentences) <= set(point.sentences)), point]
    return [first, *details]


def _with_continuation(attention: Attention) -> np.ndarray:
    best = attention.sentences[int(np.argmax(attention.weights))]
    shares_paragraph = np.array([sentence.paragraph == best.paragraph for sentence in attention.sentences])
    steps = np.array([sentence.index - best.index for sentence in attention.sentences])
    following = (_FOLLOWING_WEIGHT - _LOSS_A_STEP * steps) * (shares_paragraph & (steps > 0))
    return np.maximum(attention.weights * np.where(shares_paragraph, 1, _ELSEWHERE_SHARE), following)


class _Planner:
    def __init__(self, attention: Attention, source: Source, gate: float, singly: bool = False) -> None:
        self._refiner, self._singly = Refiner(attention, source, gate), singly
        self._places = np.array([sentence.index for sentence in attention.sentences])
        self.chosen = self._refiner.chosen

    def point(self, kind: PointKind, weights: np.ndarray, size: _Size, outline: tuple[str, ...] = ()) -> Point | None:
        best = self._refiner.take(weights, most=1 if self._singly else LONGEST_CHAIN)
        if not best:
            return None
        distances = np.abs(self._places - best[-1].index)
        nearby = weights * np.exp(-distances / size.reach) * (distances <= size.reach)
        gathered = set(best)
        while not self._singly and _words_in(gathered) < size.words and (more := self._refiner.take(nearby)):
            gathered.update(more)
        return Point(kind, tuple(sorted(gathered, key=lambda sentence: sentence.index)), tuple(best), outline)


def _parts(sentences: Sequence[Sentence], count: int) -> list[slice]:
    """Up to `count` stretches of about equal length, cut at a heading or else a paragraph where one is near."""
    count = min(count, len(sentences))
    if count < 1:
        return []
    places = np.cumsum([_words_in([sentence]) for sentence in sentences])[:-1] * count / _words_in(sentences)
    breaks = np.array([_strength_of_break(*pair) for pair in pairwise(sentences)])
    cuts = [0]
    for number in range(1, count):
        # Each part keeps at least one sentence.
        allowed = slice(cuts[-1], len(sentences) - (count - number))
        cuts.append(cuts[-1] + 1 + int(np.argmax((breaks - np.abs(places - number))[allowed])))
    return [slice(*ends) for ends in pairwise([*cuts, len(sentences)])]


def _strength_of_break(before: Sentence, after: Sentence) -> float:
    if before.topic != after.topic:
        return _HEADING_BREAK
    return _PARAGRAPH_BREAK if before.paragraph != after.paragraph else 0


def _outline(source: Source) -> tuple[str, ...]:
    """The headings of slides or notes, which seldom state their main idea. Prose has no outline."""
    if sum(ends_sentence(sentence.text) for sentence in source.sentences) > len(source.sentences) * 2 / 3:
        return ()
    topics = list(dict.fromkeys(sentence.topic for sentence in source.sentences if sentence.topic))
    title = f"{source.document.title}: ".casefold()
    headings = [topic[len(title) :] if topic.casefold().startswith(title) else topic for topic in topics]
    return tuple(headings[:: (len(headings) - 1) // _MOST_HEADINGS + 1]) if len(headings) > 2 else ()


def _words_in(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.text.split()) for sentence in sentences)
