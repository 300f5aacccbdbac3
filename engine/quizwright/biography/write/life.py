"""Patterns for a private life: birth, education, family and death, and fields of the teacher's own."""

import re
from collections.abc import Iterator

from quizwright.biography.countries import nationality_adjective
from quizwright.biography.roles import in_words
from quizwright.biography.values import (
    DATE,
    comma_items,
    items,
    on_date,
    span,
    split_note,
    split_outside_brackets,
    without_notes,
    year_of,
)
from quizwright.biography.write.english import apposed, common_noun, count_in_words, listed, topic, with_a, with_the
from quizwright.biography.write.facts import Fact, Facts
from quizwright.biography.write.stand_ins import MARITAL_STATES, is_many, is_yes, number_words
from quizwright.biography.write.statements import statements
from quizwright.biography.write.voice import VERB, Clause
from quizwright.biography.write.work import INSTITUTION, institutions

_DEGREE = re.compile(
    r"(?i)(?:[BM]\.? ?(?:A|S|Sc|D|BA|FA|PA|Phil|Eng|Ed|Com|Mus|Tech|BBS)"
    r"|(?:Ph|Ed|J)\.? ?D|LL\.?[BMD]|D\.?(?:Phil|Sc))\b"
    r"|(?:bachelor|master|doctor(?:ate)?|juris doctor)(?:['’]?s)?\b(?! (?:School|College|University|Academy))"
    r"|(?:an? )?(?:[\w'’]+ ){0,2}(?:degree|diploma|certificate|doctorate)\b(?! (?:School|College))"
)
_SUBJECT = re.compile(
    r"(?i)(?:[a-z]+ )?(?:\w{3,}ics|\w+ology|law|medicine|history|philosophy|chemistry|engineering|literature|music"
    r"|architecture|journalism|science|painting|business)"
)
_NO_SCHOOL = re.compile(r"(?i)self[- ]|home|privately|tutor|no formal|none")
_DEEDS = re.compile(
    r"(?i)(?:discovered|invented|wrote|founded|painted|composed|designed|built|created|won|led|studied|explored|ruled"
    r"|published|developed|directed|visited|liked|loved|likes|loves|enjoys|dislikes|speaks|spoke|supports)"
    r"|(?:\w+ed|fought|grew up) (?:in|at|for|with|on|to|as)"
)
_BEFELL = re.compile(r"(?i)(?:killed|murdered|assassinated|executed|shot|hanged|beheaded|poisoned|burn(?:ed|t) at)\b")
_BUILDING = re.compile(r"(?i)\b(?:house|castle|palace|hospital|hall|manor|abbey|tomb|hotel|sea|fort|farm)\b")

_YOUNGEST_TO_MARRY = 14
_UNION = re.compile(r"U\.?S\.?(?:A\.?)?|United States(?: of America)?|U\.?K\.?|United Kingdom")


def birth(facts: Facts) -> Iterator[Clause]:
    """Where the person came from, and their other names."""
    name = listed(items(facts.take("birth_name")))
    whole_place = ", ".join(filter(None, [facts.take("birth_place"), facts.take("birth_country")]))
    place = _address(facts, whole_place)
    parents = listed([re.sub(r" \((?:father|mother)\)", "", parent) for parent in _parents(facts)])
    parts = [name, at_place(place), parents and f"to {parents}"]
    if any(parts):
        comma = "," * bool(parents and "," in place)
        born = " ".join(filter(None, ["born", name, at_place(place) + comma, parts[2]]))
        yield Clause(f"was {born}", fronted=born)
    if facts.peek("origin") and all(part in whole_place.split(", ") for part in facts.peek("origin").split(", ")):
        facts.discard("origin")
    elif facts.peek("origin"):
        yield Clause(f"{facts.tense('comes', 'came')} from {with_the(facts.take('origin'))}")
    if facts.peek("house"):
        house = re.sub(r"(?i)^(?!.*(house|dynasty|family))", "House of ", facts.take("house"))
        yield Clause(f"{facts.tense('belongs', 'belonged')} to the {re.sub(r'(?i)^the ', '', house)}")
    if facts.peek("full_name"):
        yield Clause(f"full name {facts.tense('is', 'was')} {listed(items(facts.take('full_name')))}", "have")
    given = comma_items(facts.peek("known_as")) + comma_items(facts.peek("alias"))
    if aliases := [alias for alias in given if alias != facts.name]:
        facts.use(*facts.find("known_as"), *facts.find("alias"))
        yield Clause(f"{facts.tense('is', 'was')} also known as {listed(aliases)}")
    facts.discard("alias")
    yield from _nationality(facts)


