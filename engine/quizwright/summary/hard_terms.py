"""Explains the hard terms of an easy summary, as the glossary would."""

from collections.abc import Sequence

from quizwright.core.results import SummarySentence
from quizwright.documents.source import Source
from quizwright.glossary import writer
from quizwright.glossary.candidates import TermIndex, rarity_of
from quizwright.glossary.checking import entries_for
from quizwright.glossary.passages import Passage, passage_on
from quizwright.languages.words import holds, roots
from quizwright.models.runtime import Models

_MOST_TERMS, _MOST_TRIED = 3, 12
_LEAST_RARITY = 0.5
# Under this, no sentence of the text reads like a definition of the term.
_LEAST_CLARITY = 1.8


def with_meanings(sentences: Sequence[SummarySentence], source: Source, models: Models) -> list[SummarySentence]:
    """A meaning that passes its check follows the first sentence that uses its term."""
    passages = _hard_terms(sentences, source, models)
    waiting = [entry for entry in entries_for(passages, writer.definitions(passages, models), models) if entry]
    explained: list[SummarySentence] = []
    for sentence in sentences:
        used = [entry for entry in waiting if holds(sentence.text, entry.term)]
        waiting = [entry for entry in waiting if entry not in used]
        explained += [sentence, *(SummarySentence(f"{e.term}: {e.definition}", e.evidence) for e in used)]
    return explained


def _hard_terms(sentences: Sequence[SummarySentence], source: Source, models: Models) -> list[Passage]:
    """The rare terms that the summary uses and the text explains, unless the summary rests on that explanation."""
    cited = {evidence.text for sentence in sentences for evidence in sentence.evidence}
    hard = [
        candidate
        for candidate in TermIndex(source, source.sentences).ranked()
        if any(holds(sentence.text, candidate.term) for sentence in sentences)
        and rarity_of({candidate.term}) >= _LEAST_RARITY
        and not all(use.is_name for use in candidate.uses[1:] or candidate.uses)
    ]
    chosen: list[Passage] = []
    for passage in (passage_on(candidate, source, models) for candidate in hard[:_MOST_TRIED]):
        is_new = not any(roots(passage.term) & roots(other.term) for other in chosen)
        if is_new and passage.clarity >= _LEAST_CLARITY and passage.main.evidence.text not in cited:
            chosen.append(passage)
    return chosen[:_MOST_TERMS]
