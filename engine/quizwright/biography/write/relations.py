"""Finds true values in a false place, such as a birthplace after "died in"."""

import re
from collections.abc import Iterator, Sequence

from quizwright.biography.roles import NAME_ROLES
from quizwright.biography.values import DATE, items, years_in
from quizwright.biography.write.check import words_of
from quizwright.biography.write.facts import Fact

_FAME = "known_for achievements"
_LIFE = "birth_date death_date"
# Words that say how the names and numbers after them bear on the person, with the roles that can give those.
_RELATIONS = {
    "born": "birth_date birth_place birth_country parents father mother",
    "died": "death_date death_place death_cause",
    "buried": "burial",
    "married|wife|husband": "spouse",
    "child|children|sons?|daughters?": "children relatives parents father mother",
    "father": "father parents relatives children",
    "mother": "mother parents relatives children",
    "studied|educated|attended": "education degree fields advisor",
    "lives?|lived": f"residence {_LIFE}",
    "won|received|awarded": f"awards medals highlights degree australian_open french_open wimbledon us_open {_FAME}",
    "wrote|writes": f"works genre thesis thesis_year ideas {_FAME}",
    "succeeded by": "successor",
    "succeeded|succeeding": "predecessor",
    "influenced by": "influences",
    "influenced": "influenced students",
    "retired": "retired final_year",
    "(?:played|plays) for": "teams team_years current_team debut_team debut_year national_team national_years",
}
_CUE = re.compile(rf"(?i)\b(?:{'|'.join(_RELATIONS)})\b")
_LINKS = r"in|on|at|to|from|of|the|and|near|between|since|until|about|around|was|were|included?"
_NAME_OR_NUMBER = r"(?:\d|[^\W\d_a-z])[\w'’-]*"
_RUN = re.compile(rf"(?:[\s,;–]+(?:(?!(?<=\band )was)(?:{_LINKS})\b|{_NAME_OR_NUMBER}))+")
_COUNT = re.compile(r"\bha[sd] (\d+) (?:child|children|sons?|daughters?)\b")


def misplaced(text: str, facts: Sequence[Fact], name: str) -> Iterator[str]:
    """The phrases that join the fields' own words as no field does."""
    is_free = {*words_of(name), *_known([fact for fact in facts if fact.role in (*NAME_ROLES, "nationality")], "")}
    anywhere = _known(facts, "")
    for phrase, cue, roles in _claims(text, name):
        suited = [fact for fact in facts if fact.role in roles.split() or cue in words_of(f"{fact.field} {fact.value}")]
        said = words_of(" ".join(re.findall(rf"\b{_NAME_OR_NUMBER}", phrase[len(cue) :])))
        if set(said) & anywhere - is_free - _known(suited, phrase):
            yield phrase
    children = _known([fact for fact in facts if fact.role == "children"], "")
    yield from (found[0] for found in _COUNT.finditer(text) if found[1] in anywhere - children)
    dates = [_parts(found[0]) for fact in facts for found in DATE.finditer(fact.value)]
    for found in DATE.finditer(text):
        is_mixed = len(_parts(found[0])) > 1 and not any(_parts(found[0]) <= date for date in dates)
        if is_mixed and set(words_of(found[0])) <= anywhere:
            yield found[0]


def _claims(text: str, name: str) -> Iterator[tuple[str, str, str]]:
    """Each relation with the names and numbers that follow it, its first word, and the roles that suit it."""
    for cue in _CUE.finditer(text):
        is_in_a_name = cue.start() and cue[0][0].isupper() and text[cue.start() - 2] != "."
        if not is_in_a_name and (run := _RUN.match(text, cue.end())):
            roles = next(roles for words, roles in _RELATIONS.items() if re.fullmatch(words, cue[0].lower()))
            phrase = re.sub(rf"(?:[\s,;]+(?:{_LINKS}))+$", "", cue[0] + run[0])
            yield phrase, cue[0].split()[0].lower(), roles
    if life := re.match(rf"[^()]*{re.escape(name.split()[-1])} \((\d[^();]*[–-][^();]*)\)", text):
        yield life[1], "", _LIFE


def _known(facts: Sequence[Fact], phrase: str) -> set[str]:
    """The values' words. If the phrase names some items of a list, the years of the others are not for it."""
    known: set[str] = set()
    for fact in facts:
        named = [item for item in items(fact.value) if item.partition(" (")[0] in phrase and "(" in item]
        for item in items(fact.value):
            words = {*words_of(item), *map(str, years_in(item))}
            known |= words if item in named or not named else {word for word in words if not word.isdecimal()}
    return known


def _parts(date: str) -> set[str]:
    """The day, month and year, however they are written."""
    return {part[:3] if part.isalpha() else part.lstrip("0") for part in re.findall(r"\d+|[A-Z][a-z]{2,}", date)}
