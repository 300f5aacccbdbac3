"""Patterns for offices and reigns. All the fields of one office are used together."""

import re
from collections.abc import Iterator
from datetime import date

from quizwright.biography.values import (
    DATE,
    comma_items,
    during,
    is_open,
    items,
    on_date,
    span,
    split_note,
    year_of,
    years_in,
)
from quizwright.biography.write.english import listed, with_the
from quizwright.biography.write.facts import Facts
from quizwright.biography.write.voice import VERB, Clause

_MOST_OTHER_OFFICES = 3
_SEATS = ("office", "order", "ambassador_from", "state_house", "state_senate", "constituency", "district")
_IS_RANK = re.compile(r"(?i)(?:the \w+ )?(?:king|queen|emperor|empress|prince|duke|duchess|earl|baron|count|miss)")
_IS_A_BODY = re.compile(r"(?:[A-Z][\w.]* )*(?:Senate|Assembly|Parliament|Council|House of [A-Z]\w+)(?: for .*)?")
_INDEPENDENT = re.compile(r"(?i)opposition|shadow|minority|speaker|justice|judge")
_POLITICAL = re.compile(
    r"(?i)president|minister|senat|governor|mayor|chancellor|premier|taoiseach|speaker|leader|member of|councill?or"
    r"|representative|deputy|\bMP\b"
)
_HIGH = re.compile(
    r"^(?:\d+\w\w )?(?:Prime Minister|Taoiseach|King|Queen|Emperor|Empress|Pharaoh|Pope"
    r"|(?:President|Chancellor) of (?!.*(?:Society|Academy|Universit|College|Institut|Association|Club|Board|Council)))"
)
_STILL_HELD = re.compile(r"(?i)\((?:incumbent|since \d{4}|[^()]*\d ?[–-] ?(?:present)?)\)")
_NOBODY = re.compile(r"(?i)\b(established|created|abolished|incumbent|vacant|none|himself|herself|position|office)\b")


def posts(facts: Facts) -> list[int]:
    """The numbers of the offices that are left, in the infobox's order, which has the highest first."""
    seats = [number for number in facts.numbers(*_SEATS) if not re.fullmatch(r"\d+\w\w", _all_of(facts, number))]
    dated = facts.numbers("term", "term_start", "reign")
    return sorted({*seats, *facts.numbers("reign")}, key=lambda number: (number not in dated, number))


def _all_of(facts: Facts, number: int) -> str:
    return "".join(facts.peek(role, number) for role in (*_SEATS, "state"))


def held(facts: Facts, number: int) -> tuple[str, str]:
    """What the person did ("served as the 16th President"), and when ("from 1861 to 1865")."""
    is_reign = bool(facts.peek("reign", number))
    is_incumbent = _is_incumbent(facts, number)
    office, seat, (when, goes_on) = _office(facts, number), _seat(facts, number), _term(facts, number)
    goes_on = goes_on or is_incumbent
    has, when = "has " * goes_on, facts.dated(when)
    if not office:
        has = has or "has " * (not when and not facts.is_dead)
        return (f"{has}represented {seat}" if seat else f"{has}reigned"), when
    office += f" for {seat}" if seat and seat not in office else ""
    is_dated = when or re.search(r"\b\d{3,4}\b", office)
    if _IS_A_BODY.fullmatch(office):
        return f"{has or 'has ' * (not is_dated and not facts.is_dead)}served in the {office}", when
    if is_reign or not is_dated or _IS_RANK.match(office):
        return f"{'has been' if goes_on or not (is_dated or facts.is_dead) else 'was'} {office}", when
    return f"{has}served as {office}", when


def _is_incumbent(facts: Facts, number: int) -> bool:
    """Whether any field of an office says that it is still held, or that its term has yet to end."""
    said = " ".join(facts.peek(role, number) for role in ("successor", "term", "reign", "term_end"))
    titles = " ".join(facts.peek(role, number) for role in ("office", "order"))
    is_said = re.search(r"(?i)\b(?:incumbent|present|current)\b|\d ?[–-]$", said.strip()) or _STILL_HELD.search(titles)
    ends_later = max(years_in(said), default=0) > date.today().year
    return not facts.is_dead and not _is_person(facts.peek("successor", number)) and bool(is_said or ends_later)


def neighbours(facts: Facts, number: int) -> Iterator[Clause]:
    """The rest of the office that the first sentence gave."""
    parts = []
    if before := _person(facts, "predecessor", number):
        parts.append(f"succeeded {before}")
    if superior := _superior(facts, number):
        parts.append(f"served under {superior}")
    if crowned := facts.take("coronation", number):
        parts.append(f"was crowned {on_date(crowned)}")
    if after := _person(facts, "successor", number):
        parts.append(f"was succeeded by {after}")
    if parts:
        yield Clause(listed(parts).replace(" was ", f" {VERB}was "), opener="in that role")


