"""Values that a teacher typed as statements ("Invented the telephone") where a pattern expects names."""

import re
from collections.abc import Iterator

from quizwright.biography.roles import in_words
from quizwright.biography.values import items
from quizwright.biography.write.english import listed
from quizwright.biography.write.facts import Facts
from quizwright.biography.write.voice import VERB, Clause

_SENTENCE = re.compile(r"(?:(?:He|She|They|he|she|they) [a-z]+ |(?:[\w.'’-]+ ){1,3}(?:was|were|is) [a-z]).*[^?!]$")
_PASSIVE = re.compile(
    r"(?i:(?:knighted|awarded|elected|appointed|named|voted|canoni[sz]ed|inducted|crowned|ordained|nominated|educated"
    r"|tutored|self-taught|home-?schooled)\b|(?:taught|honou?red|trained) (?:by|with)\b)"
)
# A word in "ed" is as often an adjective ("Unified field theory"), so it needs a small word after it.
_ACTIVE = re.compile(
    r"(?i:won|wrote|led|built|became|fought|broke|flew|invented|discovered|founded|co-founded|composed|designed|helped"
    r"|developed|created|studied|attended|graduated|received|proved) (?!of\b|by\b)"
    r"|(?i:\w{2,}ed|made|set|took|ran|began|gave|found|taught|left) (?:the|an?|many|his|her|their|to|for|in|at|as|up) "
)


def is_told(facts: Facts, role: str) -> bool:
    """Whether a value with this role opens with a statement."""
    return any(_is_statement(fact.value) for fact in facts.find(role))


def statements(facts: Facts, role: str) -> Iterator[Clause]:
    """Each such value as a predicate or, where that would not read as English, after its field's name."""
    for fact in facts.find(role):
        if not _is_statement(fact.value):
            continue
        facts.use(fact)
        if deeds := _deeds(fact.value):
            yield Clause(deeds.removeprefix(VERB))
        else:
            yield Clause(f"{in_words(fact.field)}: {fact.value}", "says")


def as_deeds(facts: Facts, role: str) -> str:
    """The first value with this role as a predicate to follow "who", or "" if it cannot be one."""
    for fact in facts.find(role)[:1]:
        if deeds := _deeds(fact.value):
            facts.use(fact)
            return deeds.replace(VERB, "")
    return ""


def _deeds(value: str) -> str:
    deeds = [_predicate(item.rstrip(".")) for item in items(value)]
    return listed(deeds) if all(deeds) else ""


def _is_statement(value: str) -> bool:
    return bool(_SENTENCE.match(items(value)[0]) or _predicate(value))


def _predicate(item: str) -> str:
    lowered = item[:1].lower() + item[1:]
    if re.match(r"(?:was|is|had|has) [a-z\d]", lowered):
        return VERB + lowered
    return f"{VERB}was {lowered}" if _PASSIVE.match(item) else lowered if _ACTIVE.match(item) else ""
