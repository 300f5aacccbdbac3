"""Several offices in one set of fields. Their titles can be parted, but not which dates and people go with each."""

import re

from quizwright.biography.countries import nationality_adjective
from quizwright.biography.roles import role_of
from quizwright.biography.values import DATE, items, without_notes
from quizwright.biography.write.facts import Fact, Facts
from quizwright.biography.write.vetting.cuts import cut_where, once

_TITLE = (
    r"(?:Member|Minister|President|Governor|Mayor|Senator|Secretary|Speaker|Leader|Chair(?:man|woman)?|Ambassador|Judge"
    r"|Justice(?= of)|Chancellor|Premier|Director|Commissioner|Attorney|Treasurer|Representative|Advis[eo]r|Councill?or"
    r"|Archbishop|Bishop|King|Queen|Duke|Earl|Count|Prince)(?![\w'’])"
)
_BEFORE_TITLE = (
    r"(?:(?:\d+(?:st|nd|rd|th)|United States|U\.S\.|Prime|Deputy|Vice|Lieutenant|Acting|Assistant|Associate|Chief|First"
    r"|Shadow|Founding|Federal|Parliamentary|Under|Senior|Lord|Majority|Minority|National Security|Grand|Puisne)[ -])*"
)
_OPENS = re.compile(_BEFORE_TITLE + _TITLE)
_IS_WHOLE = re.compile(rf"{_TITLE}.* (?i:of|for|from|to|without) .*[A-Z)]")
_STATES = ("state", "state_house", "state_senate", "ambassador_from")
_DATES = ("term_start", "term_end", "term", "reign")
_OF_ONE_POST = (*_DATES, "coronation", "predecessor", "successor", "superior", "district", "constituency")


def part_posts(facts: Facts) -> None:
    """Keep the titles of such offices, and set the rest aside."""
    for number in facts.numbers("office", "order", *_STATES, *_DATES):
        titles = facts.find("office", number) + facts.find("order", number)
        has_several_terms = any(_has_fused_dates(fact) for role in _DATES for fact in facts.find(role, number))
        has_several_titles = [_part_titles(facts, fact, has_several_terms) for fact in titles]
        if any(has_several_titles) or has_several_terms:
            _keep_only_titles(facts, number)


def _has_fused_dates(fact: Fact) -> bool:
    """Whether two dates have only a space between them."""
    return bool(re.search(r"\0 \0", DATE.sub("\0", without_notes(fact.value))))


def _part_titles(facts: Facts, fact: Fact, is_fused: bool) -> bool:
    """Whether the value held several titles."""
    value = re.sub(r" Elections?: [\d, ]+$", "", fact.value)
    if re.fullmatch(r"\d+\w\w(?: \d+\w\w)+", value):
        facts.keep_part(fact, [])
        return True
    titles = cut_where(value, _is_join) if len(items(value)) == 1 else [value]
    single = [title for title in titles if not (is_fused or len(titles) > 1) or _is_single(title)]
    if single != titles:
        facts.keep_part(fact, list(dict.fromkeys(single)))
    elif titles != [fact.value]:
        facts.mend(fact, "; ".join(dict.fromkeys(titles)))
    return len(titles) > 1


def _is_single(title: str) -> bool:
    """Whether no second title, and no word said twice, shows a join that was missed."""
    own = re.sub(rf" (?:the|and|of|for|to) {_BEFORE_TITLE}{_TITLE}", "", without_notes(title))
    return not re.search(rf"{_TITLE}.* (?:of|for|from|to) .* (?:{_TITLE}|\d+\w\w [A-Z]\w+ of)|\b(\w+) \1\b", own)


def _is_join(piece: list[str], rest: list[str]) -> bool:
    said, last = " ".join(piece), piece[-1]
    if last.islower() or last[-1] in ",&/–-" or not _IS_WHOLE.search(said):
        return False
    if re.search(rf" (?:the|and) {_BEFORE_TITLE}$", f"{said} ") and not said.endswith("the United States"):
        return False
    is_national = len(rest) > 1 and nationality_adjective(rest[0]) == rest[0] and rest[0].endswith(("ish", "ch", "ian"))
    opens = _OPENS.match(" ".join(rest[is_national:]))
    # A title at the very end is part of a name: "Member of Parliament for Prince George".
    return bool(opens and re.match(r"(?: General)? (?i:of|for|from|to|without) ", opens.string[opens.end() :]))


def _keep_only_titles(facts: Facts, number: int) -> None:
    for role in _OF_ONE_POST:
        for fact in facts.find(role, number):
            facts.keep_part(fact, [])
    for fact in facts.find("remark", number):
        if role_of(fact.field) in _OF_ONE_POST:
            facts.keep_part(fact, [])
    has_title = any(facts.find(role, number) for role in ("office", "order", "state_house", "state_senate"))
    for role in _STATES:
        for fact in facts.find(role, number):
            state = once(fact.value)
            is_unclear = role == "ambassador_from" or (role == "state" and has_title) or len(state.split()) > 2
            if is_unclear:
                facts.keep_part(fact, [])
            else:
                facts.mend(fact, state)
    for fact in facts.find("order", number):
        if re.fullmatch(r"\d+\w\w", fact.value):
            facts.keep_part(fact, [])
