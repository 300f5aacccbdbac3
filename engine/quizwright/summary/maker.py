"""Decode: sets the chosen sentences out as a paragraph that answers the query first."""

import re

from quizwright.core.options import SummaryOptions
from quizwright.core.results import Summary, SummarySentence
from quizwright.documents.source import Sentence, Source
from quizwright.languages.en.reference import leans_back, without_connective
from quizwright.languages.en.words import capitalised
from quizwright.languages.titles import default_title
from quizwright.models.runtime import Models
from quizwright.summary import refine
from quizwright.summary.attention import Attender, Attention, is_general
from quizwright.summary.rewrite import rewritten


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
        general = is_general(query)
        attention, addressed = self._attend("" if general else query)
        chosen = refine.choose(attention, self._source, options.sentences, gate) if addressed else []
        ordered = sorted(chosen, key=lambda sentence: sentence.index) if general else _answer_first(chosen)
        texts = [_standing(sentence, ordered[row - 1] if row else None) for row, sentence in enumerate(ordered)]
        sentences = tuple(
            SummarySentence(f"{sentence.speaker}: {text}" if sentence.speaker else text, (sentence.evidence,))
            for sentence, text in zip(ordered, self._rewritten(texts) if options.rewrite else texts, strict=True)
        )
        notices = document.notices + _notices(query, addressed, len(sentences), options.sentences)
        return Summary(
            title=document.title or default_title("summary", document.language),
            query=query,
            sentences=sentences,
            notices=notices,
            language=document.language,
        )

    def _attend(self, query: str) -> tuple[Attention, bool]:
        if query not in self._attended:
            self._attended[query] = self._attender.to_query(query) if query else (self._attender.to_whole(), True)
        return self._attended[query]

    def _rewritten(self, texts: list[str]) -> list[str]:
        self._models.monitor.progress("Rewriting and checking", 0.6)
        # A sentence that the next one leans on keeps its words, so that "it" keeps its meaning.
        free = [row for row in range(len(texts)) if not any(map(leans_back, texts[row : row + 2]))]
        new = dict(zip(free, rewritten([texts[row] for row in free], self._models), strict=True))
        return [new.get(row, text) for row, text in enumerate(texts)]


def _answer_first(chosen: list[Sentence]) -> list[Sentence]:
    """The run of neighbouring sentences that holds the best one, then the other runs in the text's order."""
    runs: list[list[Sentence]] = []
    for sentence in sorted(chosen, key=lambda sentence: sentence.index):
        follows = runs and runs[-1][-1].index + 1 == sentence.index
        if follows and sentence != chosen[0]:
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
    return [sentence for run in sorted(runs, key=lambda run: chosen[0] not in run) for sentence in run]


def _standing(sentence: Sentence, previous: Sentence | None) -> str:
    """The sentence as it can stand after `previous`: a "However" goes unless it follows what it followed before."""
    follows = previous is not None and previous.index + 1 == sentence.index
    text = capitalised(sentence.text if follows else without_connective(sentence.text))
    return with_paired_quotes(text if text.rstrip("\"”’')")[-1:] in ".!?…" else text.rstrip(",;:") + ".")


def with_paired_quotes(text: str) -> str:
    """A sentence cut from a longer speech gets the quotation mark that it lacks."""
    marks = list(re.finditer(r'["“”]', text))
    if not marks:
        return text
    opening, closing = ('"', '"') if marks[0][0] == '"' else ("“", "”")
    opens = [mark.start() == 0 or text[mark.start() - 1] in " (" for mark in marks]
    return opening * (not opens[0]) + text + closing * opens[-1]


def _notices(query: str, addressed: bool, made: int, asked: int) -> tuple[str, ...]:
    if not addressed:
        return (f"The text does not seem to address “{query}”. Try the text's own words, or leave the query empty.",)
    if made < asked:
        return (f"The summary has {made} of the {asked} sentences that you allowed: the text has no more to add.",)
    return ()
