"""Makes matching questions of terms and their definitions, with no model."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from quizwright.core.results import Evidence, Glossary, GlossaryEntry, Pair, Question, Quiz
from quizwright.glossary.phrases import key_of, phrases
from quizwright.languages.current import ENGLISH, current_language, in_language
from quizwright.languages.words import holds, overlap

LEAST_PAIRS, _MOST_PAIRS = 3, 5
_GAP = "…"
_ALIKE = 0.6
_STEMS = {
    ENGLISH: "Match each term with its description.",
    "es": "Relaciona cada término con su descripción.",
    "fr": "Associe chaque terme à sa description.",
    "de": "Ordne jedem Begriff seine Beschreibung zu.",
    "pt": "Associe cada termo à sua descrição.",
    "it": "Abbina ogni termine alla sua descrizione.",
}


def matching_quiz(glossary: Glossary, *, seed: int = 0) -> Quiz:
    """Questions of three to five pairs, in which no two terms or definitions could be taken for each other."""
    with in_language(glossary.language):
        groups = _grouped([_without_term(entry) for entry in glossary.entries])
        questions = tuple(matching_question(group, seed) for group in groups if len(group) >= LEAST_PAIRS)
    asked = {pair.term for question in questions for pair in question.pairs}
    left = [entry.term for entry in glossary.entries if entry.term not in asked]
    advice = f"A matching question needs {LEAST_PAIRS} terms that cannot be taken for each other."
    notices = (f"No question has {', '.join(left)}. {advice}",) if left else ()
    return Quiz(title=glossary.title, questions=questions, notices=notices, language=glossary.language)


def matching_question(entries: Sequence[GlossaryEntry], seed: int) -> Question:
    """It is as sure as the least sure of its entries, of which there are two or more."""
    order = _shuffled(entries, seed)
    pairs = tuple(
        Pair(entry.term, order.index(place), next(iter(entry.evidence), Evidence("")))
        for place, entry in enumerate(entries)
    )
    return Question(
        type="matching",
        stem=_STEMS[current_language()],
        options=tuple(entries[place].definition for place in order),
        answer=pairs[0].option,
        evidence=pairs[0].evidence,
        pairs=pairs,
        checked=all(entry.checked for entry in entries),
        warning=next((f"{entry.term}: {entry.warning}" for entry in entries if entry.warning), None),
    )


def _without_term(entry: GlossaryEntry) -> GlossaryEntry:
    """With a gap wherever the definition would give its term away, as the source's own words do."""
    key, text = key_of(entry.term), entry.definition.replace(f" {entry.term} ", f" {_GAP} ")
    while use := next((phrase for phrase in phrases(text) if phrase.key == key), None):
        text = use.before + _GAP + use.after
    return replace(entry, definition=text)


def _grouped(entries: Sequence[GlossaryEntry]) -> list[list[GlossaryEntry]]:
    """Groups of like size. An entry that suits none is left out."""
    groups: list[list[GlossaryEntry]] = [[] for _ in range(math.ceil(len(entries) / _MOST_PAIRS))]
    for entry in entries:
        if suited := list(_open_to(entry, groups)):
            min(suited, key=len).append(entry)
    return groups


def _open_to(entry: GlossaryEntry, groups: list[list[GlossaryEntry]]) -> Iterator[list[GlossaryEntry]]:
    for group in groups:
        if len(group) < _MOST_PAIRS and not any(_are_alike(entry, other) for other in group):
            yield group


def _are_alike(first: GlossaryEntry, second: GlossaryEntry) -> bool:
    is_part = holds(first.term, second.term) or holds(second.term, first.term)
    return is_part or overlap(first.definition, second.definition) >= _ALIKE


def _shuffled(entries: Sequence[GlossaryEntry], seed: int) -> list[int]:
    """Their places, in an order that depends on the terms too, so that the key differs from one item to the next."""
    dice, order = random.Random(f"{seed} {[entry.term for entry in entries]}"), list(range(len(entries)))
    while order == sorted(order):
        dice.shuffle(order)
    return order
