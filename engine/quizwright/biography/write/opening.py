"""The first sentence: who the person is, and when they lived."""

import re
from collections.abc import Iterator

from quizwright.biography.countries import nationality_adjective, place_words
from quizwright.biography.values import comma_items, during, items, on_date, span, split_outside_brackets, without_notes
from quizwright.biography.write import offices
from quizwright.biography.write.callings import calling, callings_of_subjects
from quizwright.biography.write.english import common_noun, listed, with_a, with_the
from quizwright.biography.write.facts import ITEMS_FOR_PUPILS, LEADING_ITEMS, Facts
from quizwright.biography.write.life import at_place
from quizwright.biography.write.renown import evident_fame, stated_fame
from quizwright.biography.write.spells import team_name
from quizwright.biography.write.sport import career_end, still_plays
from quizwright.biography.write.statements import is_told
from quizwright.biography.write.voice import Clause

_FAMOUS_KINDS = ("astronaut", "saint", "pirate", "spy", "pope")
_TWO_JOBS = re.compile(r"(?:\w+ )?\w+(?:er|or|ist|ian) and \w+(?:er|or|ist|ian)")
_PLAYING_POSITION = re.compile(r"(?i)\b(?:goalkeeper|midfielder|striker|winger|quarterback|pitcher)\b|^defender$")
_SPORT_ROLES = ("position", "teams", "current_team", "ranking", "turned_pro", "debut_team")


def who(facts: Facts, *, alone: bool) -> Iterator[Clause]:
    """The opening sentence, and the rest of the office that it names. If it stands `alone`, it says a little more."""
    real_name = _take_names(facts)
    post = _leading_post(facts)
    if nouns := _nouns(facts, has_office=post is not None):
        predicate = f"{facts.tense('is', 'was')} {_described(facts, nouns)} {_claim(facts, post, alone, nouns)}".strip()
    else:
        predicate = _without_a_calling(facts, post)
    if predicate:
        first_noun = re.split(",|;| and ", nouns)[0] if not facts.has("office", "order", "reign") else ""
        # A name may end in a bracket of its own.
        heading = f"{facts.name}{_brackets(facts, real_name, alone)}".replace(") (", "; ")
        yield Clause(f"{heading}{_known_as(facts)} {predicate}", "says", calling=first_noun)
    elif events := _events(facts):
        yield Clause(f"{facts.name}{_known_as(facts)} {events}", "says")
    # Who came before and after must not keep a pupil from what the person did.
    if post is not None and not alone and not (facts.is_for_pupils and facts.peek("known_for")):
        yield from offices.neighbours(facts, post)


def _take_names(facts: Facts) -> str:
    """Use up the fields that give the name. Returns the Name field's, if the person is better known by another."""
    known_name = facts.take("known_name")
    name = facts.take("name")
    for role in ("first_name", "last_name", "article_title"):
        facts.take(role)
    for role in ("full_name", "birth_name", "known_as"):
        facts.use(*(fact for fact in facts.find(role) if items(fact.value)[0] == facts.name))
    return name if known_name and name != facts.name else ""


def _known_as(facts: Facts) -> str:
    """Another name. It may be only a nickname, so it follows the person's own."""
    names = [re.sub("^The ", "the ", name) for name in facts.take_items("known_as")]
    return f", known as {listed(names)}," if names else ""


def _leading_post(facts: Facts) -> int | None:
    """The office for the first sentence. A lesser one gives way to what the infobox says the person is known for."""
    post = next(iter(offices.posts(facts)), None)
    gives_way = facts.peek("known_for") and not is_told(facts, "known_for")
    return None if post is None or (gives_way and not offices.is_high(facts, post)) else post


def _described(facts: Facts, nouns: str) -> str:
    """ "a French former footballer"."""
    nationality = _nationality(facts)
    # "Soviet cosmonaut" need not repeat the nationality.
    if (first := nouns.split()[0]) in nationality.split() and first != nouns:
        nouns = nouns.removeprefix(f"{first} ")
    former = "former " * (not facts.is_dead and _has_retired(facts, nouns))
    return with_a(f"{nationality} {former}{nouns}".strip())


def _claim(facts: Facts, post: int | None, alone: bool, nouns: str) -> str:
    """What sets the person apart from others of their calling."""
    if post is None and (famous := stated_fame(facts) or evident_fame(facts)):
        return famous
    if deed := _deed(facts, post, alone, nouns):
        return f"who {deed}"
    if alone:
        return f"from {with_the(facts.take('origin'))}" if facts.peek("origin") else ""
    return _career(facts) if facts.is_for_pupils else ""


