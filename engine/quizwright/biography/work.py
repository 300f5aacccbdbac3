"""Patterns for a working life: service, sport, scholarship and the arts, and the honours that they brought."""

import re
from collections.abc import Iterator

from quizwright.biography.english import common_noun, listed, topic, with_the
from quizwright.biography.facts import Facts
from quizwright.biography.offices import other_offices
from quizwright.biography.values import (
    DATE,
    comma_items,
    during,
    items,
    on_date,
    span,
    split_note,
    split_outside_brackets,
    without_notes,
)
from quizwright.biography.voice import Clause

_INSTITUTION = re.compile(r"(?i)universit|college|school|institut|academy|polytechnic|école|conservato|laborator")
_SLAMS = {
    "australian_open": "the Australian Open",
    "french_open": "the French Open",
    "wimbledon": "Wimbledon",
    "us_open": "the US Open",
}


def institutions(value: str) -> list[str]:
    """ "Eton College, Yale University" is two places, but "Balliol College, Oxford" is one."""
    parts = comma_items(value)
    is_one = len(parts) == 2 and parts[0].endswith("College") and re.search("Oxford|Cambridge|London", parts[1])
    return parts if all(map(_INSTITUTION.search, parts)) and not is_one else items(value)


def work(facts: Facts) -> Iterator[Clause]:
    """What the person did."""
    yield from other_offices(facts)
    yield from _politics(facts)
    yield from _service(facts)
    yield from _teams(facts)
    yield from _results(facts)
    yield from _music(facts)
    yield from _scholarship(facts)
    yield from _legacy(facts)


def honours(facts: Facts) -> Iterator[Clause]:
    """What the person won."""
    if len(comma_items(facts.peek("awards"))) > 2:
        yield Clause(f"honours include {facts.take_list('awards', _award)}".removesuffix(", among others"), "have")
    elif facts.peek("awards"):
        yield Clause(f"received {facts.take_list('awards', _award)}")
    if medals := list(_medals(facts.peek("medals"))):
        facts.take("medals")
        yield Clause(f"won {listed(medals)}")
    if facts.peek("highlights"):
        yield Clause(f"career highlights include {facts.take_list('highlights', split=items)}", "have")


def _award(item: str) -> str:
    name, note = split_note(item)
    is_titled = re.search(r"(?i)\b(prize|award|medal)\b", name) and not re.match(r"(?i)the |\d|an? |\w+ \w+ .*s$", name)
    name = f"the {name}" if is_titled and name[0].isupper() else with_the(name)
    return f"{name} ({note})" if note else name


def _medals(value: str) -> Iterator[str]:
    games, won = "", dict[str, list[str]]()
    for item in items(value):
        if medal := re.fullmatch(r"(?i)(gold|silver|bronze) medal \((.*)\)", item):
            won.setdefault(f"{medal[1].lower()}{games}", []).append(medal[2])
        else:
            games = f" at {with_the(item.split(' – ')[0])}"
    yield from (f"{medal} ({'; '.join(events)})" for medal, events in won.items())


def _politics(facts: Facts) -> Iterator[Clause]:
    def party(item: str) -> str:
        name, note = split_note(item)
        is_whole = re.search(r"(?i)party|congress|union|league|front|alliance|democrats|greens|\bof\b|^[A-Z]+$", name)
        name = re.sub(r"(?i)^(?!the )", "the ", name if is_whole else f"{name} party")
        return f"{name} ({note})" if note else name

    parties = facts.peek("party")
    if parties and not re.search(r"(?i)independent|non-?partisan|crossbench|democrat\b", parties):
        verb = facts.tense("has belonged" if len(comma_items(parties)) > 1 or "(" in parties else "belongs", "belonged")
        yield Clause(f"{verb} to {facts.take_list('party', party)}")
    elif parties:
        yield Clause(f"political affiliation {facts.tense('is', 'was')} {facts.take_list('party')}", "have")


