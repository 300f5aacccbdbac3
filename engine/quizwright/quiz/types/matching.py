"""Builds matching items from the terms that a document defines."""

from collections.abc import Sequence

from quizwright.core.results import GlossaryEntry
from quizwright.documents.source import Sentence, Source
from quizwright.glossary.candidates import TermIndex
from quizwright.glossary.maker import defined_terms
from quizwright.glossary.matching import LEAST_PAIRS, matching_question, without_term
from quizwright.glossary.patterns import Definition, definitions
from quizwright.models.runtime import Models
from quizwright.quiz.checks.rules import are_twins
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.passages import around
from quizwright.quiz.records import Draft, Item

__all__ = ["Definition", "as_draft", "definitions", "matching_item", "to_match"]
_MOST_PAIRS = 4
_MOST_TRIED = 16
_LIKELY = 0.5
# The judge turns some down.
_DEFINITIONS_AN_ITEM = 6


def to_match(sentences: Sequence[Sentence], source: Source, items: int, models: Models) -> list[Definition]:
    """Enough for so many items: the definitions that the sentences spell out, or else their glossary's first."""
    spelt_out, wanted = list(definitions(sentences)), _DEFINITIONS_AN_ITEM * items
    if len(spelt_out) >= wanted:
        return spelt_out
    defined = defined_terms(TermIndex(source, sentences), source, wanted, models)
    # An entry that names its term is a quoted sentence, which reads badly with a gap and points to its own term.
    fit = [(entry, sentence) for entry, sentence in defined if without_term(entry) == entry]
    return [Definition(entry.term, entry.definition.removesuffix("."), at) for entry, at in fit] + spelt_out


def matching_item(waiting: list[Definition], source: Source, verifier: Verifier, seed: int) -> Item | None:
    """An item from the first of `waiting` that pass, which are taken off the list.

    The judge must accept each term for its own meaning, and reject it for each other meaning.
    """
    chosen: list[Definition] = []
    for _ in range(min(_MOST_TRIED, len(waiting))):
        new = waiting.pop(0)
        if not any(_give_each_other_away(new, old) for old in chosen) and _is_checked(new, chosen, source, verifier):
            chosen.append(new)
        if len(chosen) == _MOST_PAIRS:
            break
    if len(chosen) < LEAST_PAIRS:
        return None
    chosen.sort(key=lambda definition: definition.sentence.index)
    entries = [GlossaryEntry(each.term, each.meaning, (each.sentence.evidence,), checked=True) for each in chosen]
    return Item(matching_question(entries, seed), as_draft(chosen[-1], source))


def as_draft(definition: Definition, source: Source) -> Draft:
    stem = f'Which term is described as "{definition.meaning}"?'
    return Draft(around(definition.sentence, source), definition.sentence, "recall", stem, definition.term)


def _give_each_other_away(first: Definition, second: Definition) -> bool:
    return are_twins(first.term, second.term) or are_twins(first.meaning, second.meaning)


def _is_checked(new: Definition, chosen: list[Definition], source: Source, verifier: Verifier) -> bool:
    draft = as_draft(new, source)
    if verifier.rightness([(draft, new.term)])[0] < _LIKELY:
        return False
    crossed = [case for old in chosen for case in ((draft, old.term), (as_draft(old, source), new.term))]
    return max(verifier.rightness(crossed), default=0) < _LIKELY
