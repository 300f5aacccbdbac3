"""Values that do not look like what their field should hold: a place for a name, an employer for a job."""

import re
from collections.abc import Callable

from quizwright.biography.countries import country_of_code, nationality_adjective
from quizwright.biography.roles import PLACE_ROLES
from quizwright.biography.values import DATE, UNKNOWN_YEAR, comma_items, items, without_notes
from quizwright.biography.write.callings import calling
from quizwright.biography.write.facts import Fact, Facts
from quizwright.biography.write.work import INSTITUTION

_ORGANISATION = re.compile(
    r"(?i)(?:^| )(?:universit\w+|college|school|institute|academy|hospital|museum|ministry|department|bank|company"
    r"|corporation|corp|inc|ltd|llc|plc|group|foundation|association|society|council|agency|army|navy|records)\.?$"
)
_LINE_OF_WORK = re.compile(
    r"(?i)(?:\w+ )?(?:(?!viking)\w{3,}ing|\w{3,}ics|\w+ology|law|business|medicine|education|finance|estate|music"
    r"|journalism|agriculture|insurance|architecture|photography|literature|film|television|theatre|military)"
    r"|(?:(?!of |in )\w+ )*(?:effects|affairs|relations|arts)"
)
_OFFSPRING = re.compile(
    r"(?i)(?:(?:\d+|an?|one|two|three|four|five|six|seven|eight|nine|ten|no|with|and) )+"
    r"(?:step|grand)?(?:sons?|daughters?|child(?:ren)?|kids?|boys?|girls?)\b|(?:sons?|daughters?|children):"
)
_END_OF_A_MARRIAGE = re.compile(r"(?i)(?:till |until )?(?:his|her|their) death\b.*|aged? \d+|(?:div\.|m\.|died) \d{4}")
_STAFF = re.compile(r"(?i)(?:\w+ )*(?:coach|manager|scout|owner|referee|umpire|rider)")
_OTHER_KIN = re.compile(r"(?i).*\((?:step|grand)?-?(?:son|daughter|child|father|mother|brother|sister)\)")
_DATED_ROLES = (
    *("birth_date", "death_date", "term", "reign", "term_start", "term_end", "active", "service_years"),
    *("turned_pro", "debut_year", "final_year", "draft_year", "retired", "thesis_year", "coronation"),
)


def mend_misfits(facts: Facts) -> None:
    """Give such a value the role that it does suit, or leave it out."""
    for fact in list(facts.unused):
        if _is_misplaced(fact, facts):
            facts.mend(fact, role="detail")
        elif fact.role == "degree" and INSTITUTION.search(fact.value) and not re.search(r"[,(.]| from ", fact.value):
            facts.mend(fact, role="education")
        elif fact.role == "occupation" and all(map(_LINE_OF_WORK.fullmatch, comma_items(fact.value))):
            facts.mend(fact, role="fields")
        elif fact.role == "position" and not facts.has("occupation") and _STAFF.fullmatch(fact.value):
            facts.mend(fact, role="detail" if _has_competed(fact, facts) else "occupation")
        elif fact.role in _STRAYS and (fact.role != "position" or facts.has("teams", "debut_team", "current_team")):
            _without_strays(facts, fact)
        elif (value := _without_debris(fact)) != fact.value:
            facts.mend(fact, value)


def _is_misplaced(fact: Fact, facts: Facts) -> bool:
    role, value = fact.role, fact.value
    if role in ("birth_name", "full_name") and value != facts.name:
        return any(map(_is_no_name, items(value)))
    if role in (*PLACE_ROLES, "residence", "nationality", "citizenship"):
        return not re.search(r"[^\W\d]", DATE.sub("", value))
    if role in _DATED_ROLES and (re.search(r"\b0000\b", value) or UNKNOWN_YEAR.fullmatch(value)):
        return True
    if role in ("birth_date", "death_date"):
        return bool(re.fullmatch(r"\d{4}(?: \d\d?)* \d{4}[\d ]*", value))
    if role == "coronation":
        return len(DATE.findall(without_notes(value))) > len(items(value))
    if role == "district":
        return bool(re.fullmatch(r"\d+\w\w(?: \d+\w\w)+", value))
    if role == "final_year":
        # Beside a present team, it is only the last year in one league.
        is_signed = any(other.field == "team" and other.role == "teams" for other in facts.all)
        return is_signed and facts.has("debut_team") and not facts.is_dead
    return role == "current_team" and _is_coached(value, facts)


