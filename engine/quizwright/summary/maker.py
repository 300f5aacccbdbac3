"""Makes a summary: quotes the source, or writes and checks. A sentence that fails gives way to the source's words."""

from collections.abc import Sequence
from itertools import pairwise

from quizwright.core.options import ReadingLevel, SummaryOptions
from quizwright.core.results import Evidence, Summary, SummarySentence
from quizwright.documents.source import Sentence, Source
from quizwright.languages.titles import default_title
from quizwright.languages.words import roots, share_in
from quizwright.models.runtime import Models
from quizwright.summary import plan, refine, writer
from quizwright.summary.answering import answer_chances
from quizwright.summary.attention import Attender, Attention, is_general
from quizwright.summary.check import checked
from quizwright.summary.hard_terms import with_meanings
from quizwright.summary.joining import joined
from quizwright.summary.plan import Point
from quizwright.summary.quoting import answer_first, quoted
from quizwright.summary.references import is_loose, unpointed, with_names

_LEAST_NEW_ROOTS, _MOST_REPEATED = 4, 0.55
# Rewording gains nothing under the first length, and must drop a fact over the second.
_LONG_WORDS, _MOST_REWORDED_WORDS = 30, 44
_DIRECT_SHARE = 0.5
_FARTHEST_NAME = 5


class Summariser:
    """Writes summaries of one source, and keeps what it has worked out for the next one."""

    def __init__(self, source: Source, models: Models) -> None:
        self._source, self._models = source, models
        self._attender = Attender(source, models)
        self._attended: dict[str, tuple[Attention, bool]] = {}

    def summary(self, options: SummaryOptions, gate: float = refine.SOFT) -> Summary:
        """A summary with evidence for each sentence, or with no sentences and a notice if the text has no answer."""
        query, document = " ".join(options.query.split()), self._source.document
        self._models.monitor.progress("Reading the text", 0.1)
        asked = "" if is_general(query) else query
        sentences: list[SummarySentence] = []
        if not self._attend(asked)[1]:
            notices = [
                f"The text does not seem to address “{query}”. Try the text's own words, or leave the query empty."
            ]
        elif options.rewrite:
            sentences, notices = self._written(asked, options, gate)
        else:
            sentences = self._quoted(asked, options.sentences, gate)
            notices = _shortfall(len(sentences), options.sentences)
        return Summary(
            title=document.title or default_title("summary", document.language),
            query=query,
            sentences=tuple(sentences),
            notices=(*document.notices, *notices),
            language=document.language,
            layout=options.layout,
        )

    def _attend(self, query: str) -> tuple[Attention, bool]:
        if query not in self._attended:
            self._attended[query] = self._attender.to_query(query) if query else (self._attender.to_whole(), True)
        return self._attended[query]

    def _plan(self, query: str, options: SummaryOptions, gate: float) -> list[Point]:
        attention, count = self._attend(query)[0], options.sentences
        if query:
            return plan.answer(attention, answer_chances(attention, count, self._models), self._source, count, gate)
        form: plan.Form = "brief" if options.level == "easy" else "full"
        return plan.whole_text(attention, self._source, count, gate, is_story=self._attender.is_story, form=form)

    def _quoted(self, query: str, count: int, gate: float) -> list[SummarySentence]:
        attention, _ = self._attend(query)
        if query:
            return quoted(answer_first(refine.choose(attention, self._source, count, gate)))
        points = plan.whole_text(attention, self._source, count, gate, is_story=self._attender.is_story, form="single")
        return quoted(sorted((point.best[-1] for point in points), key=lambda sentence: sentence.index))

    def _written(self, query: str, options: SummaryOptions, gate: float) -> tuple[list[SummarySentence], list[str]]:
        points = self._plan(query, options, gate)
        worded = self._worded(points, query, options.level)
        sentences: list[SummarySentence] = []
        last: Sentence | None = None
        for point in points:
            own_words = self._own_words(point, last, query, options.level)
            sentence = worded.get(point) or self._with_names(point, own_words, sentences)
            if point.is_kept_whole or not any(_repeats(sentence, earlier) for earlier in sentences):
                sentences.append(sentence)
                is_as_given = point.is_kept_whole or not (point in worded or point.outline)
                last = point.best[-1] if is_as_given else None
        shortfall = [] if query else _shortfall(len(sentences), options.sentences)
        if options.level != "easy":
            return sentences, _rewording(_numbers(list(worded.values()), sentences)) + shortfall
        hard = [sentence for sentence in sentences if sentence not in worded.values()]
        self._models.monitor.progress("Explaining hard terms", 0.85)
        sentences = with_meanings(sentences, self._source, self._models)
        reworded = _numbers([sentence for sentence in sentences if sentence not in hard], sentences)
        return sentences, _rewording(reworded) + _giving_way(_numbers(hard, sentences)) + shortfall

    def _worded(self, points: list[Point], query: str, level: ReadingLevel) -> dict[Point, SummarySentence]:
        """The new wordings that pass the check. A point that the next one leans on keeps its words."""
        leant_on = {point for point, following in pairwise(points) if is_loose(following.best[0].text)}
        tried = [point for point in points if point not in leant_on and _gains(point, query, level)]
        self._models.monitor.progress("Writing the summary", 0.25)
        drafts = writer.drafts(tried, query, level, self._models)
        self._models.monitor.progress("Checking each sentence", 0.8)
        passed = checked(tried, drafts, query, level, self._models)
        return {point: sentence for point, sentence in zip(tried, passed, strict=True) if sentence}

    def _own_words(self, point: Point, after: Sentence | None, query: str, level: ReadingLevel) -> SummarySentence:
        """An overview gives way to the headings."""
        if point.outline:
            title = self._source.document.title
            lead = f"{title}: " if title and point.best[0].topic.startswith(title) else ""
            return SummarySentence(f"{lead}{'; '.join(point.outline)}.", tuple(map(Evidence, point.outline)))
        return joined(point.best, self._source, after, query=query, is_easy=level == "easy")

    def _with_names(self, point: Point, sentence: SummarySentence, given: list[SummarySentence]) -> SummarySentence:
        said = " ".join(each.text for each in given)
        return with_names(sentence, said, self._source.before(point.best[-1], _FARTHEST_NAME))


