"""Patterns for a working life: service, sport, scholarship and the arts, and the honours that they brought."""

import re
from collections.abc import Iterator

from quizwright.biography.values import (
    comma_items,
    during,
    items,
    span,
    split_note,
    with_decade,
    without_notes,
)
from quizwright.biography.write import sport
from quizwright.biography.write.english import common_noun, listed, topic, with_a, with_the
from quizwright.biography.write.facts import Facts
from quizwright.biography.write.for_pupils import NOT_RECEIVED
from quizwright.biography.write.offices import other_offices
from quizwright.biography.write.statements import statements
from quizwright.biography.write.voice import VERB, Clause

INSTITUTION = re.compile(r"(?i)universit|college|school|institut|academy|polytechnic|école|conservato|laborator")

_POST = re.compile(r"(?i)\b(?:chief|commandant|commander|commanding|director|governor|general|officer|head|C-in-C)\b")
_PERFORMER = re.compile(r"(?i)\b(?:singer|rapper|vocalist|pianist|guitarist|drummer|violinist|saxophonist)\b")
_WRITER = re.compile(r"(?i)\b(?:writer|author|novelist|poet|playwright)\b")
_FORM_OF_WRITING = re.compile(
    r"(?i)(?:[\w'’-]+ )*(?:(?:non-?)?fiction|poetry|comedy|satire|fantasy|drama|memoir|horror|\w+[^si]s)"
)


def institutions(value: str) -> list[str]:
    """ "Eton College, Yale University" is two places, but "Balliol College, Oxford" is one."""
    parts = comma_items(value)
    is_one = len(parts) == 2 and parts[0].endswith("College") and re.search("Oxford|Cambridge|London", parts[1])
    return parts if all(map(INSTITUTION.search, parts)) and not is_one else items(value)


def work(facts: Facts) -> Iterator[Clause]:
    """What the person did."""
    yield from other_offices(facts)
    yield from _politics(facts)
    yield from _service(facts)
    yield from sport.teams(facts)
    yield from sport.results(facts)
    yield from _music(facts)
    yield from _scholarship(facts)
    yield from _followers(facts)


def honours(facts: Facts) -> Iterator[Clause]:
    """What the person won."""
    yield from statements(facts, "awards")
    include = facts.tense("include", "included")
    awards = [without_notes(award(item)) for item in comma_items(facts.peek("awards"))]
    are_prizes = all(name.startswith("the ") and not re.search(r"\d", name) for name in awards)
    if facts.is_begun("awards"):
        yield Clause(f"other honours {include} {facts.take_list('awards', award)}", "have")
    elif awards and are_prizes and not NOT_RECEIVED.search(facts.peek("awards")):
        yield Clause(f"received {facts.take_list('awards', award)}")
    elif awards:
        yield Clause(f"honours {include} {facts.take_list('awards', award)}", "have")
    yield from sport.highlights(facts)


def award(item: str) -> str:
    """An award's name, with "the" where it takes one."""
    name, note = split_note(item)
    if re.search(r"(?i)\b(?:inductee|winner|nominee|recipient|laureate)\b", name):
        return item
    is_titled = re.search(r"(?i)\b(prize|award|medal)\b", name) and not re.match(r"(?i)the |\d|an? |\w+ \w+ .*s$", name)
    name = f"the {name}" if is_titled and name[0].isupper() else with_the(name)
    return f"{name} ({note})" if note else name


def _politics(facts: Facts) -> Iterator[Clause]:
    def party(item: str) -> str:
        name, note = split_note(item)
        is_whole = re.search(r"(?i)party|congress|union|league|front|alliance|democrats|greens|\bof\b", name)
        # "Labour" is short for "Labour Party", but the word is no part of a name such as "Fidesz".
        noun = "Party" if re.search(r"(?:an|ic|al|ive|ist|ate|Labou?r|Green|Whig|['’]s)$", name) else "party"
        name = re.sub(r"(?i)^(?!the )", "the ", name if is_whole or name.isupper() else f"{name} {noun}")
        return f"{name} ({note})" if note else name

    parties = facts.peek("party")
    if parties and not re.search(r"(?i)independent|non-?partisan|crossbench|democrat\b", parties):
        verb = facts.tense("has belonged" if len(comma_items(parties)) > 1 or "(" in parties else "belongs", "belonged")
        yield Clause(f"{verb} to {facts.take_list('party', party)}")
    elif len(comma_items(parties)) > 1:
        verb = facts.tense("have included", "included")
        yield Clause(f"political affiliations {verb} {facts.take_list('party')}", "have")
    elif parties:
        yield Clause(f"political affiliation {facts.tense('is', 'was')} {facts.take_list('party')}", "have")
    if facts.peek("other_party"):
        verb = facts.tense("have included", "included")
        yield Clause(f"other political affiliations {verb} {facts.take_list('other_party')}", "have")


