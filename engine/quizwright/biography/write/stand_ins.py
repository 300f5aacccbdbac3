"""Tells a value from a word that stands in for one: "Yes", "Divorced", "None known", "#DIV/0!"."""

import re
from functools import cache

from quizwright.biography.values import items

DEATH_ROLES = ("death_date", "death_place", "death_cause", "burial", "disappeared")
MARITAL_STATES = re.compile(r"(?:un|re|never |not )?married|divorced|widowed|single|separated|engaged", re.IGNORECASE)
_YES = re.compile(r"(?i)y(?:es)?|true|[x✓✔]")
_NO = re.compile(r"(?i)no?|false|nil|none|nobody|no[- ]one|nothing|never|not yet|[0✗✘]")
_ERROR = re.compile(r"(?i)#(?:[A-Z][A-Z/0_]+[!?]|N/A|#{2,}|GETTING_DATA)|Err:\d{3}|(?-i:NaT)|undefined|<NA>")
_UNKNOWN = re.compile(
    r"(?i)(?:(?:date|year|place|name|cause|details?) )?(?:unknown|unk\.?|uncertain|unclear|unrecorded|unspecified"
    r"|unsure|undisclosed|unavailable|unidentified|unnamed|undetermined|unconfirmed|disputed|debated|contested|withheld"
    r"|redacted|confidential|pending|n\.a\.?|n\.d\.?|n/k|not (?:yet |publicly )?(?:known|recorded|given|stated|listed"
    r"|available|applicable|specified|disclosed|provided|sure|found|public)|no (?:data|info\w*|records?|idea)"
    r"|do(?:n['’]t| not) know|prefer not to say|to be (?:confirmed|added|announced|determined)|\?+)(?!\w)"
)
_AMOUNT = re.compile(r"(?i)many|several|some|numerous|multiple|various|lots|a lot|(?:a )?few|others?|once|twice|ditto")
_NEGATION = re.compile(r"(?i:none|no|not|yes|never)(?:$|[,;:]| [a-z(–-])|None ")
_DEAD = re.compile(r"(?i)1|dead|deceased|died|passed away|late|rip|†|presumed dead")
_ALIVE = re.compile(r"(?i)(?:still |currently )?(?:alive|living)\b.*|not (?:dead|deceased|applicable)|n\.a\.?")
# What databases and spreadsheets put in a date's field when it is empty.
_NO_DATE = re.compile(r"[0./: -]+|.*\b9999\b.*|00?/0?1/1900|0?1/00?/1900|1900-01-00|3[01] December 1899")
_OF_A_MARRIAGE = re.compile(
    rf"(?i)(?:{MARITAL_STATES.pattern}|widow(?:er)?|bachelor|spinster|celibate|deceased|dead"
    r"|\w+ (?:times|wives|husbands))\b"
)
# Values that are true of the person, but are not the names that the role's pattern expects.
_REMARKS = {
    "spouse": _OF_A_MARRIAGE,
    "partner": _OF_A_MARRIAGE,
    "children": re.compile(
        r"(?i:(?:an? |twin |only )?(?:childless|twins|triplets|adopted|boys?|girls?"
        r"|(?:step|grand)?-?(?:child|children|sons?|daughters?)))(?:$|[,;:]| [a-z(])"
        r"|\d+ ?(?:[+?]|[–/.-] ?\d|[Ee][+-]?\d)|\w+ (?:or|to) "
        r"|(?i:up to|more than|possibly|probably|perhaps|around) "
    ),
    "occupation": re.compile(r"(?i)(?:retired|(?:un|self-)?employed|deceased|dead|(?:full|part)[- ]time)$"),
    **dict.fromkeys(
        ("father", "mother", "parents"), re.compile(r"(?i)(?:deceased|dead|divorced|separated|orphan\w*)$")
    ),
}
# A bare number in these is a count or a flag, where their patterns expect names.
_NAMING_ROLES = (
    *("occupation", "nationality", "citizenship", "birth_place", "death_place", "death_cause", "burial", "origin"),
    *("parents", "father", "mother", "partner", "relatives", "residence", "religion", "education", "known_for"),
    *("awards", "students", "party", "workplaces", "achievements", "genre", "instrument", "teams"),
)
# "Yes" may be a band, and "No" a surname. The rest have flags for values.
_FREE_ROLES = ("", "kind", "detail", "gender", "alive", "dead", "name", "first_name", "last_name", "full_name", "bands")


def is_yes(value: str) -> bool:
    """Whether the value is a tick or the like."""
    return bool(_YES.fullmatch(value))


def is_no(value: str) -> bool:
    """Whether the value only denies."""
    return bool(_NO.fullmatch(value))


def is_many(value: str) -> bool:
    """Whether the value is a word that can stand for a number of children."""
    return value.casefold() in ("many", "several", "numerous")


def without_unknowns(value: str) -> str:
    """The list without the items that only say that one is not known, unless that is all there is."""
    known = [item for item in items(value) if not _UNKNOWN.fullmatch(re.sub(r" \((?:father|mother)\)$", "", item))]
    return "; ".join(known) if 0 < len(known) < len(items(value)) else value


def role_for(value: str, role: str) -> str:
    """The role itself, if its patterns suit the value.

    Otherwise it is "remark" for a value to quote as it is, "detail" for one to leave out with a notice, or "dead" or
    "alive" for one that says only that.
    """
    if _ERROR.fullmatch(value):
        return "detail"
    if role in _FREE_ROLES:
        return role
    if role in DEATH_ROLES and (is_no(value) or _ALIVE.fullmatch(value) or _NO_DATE.fullmatch(value)):
        return "alive"
    if role in DEATH_ROLES and (is_yes(value) or _DEAD.fullmatch(value) or _UNKNOWN.fullmatch(value)):
        return "dead"
    if role == "spouse" and (is_yes(value) or MARITAL_STATES.fullmatch(value)):
        return role
    if role == "children" and (is_yes(value) or is_many(value) or value == "0"):
        return role
    is_flag = (is_yes(value) or is_no(value)) and (role in _NAMING_ROLES or value not in ("X", "0"))
    if is_flag or _UNKNOWN.fullmatch(value) or (role == "birth_date" and _NO_DATE.fullmatch(value)):
        return "detail"
    return "remark" if _is_remark(value, role) else role


def _is_remark(value: str, role: str) -> bool:
    if role in ("birth_date", "death_date") and re.search(r"\d", value):
        return False
    unknown = _UNKNOWN.match(value)
    is_doubt = unknown and not re.match(r" [A-Z]", value[unknown.end() :])  # "Unknown Pleasures" is a title.
    is_count = role in _NAMING_ROLES and re.fullmatch(r"\d{1,3}", value)
    is_count_in_words = role == "spouse" and " " not in value and value.casefold() in number_words()
    is_other = role in _REMARKS and _REMARKS[role].match(value)
    return bool(
        is_doubt or is_count or is_count_in_words or is_other or _NEGATION.match(value) or _AMOUNT.fullmatch(value)
    )


@cache
def number_words() -> tuple[str, ...]:
    """The numbers up to 99 in words, the longest first."""
    from num2words import num2words

    return tuple(sorted((num2words(number, lang="en") for number in range(1, 100)), key=len, reverse=True))
