"""Patterns for offices and reigns. All the fields of one office are used together."""

import re
from collections.abc import Iterator

from quizwright.biography.english import listed, with_the
from quizwright.biography.facts import POST_ROLES, Facts
from quizwright.biography.values import DATE, during, is_open, items, on_date, span, split_note, year_of
from quizwright.biography.voice import Clause

_SEATS = ("office", "order", "ambassador_from", "state_house", "state_senate", "constituency", "district")
_NOBODY = re.compile(r"(?i)\b(established|created|abolished|incumbent|vacant|none|himself|herself|position|office)\b")


def posts(facts: Facts) -> list[int]:
    """The numbers of the offices that are left, in the infobox's order, which has the highest first."""
    seats = [number for number in facts.numbers(*_SEATS) if not re.fullmatch(r"\d+\w\w", _all_of(facts, number))]
    return sorted({*seats, *facts.numbers("reign")})


def _all_of(facts: Facts, number: int) -> str:
    return "".join(facts.peek(role, number) for role in (*_SEATS, "state"))


def held(facts: Facts, number: int) -> tuple[str, str]:
    """ "served as the 16th President", and "from 1861 to 1865"."""
    is_reign = bool(facts.peek("reign", number))
    office, (when, goes_on) = _office(facts, number, is_reign), _term(facts, number)
    if not office:
        return ("has reigned" if goes_on else "reigned"), when
    verb, rest = ("represented", office[1:]) if office.startswith("\0") else ("served as", office)
    if is_reign or (not when and verb == "served as"):
        verb = "has been" if goes_on else "was" if when or facts.is_dead else "has been"
    elif goes_on:
        verb = f"has {verb}"
    return f"{verb} {rest}", when


def neighbours(facts: Facts, number: int) -> Iterator[Clause]:
    """The rest of the office that the first sentence gave."""
    parts = []
    if before := _person(facts, "predecessor", number):
        parts.append(f"succeeded {before}")
    if superior := _person(facts, "superior", number):
        parts.append(f"served under {superior}")
    if crowned := facts.take("coronation", number):
        parts.append(f"was crowned {on_date(crowned)}")
    if after := _person(facts, "successor", number):
        parts.append(f"was succeeded by {after}")
    if parts:
        yield Clause(listed(parts).replace(" was ", " \0was "), opener="in that role")


def other_offices(facts: Facts) -> Iterator[Clause]:
    """The offices that the first sentence did not give, earliest first."""

    def start(number: int) -> int:
        return year_of("; ".join(facts.peek(role, number) for role in ("term_start", "term", "reign"))) or 0

    for turn, number in enumerate(sorted(posts(facts), key=start)):
        deed, when = held(facts, number)
        if superior := _person(facts, "superior", number):
            deed += f" under {superior}"
        before = _person(facts, "predecessor", number)
        after = f", succeeding {before}" if before else ""
        if when and turn % 2 == 0 and not when.startswith("("):
            yield Clause(deed + after, opener=when)
        else:
            yield Clause(f"{deed} {when}".strip() + after + "," * bool(after))


def _office(facts: Facts, number: int, is_reign: bool) -> str:
    """The office as a noun phrase. A seat that is known only by its place starts with \\0."""
    take = {role: facts.peek(role, number) for role in POST_ROLES}
    titles = facts.find("office", number)
    # A monarch's "title" field holds a lesser title than "succession" does.
    titles = [fact for fact in titles if fact.field.casefold() != "title"][:1] or titles[:1] if is_reign else titles
    facts.use(*titles)
    office = listed([_dated(item) for fact in titles for item in items(fact.value)])
    order = facts.take("order", number)
    if office and re.fullmatch(r"\d+\w\w(?: (?:&|and) \d+\w\w)?", order):
        office = f"{order} {office}"
    elif order:
        office = listed([*filter(None, [order, office])])
    for role, house in (("state_house", "House of Representatives"), ("state_senate", "Senate")):
        if (state := facts.take(role, number)) and state not in office:
            office = listed([*filter(None, [office, f"a member of the {state} {house}"])])
    if take["ambassador_from"] and facts.peek("country", number):
        office = f"{facts.take('ambassador_from', number)} ambassador to {with_the(facts.take('country', number))}"
    office = re.sub(r"^(?=\d)", "the ", re.sub(r"^[Mm]ember (?=of)", "a member ", office))
    seat = _seat(facts, number)
    return f"{office} for {seat}" if office and seat and seat not in office else office or (seat and f"\0{seat}")


def _seat(facts: Facts, number: int) -> str:
    state, district = facts.take("state", number), facts.take("district", number)
    if re.fullmatch(r"\d+\w\w", district):
        district = f"the {district} district"
    place = district or listed(items(facts.take("constituency", number)))
    return f"{place} of {state}" if place and state else place or state


def _dated(office: str) -> str:
    name, note = split_note(office)
    return f"{name} {during(note)}" if span(note) or DATE.fullmatch(note) else office


def _term(facts: Facts, number: int) -> tuple[str, bool]:
    """When the office was held, and whether it still is."""
    whole = facts.take("reign", number) or facts.take("term", number)
    start, end = facts.take("term_start", number), facts.take("term_end", number)
    if whole and not start:
        if not span(whole) or len(items(whole)) > 1:
            return during(whole), False
        start, end = span(whole) or ("", "")
    if start and is_open(end):
        goes_on = not facts.is_dead and not _is_person(facts.peek("successor", number))
        return f"{'since' if goes_on else 'from'} {start}", goes_on
    return (f"from {start} to {end}" if start else f"until {end}" if not is_open(end) else ""), False


def _is_person(value: str) -> bool:
    return bool(value) and not _NOBODY.search(value)


def _person(facts: Facts, role: str, number: int) -> str:
    found = [fact for fact in facts.find(role, number) if _is_person(fact.value)]
    facts.use(*found)
    return listed([item for fact in found for item in items(fact.value)])