def _parents(facts: Facts) -> list[str]:
    parents = facts.take_items("parents")
    return parents + [name for role in ("father", "mother") if (name := facts.take(role)) not in "; ".join(parents)]


def _nationality(facts: Facts) -> Iterator[Clause]:
    """A nationality or citizenship that the first sentence had no place for."""
    if facts.peek("citizenship") in (fact.value for fact in facts.all if fact.role == "nationality"):
        facts.discard("citizenship")
    parts = comma_items(facts.peek("nationality"))
    if parts and all(nationality_adjective(without_notes(part)) for part in parts):
        adjectives = [nationality_adjective(part) or part for part in facts.take_items("nationality")]
        yield Clause(f"{facts.tense('is', 'was')} {listed(adjectives)}")
    elif parts:
        yield Clause(f"nationality {facts.tense('is', 'was')} {facts.take_list('nationality')}", "have")
    countries = [without_notes(item) for item in comma_items(facts.peek("citizenship"))]
    if countries and all(nationality_adjective(country) not in ("", country) for country in countries):
        yield Clause(f"{facts.tense('has been', 'was')} a citizen of {facts.take_list('citizenship', with_the)}")
    elif countries and all(map(nationality_adjective, countries)):
        yield Clause(f"{facts.tense('has held', 'held')} {facts.take_list('citizenship')} citizenship")


def education(facts: Facts) -> Iterator[Clause]:
    """Schools, degrees and teachers."""
    yield from statements(facts, "education")
    parts = facts.take_items("education", institutions)
    degrees = [part for part in parts if _DEGREE.match(part)] + facts.take_items("degree", items)
    subjects = [part for part in parts if part not in degrees and _is_a_subject(part)]
    schools = [part for part in parts if part not in degrees + subjects and not _NO_SCHOOL.match(part)]
    if subjects:
        yield Clause(f"studied {listed([common_noun(subject) for subject in subjects])}")
        facts.cite(*(fact for fact in facts.all if fact.role in ("education", "degree") and schools + degrees))
    if any(_NO_SCHOOL.match(part) for part in parts if part not in degrees + subjects):
        yield Clause(f"education: {'; '.join(parts)}", "says")
    elif degrees:
        studied = f"studied at {listed([with_the(school) for school in schools])} and " if schools else ""
        yield Clause(f"{studied}earned {listed([_degree(degree) for degree in degrees])}")
    elif schools:
        places = listed([with_the(school) for school in schools])
        yield Clause(f"studied at {places}", fronted=f"educated at {places}")
    if facts.peek("advisor"):
        yield Clause(f"was supervised by {facts.take_list('advisor')}")
    if facts.peek("thesis"):
        title, note = split_note(facts.take("thesis"))
        title, year = (title, note) if note.isdecimal() else (f"{title} ({note})" if note else title, "")
        year = facts.take("thesis_year") or year
        title = title.strip('"“”')
        yield Clause(f"wrote the thesis “{title}” {year and on_date(year)}".strip())


def _is_a_subject(item: str) -> bool:
    """ "Civil engineering", but not "Harvard Law"."""
    return bool(_SUBJECT.fullmatch(item)) and (" " not in item or item.split()[1].islower())


def _degree(item: str) -> str:
    degree, _, school = item.partition(", ")
    return with_a(f"{degree} from {with_the(school)}" if INSTITUTION.search(school) and "(" not in degree else item)


def family(facts: Facts) -> Iterator[Clause]:
    """Marriages, children, home and faith."""
    if facts.peek("spouse"):
        yield from _marriages(facts)
    if partners := facts.take_items("partner"):
        is_over = facts.is_dead or all((span(split_note(partner)[1]) or "  ")[1].strip() for partner in partners)
        noun = "partners have included" if len(partners) > 1 else "partner is"
        past = "partners were" if len(partners) > 1 else "partner was"
        yield Clause(f"{past if is_over else noun} {listed(partners)}", "have")
    if facts.peek("children"):
        yield _children(facts)
    if facts.peek("relatives"):
        yield Clause(f"relatives {facts.tense('include', 'included')} {facts.take_list('relatives')}", "have")
    if facts.peek("residence"):
        value = facts.take("residence")
        homes = comma_items(value) if len(comma_items(value)) > 3 else items(value)
        verb = facts.tense("has lived" if len(homes) > 1 else "lives", "lived")
        yield Clause(f"{verb} in {listed([with_the(home) for home in homes])}")
    if facts.peek("religion"):
        yield Clause(f"religion {facts.tense('is', 'was')} {facts.take_list('religion')}", "have")


