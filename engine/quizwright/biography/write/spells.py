"""A career's teams and years, as a table of spells or, for pupils, as prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quizwright.biography.values import DATE, comma_items, during, items, span, split_note, years_in
from quizwright.biography.write.callings import calling
from quizwright.biography.write.english import listed, with_the
from quizwright.biography.write.facts import MAX_ITEMS, Facts

GOES_ON = re.compile(r"(?i)\d\s*[–-]\s*(?:present)?\)?$")
_MOST_WITH_OWN_YEARS = 2


@dataclass(frozen=True)
class _Spell:
    team: str
    years: str


def spells(facts: Facts, team_role: str, years_role: str) -> str:
    """The teams with their years. Pupils get the years of a long career only once."""
    found = list(_paired(facts, team_role, years_role))
    if facts.is_for_pupils and len(found) > _MOST_WITH_OWN_YEARS:
        return _career(facts, found, team_role)
    if facts.is_for_pupils and all(span(spell.years) or DATE.fullmatch(spell.years) for spell in found):
        return " and ".join(f"{spell.team} {_when(facts, spell.years)}" for spell in found)
    if facts.is_for_pupils and len(found) == 1 and len(years_in(found[0].years)) > 2:
        return _career(facts, found, team_role)
    return listed([f"{s.team} ({s.years})".replace(") (", ", ") if s.years else s.team for s in found])


def team_name(facts: Facts, name: str) -> str:
    """North American teams take "the"."""
    is_american = any(re.match("American|baseball|basketball|ice hockey", calling(fact)) for fact in facts.all)
    bare = split_note(name)[0]
    if is_american and re.fullmatch(r"(?!the ).+ \w+(?:s|ox|eat|azz|agic)", bare, re.IGNORECASE):
        return f"the {name}"
    return with_the(name) if re.match("United |Soviet Union|Netherlands|Czech Rep|Republic", bare) else name


def _paired(facts: Facts, team_role: str, years_role: str) -> Iterator[_Spell]:
    """Teams and years are paired by their numbers, by their places in two lists, or by a team's own brackets."""
    for number in facts.numbers(team_role):
        sides, years = comma_items(facts.take(team_role, number)), items(facts.peek(years_role, number))
        if len(years) == len(sides):
            facts.take(years_role, number)
        else:
            years = [""] * len(sides)
        for side, period in zip(sides, years, strict=True):
            name, note = split_note(side)
            is_dated = not period and re.fullmatch(r"(?i)\d{4}[\d\s,–-]*(?:present)?", note)
            team = team_name(facts, (name if is_dated else side).removeprefix("→").strip())
            yield _Spell(team, note if is_dated else period)


def _career(facts: Facts, found: list[_Spell], team_role: str) -> str:
    """Each team once, and the years of the whole, if every spell has its own."""
    teams = list(dict.fromkeys(spell.team for spell in found))
    years = [year for spell in found for year in years_in(spell.years)]
    if not all(years_in(spell.years) for spell in found):
        when = ""
    elif not facts.is_dead and any(GOES_ON.search(spell.years) for spell in found):
        when = f"since {min(years)}"
    else:
        when = f"between {min(years)} and {max(years)}" if min(years) < max(years) else f"in {years[0]}"
    if len(teams) <= MAX_ITEMS + 2:
        return f"{listed(teams)} {when}".strip()
    facts.shortened += [fact.field for fact in facts.all if fact.role == team_role]
    longest = sorted(teams, key=lambda team: -sum(_length(spell) for spell in found if spell.team == team))[:MAX_ITEMS]
    return f"{f'several teams {when}'.strip()}, including {listed([team for team in teams if team in longest])}"


def _when(facts: Facts, years: str) -> str:
    phrase = during(years)
    return phrase.replace("from", "since", 1) if GOES_ON.search(years) and not facts.is_dead else phrase


def _length(spell: _Spell) -> float:
    """The team of today counts as the longest."""
    years = years_in(spell.years) or [0]
    return float("inf") if GOES_ON.search(spell.years) else max(years) - min(years)
