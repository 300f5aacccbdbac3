"""A career's teams and years, as a table of spells or, for pupils, as prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quizwright.biography.values import DATE, UNKNOWN_YEAR, comma_items, during, items, span, split_note, years_in
from quizwright.biography.write.callings import calling
from quizwright.biography.write.english import listed, with_the
from quizwright.biography.write.facts import MAX_ITEMS, Facts

GOES_ON = re.compile(r"(?i)\d\s*[–-]\s*(?:present)?\)?$")
_NO_START = re.compile(rf"{UNKNOWN_YEAR.pattern}|[–-]")
_NO_END = re.compile(rf"(?:{UNKNOWN_YEAR.pattern})$")
_MOST_WITH_OWN_YEARS = 2


@dataclass(frozen=True)
class _Spell:
    team: str
    years: str


def spells(facts: Facts, team_role: str, years_role: str) -> str:
    """The teams with their years. Pupils get the years of a long career only once."""
    if any(fact.is_partial for fact in facts.find(team_role)):
        return _some_teams(facts, team_role, years_role)
    found = list(_paired(facts, team_role, years_role))
    if facts.is_for_pupils and len(found) > _MOST_WITH_OWN_YEARS:
        return _career(facts, found, team_role)
    if facts.is_for_pupils and all(_when(facts, spell.years) for spell in found):
        return " and ".join(f"{spell.team} {_when(facts, spell.years)}" for spell in found)
    if facts.is_for_pupils and len(found) == 1 and len(years_in(found[0].years)) > 2:
        return _career(facts, found, team_role)
    return listed([_with_years(spell) for spell in found])


def _with_years(spell: _Spell) -> str:
    years = re.sub(r"\b0000\b", "?", spell.years)
    return f"{spell.team} ({years})".replace(") (", ", ") if years_in(years) or years.isalpha() else spell.team


def _some_teams(facts: Facts, team_role: str, years_role: str) -> str:
    """A career whose teams ran together, with those that could be told apart."""
    names = [team_name(facts, name.removeprefix("→").strip()) for name in facts.take_items(team_role, items)]
    periods = items(facts.take(years_role))
    teams = "several teams" if max(len(periods), len(set(names))) > _MOST_WITH_OWN_YEARS else "more than one team"
    career = f"{teams} {_whole_span(facts, periods)}".strip()
    return f"{career}, including {listed(names[:MAX_ITEMS])}" if names else career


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
        sides, years = _sides(facts, team_role, number), items(facts.peek(years_role, number))
        if len(years) == len(sides):
            facts.take(years_role, number)
        elif len(sides) == 1 and years:
            years = [facts.take(years_role, number)]
        else:
            years = [""] * len(sides)
        for side, period in zip(sides, years, strict=True):
            name, note = split_note(side)
            is_dated = not period and re.fullmatch(r"(?i)\d{4}[\d\s,–-]*(?:present)?", note)
            team = team_name(facts, (name if is_dated else side).removeprefix("→").strip())
            yield _Spell(team, note if is_dated else period)


def _sides(facts: Facts, role: str, number: int) -> list[str]:
    """The teams. One "Club: Vahalis, Tiel" may be a club and its town, so it stays as it is."""
    is_one = all(fact.field.casefold() in ("club", "team") for fact in facts.find(role, number))
    value = facts.take(role, number)
    return items(value) if is_one and len(comma_items(value)) == 2 and "(" not in value else comma_items(value)


def _whole_span(facts: Facts, periods: list[str]) -> str:
    """When a career ran. It is given no start or end that its spells leave open or unknown."""
    years = [year for period in periods for year in years_in(period)]
    if not years or not all(years_in(period) or UNKNOWN_YEAR.search(period) for period in periods):
        return ""
    has_start = not any(_NO_START.match(period) for period in periods[:1])
    is_open = any(GOES_ON.search(period) for period in periods)
    has_end = not is_open and not _NO_END.search(periods[-1])
    if has_start and has_end:
        return f"between {min(years)} and {max(years)}" if min(years) < max(years) else f"in {years[0]}"
    if has_start:
        return f"{'since' if is_open and not facts.is_dead else 'from'} {min(years)}"
    return f"until {max(years)}" if has_end else ""


def _career(facts: Facts, found: list[_Spell], team_role: str) -> str:
    """Each team once, and the years of the whole, if every spell has its own."""
    teams = list(dict.fromkeys(spell.team for spell in found))
    when = _whole_span(facts, [period for spell in found for period in items(spell.years) or [""]])
    if len(teams) <= MAX_ITEMS + 2:
        return f"{listed(teams)} {when}".strip()
    facts.shortened += [fact.field for fact in facts.all if fact.role == team_role]
    longest = sorted(teams, key=lambda team: -sum(_length(spell) for spell in found if spell.team == team))[:MAX_ITEMS]
    return f"{f'several teams {when}'.strip()}, including {listed([team for team in teams if team in longest])}"


def _when(facts: Facts, years: str) -> str:
    if UNKNOWN_YEAR.search(years):
        return _whole_span(facts, [years])
    if not span(years) and not DATE.fullmatch(years):
        return ""
    phrase = during(years)
    return phrase.replace("from", "since", 1) if GOES_ON.search(years) and not facts.is_dead else phrase


def _length(spell: _Spell) -> float:
    """The team of today counts as the longest."""
    years = years_in(spell.years) or [0]
    return float("inf") if GOES_ON.search(spell.years) else max(years) - min(years)