def _career(facts: Facts) -> str:
    """The years of work, for a person whom nothing else sets apart."""
    if not (years := span(facts.peek("active"))):
        return ""
    period = during(facts.take("active"))
    return f"whose career lasted {period}" if years[1] else f"whose career began {on_date(years[0])}"


def _brackets(facts: Facts, real_name: str, alone: bool) -> str:
    """What follows the name: any other name, and the dates."""
    full_name = "" if alone else _first(facts, "full_name")
    born, died = (_first(facts, role) for role in ("birth_date", "death_date"))
    if born and died:
        life = f"{born}{'–' if born.isdecimal() and died.isdecimal() else ' – '}{died}"
    elif born and alone and facts.peek("birth_place"):
        life = f"born {born} in {with_the(_first(facts, 'birth_place'))}"
    else:
        life = f"born {born}" if born else died and f"died {died}"
    inside = "; ".join(filter(None, [real_name, full_name and f"in full {full_name}", life]))
    return inside and f" ({inside})"


def _first(facts: Facts, role: str) -> str:
    """One value where several fields give one, as "Born" and "Year of birth" may: the fullest."""
    found = sorted(facts.find(role), key=lambda fact: -len(fact.value))
    facts.use(*(fact for fact in found if fact.value in found[0].value))
    return found[0].value if found else ""


def _nationality(facts: Facts) -> str:
    # A musician's "origin" is sometimes filled in with a nationality.
    origin = facts.peek("origin")
    is_a_people = origin.casefold() in place_words() and nationality_adjective(origin) == origin
    for role in ("nationality", "citizenship", *["origin"] * is_a_people):
        parts = split_outside_brackets(facts.peek(role).replace(" and ", ","), ";,/")
        adjectives = [nationality_adjective(part) for part in parts]
        if 0 < len(parts) <= 2 and all(adjectives):
            facts.take(role)
            return " and ".join(dict.fromkeys(adjectives))
    return ""


def _nouns(facts: Facts, *, has_office: bool) -> str:
    famous = _famous_as(facts)
    if famous or facts.peek("occupation"):
        fields = [fact.field for fact in facts.find("occupation")]
        jobs = [common_noun(job) for job in facts.take_items("occupation", _jobs)]
        nouns = [famous, *jobs] if famous and famous.split()[-1] not in " ".join(jobs).split() else jobs
        if offices.is_political(facts) and "politician" not in " ".join(nouns):
            facts.cite(*facts.find("party"))
            nouns = ["politician", *nouns] if len(nouns) > 2 else [*nouns, "politician"]
        if facts.is_for_pupils and len(nouns) > ITEMS_FOR_PUPILS:
            facts.shortened += fields
            nouns = nouns[:LEADING_ITEMS]
        return listed(_without_echo(nouns) if facts.is_for_pupils else nouns)
    if subjects := callings_of_subjects(facts.peek("fields")):
        facts.take("fields")
        return listed(subjects)
    for role in ("sport", "kind", "instrument") if facts.has("kind") else ("sport", None):
        for fact in facts.all:
            if role in (fact.role, None) and (noun := calling(fact)):
                is_all_said = fact.role == "sport" and len(comma_items(fact.value)) == 1
                (facts.use if is_all_said else facts.cite)(fact)
                return noun
    if offices.is_political(facts):
        facts.cite(*facts.find("party"))
        return "politician"
    if len(items(facts.peek("rank"))) == 1 and facts.has("branch", "battles", "commands") and not has_office:
        return common_noun(facts.take("rank"))
    return ""


def _without_echo(nouns: list[str]) -> list[str]:
    """ "film director and producer" for "film director and film producer"."""
    trades = [noun.split()[0] if len(noun.split()) == 2 else "" for noun in nouns]
    return [
        noun.removeprefix(f"{trade} ") if trade and trade == before else noun
        for noun, trade, before in zip(nouns, trades, ["", *trades], strict=False)
    ]


