"""The first sentence: who the person is, and when they lived."""

import re
from collections.abc import Iterator

from quizwright.biography import offices
from quizwright.biography.callings import calling
from quizwright.biography.countries import nationality_adjective
from quizwright.biography.english import common_noun, listed, topic, with_a, with_the
from quizwright.biography.facts import Facts
from quizwright.biography.values import comma_items, items, on_date, split_outside_brackets, without_notes
from quizwright.biography.voice import Clause

_SPORT_ROLES = ("position", "teams", "current_team", "ranking", "turned_pro", "debut_team")


def who(facts: Facts, *, alone: bool) -> Iterator[Clause]:
    """The opening sentence, and the rest of the office that it names. If it stands `alone`, it says a little more."""
    subject = _name(facts) + _life(facts, alone)
    post = next(iter(offices.posts(facts)), None)
    nouns = _nouns(facts, has_office=post is not None)
    people = _nationality(facts) if nouns else ""
    if nouns:
        former = "former " * (not facts.is_dead and _has_retired(facts, nouns))
        noun = with_a(f"{people} {former}{nouns}".strip())
        deed = _deed(facts, post, alone, nouns)
        predicate = f"{facts.tense('is', 'was')} {noun}{f' who {deed}' if deed else ''}"
        if alone and not deed:
            predicate += _fame(facts)
    else:
        predicate = _deed(facts, post, True, "") or _last_resort(facts)
    if not predicate:
        subject, predicate = _only_dates(facts, subject)
    if predicate:
        yield Clause(f"{subject} {predicate}", "says")
    if post is not None and not alone:
        yield from offices.neighbours(facts, post)


def _name(facts: Facts) -> str:
    """The fullest form of the name that the reader will still recognise."""
    for role in ("name", "first_name", "last_name", "article_title"):
        facts.take(role)
    words = without_notes(facts.name).split() or [facts.name]
    name = facts.name
    for fact in facts.find("full_name") + facts.find("birth_name"):
        fuller = (items(fact.value) or [""])[0]
        parts = without_notes(fuller).split()
        is_same_surname = words[-1] in parts[-2:] and len(words) > 1
        is_fuller = is_same_surname and (parts[0] == words[0] or fact.role == "full_name")
        if fuller == name or (name == facts.name and is_fuller):
            facts.use(fact)
            name = max(name, fuller, key=len)
    return name


def _life(facts: Facts, alone: bool) -> str:
    born, died = (_first(facts, role) for role in ("birth_date", "death_date"))
    if born and died:
        return f" ({born}{'–' if born.isdecimal() and died.isdecimal() else ' – '}{died})"
    if born and alone and facts.peek("birth_place"):
        return f" (born {born} in {with_the(_first(facts, 'birth_place'))})"
    return f" (born {born})" if born else f" (died {died})" if died else ""


def _first(facts: Facts, role: str) -> str:
    """One value where several fields give one, as "Born" and "Year of birth" may: the fullest."""
    found = sorted(facts.find(role), key=lambda fact: -len(fact.value))
    facts.use(*(fact for fact in found if fact.value in found[0].value))
    return found[0].value if found else ""


def _nationality(facts: Facts) -> str:
    for role in ("nationality", "citizenship"):
        parts = split_outside_brackets(facts.peek(role).replace(" and ", ","), ";,/")
        adjectives = [nationality_adjective(part) for part in parts]
        if 0 < len(parts) <= 2 and all(adjectives):
            facts.take(role)
            return " and ".join(dict.fromkeys(adjectives))
    return ""


def _nouns(facts: Facts, *, has_office: bool) -> str:
    if facts.peek("occupation"):
        jobs = facts.take_items("occupation", _jobs)
        nouns = [common_noun(job) for job in jobs]
        if has_office and facts.peek("party") and "politician" not in " ".join(nouns):
            facts.cite(*facts.find("party"))
            nouns = ["politician", *nouns] if len(nouns) > 2 else [*nouns, "politician"]
        return listed(nouns)
    for role in ("sport", "fields", "kind", None):
        for fact in facts.all:
            if role in (fact.role, None) and (noun := calling(fact)):
                is_all_said = fact.role in ("sport", "fields") and len(comma_items(fact.value)) == 1
                (facts.use if is_all_said else facts.cite)(fact)
                return noun
    if has_office and facts.peek("party"):
        facts.cite(*facts.find("party"))
        return "politician"
    if len(items(facts.peek("rank"))) == 1 and facts.peek("branch") and not has_office:
        return common_noun(facts.take("rank"))
    return ""


def _jobs(value: str) -> list[str]:
    parts = [part for item in comma_items(value) for part in split_outside_brackets(item, "/")]
    # "film and television actor" is one job, but the last of a longer list is often two.
    return [*parts[:-1], *parts[-1].split(" and ", 1)] if len(parts) > 1 and " of " not in parts[-1] else parts


def _has_retired(facts: Facts, nouns: str) -> bool:
    ends = [fact for role in ("retired", "final_year") for fact in facts.find(role) if re.search(r"\d{4}", fact.value)]
    has_retired = bool(ends) and not re.search("former|retired| and ", nouns)
    facts.cite(*ends * has_retired)
    return has_retired


def _deed(facts: Facts, post: int | None, alone: bool, nouns: str) -> str:
    if post is not None:
        return " ".join(offices.held(facts, post)).strip()
    if facts.peek("position") and (nouns or any(facts.peek(role) for role in _SPORT_ROLES[1:])):
        return _position(facts, nouns)
    if facts.peek("branch") and (alone or not facts.peek("service_years")):
        return f"served in {facts.take_list('branch', with_the, items)}"
    return ""


def _position(facts: Facts, nouns: str) -> str:
    is_sport = re.search("player|footballer|cricketer", nouns) or any(facts.peek(role) for role in _SPORT_ROLES[1:])
    if not is_sport:
        return ""
    position = with_a(listed([common_noun(part) for part in facts.take_items("position", _jobs)]))
    team = facts.peek("current_team")
    if team and not facts.is_dead and not re.search(r"(?i)retired|free agent|unattached|manager|coach|\(", team):
        return f"plays as {position} for {facts.take('current_team')}"
    has_stopped = facts.is_dead or "former" in nouns or facts.peek("final_year") or facts.peek("retired")
    return f"{'played' if has_stopped else 'has played'} as {position}"


def _fame(facts: Facts) -> str:
    if facts.peek("known_for"):
        return f" known for {facts.take_list('known_for', topic)}"
    if facts.peek("works"):
        return f" whose works {facts.tense('include', 'included')} {facts.take_list('works', split=items)}"
    return f" from {with_the(facts.take('origin'))}" if facts.peek("origin") else ""


def _last_resort(facts: Facts) -> str:
    be = facts.tense("is", "was")
    if facts.peek("known_for"):
        return f"is known for {facts.take_list('known_for', topic)}"
    if facts.peek("birth_place"):
        return f"was born in {with_the(_first(facts, 'birth_place'))}"
    return f"{be} {people}" if (people := _nationality(facts)) else ""


def _only_dates(facts: Facts, subject: str) -> tuple[str, str]:
    """With nothing else to say, the dates come out of their brackets."""
    events = {"birth_date": "was born", "death_date": "died"}
    dates = {fact.role: fact.value for fact in facts.all if fact.role in events and fact not in facts.unused}
    name = re.sub(r" \([^()]*\)$", "", subject) if dates else subject
    return name, " and ".join(f"{verb} {on_date(dates[role])}" for role, verb in events.items() if role in dates)