def _service(facts: Facts) -> Iterator[Clause]:
    if facts.peek("branch"):
        branches = facts.take_list("branch", with_the, items)
        has_plain_years = not during(facts.peek("service_years")).startswith("(")
        yield Clause(f"served in {branches} {during(facts.take('service_years')) if has_plain_years else ''}".strip())
    if facts.peek("rank"):
        given = facts.take_items("rank", items)
        ranks = [item for item in given if len(without_notes(item).split()) <= 6] or given
        yield Clause(f"held the rank{'s' * (len(ranks) > 1)} of {listed(ranks)}")
    if facts.peek("commands") and not _POST.search(facts.peek("commands")):
        yield Clause(f"commanded {facts.take_list('commands', _unit, items)}")
    elif facts.peek("commands"):
        yield Clause(f"commands included {facts.take_list('commands', with_the, items)}", "have")
    if facts.peek("battles"):
        yield Clause(f"took part in {facts.take_list('battles', with_the)}")
    if facts.peek("missions"):
        yield Clause(f"flew on {facts.take_list('missions')}")
    jobs = comma_items(facts.peek("later_work"))
    if jobs and all(re.fullmatch(r"(?:\w+ )?\w+(?:er|or|ist|ian|ot|man|ent)", job) for job in jobs):
        yield Clause(f"later worked as {with_a(facts.take_list('later_work', common_noun))}")
    elif jobs:
        yield Clause(f"other work included {facts.take_list('later_work', common_noun)}", "have")


def _unit(name: str) -> str:
    return f"the {name}" if re.match(r"\d+(?:st|nd|rd|th|d) ", name) else with_the(name)


def _music(facts: Facts) -> Iterator[Clause]:
    genres = comma_items(facts.peek("genre"))
    if genres and (verb := _verb_for_genres(facts, genres)):
        yield Clause(f"{verb} {facts.take_list('genre', common_noun)}")
    elif genres:
        has_several = len(genres) > 1
        noun = f"genres {facts.tense('include', 'included')}" if has_several else f"genre {facts.tense('is', 'was')}"
        yield Clause(f"{noun} {facts.take_list('genre', common_noun)}", "have")
    if facts.peek("instrument"):
        parts = [common_noun(item) for item in facts.take_items("instrument")]
        played = [part for part in parts if part not in ("vocals", "voice", "singing")]
        deeds = [facts.tense("sings", "sang")] * (played != parts)
        deeds += [f"{VERB}{facts.tense('plays', 'played')} {listed(played)}"] * bool(played)
        yield Clause(" and ".join(deeds).lstrip(VERB))
    period = facts.peek("active")
    if period and not during(period).startswith("("):
        start, end = span(facts.take("active")) or ("", "closed")
        goes_on = not end and not facts.is_dead
        yield Clause(f"has been active since {with_decade(start)}" if goes_on else f"was active {during(period)}")
    if facts.peek("bands"):
        yield Clause(f"{facts.tense('has been', 'was')} a member of {facts.take_list('bands')}")
    if facts.peek("associates"):
        yield Clause(f"{facts.tense('is', 'was')} associated with {facts.take_list('associates')}")
    if facts.peek("label"):
        yield Clause(f"{facts.tense('has recorded', 'recorded')} for {facts.take_list('label')}")


def _verb_for_genres(facts: Facts, genres: list[str]) -> str:
    """What the person does with their genres, if their first occupation shows it. A composer may never perform."""
    jobs = [fact.value for role in ("occupation", "kind") for fact in facts.all if fact.role == role]
    job = comma_items(jobs[0])[0] if jobs else ""
    if "(" in "".join(genres):
        return ""
    if _PERFORMER.search(job):
        return facts.tense("performs", "performed")
    writes = _WRITER.search(job) and all(map(_FORM_OF_WRITING.fullmatch, genres))
    return facts.tense("writes", "wrote") if writes else ""


def _scholarship(facts: Facts) -> Iterator[Clause]:
    if facts.peek("fields"):
        yield Clause(f"{facts.tense('works', 'worked')} in {facts.take_list('fields', common_noun)}")
    if facts.peek("workplaces"):
        places = facts.take_list("workplaces", with_the, institutions)
        yield Clause(f"{facts.tense('has worked', 'worked')} at {places}")
    if facts.peek("interests"):
        interests = facts.take_list("interests", common_noun).removesuffix(", among others")
        yield Clause(f"{facts.tense('is', 'was')} interested in {interests}")
    if facts.peek("movement"):
        yield Clause(f"{facts.tense('is', 'was')} associated with {facts.take_list('movement', _movement)}")
    if facts.peek("influences"):
        yield Clause(f"was influenced by {facts.take_list('influences')}")


def _movement(name: str) -> str:
    return f"the {name}" if re.fullmatch(r"\S+ (school|movement)", name, re.IGNORECASE) else topic(name)


def _followers(facts: Facts) -> Iterator[Clause]:
    if facts.peek("students"):
        yield Clause(f"students {facts.tense('have included', 'included')} {facts.take_list('students')}", "have")
    if facts.peek("influenced"):
        yield Clause(f"influenced {facts.take_list('influenced', _unless_name, _unless_prose)}")


def titles(value: str) -> list[str]:
    """ "Eat, Pray, Love" is one title, so a comma parts titles only where each has a year or is long."""
    parts = comma_items(value)
    are_titles = all(part.endswith(")") for part in parts) or all(" " in part and part[0].isupper() for part in parts)
    return parts if are_titles else items(value)


def _unless_prose(value: str) -> list[str]:
    is_prose = sum(word.islower() for word in without_notes(value).split()) > len(value.split()) / 3
    return [without_notes(value)] if is_prose else comma_items(value)


def _unless_name(item: str) -> str:
    return item[0].lower() + item[1:] if re.match(r"(Virtually|Almost|Nearly|All|Most|Many|Much) [a-z]", item) else item
