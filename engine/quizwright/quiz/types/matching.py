"""Builds matching items from the terms that a document defines."""

from collections.abc import Sequence
from dataclasses import replace

from quizwright.core.results import GlossaryEntry
from quizwright.documents.source import Sentence, Source
from quizwright.glossary.matching import LEAST_PAIRS, matching_question
from quizwright.languages.words import holds, roots
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.quiz.checks.rules import are_twins, echoes, option_flaw
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.passages import around
from quizwright.quiz.records import Definition, Draft, Item
from quizwright.quiz.writers.terms import definitions

_MOST_PAIRS = 4
_MOST_TRIED = 16
_LIKELY, _BORNE_OUT = 0.5, 0.95
# The checks turn some down.
_DEFINITIONS_AN_ITEM = 10
_LEAST_ROOTS = 3
# So many letters of a word are an echo of it, as in "organic" and "organism".
_ECHO_LETTERS = 5


def to_match(sentences: Sequence[Sentence], source: Source, items: int, models: Models) -> list[Definition]:
    """Definitions for so many items, each borne out by its own sentence."""
    fit = list(filter(_is_fit, definitions(sentences, source, _DEFINITIONS_AN_ITEM * items, models)))
    cases = [(_grounds(each, source), f"{each.term}: {each.meaning}.") for each in fit]
    return [each for each, chance in zip(fit, checker.support(models, cases), strict=True) if chance >= _BORNE_OUT]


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


def _is_fit(definition: Definition) -> bool:
    term, meaning = definition.term, definition.meaning
    return (
        holds(definition.sentence.text, term)
        and len(roots(meaning)) >= _LEAST_ROOTS
        and not echoes(term, meaning, _ECHO_LETTERS)
        and not option_flaw(meaning)
    )


def _grounds(definition: Definition, source: Source) -> str:
    draft = replace(as_draft(definition, source), key=definition.meaning)
    return " ".join(sentence.text for sentence in draft.grounds)


def _give_each_other_away(first: Definition, second: Definition) -> bool:
    return are_twins(first.term, second.term) or are_twins(first.meaning, second.meaning)


def _is_checked(new: Definition, chosen: list[Definition], source: Source, verifier: Verifier) -> bool:
    draft = as_draft(new, source)
    if verifier.rightness([(draft, new.term)])[0] < _LIKELY:
        return False
    crossed = [case for old in chosen for case in ((draft, old.term), (as_draft(old, source), new.term))]
    return max(verifier.rightness(crossed), default=0) < _LIKELY