def _marriages(facts: Facts) -> Iterator[Clause]:
    value, label = facts.peek("spouse"), facts.find("spouse")[0].field.casefold()
    if DATE.fullmatch(value):
        yield Clause(f"married {on_date(facts.take('spouse'))}")
    elif value.isdecimal() and label.endswith("s"):
        yield Clause(f"{facts.tense('has had', 'had')} {facts.take('spouse')} {label}")
    elif value.casefold() == "never married":
        facts.take("spouse")
        yield Clause(f"{facts.tense('has ', '')}never married")
    elif is_yes(value) or MARITAL_STATES.fullmatch(value):
        facts.take("spouse")
        yield Clause(f"{facts.tense('is', 'was')} {'married' if is_yes(value) else value.lower()}")
    elif not value.isdecimal():
        spouses = [_marriage(item, facts) for item in facts.take_items("spouse")]
        ended = [f"to {apposed(name)} from {start} to {end}" for name, start, end in spouses if end]
        others = [f"{apposed(name)} {on_date(start)}" if start else name for name, start, end in spouses if not end]
        parts = [f"was married {listed(ended)}"] * bool(ended) + [f"married {listed(others)}"] * bool(others)
        yield Clause(facts.dated(", and ".join(parts)))


def _marriage(item: str, facts: Facts) -> tuple[str, str, str]:
    """The spouse, the wedding and the end. A note that is not just dates stays with the name."""
    name, note = split_note(item)
    note = re.sub(r"(?i)^(?:m\.|married|from)\s*", "", note)
    note = re.sub(r"(?i)\s*[;,]\s*(?:(?:his|her) death|died|d\.|div\.|divorced|ann\.|annulled)\s*(?=\w)", " – ", note)
    if dates := span(note):
        born = next((year_of(fact.value) for fact in facts.all if fact.role == "birth_date"), None)
        start = year_of(dates[0])
        # Years that begin in the person's childhood are those of the spouse's own life.
        is_a_life = born and start and start < born + _YOUNGEST_TO_MARRY and note in item.partition("(")[2][: len(note)]
        return (item, "", "") if is_a_life else (name, *dates)
    return (name, note, "") if DATE.fullmatch(note) else (item, "", "")


def _children(facts: Facts) -> Clause:
    have, value = facts.tense("has", "had"), facts.peek("children")
    if is_yes(value) or is_many(value):
        facts.take("children")
        return Clause(f"{have} children" if is_yes(value) else f"{have} {value.lower()} children")
    numbers = "|".join([r"\d+", *number_words()])
    if count := re.fullmatch(rf"(?i)((?:about |at least |over |c\. )?(?:{numbers}))\b[,;:]?\s*(.*)", value):
        facts.take("children")
        number, rest = "no" if count[1] == "0" else count_in_words(count[1].lower()), count[2]
        if re.match(r"(?i)(sons?|daughters?|child|children|boys?|girls?|adopted|step\w+)\b", rest):
            return Clause(f"{have} {number} {rest[0].lower()}{rest[1:]}")
        names = listed(comma_items(re.sub(r"(?i)^(including|incl\.):?\s*", "", rest)))
        rest = f" {rest}" if rest.startswith("(") else f", including {names}" if rest else ""
        return Clause(f"{have} {number} {'child' if number == 'one' else 'children'}{rest}")
    if len(comma_items(value)) == 1 and " and " not in value and not facts.find("children")[0].is_partial:
        # Several words may be several children, so they are not counted.
        lead = f"{facts.tense('is', 'was')} the parent of" if " " in without_notes(value) else f"{have} a child,"
        return Clause(f"{lead} {facts.take('children')}")
    return Clause(f"children {facts.tense('include', 'included')} {facts.take_list('children')}", "have")


def death(facts: Facts) -> Iterator[Clause]:
    """How and where the life ended. The date is in the first sentence."""
    yield from _disappearance(facts)
    if _BEFELL.match(facts.peek("death_cause")):
        cause = facts.take("death_cause")
        yield Clause(f"was {cause[0].lower()}{cause[1:]}")
    cause = facts.take_list("death_cause", common_noun, items)
    is_illness = not re.search(
        r"(?i)ed\b|shot|assassin|execut|suicide|murder|accident|crash|hanging|drown|killed", cause
    )
    is_one_place = facts.peek("death_place") and facts.peek("death_place") == facts.peek("burial")
    place = at_place(_address(facts, facts.take("death_place")))
    if is_one_place and not cause:
        facts.take("burial")
        yield Clause(f"died and {VERB}was buried {place}")
    elif cause and not is_illness:
        yield Clause(f"died {place} ({cause})" if place else f"cause of death was {cause}", "does" if place else "have")
    elif cause or place:
        cause = with_a(cause) if re.search(r"(attack|stroke|tumou?r|aneurysm|overdose|wound)$", cause) else cause
        yield Clause(" ".join(filter(None, ["died", cause and f"of {cause}", place])))
    if grave := facts.take("burial"):
        if re.search(r"(?i)cremat|ashes|scatter", grave):
            yield Clause(f"resting place: {grave}", "says")
        else:
            yield Clause(f"was buried {at_place(_address(facts, re.sub(f'^(?:{DATE.pattern}),? ', '', grave)))}")