def _famous_as(facts: Facts) -> str:
    """What the infobox itself is for. An astronaut's "occupation" is the job that came before."""
    if found := facts.find("calling"):
        facts.use(*found)
        *others, noun = found[0].value.split() if found[0].field.casefold() == "type" else ["pope"]
        return " ".join([*others, noun.lower()])
    for fact in facts.find("kind"):
        if (noun := calling(fact)) in _FAMOUS_KINDS:
            facts.cite(fact)
            return noun
    return ""


def _jobs(value: str) -> list[str]:
    """ "Grocer and journalist" is two jobs, but "film and television actor" is one."""
    parts = [part for item in comma_items(value) for part in split_outside_brackets(item, "/")]
    return [job for part in parts for job in (part.split(" and ") if _TWO_JOBS.fullmatch(part) else [part])]


def _has_retired(facts: Facts, nouns: str) -> bool:
    ends = [fact for role in ("retired", "final_year") for fact in facts.find(role) if re.search(r"\d{4}", fact.value)]
    ends = ends or (career_end(facts) if re.search("player|footballer|cricketer", nouns) else [])
    has_retired = bool(ends) and not re.search("former|retired| and ", nouns)
    facts.cite(*ends * has_retired)
    return has_retired


def _deed(facts: Facts, post: int | None, alone: bool, nouns: str) -> str:
    if post is not None:
        return " ".join(offices.held(facts, post)).strip()
    if alone and re.search("player|footballer|cricketer", nouns) and not facts.peek("current_team"):
        return f"{_position(facts, nouns) if facts.peek('position') else ''} {_played_for(facts)}".strip()
    if facts.peek("position") and (nouns or _plays_a_sport(facts)):
        return _position(facts, nouns)
    if nouns == "scientist" and facts.peek("fields"):
        return f"{facts.tense('works', 'worked')} in {facts.take_list('fields', common_noun)}"
    if facts.peek("branch") and (alone or not facts.peek("service_years")):
        return f"served in {facts.take_list('branch', with_the, items)}"
    return ""


def _plays_a_sport(facts: Facts) -> bool:
    return any(facts.find(role) for role in _SPORT_ROLES[1:]) or bool(_PLAYING_POSITION.search(facts.peek("position")))


def _position(facts: Facts, nouns: str) -> str:
    if not (re.search("player|footballer|cricketer", nouns) or _plays_a_sport(facts)):
        return ""
    named = listed([common_noun(part) for part in facts.take_items("position", _jobs)])
    position = f"in {named}" if re.fullmatch("defen[cs]e|midfield|attack|goal", named) else f"as {with_a(named)}"
    team = facts.peek("current_team")
    if team and not facts.is_dead and not re.search(r"(?i)retired|free agent|unattached|manager|coach|\(", team):
        return f"plays {position} for {team_name(facts, facts.take('current_team'))}"
    return f"{'has played' if still_plays(facts) else 'played'} {position}"


def _played_for(facts: Facts) -> str:
    """The teams of a short career."""
    verb = "" if facts.has("position") else f"{'has ' * still_plays(facts)}played "
    sides = [without_notes(side).strip("→ ") for fact in facts.find("teams") for side in comma_items(fact.value)]
    sides = list(dict.fromkeys(sides))
    is_whole = not any(fact.is_partial for fact in facts.find("teams"))
    if is_whole and 0 < len(sides) <= 3 and all(0 < len(side.split()) <= 4 for side in sides):
        facts.take("teams")
        return f"{verb}for {listed([team_name(facts, side) for side in sides])}"
    return ""


def _without_a_calling(facts: Facts, post: int | None) -> str:
    if post is None and (famous := stated_fame(facts)):
        return famous.removeprefix("who ") if famous.startswith("who ") else f"{facts.tense('is', 'was')} {famous}"
    return _deed(facts, post, True, "")


def _events(facts: Facts) -> str:
    """With nothing else to say of the person, the dates need no brackets."""
    born, place, died = (_first(facts, role) for role in ("birth_date", "birth_place", "death_date"))
    birth = " ".join(filter(None, [born and on_date(born), place and f"in {with_the(place)}"]))
    name = birth and listed(items(facts.take("birth_name")))
    parts = [birth and f"was born {name} {birth}", died and f"died {on_date(died)} {_death_place(facts)}".strip()]
    return f"{',' * (',' in place)} and ".join(filter(None, parts))


def _death_place(facts: Facts) -> str:
    """A place with a cause or a grave to go with it has a sentence of its own."""
    return "" if facts.has("death_cause", "burial") else at_place(facts.take("death_place"))
