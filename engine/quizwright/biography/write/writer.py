"""Plans a biography over groups of fields, writes each group once, and checks every sentence."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from quizwright.biography.infobox import ACCEPTED_FORMS, Infobox
from quizwright.biography.roles import in_words
from quizwright.biography.write import life, opening, work
from quizwright.biography.write.check import unsupported
from quizwright.biography.write.english import sentence
from quizwright.biography.write.facts import Fact, Facts
from quizwright.biography.write.voice import Clause, given_pronoun, sentences, short_name
from quizwright.core.errors import InputError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.core.options import BiographyOptions
from quizwright.core.results import Biography, BiographySentence

Group = Callable[[Facts], Iterator[Clause]]
_PARAGRAPH: dict[str, Group] = {
    "who": partial(opening.who, alone=False),
    "birth": life.birth,
    "education": life.education,
    "work": work.work,
    "honours": work.honours,
    "family": life.family,
    "other": life.own_fields,
    "death": life.death,
}


def write_biography(infobox: Infobox, options: BiographyOptions, monitor: Monitor = SILENT) -> Biography:
    """The life that the infobox's rows tell, written from sentence patterns."""
    monitor.check()
    facts = Facts(infobox)
    if not facts.name:
        raise InputError(f"The infobox has no name. Add a Name field. {ACCEPTED_FORMS}")
    given = given_pronoun(facts)
    is_short = options.length == "sentence"
    clauses = list(_plan(facts, {**_PARAGRAPH, "who": partial(opening.who, alone=is_short)}))
    # With no opening sentence, the next one has to give the whole name.
    name = short_name(facts) if clauses and clauses[0].group == "who" else facts.name
    drafts = list(sentences(clauses[:1] if is_short else clauses, name, options.pronoun or given))
    subject = f"{facts.name} {clauses[0].calling if clauses else ''}"
    written = tuple(_checked(text, cited, subject) for text, cited in drafts)
    monitor.progress("Writing the biography", 1.0)
    notices = (*infobox.notices, *_notices(facts, written, is_short))
    return Biography(title=facts.name, sentences=written, notices=notices)


def _plan(facts: Facts, groups: dict[str, Group]) -> Iterator[Clause]:
    """Stay on each group until it has no more to say. Its facts are then used up, so nothing returns to them."""
    for name, group in groups.items():
        for clause in group(facts):
            yield replace(clause, facts=facts.cited(), group=name)


def _checked(text: str, facts: tuple[Fact, ...], name: str) -> BiographySentence:
    if unsupported(text, facts, name):
        text = sentence("; ".join(f"{in_words(fact.field)}: {fact.value}" for fact in dict.fromkeys(facts)))
    return BiographySentence(text, tuple(dict.fromkeys(fact.field for fact in facts)))


def _notices(facts: Facts, written: tuple[BiographySentence, ...], is_short: bool) -> Iterator[str]:
    if not written:
        yield f"There is nothing to say about {facts.name} yet. Add fields such as Born and Occupation."
    has_name = facts.has("name", "first_name", "last_name", "article_title")
    if not has_name and (facts.has("kind") or not facts.has("full_name")):
        yield f"The infobox has no name field, so “{facts.name}” is used. Add a Name field to change that."
    if is_short and written:
        return
    if facts.shortened:
        yield f"Only the first items of these long lists are given: {_names(facts.shortened)}."
    said = {field for each in written for field in each.fields}
    left = [
        fact.field
        for fact in facts.unused
        if fact.role not in ("kind", "dead", "alive") and (fact.field not in said or not fact.role)
    ]
    if left:
        yield f"These fields are left out: {_names(left)}."


def _names(fields: Iterable[str]) -> str:
    """The fields' names, with `caps1`, `caps2` and so on given once."""
    families: dict[str, list[str]] = {}
    for field in dict.fromkeys(fields):
        families.setdefault(re.sub(r"\d+", "", field), []).append(field)
    return ", ".join(names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}" for names in families.values())