def other_offices(facts: Facts) -> Iterator[Clause]:
    """The offices that the first sentence did not give, earliest first."""

    def start(number: int) -> int:
        return year_of("; ".join(facts.peek(role, number) for role in ("term_start", "term", "reign"))) or 0

    highest = posts(facts)[:_MOST_OTHER_OFFICES] if facts.is_for_pupils else posts(facts)
    for turn, number in enumerate(sorted(highest, key=start)):
        deed, when = held(facts, number)
        if superior := _superior(facts, number):
            deed += f" under {superior}"
        before = "" if facts.is_for_pupils else _person(facts, "predecessor", number)
        after = f", succeeding {before}" if before else ""
        if when and turn % 2 == 0 and not when.startswith("("):
            yield Clause(deed + after, opener=when)
        else:
            yield Clause(f"{deed} {when}".strip() + after)


def _office(facts: Facts, number: int) -> str:
    # Beside "office" or "succession", a "title" is another, lesser one, which the dates are not for.
    titles = sorted(facts.find("office", number), key=lambda fact: fact.field.casefold() == "title")[:1]
    facts.use(*titles)
    names = [_dated(item) for fact in titles for item in items(fact.value)]
    order = facts.take("order", number)
    if names and re.fullmatch(r"\d+\w\w(?: (?:&|and) \d+\w\w)?", order):
        names[0] = f"{order} {names[0]}"
    elif order:
        names[:0] = items(order)
    for role, house in (("state_house", "House of Representatives"), ("state_senate", "Senate")):
        if (state := facts.take(role, number)) and not any(state in name for name in names):
            names.append(f"a member of the {state} {house}")
    if facts.peek("ambassador_from", number) and facts.peek("country", number):
        names.append(f"{facts.take('ambassador_from', number)} ambassador to {with_the(facts.take('country', number))}")
    return listed([re.sub(r"^(?=\d)", "the ", re.sub(r"^[Mm]ember (?=of)", "a member ", name)) for name in names])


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
    starts, ends = (DATE.findall(facts.peek(role, number)) for role in ("term_start", "term_end"))
    if max(len(starts), len(ends)) > 1 and "(" not in facts.peek("term_start", number) + facts.peek("term_end", number):
        return _terms(facts, number), False
    start, end = facts.take("term_start", number), facts.take("term_end", number)
    if whole and not start:
        if is_open(whole):
            return "", False
        if not span(whole) or len(items(whole)) > 1:
            return during(whole), False
        start, end = span(whole) or ("", "")
    if start and is_open(end):
        goes_on = not facts.is_dead and not _is_person(facts.peek("successor", number))
        return f"{'since' if goes_on else 'from'} {start}", goes_on
    if start and (year_of(end) or 0) > date.today().year >= (year_of(start) or 0) and not facts.is_dead:
        return f"since {start}", True
    return (f"from {start} to {end}" if start else f"until {end}" if not is_open(end) else ""), False


def _terms(facts: Facts, number: int) -> str:
    """Several terms in one pair of fields. Dates that do not pair off are left out."""
    starts, ends = (comma_items(facts.peek(role, number)) for role in ("term_start", "term_end"))
    if len(starts) != len(ends) or not all(map(DATE.fullmatch, starts + ends)):
        return ""
    facts.use(*facts.find("term_start", number), *facts.find("term_end", number))
    return listed([f"from {start} to {end}" for start, end in zip(starts, ends, strict=True)])


def _superior(facts: Facts, number: int) -> str:
    """Wikipedia also names the leader of the day beside offices that are not under them."""
    office = " ".join(fact.value for fact in facts.all if fact.role in ("office", "order") and fact.number == number)
    return "" if _INDEPENDENT.search(office) else _person(facts, "superior", number)


def is_political(facts: Facts) -> bool:
    """Whether the person has a party and an office of the kind that politicians hold. A judge or an aide has not."""
    titles = " ".join(fact.value for fact in facts.all if fact.role in ("office", "order"))
    has_seat = facts.has("constituency", "district", "state_house", "state_senate")
    return bool(facts.peek("party")) and (has_seat or bool(_POLITICAL.search(titles)))


def is_high(facts: Facts, number: int) -> bool:
    """Whether an office is a throne or the head of a country, and so is what its holder is known for."""
    return bool(facts.peek("reign", number) or _HIGH.search(facts.peek("office", number) + facts.peek("order", number)))


def _is_person(value: str) -> bool:
    return bool(value) and not _NOBODY.search(value)


def _person(facts: Facts, role: str, number: int) -> str:
    found = [fact for fact in facts.find(role, number) if _is_person(fact.value)]
    facts.use(*found)
    return listed(list(dict.fromkeys(item for fact in found for item in items(fact.value))))
