"""Makes a summary: quotes the source, or writes and checks. A sentence that fails gives way to the source's words."""

from collections.abc import Sequence

from quizwright.core.options import SummaryOptions
from quizwright.core.results import Summary, SummarySentence
from quizwright.documents.source import Source
from quizwright.languages.titles import default_title
from quizwright.languages.words import roots, share_in
from quizwright.models.runtime import Models
from quizwright.summary import plan, refine, writer
from quizwright.summary.attention import Attender, Attention, is_general
from quizwright.summary.check import checked, own_words
from quizwright.summary.hard_terms import with_meanings
from quizwright.summary.plan import Point
from quizwright.summary.quoting import answer_first, quoted

_LEAST_HELP_BESIDE, _LEAST_HELP_ELSEWHERE = 0.25, 0.85
_LEAST_NEW_ROOTS, _MOST_REPEATED = 4, 0.55
_REWORDED = "This summary was reworded by the language model, so read it against its evidence."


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

    def _plan(self, query: str, count: int, gate: float) -> list[Point]:
        attention, _ = self._attend(query)
        if query:
            return plan.answer(attention, self._source, count, gate)
        return plan.whole_text(attention, self._source, count, gate, is_story=self._attender.is_story)

    def _quoted(self, query: str, count: int, gate: float) -> list[SummarySentence]:
        attention, _ = self._attend(query)
        if query:
            return quoted(answer_first(refine.choose(attention, self._source, count, gate)))
        points = plan.whole_text(attention, self._source, count, gate, is_story=self._attender.is_story, singly=True)
        return quoted(sorted((point.best[-1] for point in points), key=lambda sentence: sentence.index))

    def _written(self, query: str, options: SummaryOptions, gate: float) -> tuple[list[SummarySentence], list[str]]:
        models, points = self._models, self._plan(query, options.sentences, gate)
        models.monitor.progress("Writing the summary", 0.25)
        if query:
            points[1:] = self._helpful(points[1:], points[0], query, options)
        drafts = writer.drafts(points, query, options.level, models)
        models.monitor.progress("Checking each sentence", 0.8)
        passed = checked(points, drafts, query, options.level, models, is_story=self._attender.is_story)
        sentences: list[SummarySentence] = []
        given_way: list[SummarySentence] = []
        for point, draft, written in zip(points, drafts, passed, strict=True):
            sentence = written or own_words(point, draft)
            if not any(_repeats(sentence, earlier) for earlier in sentences):
                sentences.append(sentence)
                given_way += [] if written else [sentence]
        shortfall = _shortfall(len(sentences), options.sentences)
        if options.level == "easy":
            models.monitor.progress("Explaining hard terms", 0.85)
            sentences = with_meanings(sentences, self._source, models)
        reworded = [_REWORDED] if len(given_way) < len(sentences) else []
        return sentences, reworded + _giving_way([sentences.index(sentence) + 1 for sentence in given_way]) + shortfall

    def _helpful(self, details: list[Point], answer: Point, query: str, options: SummaryOptions) -> list[Point]:
        """Those that add most to the answer, in the text's order. Less is asked of one that stands beside it."""
        margins: dict[Point, float] = {}
        for point, chance in zip(details, writer.helpfulness(details, query, options.level, self._models), strict=True):
            margins[point] = chance - (_LEAST_HELP_BESIDE if point.is_beside(answer) else _LEAST_HELP_ELSEWHERE)
        best = sorted(details, key=lambda point: -margins[point])[: options.sentences - 1]
        return sorted((point for point in best if margins[point] >= 0), key=lambda point: point.best[-1].index)


def _repeats(sentence: SummarySentence, earlier: SummarySentence) -> bool:
    """Whether it is mostly the earlier one's words, and either adds few or rests on the same evidence."""
    adds_little = len(roots(sentence.text) - roots(earlier.text)) < _LEAST_NEW_ROOTS
    shares_evidence = any(evidence in earlier.evidence for evidence in sentence.evidence)
    return share_in(sentence.text, earlier.text) > _MOST_REPEATED and (adds_little or shares_evidence)


def _giving_way(numbers: Sequence[int]) -> list[str]:
    if not numbers:
        return []
    *others, last = map(str, numbers)
    subject = f"Sentences {', '.join(others)} and {last} are" if others else f"Sentence {last} is"
    return [f"{subject} in the source's own words, because the new wording did not pass the check against it."]


def _shortfall(made: int, asked: int) -> list[str]:
    notice = f"The summary has {made} of the {asked} sentences that you allowed: the text has no more to add."
    return [notice] if made < asked else []