def _gains(point: Point, query: str, level: ReadingLevel) -> bool:
    """Whether new wording could sum it up, join it, shorten it or turn it into a direct answer."""
    if not point.is_kept_whole:
        return True
    if is_loose(unpointed(point.sentences[0].text, query)):
        return False
    text = " ".join(sentence.text for sentence in point.sentences)
    is_oblique = point.kind == "answer" and share_in(query, text) < _DIRECT_SHARE
    could_gain = len(point.sentences) > 1 or len(text.split()) >= _LONG_WORDS or is_oblique
    return level == "easy" or (could_gain and len(text.split()) <= _MOST_REWORDED_WORDS)


def _repeats(sentence: SummarySentence, earlier: SummarySentence) -> bool:
    """Whether it is mostly the earlier one's words, and either adds few or rests on the same evidence."""
    adds_little = len(roots(sentence.text) - roots(earlier.text)) < _LEAST_NEW_ROOTS
    shares_evidence = any(evidence in earlier.evidence for evidence in sentence.evidence)
    return share_in(sentence.text, earlier.text) > _MOST_REPEATED and (adds_little or shares_evidence)


def _numbers(some: Sequence[SummarySentence], sentences: Sequence[SummarySentence]) -> list[int]:
    return [number for number, sentence in enumerate(sentences, 1) if sentence in some]


def _rewording(numbers: Sequence[int]) -> list[str]:
    return [f"The language model reworded {_named(numbers)}. Compare with the evidence."] if numbers else []


def _giving_way(numbers: Sequence[int]) -> list[str]:
    notice = "No easier wording passed the check for {}, so the source's own words stand there."
    return [notice.format(_named(numbers))] if numbers else []


def _named(numbers: Sequence[int]) -> str:
    *others, last = map(str, numbers)
    return f"sentences {', '.join(others)} and {last}" if others else f"sentence {last}"


def _shortfall(made: int, asked: int) -> list[str]:
    notice = f"The summary has {made} of the {asked} sentences that you allowed: the text has no more to add."
    return [notice] if made < asked else []
