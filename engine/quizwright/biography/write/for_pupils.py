"""Takes out of the facts what a pupil cannot use. Nothing is added, so what remains is still the infobox's own."""

import re
from collections.abc import Callable

from quizwright.biography.values import DATE, comma_items, items, span, split_note
from quizwright.biography.write.facts import Facts
from quizwright.biography.write.statements import is_told

_FOR_SPECIALISTS = ("advisor", "thesis", "thesis_year", "label")
_FAMILIAR_LETTERS = re.compile(r"[OMCDK]BE|VC|MVP|BAFTA|EGOT")
_LETTERS = re.compile(r"(?:[A-Z][a-z]{0,3}\.?){2,}")
_DEGREE = re.compile(r"(?:[ABMS]|Ph|LL|J|D|Ed)\.?(?:[ABDJMS]|Sc|BA|FA|Phil|Eng|Litt)\.?")
NOT_RECEIVED = re.compile(r"(?i)nominat|nominee|shortlist|longlist|finalist|declined|refused|revoked")
# The honours that a pupil may have heard of, the best known first.
_GREAT_HONOURS = (
    r"(?<!Ig )\bNobel\b",
    r"\b(?:Pulitzer|Booker) Prize|Fields Medal|Turing Award|^(?:the )?(?:Academy Award|Oscar)|Ballon d.Or"
    r"|Victoria Cross|^(?:the )?Medal of Honor",
    r"Presidential Medal of Freedom|Congressional Gold Medal|Bharat Ratna|Hero of the|Grammy|Emmy|BAFTA|Tony Award",
)


def simplify(facts: Facts) -> None:
    """Drop what only a specialist wants, the dates and letters in brackets, and the tails of long lists."""
    facts.is_for_pupils = True
    for role in _FOR_SPECIALISTS:
        facts.set_aside(*facts.find(role))
    for role in ("education", "workplaces", "rank", "commands", "battles", "children", "relatives"):
        _change_items(facts, role, lambda parts: [_without_particulars(part) for part in parts], items)
    _change_items(facts, "alias", lambda parts: _distinct_names(parts, facts), comma_items)
    if "singer" in facts.peek("occupation").casefold():
        _change_items(facts, "instrument", lambda parts: [p for p in parts if p.casefold() != "vocals"], comma_items)
    _change_items(facts, "awards", _usable_honours, comma_items)
    facts.set_aside(*(fact for fact in facts.find("birth_name") if _is_in_another_script(fact.value, facts.name)))


def is_great_honour(award: str) -> bool:
    """Whether a person may well be known for this award alone."""
    return _standing(award) < len(_GREAT_HONOURS) - 1


def _change_items(
    facts: Facts, role: str, change: Callable[[list[str]], list[str]], split: Callable[[str], list[str]]
) -> None:
    if is_told(facts, role):
        return
    for fact in facts.find(role):
        parts = split(fact.value)
        if not (kept := list(filter(None, change(parts)))):
            facts.set_aside(fact)
        elif kept != parts:
            facts.cut(fact, "; ".join(kept))


def _without_particulars(item: str) -> str:
    """The item less the dates and degrees in its brackets. Any other note may change its meaning, and stays."""

    def kept(note: re.Match[str]) -> str:
        parts = re.split(r";\s*|,\s*(?!\d{4} ?[–-] ?[A-Z])(?<!\b\d, )(?<!\b\d\d, )", note[1])
        words = [part for part in parts if not _is_particular(part.strip(" ?"))]
        return note[0] if words == parts else f" ({', '.join(words)})" if words else ""

    return re.sub(r"\s*\(([^()]*)\)", kept, item)


def _is_particular(text: str) -> bool:
    return bool(span(text) or DATE.fullmatch(text) or _DEGREE.fullmatch(text))


def _distinct_names(aliases: list[str], facts: Facts) -> list[str]:
    """The aliases that are more than another form of a name that is given anyway."""
    names = [facts.name, *items(facts.peek("birth_name")), *items(facts.peek("full_name"))]
    surnames = {name.split()[-1] for name in names if " " in name}
    return [alias for alias in aliases if alias.split()[-1] not in surnames and alias not in facts.name.split()]


def _is_in_another_script(text: str, name: str) -> bool:
    return not re.search("[A-Za-z]", text) and bool(re.search("[A-Za-z]", name))


def _usable_honours(awards: list[str]) -> list[str]:
    """The best known first, without "ForMemRS" and the like, or the bare count of "Silver Star (2)"."""
    named = [award for award in awards if not _is_only_letters(split_note(award)[0])]
    return sorted((re.sub(r" \(\d\d?\)$", "", award) for award in named), key=_standing)


def _is_only_letters(name: str) -> bool:
    return bool(_LETTERS.fullmatch(name)) and not _FAMILIAR_LETTERS.fullmatch(name)


def _standing(award: str) -> int:
    if NOT_RECEIVED.search(award):
        return len(_GREAT_HONOURS)
    return next((rank for rank, names in enumerate(_GREAT_HONOURS) if re.search(names, award)), len(_GREAT_HONOURS))
