"""Plans a summary as points: a few of the source's sentences for each sentence that is to be written."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import fmean
from typing import Literal

import numpy as np

from quizwright.documents.cleaning import ends_sentence
from quizwright.documents.source import Sentence, Source
from quizwright.languages.en.reference import leans_back
from quizwright.languages.words import roots, share_in
from quizwright.summary.attention import Attention, scaled
from quizwright.summary.joining import can_join
from quizwright.summary.quoting import quoted
from quizwright.summary.references import is_loose, is_vague, unpointed
from quizwright.summary.refine import Refiner

# A "detail" is summed up. The "answer" and each further "fact" of it are kept whole.
PointKind = Literal["overview", "detail", "answer", "fact"]
# A "brief" point is one sentence with the one that it leans on. A "single" point adds just one sentence.
Form = Literal["full", "brief", "single"]
_FIRST_BONUS, _ENDING_BONUS, _ENDING_SENTENCES = 0.35, 0.6, 3
_OPENING_SHARE = 0.25
_MOST_HEADINGS = 12
# Against a cut that is a whole part away from its even place.
_HEADING_BREAK, _PARAGRAPH_BREAK = 0.6, 0.3
_OPENER_BONUS, _SUBJECT_ROOTS, _OPENING_REACH = 0.6, 3, 4
# A sentence that leans on the best one finishes its thought.
_SEQUEL_GAIN = 2
_LEAST_CHANCE, _OPENING_SHARE_OF_BEST, _RIVAL_SHARE_OF_BEST = 0.25, 0.48, 0.4
_LEAST_CHANCE_ASIDE, _LEAST_CHANCE_LEANING = 0.3, 0.38
_VAGUE_SHARE, _DIGRESSION_SHARE = 0.85, 0.3
_DIGRESSION = re.compile(r"\b(?:[Ww]e (?:shall|will|won['’]t|have (?:seen|studied))|[Yy]ou may (?:know|recall|have))\b")
_ANSWER_WORDS_A_POINT = 38
_MOST_JOINED_WORDS, _MOST_WORDS_IN_THREE, _MOST_STANDING_WORDS = 58, 42, 44
# In words, against the length of a joined sentence.
_GAP_COST, _PARAGRAPH_COST, _LEANING_GAIN = 8, 14, 20


@dataclass(frozen=True)
class _Size:
    """A point gathers sentences up to so many `words`. None is beyond `reach` of its best, and nearer is better."""

    words: int
    reach: int


_MAIN_IDEA, _PART, _STORY_PART = _Size(40, 20), _Size(36, 8), _Size(40, 30)
_OVERVIEW = _Size(20, 1000)


@dataclass(frozen=True)
class Point:
    """`sentences` are in the text's order. `best` are those that stand in the summary if no new wording passes.

    An overview also has the `outline` of the document.
    """

    kind: PointKind
    sentences: tuple[Sentence, ...]
    best: tuple[Sentence, ...]
    outline: tuple[str, ...] = ()

    @property
    def is_kept_whole(self) -> bool:
        return self.kind in ("answer", "fact")

    def passage(self, sentences: Sequence[Sentence] = ()) -> str:
        """All its sentences or some of them, under their headings, as the language model reads them."""
        lines = []
        for topic, group in groupby(sentences or self.sentences, lambda sentence: sentence.topic):
            lines += [topic, " ".join(each.text for each in quoted(list(group)))]
        headings = f"({', '.join(self.outline)})" if self.outline else ""
        return "\n".join(filter(None, [*lines, headings]))


def whole_text(
    attention: Attention, source: Source, count: int, gate: float, *, is_story: bool, form: Form = "full"
) -> list[Point]:
    """The main idea, then a point for each part of the text. A story is just told, down to its ending."""
    if not attention.sentences:
        return []
    planner, weights, singly = _Planner(attention, source, gate, form), attention.weights.copy(), form == "single"
    weights[0] += _FIRST_BONUS
    rows, outline = np.arange(len(weights)), () if singly else _outline(source)
    points: list[Point | None]
    if outline:
        # An overview tells of no slide in particular, so it takes nothing from the other points.
        points = [_Planner(attention, source, gate).point("overview", weights, _OVERVIEW, outline)]
        size, left = _PART, rows
    elif is_story and count > 1:
        if not singly:
            opening = len(rows) // (2 * count)
            weights[:opening] = _as_openers(attention)[:opening]
        weights[-_ENDING_SENTENCES:] += _ENDING_BONUS
        points, size, left = [], _STORY_PART, rows
    else:
        is_opening = rows < max(1, len(rows) * min(_OPENING_SHARE, 1 / count))
        main_idea = planner.point("detail", (weights if singly else _as_openers(attention)) * is_opening, _MAIN_IDEA)
        start = main_idea.best[0].index if main_idea else 0
        is_left = [sentence.index >= start and sentence not in planner.chosen for sentence in attention.sentences]
        points, size, left = [main_idea], _PART, rows[is_left]
    for part in _parts([attention.sentences[row] for row in left], count - len(points)):
        points.append(planner.point("detail", weights * np.isin(rows, left[part]), size))
    return [point for point in points if point]


def answer(attention: Attention, chances: np.ndarray, source: Source, count: int, gate: float) -> list[Point]:
    """The likeliest parts of the answer, in the text's order, joined into `count` points at most."""
    chances = chances * _directness(attention.sentences)
    refiner = Refiner(attention, source, gate, lambda text: is_loose(unpointed(text, attention.query)))
    weights = chances * _may_answer(attention.sentences, chances)
    kept, most_words = set[Sentence](), _ANSWER_WORDS_A_POINT * count
    by_sentence = dict(zip(attention.sentences, chances, strict=True))
    while chain := refiner.take(weights):
        more = kept | set(chain)
        is_wanted = not kept or (_is_worth_adding(chain, kept, by_sentence) and _words_in(more) <= most_words)
        if is_wanted and len(_grouped(more, count)) <= count:
            kept = more
    groups = _grouped(kept, count) or [(attention.sentences[int(np.argmax(chances))],)]
    return [Point("fact" if row else "answer", group, group) for row, group in enumerate(groups)]


