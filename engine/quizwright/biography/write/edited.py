"""Checks a sentence that the teacher has edited or written against the fields. It needs no model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from quizwright.biography.infobox import Infobox
from quizwright.biography.values import MONTHS
from quizwright.biography.write.check import GRAMMAR, words_for, words_of
from quizwright.biography.write.english import listed
from quizwright.biography.write.facts import Fact, Facts
from quizwright.biography.write.relations import misplaced
from quizwright.core.results import BiographySentence
from quizwright.languages.words import roots

_PLAIN = words_of("him them it its which where when this there both be being person life year")
# What a teacher may call a field, though no pattern does.
_OTHER_WORDING = {
    "known_for works ideas achievements": "famous remembered best",
    "works": "wrote written books",
    "education": "attended went school student",
    "occupation": "worked became job",
    "spouse": "wife husband marriage",
    "children": "son daughter",
    "parents father mother": "parents father mother son daughter child",
    "awards medals": "awarded given",
    "birth_date": "birthday lived",
}
_DENIAL = re.compile(r"(?i)\b(?:not|no|never|none|cannot)\b|n['’]t\b")
_MOST_NAMED = 6


def check_against_fields(sentence: BiographySentence, infobox: Infobox) -> BiographySentence:
    """The sentence with the fields that it now rests on, and with a warning or none."""
    facts = Facts(infobox)
    text, name = sentence.text, facts.name or "?"
    # A sentence that was taken from an article has that as its source too.
    quoted = [Fact("", each.text, "") for each in sentence.evidence]
    cited = _cited(text, [*quoted, *facts.all], name, sentence.fields)
    warnings = _warnings(text, cited, [*quoted, *facts.all], name)
    fields = tuple(dict.fromkeys(fact.field for fact in facts.all if fact in cited))
    return replace(sentence, fields=fields, checked=True, warning=" ".join(warnings) or None)


def _warnings(text: str, cited: list[Fact], facts: list[Fact], name: str) -> Iterator[str]:
    known = set().union(*map(_stems_for, cited))
    lacking = [word for word in _telling_words(text, name) if _stem(word) not in known]
    if lacking:
        yield f"The fields do not have {_in_quotes(lacking)}."
    elif not cited:
        yield "No field says this."
    elif _DENIAL.search(text) and not any(_DENIAL.search(fact.value) or fact.value == "0" for fact in cited):
        yield "The sentence denies something, and the fields do not."
    if phrases := list(misplaced(text, facts, name)):
        yield f"The fields do not say {_in_quotes(phrases)}."


def _cited(text: str, facts: Sequence[Fact], name: str, before: Sequence[str]) -> list[Fact]:
    """The fewest facts that give the sentence's words. Of equals, one that it rested on before comes first."""
    wanted, cited = set(map(_stem, _telling_words(text, name))), []
    gives = {fact: _stems_for(fact) & wanted for fact in facts}
    own = {fact: len(gives[fact] & set(map(_stem, words_of(fact.value)))) for fact in facts}
    while useful := [fact for fact in facts if gives[fact] & wanted]:
        cited.append(max(useful, key=lambda fact: (len(gives[fact] & wanted), own[fact], fact.field in before)))
        wanted -= gives[cited[-1]]
    return cited


def _telling_words(text: str, name: str) -> list[str]:
    free = {*words_of(f"{GRAMMAR} {name}"), *_PLAIN}
    return [word for word in re.findall(r"[^\W_]+", text) if word.casefold() not in free]


def _stems_for(fact: Fact) -> set[str]:
    other = " ".join(wording for roles, wording in _OTHER_WORDING.items() if fact.role in roles.split())
    return set(map(_stem, (*words_for(fact), *other.split())))


def _stem(word: str) -> str:
    """The same for "writer" and "writers", "Dec" and "December", or "10th" and "10"."""
    word = re.sub(r"^0*(\d+)(?:st|nd|rd|th)?$", r"\1", word.casefold())
    month = next((month for month in MONTHS if len(word) > 2 and month.casefold().startswith(word)), None)
    return month or next(iter(roots(word)), word)


def _in_quotes(parts: Sequence[str]) -> str:
    named = [f"“{part}”" for part in dict.fromkeys(parts)]
    return listed(named if len(named) <= _MOST_NAMED else [*named[: _MOST_NAMED - 1], "more"])
