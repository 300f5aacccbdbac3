"""Joins clauses into sentences, and varies how they name the person."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from quizwright.biography.english import sentence
from quizwright.biography.facts import Fact, Facts
from quizwright.biography.values import without_notes

MAX_JOINED = 190
MAX_FRONTED = 100
_POSSESSIVES = {"he": "his", "she": "her", "they": "their"}
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have"}
_PRONOUNS = {"he": "male|man|boy|m|he|him", "she": "female|woman|girl|f|she|her", "they": "they|them"}
_TITLE = r"(?:Sir|Dame|Dr|Mrs?|Ms|Prof|Professor|Rev|Lady|Lord|General|Captain|President)\.? "
_RULER = r"(?:King|Queen|Emperor|Empress|Prince|Princess|Pope|Saint|St|Tsar|Sultan|Pharaoh)\.? "
_PARTICLE = r"(?:van|von|der|den|de|del|della|di|da|du|la|le|bin|ibn|ben|dos|ten|ter|St\.|García)"
_FAMILY_FIRST = re.compile(
    r"(?i)\b(?:China|Chinese|Korean?|Taiwan|Vietnam(?:ese)?|Iceland|Ethiopian?|Myanmar|Burm\w+|Cambodian?|Singapore)\b"
)


@dataclass(frozen=True)
class Clause:
    """Part of a biography, before it has a subject.

    A clause that the person `does` is a predicate ("studied at Eton"). One that they `have` starts at its noun
    ("works include Emma"). One that the biography `says` is a whole sentence. `opener` goes before the subject, and
    `fronted` is the whole clause as the opener of the next one ("born in Ulm").
    """

    text: str
    form: Literal["does", "have", "says"] = "does"
    opener: str = ""
    fronted: str = ""
    facts: tuple[Fact, ...] = ()
    group: str = ""


def given_pronoun(facts: Facts) -> str | None:
    """The pronoun that a gender or pronoun field gives. A name never does."""
    first = re.split(r"[/,; ]", facts.peek("gender").casefold())[0]
    pronoun = next((pronoun for pronoun, words in _PRONOUNS.items() if re.fullmatch(words, first)), None)
    if pronoun:
        facts.take("gender")
        facts.cited()
    return pronoun


def short_name(facts: Facts) -> str:
    """What to call the person after the first sentence: the surname, where the name plainly has one."""
    given = [fact.value for fact in facts.all if fact.role == "last_name"]
    name = re.sub(r",.*| (?:Jr|Sr)\.?$|(?: [A-Z]{3,4}(?<!III))+$", "", without_notes(facts.name)) or facts.name
    words = re.sub(rf"^(?:{_TITLE}|{_RULER})+(?=\S)", "", name).split()
    roles = {fact.role for fact in facts.all}
    is_regnal = "reign" in roles or re.match(_RULER, name) or (len(words) == 2 and re.fullmatch("[IVX]+", words[1]))
    if given:
        return given[0]
    if len(words) > 2 and words[-2] in ("of", "the"):
        return " ".join(words[:-2])
    if is_regnal:
        return words[0] if "name" not in roles or re.fullmatch("[IVX]+", words[-1]) else " ".join(words)
    home = " ".join(fact.value for fact in facts.all if fact.role in ("nationality", "citizenship", "birth_place"))
    if _FAMILY_FIRST.search(home) or len(words[-1].rstrip(".")) < 2 or "," in facts.name.removesuffix(", Jr."):
        return name
    surname = re.search(rf"(?i)(?<= )(?:{_PARTICLE} )*\S+(?= [IVX]+$|$)", " ".join(words))
    return surname[0] if surname else name


def sentences(clauses: Sequence[Clause], name: str, pronoun: str | None) -> Iterator[tuple[str, tuple[Fact, ...]]]:
    """Each sentence, and the facts behind it."""
    since_name, began_with_name = 2, True
    for clause in _joined(clauses):
        by_pronoun = pronoun if since_name < 2 else None
        if clause.form == "says":
            text = clause.text
        elif clause.form == "have":
            owner = _POSSESSIVES[by_pronoun] if by_pronoun else f"{name}'s"
            is_bare = not pronoun and began_with_name and re.match(r"[\w ]+ included? ", clause.text)
            text = clause.text if is_bare else f"{owner} {clause.text}"
        else:
            predicate = re.sub(r"\0(\w+)", _plural if by_pronoun == "they" else r"\1", clause.text)
            text = f"{clause.opener}{', ' * bool(clause.opener)}{by_pronoun or name} {predicate}"
        began_with_name = text.startswith(name) or clause is clauses[0]
        if clause.form != "says":
            since_name = since_name + 1 if by_pronoun else 0
        yield sentence(text), clause.facts


def _plural(verb: re.Match[str]) -> str:
    return _PLURAL_VERBS.get(verb[1], verb[1] if verb[1] not in ("plays", "lives", "works") else verb[1][:-1])


def _joined(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """Two short predicates share a sentence, so that the name does not come round as often."""
    # \0 marks each verb that must agree with "they".
    waiting = [replace(clause, text=f"\0{clause.text}") if clause.form == "does" else clause for clause in clauses]
    while waiting:
        first = waiting.pop(0)
        second = waiting[0] if waiting else None
        if not second or first.form != "does" or second.form != "does" or second.opener:
            yield first
        elif 0 < len(first.fronted) <= MAX_FRONTED and not first.opener and second.group != "death":
            yield replace(waiting.pop(0), opener=first.fronted, facts=first.facts + second.facts)
        elif len(first.text + second.text) <= MAX_JOINED and (first.group == second.group or first.fronted):
            comma = "," if re.search(r",|;| and ", without_notes(first.text)) else ""
            yield replace(
                first, text=f"{first.text}{comma} and {waiting.pop(0).text}", facts=first.facts + second.facts
            )
        else:
            yield first
