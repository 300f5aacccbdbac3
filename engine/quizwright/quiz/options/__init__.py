"""Gathers possible wrong options from every source. A new source is one file, and one row of `SOURCES`."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from quizwright.documents.source import Source
from quizwright.languages.current import is_english
from quizwright.languages.decency import indecent_words
from quizwright.languages.detection import english_in
from quizwright.languages.numbers import is_quantity
from quizwright.languages.words import capitalised, roots, words
from quizwright.models.runtime import Models
from quizwright.quiz.checks.rules import are_twins, option_flaw
from quizwright.quiz.options import kinds, siblings, values
from quizwright.quiz.records import Draft, Proposal

OptionSource = Callable[[Draft, Source, Models], Iterable[str]]
WRITER = "writer"
SOURCES: dict[str, OptionSource] = {
    "numbers": values.other_values,
    WRITER: lambda draft, source, models: draft.wrong,
    "document": siblings.fellow_terms,
    "lists": kinds.of_the_same_kind,
}


def propose(draft: Draft, source: Source, models: Models) -> list[Proposal]:
    """The distinct options that break no rule, in the order of their sources."""
    found = [
        Proposal(capitalised(text), name) for name, each in SOURCES.items() for text in each(draft, source, models)
    ]
    return serving(found, draft, source)


def serving(proposals: Sequence[Proposal], draft: Draft, source: Source) -> list[Proposal]:
    distinct: dict[frozenset[str], Proposal] = {}
    for proposal in proposals:
        if _could_serve(proposal.text, draft, source):
            distinct.setdefault(roots(proposal.text) or frozenset(words(proposal.text)), proposal)
    return list(distinct.values())


def is_printable(text: str, source: Source) -> bool:
    """A sexual, violent or insulting word, or a lapse into English, may be printed only if the document has it too."""
    if not is_english() and not all(source.sentence_count(root) for word in english_in(text) for root in roots(word)):
        return False
    return all(roots(word) <= _own_indecent_roots(source) for word in indecent_words(text))


@lru_cache(maxsize=1)
def _own_indecent_roots(source: Source) -> frozenset[str]:
    """Not all of the document's roots, or "tests" would let "testes" in."""
    return roots(" ".join(word for sentence in source.sentences for word in indecent_words(sentence.text)))


def _could_serve(text: str, draft: Draft, source: Source) -> bool:
    return (
        not option_flaw(text)
        and not are_twins(text, draft.key)
        and is_quantity(text) == is_quantity(draft.key)
        and is_printable(text, source)
    )