def _service(facts: Facts) -> Iterator[Clause]:
    if facts.peek("branch"):
        branches = facts.take_list("branch", with_the, items)
        years = facts.peek("service_years")
        when = during(years) if years and not during(years).startswith("(") else ""
        yield Clause(f"served in {branches} {when and facts.take('service_years') and when}".strip())
    if facts.peek("rank"):
        ranks = [item for item in facts.take_items("rank", items) if not item.endswith(".")]
        yield Clause(f"held the rank{'s' * (len(ranks) > 1)} of {listed(ranks) or facts.cited()[-1].value}")
    if facts.peek("commands"):
        yield Clause(f"commands included {facts.take_list('commands', with_the, items)}", "have")
    if facts.peek("battles"):
        yield Clause(f"took part in {facts.take_list('battles', with_the)}")
    if facts.peek("later_work"):
        yield Clause(f"other work included {facts.take_list('later_work', common_noun)}", "have")


def _spells(facts: Facts, team_role: str, years_role: str) -> str:
    """Teams with their years, paired by their numbers or by their places in two lists."""
    spells = []
    for number in facts.numbers(team_role):
        teams, years = comma_items(facts.take(team_role, number)), items(facts.peek(years_role, number))
        if len(years) == len(teams):
            facts.take(years_role, number)
            pairs = zip(map(split_note, teams), years, strict=True)
            teams = [f"{team} ({', '.join(filter(None, [note, period]))})" for (team, note), period in pairs]
        spells += [re.sub(r"^→\s*", "", team).replace(") (", ", ") for team in teams]
    return listed(spells)


def _teams(facts: Facts) -> Iterator[Clause]:
    if DATE.fullmatch(facts.peek("turned_pro")):
        yield Clause(f"turned professional {on_date(facts.take('turned_pro'))}")
    if facts.peek("draft_year").isdecimal():
        yield Clause(f"was drafted in {facts.take('draft_year')}")
    if facts.peek("teams"):
        goes_on = not facts.is_dead and re.search(
            r"(?i)[–-]\s*(present)?\)?$", facts.peek("team_years") or facts.peek("teams")
        )
        yield Clause(f"{'has played' if goes_on else 'played'} for {_spells(facts, 'teams', 'team_years')}")
    elif facts.peek("debut_team"):
        year = facts.take("debut_year")
        yield Clause(f"first played for {facts.take('debut_team')} {year and on_date(year)}".strip())
    if len(facts.find("national_team")) == 1 and facts.peek("national_caps").isdecimal():
        team, caps = _spells(facts, "national_team", "national_years"), facts.take("national_caps")
        yield Clause(
            f"made {caps} appearance{'s' * (caps != '1')} for {with_the(team)}", opener="at international level"
        )
    elif facts.peek("national_team"):
        yield Clause(
            f"represented {_spells(facts, 'national_team', 'national_years')}", opener="at international level"
        )
    if facts.peek("managed"):
        teams = _spells(facts, "managed", "managed_years")
        yield Clause(f"{facts.tense('has worked', 'worked')} with {teams}", opener="as a coach")


def _results(facts: Facts) -> Iterator[Clause]:
    is_athlete = any(fact.role in ("sport", "ranking", "turned_pro", "event", "medals") for fact in facts.all)
    if is_athlete and facts.peek("country"):
        yield Clause(f"represented {facts.take_list('country', with_the)}")
    if is_athlete and facts.peek("event"):
        yield Clause(f"competed in {facts.take_list('event', common_noun)}")
    if facts.peek("ranking"):
        yield Clause(f"reached a highest ranking of {facts.take('ranking')}")
    won = [role for role in _SLAMS if re.match(r"W\b", facts.peek(role))]
    if won:
        yield Clause(f"won {listed([_SLAMS[role] + facts.take(role)[1:] for role in won])}")
    if DATE.fullmatch(facts.peek("retired")):
        yield Clause(f"retired {on_date(facts.take('retired'))}")


