"""Wikipedia's templates for dates, eras and reigns."""

import re

from quizwright.biography.values import MONTHS, date_in_words

_DATE = re.compile(
    r"(?:birth|death|start|end|disappeared)[ -]?(?:date|year).*|bda|dda|dob|bya|dya|b-da|d-da|dts|date|birthdeathage"
)
_ERAS = ("bc", "bce", "ad", "ce")
_ABOUT = {"circa": "c.", "c.": "c.", "c": "c.", "ca": "c.", "ca.": "c.", "floruit": "fl.", "fl.": "fl.", "fl": "fl."}


def date_text(name: str, given: list[str], named: dict[str, str]) -> str | None:
    """What the template shows, or None if it is not one of these. `given` has "" for an argument that is left empty."""
    filled = [value for value in given if value]
    if name in _ERAS or name.removesuffix(" year in topic") in _ERAS:
        return " ".join([*filled[:1], name[:3].strip().upper()])
    if name in _ABOUT:
        return f"{_ABOUT[name]} {'–'.join(filled[:2])}".strip()
    if name in ("reign", "r."):
        return _reign(given, named)
    if name.startswith("oldstyledate"):
        return " ".join(filled[:1] if name.endswith("ny") else filled[:2])
    if name == "birth based on age as of date" and len(filled) > 1 and (filled[0] + filled[1]).isdecimal():
        year = int(filled[1]) - int(filled[0])
        return f"{year - 1} or {year}"
    return _date(name, given, named) if _DATE.fullmatch(name) else None


def _reign(given: list[str], named: dict[str, str]) -> str:
    era = named.get("era", "") or next((value for value in given[2:] if value.casefold() in _ERAS), "")
    years = [value for value in given if value.casefold() not in _ERAS]
    terms = [
        f"{start}–{end} {era}".strip() for start, end in zip(years[::2], [*years[1::2], ""], strict=False) if start
    ]
    return "\n".join(terms) or named.get("single", "")


def _date(name: str, given: list[str], named: dict[str, str]) -> str:
    if name == "birthdeathage":
        # B asks for the first date, which is the birth, and anything else for the second.
        given = given[1:4] if given[:1] in (["B"], ["b"]) else given[4:7]
    elif name.endswith("age2"):
        # The first date is the one on which the age is reckoned.
        given = given[3:]
    year, month, day = (
        named.get(part) or value for part, value in zip(("year", "month", "day"), [*given, "", "", ""], strict=False)
    )
    if "-" in name:
        # These take dates in words, and then the words to show in place of the first.
        shown = 2 if name.startswith("d") and name.endswith(("age", "da")) else 1
        return given[shown] if len(given) > shown and given[shown] else year
    if not re.fullmatch(r"[-−]?\d{1,4}", year):
        return year
    era = " BC" if year[0] in "-−" else ""
    if "year" in name or name in ("bya", "dya"):
        month = day = ""
    day_number = int(day) if day.isdecimal() and int(day) <= 31 else 0
    is_day_first = named.get("df", "").casefold() not in ("", "no", "n")
    return date_in_words(int(year.lstrip("-−")), _month(month), day_number, day_first=is_day_first) + era


def _month(month: str) -> int:
    if month.isdecimal():
        return int(month)
    return next((number for number, name in enumerate(MONTHS, 1) if name[:3].casefold() == month[:3].casefold()), 0)