def _may_answer(sentences: Sequence[Sentence], chances: np.ndarray) -> np.ndarray:
    """The likely sentences, from the first strong paragraph on. One that stands far above the rest is enough."""
    best = chances.max()
    if np.sum(chances >= _RIVAL_SHARE_OF_BEST * best) == 1:
        return chances == best
    # A loose sentence would open the answer with the one before it.
    with_previous = (chances + np.r_[chances[0], chances[:-1]]) / 2
    strengths = np.where([is_loose(sentence.text) for sentence in sentences], with_previous, chances)
    opening = sentences[int(np.argmax((strengths >= _OPENING_SHARE_OF_BEST * best) | (chances == best)))]
    is_after = np.array([sentence.paragraph >= opening.paragraph for sentence in sentences])
    return is_after & (chances >= min(best, _LEAST_CHANCE))


def _directness(sentences: Sequence[Sentence]) -> np.ndarray:
    """Lower where the author turns to the reader."""
    return np.array([_DIGRESSION_SHARE if _DIGRESSION.search(sentence.text) else 1 for sentence in sentences])


def _is_worth_adding(chain: Sequence[Sentence], kept: set[Sentence], chances: dict[Sentence, float]) -> bool:
    """More is asked of a sentence that opens another paragraph, and more again if it brings one that it leans on."""
    new = [chances.get(sentence, 0) for sentence in chain if sentence not in kept]
    if any(sentence.paragraph == chain[-1].paragraph for sentence in kept):
        return len(new) < 2 or fmean(new) >= _LEAST_CHANCE_ASIDE
    return fmean(new) >= (_LEAST_CHANCE_ASIDE if len(new) < 2 else _LEAST_CHANCE_LEANING)


def _grouped(sentences: set[Sentence], count: int) -> list[tuple[Sentence, ...]]:
    """Neighbours are joined, the easiest first, until there are `count` groups or no more can be."""
    groups: list[tuple[Sentence, ...]] = [(each,) for each in sorted(sentences, key=lambda each: each.index)]
    while len(groups) > count:
        costs = [_cost_of_joining(*pair) for pair in pairwise(groups)]
        row = int(np.argmin(costs))
        if costs[row] == np.inf:
            break
        groups[row : row + 2] = [groups[row] + groups[row + 1]]
    return groups