def _is_no_name(item: str) -> bool:
    """An address, a country or a date."""
    name = without_notes(item)
    return len(comma_items(name)) > 1 or bool(DATE.search(name) or (" " in name and country_of_code(name)))


def _is_coached(team: str, facts: Facts) -> bool:
    """A coach's current team is not one that they play for."""
    coached = " ".join(fact.value for fact in facts.all if fact.role == "managed")
    has_title = any(re.fullmatch(r"(?i)current[ _]?title", fact.field) for fact in facts.all)
    return has_title or without_notes(team) in coached


def _has_competed(post: Fact, facts: Facts) -> bool:
    """A coach's sport does not make them a player."""
    is_a_rider = post.value.casefold() == "rider" and any(map(calling, facts.all))
    return is_a_rider or facts.has("teams", "debut_team")


def _is_no_job(item: str) -> bool:
    head = re.split(r" (?:of|at|for|in|with) |,", without_notes(item))[0]
    return bool(_ORGANISATION.search(head) or _LINE_OF_WORK.fullmatch(item) or DATE.fullmatch(item))


def _is_no_partner(item: str) -> bool:
    return bool(_OFFSPRING.match(item) or _OTHER_KIN.fullmatch(item) or _END_OF_A_MARRIAGE.fullmatch(item))


def _is_a_heading(item: str) -> bool:
    return bool(re.match(r"(?i)(?:with|by|from) [^:]*:?$|(?:see|among) ", item))


def _is_a_flag(item: str) -> bool:
    """The country beside an army's name, which may be all that is left of it."""
    return bool(country_of_code(re.sub(r" \d{4}$", "", item)))


_STRAYS: dict[str, Callable[[str], bool]] = {
    "occupation": _is_no_job,
    "spouse": _is_no_partner,
    "partner": _is_no_partner,
    "children": _is_a_heading,
    "position": lambda item: bool(_STAFF.fullmatch(item)),
    "branch": _is_a_flag,
}


def _without_strays(facts: Facts, fact: Fact) -> None:
    parts = [part for item in items(fact.value) for part in comma_items(item)]
    kept = [part for part in parts if not _STRAYS[fact.role](part)]
    if fact.role in ("spouse", "partner"):
        # Nothing says what the bare years after a name are of.
        kept = [re.sub(r"^(\D*[A-Z][^\s\d,(]*)(?: \d{4}){1,2}$", _unless_a_date, part) for part in kept]
    if not kept:
        facts.mend(fact, role="detail")
    elif kept != parts:
        facts.mend(fact, "; ".join(kept))
        facts.shortened.append(fact.field)


def _unless_a_date(named: re.Match[str]) -> str:
    return named[0] if DATE.fullmatch(named[0]) or "(" in named[0] else named[1]


def _without_debris(fact: Fact) -> str:
    """The value less what a flag or a date's template leaves behind when it is copied."""
    value = fact.value
    if fact.role in ("birth_date", "death_date"):
        # Nothing says which of the other two numbers is the month.
        value = re.sub(r"^(\d{4}) \d\d? \d\d?$", r"\1", value)
        return re.sub(r"^(?:Between|Before|After|About|Around|Circa|Ca?\.)(?= )", lambda word: word[0].lower(), value)
    if fact.role in ("nationality", "citizenship"):
        flag, _, people = value.rpartition(" ")
        is_flag = people == (nationality_adjective(flag) or flag) or (len(flag) == 3 and people.startswith(flag))
        return people if is_flag else value
    if fact.role in (*PLACE_ROLES, "residence"):
        return re.sub(
            r"\b([A-Z][\w ]+),? \1$", lambda twice: twice[1] if country_of_code(twice[1]) else twice[0], value
        )
    if fact.role == "district":
        return re.sub(r"^(?:\D+ )?(\d+) (\1\w\w)$", r"\2", value)
    return value
