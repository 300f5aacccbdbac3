"""The summary network over the sentences that the default chooses. What it writes is checked against each."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from quizwright.core.options import SummaryOptions
from quizwright.core.results import Summary
from quizwright.documents.source import Source
from quizwright.languages.en.reference import leans_back
from quizwright.languages.en.words import content_roots, roots, share_in, unsupported_facts, words
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.summary import refine
from quizwright.summary.maker import Summariser
from quizwright.summary.rewrite import LEAST_SUPPORT, QUALIFIERS

Write = Callable[[Sequence[tuple[str, str]]], list[str]]


class NetworkSummariser(Summariser):
    """`write` gives one sentence for each (query, passage). One that fails gives way to the source's own."""

    def __init__(self, source: Source, models: Models, write: Write) -> None:
        super().__init__(source, models)
        self._network = write
        self._query = ""
        self._passed: list[str] = []
        self._failed: list[str] = []

    def summary(self, options: SummaryOptions, gate: float = refine.SOFT) -> Summary:
        self._query = options.query.strip() or self._source.document.title
        summary = super().summary(replace(options, rewrite=True), gate)
        if not summary.sentences:
            return summary
        notice = f"The eard-rnn network wrote {len(self._passed)} of these {len(summary.sentences)} sentences."
        if len(self._passed) < len(summary.sentences):
            notice += " The rest are the source's own."
        if self._failed:
            notice += f" These failed the check against the source: {' '.join(f'“{text}”' for text in self._failed)}"
        return replace(summary, notices=(*summary.notices, notice))

    def _rewritten(self, texts: list[str]) -> list[str]:
        self._models.monitor.progress("Writing and checking", 0.6)
        # A sentence that the next one leans on keeps its words, so that "it" keeps its meaning.
        free = [text for row, text in enumerate(texts) if not any(map(leans_back, texts[row : row + 2]))]
        drafts = dict(zip(free, self._network([(self._query, text) for text in free]), strict=True))
        cases = [(text, draft) for text, draft in drafts.items() if _keeps_to(draft, text)]
        passed: dict[str, str] = {}
        for (text, draft), chance in zip(cases, checker.support(self._models, cases), strict=True):
            if chance >= LEAST_SUPPORT and draft not in passed.values():
                passed[text] = draft
        self._passed = list(passed.values())
        self._failed = [draft for draft in dict.fromkeys(drafts.values()) if draft and draft not in self._passed]
        return [passed.get(text, text) for text in texts]


def _keeps_to(draft: str, sentence: str) -> bool:
    """Whether it says something, once, in the sentence's words and with its hedges."""
    said = content_roots(draft)
    return (
        len(roots(draft)) >= 3
        and all(said.count(root) <= max(1, content_roots(sentence).count(root)) for root in said)
        and share_in(draft, sentence) >= 0.8
        and not unsupported_facts(draft, sentence)
        and QUALIFIERS.intersection(words(draft)) == QUALIFIERS.intersection(words(sentence))
        and not leans_back(draft)
    )