def _cost_of_joining(first: tuple[Sentence, ...], second: tuple[Sentence, ...]) -> float:
    both, before, after = first + second, first[-1], second[0]
    clauses = sum(1 + sentence.text.count(";") for sentence in both)
    is_prose = ends_sentence(before.text)
    most = _MOST_WORDS_IN_THREE if clauses > 2 else _MOST_JOINED_WORDS
    has_gap, has_break = after.index > before.index + 1, after.paragraph != before.paragraph
    # A semicolon between distant sentences would tie facts that the text does not.
    if _words_in(both) > most or not can_join(before, after) or (is_prose and has_gap and has_break):
        return np.inf
    apart = _GAP_COST * has_gap + _PARAGRAPH_COST * has_break
    return _words_in(both) + apart * is_prose - _LEANING_GAIN * is_loose(after.text)


def _as_openers(attention: Attention) -> np.ndarray:
    """Higher for a sentence that names the subject, and for one of the introduction."""
    sentences = attention.sentences
    uses = Counter(root for sentence in sentences for root in sorted(roots(sentence.text)))
    subject = roots(sentences[0].topic.split(": ")[0]) | {root for root, _ in uses.most_common(_SUBJECT_ROOTS)}
    naming = scaled(np.array([sum(uses[root] for root in subject & roots(each.text)) for each in sentences]))
    is_introduction = np.array([sentence.topic == sentences[0].topic for sentence in sentences])
    titled = np.array([share_in(sentences[0].topic.split(": ")[0], each.text) for each in sentences])
    earliness = np.exp(-np.arange(len(sentences)) / _OPENING_REACH)
    return attention.weights + _OPENER_BONUS * (naming + titled + is_introduction + earliness)


class _Planner:
    def __init__(self, attention: Attention, source: Source, gate: float, form: Form = "full") -> None:
        self._refiner = Refiner(attention, source, gate, leans_back if form == "single" else is_loose)
        self._form, self._title = form, source.document.title
        self._sentences = attention.sentences
        self._places = np.array([sentence.index for sentence in attention.sentences])
        self._leaning = np.array([is_loose(sentence.text) for sentence in attention.sentences])
        self._given: list[Sentence] = []
        self.chosen = self._refiner.chosen

    def point(self, kind: PointKind, weights: np.ndarray, size: _Size, outline: tuple[str, ...] = ()) -> Point | None:
        if self._form != "single":
            said = " ".join([self._title, *(sentence.text for sentence in self._given)])
            clarity = [_VAGUE_SHARE if is_vague(sentence.text, said) else 1 for sentence in self._sentences]
            weights = weights * clarity * _directness(self._sentences)
        best = self._refiner.take(weights, most=1 if self._form == "single" else 2)
        if not best:
            return None
        distances = np.abs(self._places - best[-1].index)
        nearby = weights * np.exp(-distances / size.reach) * (distances <= size.reach)
        nearby *= [sentence.topic == best[-1].topic for sentence in self._sentences]
        nearby[(self._places == best[-1].index + 1) & self._leaning] *= _SEQUEL_GAIN
        gathered, standing = set(best), tuple(best)
        while self._form == "full" and _words_in(gathered) < size.words and (more := self._refiner.take(nearby)):
            gathered.update(more)
            standing = _with_more(standing, more)
        self._given += standing
        return Point(kind, tuple(sorted(gathered, key=lambda sentence: sentence.index)), standing, outline)


def _with_more(standing: tuple[Sentence, ...], more: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """Both, in the text's order, if they make one sentence of a fair length."""
    both = {*standing, *more}
    first, *others = _grouped(both, 1)
    is_run = first[-1].index - first[0].index < len(first)
    is_close = first[0].paragraph == first[-1].paragraph and (is_run or len(first) == 2)
    is_scattered = ends_sentence(first[0].text) and not is_close
    return standing if others or is_scattered or _words_in(both) > _MOST_STANDING_WORDS else first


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
