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
from quizwright.quiz.options import kinds, values
from quizwright.quiz.records import Draft

OptionSource = Callable[[Draft, Source, Models], Iterable[str]]
SOURCES: dict[str, OptionSource] = {
    "numbers": values.other_values,
    "writer": lambda draft, source, models: draft.wrong,
    "lists": kinds.of_the_same_kind,
}


def propose(draft: Draft, source: Source, models: Models) -> list[str]:
    """In the order of their sources."""
    return serving([text for each in SOURCES.values() for text in each(draft, source, models)], draft, source)


def serving(proposals: Sequence[str], draft: Draft, source: Source) -> list[str]:
    """The distinct proposals that break no rule, each with a capital."""
    distinct: dict[frozenset[str], str] = {}
    for text in map(capitalised, proposals):
        if _could_serve(text, draft, source):
            distinct.setdefault(roots(text) or frozenset(words(text)), text)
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
