"""The summary network over the sentences that a quoted summary has. What it writes is checked against each."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from quizwright.core.options import SummaryOptions
from quizwright.core.results import Summary
from quizwright.documents.source import Source
from quizwright.languages.en.reference import leans_back
from quizwright.languages.words import content_roots, roots, share_in, unsupported_facts, words
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.summary import refine
from quizwright.summary.maker import Summariser

Write = Callable[[Sequence[tuple[str, str]]], list[str]]
_LIKELY = 0.5
_QUALIFIERS = frozenset({"not", "no", "never", "t", "cannot", "may", "might", "if", "unless"})


class NetworkSummariser(Summariser):
    """`write` gives one sentence for each (query, passage). One that fails gives way to the source's own."""

    def __init__(self, source: Source, models: Models, write: Write) -> None:
        super().__init__(source, models)
        self._network = write

    def summary(self, options: SummaryOptions, gate: float = refine.SOFT) -> Summary:
        summary = super().summary(replace(options, rewrite=False), gate)
        if not summary.sentences:
            return summary
        query = options.query.strip() or self._source.document.title
        passed, failed = self._drafts(query, [sentence.text for sentence in summary.sentences])
        sentences = tuple(replace(each, text=passed.get(each.text, each.text)) for each in summary.sentences)
        notice = f"The eard-rnn network wrote {len(passed)} of these {len(sentences)} sentences."
        if len(passed) < len(sentences):
            notice += " The rest are the source's own."
        if failed:
            notice += f" These failed the check against the source: {' '.join(f'“{text}”' for text in failed)}"
        return replace(summary, sentences=sentences, notices=(*summary.notices, notice))

    def _drafts(self, query: str, texts: list[str]) -> tuple[dict[str, str], list[str]]:
        """The drafts that passed, each under its text, and those that failed."""
        self._models.monitor.progress("Writing and checking", 0.6)
        # A sentence that the next one leans on keeps its words, so that "it" keeps its meaning.
        free = [text for row, text in enumerate(texts) if not any(map(leans_back, texts[row : row + 2]))]
        drafts = dict(zip(free, self._network([(query, text) for text in free]), strict=True))
        cases = [(text, draft) for text, draft in drafts.items() if _keeps_to(draft, text)]
        passed: dict[str, str] = {}
        for (text, draft), chance in zip(cases, checker.support(self._models, cases), strict=True):
            if chance >= _LIKELY and draft not in passed.values():
                passed[text] = draft
        return passed, [draft for draft in dict.fromkeys(drafts.values()) if draft and draft not in passed.values()]


def _keeps_to(draft: str, sentence: str) -> bool:
    """Whether it says something, once, in the sentence's words and with its hedges."""
    said = content_roots(draft)
    return (
        len(roots(draft)) >= 3
        and all(said.count(root) <= max(1, content_roots(sentence).count(root)) for root in said)
        and share_in(draft, sentence) >= 0.8
        and not unsupported_facts(draft, sentence)
        and _QUALIFIERS.intersection(words(draft)) == _QUALIFIERS.intersection(words(sentence))
        and not leans_back(draft)
    )