def _disappearance(facts: Facts) -> Iterator[Clause]:
    gone = facts.take("disappeared")
    if gone and not DATE.match(gone):
        yield Clause(f"disappeared: {gone}", "says")
    elif gone or facts.peek("disappeared_place"):
        place = re.sub(r"^(?=(?:[A-Z]\w+ ){1,2}(?:Ocean|Sea)\b)", "in the ", facts.take("disappeared_place"))
        yield Clause(" ".join(filter(None, ["disappeared", gone and on_date(gone), at_place(place)])))
    for fact in facts.find("disappeared_status"):
        facts.use(fact)
        if re.match(r"(?i)(?:declared|presumed) ", fact.value):
            yield Clause(f"was {fact.value[0].lower()}{fact.value[1:]}")
        else:
            yield Clause(f"{in_words(fact.field)}: {fact.value}", "says")


def _address(facts: Facts, place: str) -> str:
    """Pupils need no "U.S." after a town and its state, and no "UK" after England."""
    parts = split_outside_brackets(place, ",")
    is_implied = len(parts) > 2 and _UNION.fullmatch(parts[-1]) and not _BUILDING.search(parts[-3])
    return ", ".join(parts[:-1]) if facts.is_for_pupils and is_implied else place


def at_place(place: str) -> str:
    """The place after "in", "at" or "aboard"."""
    if hedged := re.match(r"(?i)(probably|possibly|perhaps) (.+)", place):
        return f"{hedged[1].lower()} {at_place(hedged[2])}"
    if not place or re.match(r"(?i)(near|at|in|on|off|over|aboard) ", place):
        return place[:1].lower() + place[1:]
    if re.match(r"(?:HMA?S|USS|RMS|SS) ", place):
        return f"aboard {place}"
    return f"{'at' if _BUILDING.search(place.split(',')[0]) else 'in'} {with_the(place)}"


def own_fields(facts: Facts) -> Iterator[Clause]:
    """Fields with no pattern, written plainly if their names are words and not a template's codes."""
    for fact in list(facts.unused):
        is_left_over = fact.role in ("country", "position", "sport", "event", "spouse", "state")
        is_words = re.fullmatch(r"[A-Za-z][^\W\d]*(?:[ '’-]+[^\W\d]+)*(?: \(.*\))?\??", fact.field)
        is_typed = not facts.has("kind", "article_title") or (
            fact.field[0].isupper() and (" " in fact.field or fact.field.istitle())
        )
        if fact.role == "remark":
            facts.use(fact)
            yield Clause(f"{in_words(fact.field)}: {fact.value}", "says")
        elif (not fact.role or is_left_over) and is_words and is_typed and fact.field != "Unnamed field":
            facts.use(fact)
            yield _own_field(fact, facts)


def _own_field(fact: Fact, facts: Facts) -> Clause:
    label, value = common_noun(in_words(fact.field)), listed(items(fact.value))
    if _DEEDS.fullmatch(label):
        return Clause(f"{label} {value}")
    if re.fullmatch(r"\w+ed by", label):
        return Clause(f"was {label} {value}")
    is_noun = not re.search(r"(?:ed|[?)]|\b(?:of|in|at|for|as|by|to|fact|facts|quote))$|^(?:wh\w+|how|did|is) ", label)
    if (
        not is_noun
        or DATE.fullmatch(value)
        or len(value.split()) > 8
        or re.search(r"(?i)[.!?]$|^(yes|no|he|she|they)\b", value)
    ):
        return Clause(f"{in_words(fact.field)}{':' * (not label.endswith('?'))} {fact.value}", "says")
    is_plural = re.search(r"[^sui]s$", label.split(" of ")[0])
    if is_plural and value.isdecimal() and value != "1":
        return Clause(f"{facts.tense('has', 'had')} {'no' if value == '0' else value} {label}")
    if fact.role == "country" and label == "country":
        return Clause(f"{facts.tense('is', 'was')} from {with_the(value)}")
    value = listed([topic(item) for item in comma_items(fact.value)]) if is_plural else value
    verb = facts.tense("are", "were") if is_plural else facts.tense("is", "was")
    return Clause(f"{label} {verb} {value}", "have")
