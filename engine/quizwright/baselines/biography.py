"""The biography network's first sentence, checked against the infobox."""

import calendar
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from quizwright.biography import Infobox, write_biography
from quizwright.biography.countries import nationality_adjective
from quizwright.biography.write.callings import calling
from quizwright.biography.write.check import unsupported
from quizwright.biography.write.english import common_noun, with_a
from quizwright.biography.write.facts import Fact, Facts
from quizwright.core.monitor import Monitor
from quizwright.core.options import BiographyOptions
from quizwright.core.results import Biography, BiographySentence
from quizwright.languages.words import roots, words

Write = Callable[[Sequence[Sequence[tuple[str, str]]]], list[str]]
# The network knows Wikipedia's field names, and these roles are among them whatever the teacher called the field.
_WIKIPEDIA_NAMES = ("birth_name", "birth_date", "birth_place", "death_date", "death_place", "nationality", "occupation")
_MONTHS = frozenset(month.lower() for month in calendar.month_name[1:])
_LIFE = re.compile(r"\((?P<birth_date>[^()]*\d[^()]*?)\s*[–—-]+\s*(?P<death_date>[^()]*\d[^()]*)\)")
_EVENT = re.compile(r"\b(born|died)\b((?:(?!\b(?:born|died|is|was|and)\b)[^()])*)")


def network_biography(infobox: Infobox, options: BiographyOptions, monitor: Monitor, write: Write) -> Biography:
    """One sentence, which is all that the network was trained to write. If it fails, the default's takes its place."""
    default = write_biography(infobox, replace(options, length="sentence"), replace(monitor, progress=lambda *_: None))
    if not default.sentences:
        return default
    monitor.progress("Writing the biography", 0.2)
    facts = Facts(infobox)
    [draft] = write([[("name", facts.name), *_rows(facts)]])
    # The network chooses an article before the word that it copies.
    draft = re.sub(r"\ban? (\S+)", lambda found: with_a(found[1]), draft)
    cited = _cited(draft, facts)
    notices = ["The eard-rnn network writes only a biography's first sentence."] * (options.length != "sentence")
    if fault := next(_faults(draft, cited, facts), None):
        notices.append(f"The network wrote “{draft}”, but {fault}. This sentence is the default method's.")
        return replace(default, notices=(*default.notices, *notices))
    sentence = BiographySentence(draft, tuple(dict.fromkeys(fact.field for fact in cited)))
    return replace(default, sentences=(sentence,), notices=(*default.notices, *notices))


def _rows(facts: Facts) -> Iterator[tuple[str, str]]:
    for fact in facts.all:
        if fact.role not in ("name", "kind"):
            value = common_noun(fact.value) if fact.role == "occupation" else fact.value
            yield fact.role if fact.role in _WIKIPEDIA_NAMES else fact.field, value


def _cited(draft: str, facts: Facts) -> list[Fact]:
    """The facts that the draft needs. A term that ends in the year of death is not one, since the death gives it."""
    cited = [fact for fact in facts.all if _is_stated(fact, draft, facts.name)]
    lacking = unsupported(draft, cited, facts.name)
    for fact in sorted(cited, key=lambda fact: fact.role in _WIKIPEDIA_NAMES):
        rest = [other for other in cited if other is not fact]
        if fact.role != "name" and unsupported(draft, rest, facts.name) == lacking:
            cited = rest
    return cited


def _is_stated(fact: Fact, draft: str, name: str) -> bool:
    """Whether the draft gives most of the fact, of one of its items or years, or of what it implies."""
    forms = [fact.value, calling(fact), *re.findall(r"\b\d{4}\b", fact.value)]
    items = [item.strip() for item in re.split(r"[;,/]| and ", fact.value)]
    if fact.role in ("nationality", "citizenship"):
        forms += map(nationality_adjective, items)
    parts = (roots(form) - roots(name) for form in forms + items)
    return fact.role == "name" or any(2 * len(part & roots(draft)) > len(part) for part in parts)


def _faults(draft: str, cited: list[Fact], facts: Facts) -> Iterator[str]:
    said = words(draft)
    if extra := unsupported(draft, cited, facts.name):
        yield f"the infobox does not give: {', '.join(dict.fromkeys(extra))}"
    if not roots(draft) & roots(facts.name) or not any(fact.role != "name" for fact in cited):
        yield "that tells nothing of this person"
    phrases = list(zip(said, said[1:], said[2:], strict=False))
    if len(set(phrases)) < len(phrases) or re.search(r"\b(\w{4,}) (?:and |, ?)?\1\b", draft):
        yield "it repeats itself"
    verb = re.search(r"\b(?:is|was)\b(?! born)", draft)
    if verb and verb[0] != facts.tense("is", "was"):
        yield "its tense does not fit the dates"
    if {"he", "she", "his", "her"}.intersection(said):
        yield "it guesses a pronoun"
    for role, text in _dates(draft):
        given = {word for fact in facts.all if fact.role == role for word in words(fact.value)}
        if any(word.isdecimal() or word in _MONTHS for word in set(words(text)) - given):
            yield f"the infobox has another {role.replace('_', ' ')}"


def _dates(draft: str) -> Iterator[tuple[str, str]]:
    """The role of each date that the draft states, and its words."""
    if life := _LIFE.search(draft):
        yield from life.groupdict().items()
        draft = draft.replace(life[0], "")
    for event, text in _EVENT.findall(draft):
        yield "birth_date" if event == "born" else "death_date", text