def _music(facts: Facts) -> Iterator[Clause]:
    period = facts.peek("active")
    if period and not during(period).startswith("("):
        start, end = span(facts.take("active")) or ("", "closed")
        goes_on = not end and not facts.is_dead
        yield Clause(f"has been active since {start}" if goes_on else f"was active {during(period)}")
    if facts.peek("genre"):
        genres = facts.take_list("genre", common_noun)
        yield Clause(f"{facts.tense('works', 'worked')} in {genres}")
    if facts.peek("instrument"):
        parts = [common_noun(item) for item in facts.take_items("instrument")]
        played = [part for part in parts if part not in ("vocals", "voice", "singing")]
        deeds = [facts.tense("sings", "sang")] * (played != parts)
        deeds += [f"\0{facts.tense('plays', 'played')} {listed(played)}"] * bool(played)
        yield Clause(" and ".join(deeds).lstrip("\0"))
    if facts.peek("bands"):
        yield Clause(f"{facts.tense('has been', 'was')} a member of {facts.take_list('bands')}")
    if facts.peek("associates"):
        yield Clause(f"{facts.tense('is', 'was')} associated with {facts.take_list('associates')}")
    if facts.peek("label"):
        yield Clause(f"{facts.tense('has recorded', 'recorded')} for {facts.take_list('label')}")


def _scholarship(facts: Facts) -> Iterator[Clause]:
    if facts.peek("fields"):
        yield Clause(f"{facts.tense('works', 'worked')} in {facts.take_list('fields', common_noun)}")
    if facts.peek("workplaces"):
        places = facts.take_list("workplaces", with_the, institutions)
        yield Clause(f"{facts.tense('has worked', 'worked')} at {places}")
    if facts.peek("interests"):
        yield Clause(
            f"interests {facts.tense('include', 'included')} {facts.take_list('interests', common_noun)}", "have"
        )
    if facts.peek("movement"):
        yield Clause(f"is associated with {facts.take_list('movement', _movement)}")
    if facts.peek("influences"):
        yield Clause(f"was influenced by {facts.take_list('influences')}")


def _movement(name: str) -> str:
    return f"the {name}" if re.fullmatch(r"\S+ (school|movement)", name, re.IGNORECASE) else name


def _legacy(facts: Facts) -> Iterator[Clause]:
    if facts.peek("known_for"):
        fame = facts.take_list("known_for", topic)
        is_role = re.match(r"(?:the first|(?:co-)?(?:founder|inventor|leader|creator|author|pioneer|father) of)", fame)
        yield Clause(f"is known {'as' if is_role and len(split_outside_brackets(fame, ',;')) == 1 else 'for'} {fame}")
    if facts.peek("works"):
        yield Clause(f"notable works include {facts.take_list('works', split=_titles)}", "have")
    if facts.peek("ideas"):
        yield Clause(f"notable ideas include {facts.take_list('ideas', topic)}", "have")
    if facts.peek("achievements"):
        yield from _achievements(facts)
    if facts.peek("students"):
        yield Clause(f"students {facts.tense('have included', 'included')} {facts.take_list('students')}", "have")
    if facts.peek("influenced"):
        yield Clause(f"influenced {facts.take_list('influenced', _unless_name, _unless_prose)}")


def _achievements(facts: Facts) -> Iterator[Clause]:
    parts = [part.rstrip(".") for part in facts.take_items("achievements", items)]
    if all(re.match(r"(?i)(\w+ed|won|wrote|led|built|made|became) (?!of|by)", part) for part in parts):
        yield Clause(listed([part[0].lower() + part[1:] for part in parts]))
    else:
        yield Clause(f"achievements include {listed([topic(part) for part in parts])}", "have")


def _titles(value: str) -> list[str]:
    """ "Eat, Pray, Love" is one title, so a comma parts titles only where each has a year or is long."""
    parts = comma_items(value)
    are_titles = all(part.endswith(")") for part in parts) or all(" " in part and part[0].isupper() for part in parts)
    return parts if are_titles else items(value)


def _unless_prose(value: str) -> list[str]:
    is_prose = sum(word.islower() for word in without_notes(value).split()) > len(value.split()) / 3
    return [without_notes(value)] if is_prose else comma_items(value)


def _unless_name(item: str) -> str:
    return item[0].lower() + item[1:] if re.match(r"(Virtually|Almost|Nearly|All|Most|Many|Much) [a-z]", item) else item
