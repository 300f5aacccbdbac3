"""Patterns for a life in sport."""

import re
from collections.abc import Iterator
from datetime import date

from quizwright.biography.values import DATE, items, on_date, split_note, year_of, years_in
from quizwright.biography.write.callings import calling
from quizwright.biography.write.english import common_noun, listed, with_a, with_the
from quizwright.biography.write.facts import Fact, Facts
from quizwright.biography.write.spells import GOES_ON, spells, team_name
from quizwright.biography.write.voice import Clause

_SLAMS = {
    "australian_open": "the Australian Open",
    "french_open": "the French Open",
    "wimbledon": "Wimbledon",
    "us_open": "the US Open",
}
YEARS_TO_BE_FORMER = 10
_CLOSED = re.compile(r" (?:to|and|in|until) \d{4}\b")
_RACES = re.compile("athlete|swimmer|cyclist|rower|gymnast|fencer|boxer|wrestler|racing driver|skier")
_DISTINCTION = re.compile(r"(?:(\d+) ?[×x] ?)?((?:[A-Z][\w.-]* )*(?:[Cc]hampion|All-Star|All-American|All-Pro))")


def still_plays(facts: Facts) -> bool:
    """Whether the career may go on: nothing says that it has ended."""
    if facts.is_dead or facts.has("retired", "final_year"):
        return False
    dated = [fact.value for fact in facts.all if fact.role in ("teams", "team_years") and year_of(fact.value)]
    return not dated or facts.has("current_team") or any(map(GOES_ON.search, dated))


def career_end(facts: Facts) -> list[Fact]:
    """The facts which show that the last spell with a team closed years ago."""
    dated = [fact for fact in facts.all if fact.role in ("teams", "team_years") and year_of(fact.value)]
    years = [year for fact in dated for year in years_in(fact.value)]
    is_over = (
        years
        and not dated[-1].value.endswith("?")
        and not still_plays(facts)
        and date.today().year - max(years) > YEARS_TO_BE_FORMER
    )
    return dated[-1:] if is_over else []


def teams(facts: Facts) -> Iterator[Clause]:
    """Clubs, national teams and coaching."""
    if DATE.fullmatch(facts.peek("turned_pro")):
        yield Clause(f"turned professional {on_date(facts.take('turned_pro'))}")
    if facts.peek("draft_year").isdecimal():
        team = f"by {team_name(facts, facts.take('draft_team'))} " if facts.peek("draft_team") else ""
        yield Clause(f"was drafted {team}in {facts.take('draft_year')}")
    if facts.find("teams"):
        verb = "competed" if any(_RACES.fullmatch(calling(fact)) for fact in facts.all) else "played"
        sides = spells(facts, "teams", "team_years")
        yield Clause(f"{_has(still_plays(facts), sides)}{verb} for {sides}")
    elif facts.peek("debut_team"):
        year = facts.take("debut_year")
        yield Clause(f"first played for {team_name(facts, facts.take('debut_team'))} {year and on_date(year)}".strip())
    if facts.peek("national_team"):
        is_one = len(items(facts.peek("national_team"))) == 1 and facts.peek("national_caps").isdecimal()
        caps = facts.take("national_caps") if is_one else ""
        deed = f"made {caps} appearance{'s' * (caps != '1')}{_goals(facts)} for" if caps else "represented"
        sides = spells(facts, "national_team", "national_years")
        yield Clause(f"{_has(still_plays(facts), sides)}{deed} {sides}", opener="at international level")
    if facts.find("managed"):
        sides = spells(facts, "managed", "managed_years")
        yield Clause(f"{_has(not facts.is_dead, sides)}worked with {sides}", opener="as a coach")


def _has(may_go_on: bool, sides: str) -> str:
    """ "has played since 2010", but "played from 1987 to 1989"."""
    return "has " if may_go_on and (" since " in sides or not _CLOSED.search(sides)) else ""


def _goals(facts: Facts) -> str:
    if not re.fullmatch(r"[1-9]\d*", facts.peek("national_goals")):
        return ""
    goals = facts.take("national_goals")
    return f" and scored {goals} goal{'s' * (goals != '1')}"


def highlights(facts: Facts) -> Iterator[Clause]:
    """ "2× AFL champion (1960, 1961)" is put in words, if every highlight is of that kind."""
    told = [_distinction(item) for item in items(facts.peek("highlights"))]
    if told and all(told):
        facts.take("highlights")
        yield Clause(f"was {listed(told)}")
    elif told:
        verb = facts.tense("include", "included")
        yield Clause(f"career highlights {verb} {facts.take_list('highlights', split=items)}", "have")


def _distinction(item: str) -> str:
    name, note = split_note(item)
    found, years = _DISTINCTION.fullmatch(name), note.split(", ")
    if not found or not all(re.fullmatch(r"\d{4}", year) for year in years) or int(found[1] or 1) != len(years):
        return ""
    return f"{with_a(found[2])} in {listed(years)}"


def results(facts: Facts) -> Iterator[Clause]:
    """An individual sport's events, rankings and titles."""
    if facts.has("sport", "ranking", "turned_pro", "event", "medals"):
        if facts.peek("country"):
            yield Clause(f"represented {facts.take_list('country', with_the)}")
        if facts.peek("event"):
            yield Clause(f"competed in {facts.take_list('event', common_noun)}")
    if facts.peek("ranking"):
        yield Clause(f"reached a highest ranking of {facts.dated(facts.take('ranking'))}")
    if slams := grand_slams(facts):
        yield Clause(f"won {slams}")
    if DATE.fullmatch(facts.peek("retired")):
        yield Clause(facts.dated(f"retired {on_date(facts.take('retired'))}"))


def grand_slams(facts: Facts) -> str:
    """The great tennis titles that the person won, each with its years."""
    won = [role for role in _SLAMS if re.match(r"W\b", facts.peek(role))]
    return listed([_SLAMS[role] + facts.take(role)[1:] for role in won])


def medals(facts: Facts) -> Iterator[Clause]:
    """Medals, which an infobox lists under the name of each competition."""
    games, won = "", dict[str, list[str]]()
    for item in items(facts.peek("medals")):
        if medal := re.fullmatch(r"(Gold|Silver|Bronze) medal \((.*)\)", item):
            won.setdefault(medal[1].lower() + (games and f" at {games}"), []).append(medal[2])
        elif (title := re.fullmatch(r"Winner \((.*)\)", item)) and games:
            won.setdefault(games, []).append(title[1])
        elif not item.startswith("Runner-up"):
            games = with_the(item.split(" – ")[0])
    if won:
        facts.take("medals")
        prizes = [f"{prize} ({'; '.join(events)})" for prize, events in won.items()]
        yield Clause(f"won {listed(prizes)}")
    elif re.search(r"(?i)gold|silver|bronze|medal", facts.peek("medals")):
        yield Clause(f"medals {facts.tense('include', 'included')} {facts.take_list('medals')}", "have")
