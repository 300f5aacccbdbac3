"""Takes a field's value apart: list items, dates and spans of time."""

import re

from babel.dates import get_month_names

MONTHS = tuple(get_month_names("wide", locale="en")[number] for number in range(1, 13))
_MONTH = rf"(?:{'|'.join(MONTHS)}|(?:{'|'.join(month[:3] for month in MONTHS)}|Sept)\b\.?)"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?(?!\d)"
_ERA = r"(?:BCE?|CE|AD)\b|B\.C\.(?:E\.)?|A\.D\."
_YEAR = rf"(?:AD )?(?:\d{{1,4}}(?:(?:/|–| or )\d{{1,4}})? ?(?:{_ERA})|\d{{3,4}}(?:/\d{{1,4}}| or \d{{3,4}})?s?)年?"
# These take the place of "in" or "on" before a date.
_ROUGHLY = r"c\.|ca\.?|c|~|circa|about|abt\.?|approx\.?|approximately|around|before|bef\.|after|aft\.|by|fl\."
_PERHAPS = r"probably|possibly|perhaps|likely|traditionally|reportedly|allegedly|presumably"
_DOUBT = re.compile(
    rf"(?i)\s*(?:\?|\(\?\)|\((?:or|{_PERHAPS}|some|other|disputed|declared)\b[^()]*\)|,? ?\(?(?:{_PERHAPS}|disputed"
    r"|uncertain|unconfirmed|estimated?|est\.|approx\w*\.?|presumed|traditional|alleged|claimed|bapti[sz]\w+)(?:\)|$))"
)
DATE = re.compile(
    rf"(?<!\w)(?:(?:{_PERHAPS}) (?:in |on )?)?(?:(?:{_ROUGHLY}|baptised|baptized|bapt\.|early|mid-?|late) ?)?"
    rf"(?:\d{{1,4}}(?P<mark>[/.-])(?:\d{{1,2}}|{_MONTH})(?P=mark)\d{{2,4}}"
    rf"|(?:{_DAY}(?:(?: or |/|–){_DAY})? (?:of )?{_MONTH}|{_MONTH} {_DAY})(?: ?,? (?:{_YEAR}|(?:AD )?\d\d?\b))?"
    rf"|{_MONTH} ?,? {_YEAR}|{_DAY}[ -]century(?: (?:{_ERA}))?|{_YEAR}|AD \d\d?)(?!\w)",
    re.IGNORECASE,
)
# Before a date these are part of it, and no place or name.
_DATE_OPENING = re.compile(
    rf"(?i)(?:^|(?<=[,;] )|(?<=\bin ))(?:(?:{_ROUGHLY}|{_PERHAPS}|between|early|late) )?"
    rf"(?:{_MONTH}(?: or | and | ?[/–-] ?)"
    r"|(?:the )?(?:spring|summer|autumn|fall|winter|beginning|middle|end)(?: of)? )$"
)
# What an infobox puts where a year is not known: 0000, 19??, 199x or a question mark.
UNKNOWN_YEAR = re.compile(r"\b0000\b|\b\d{2,3}[?x]{1,2}(?![\w?])|(?<![\w?])\?+")
_OPEN_END = re.compile(r"(?i)present|incumbent|current|now|today|date|")
# What follows such a comma belongs to the name before it.
_AFTER_NAME = re.compile(
    r"(?:\d+\w\w )?(?:Jr|Sr|Inc|Ltd|I+|Prince(?:ss)?|Duke|Duchess|Earl|Count(?:ess)?|Baron(?:ess)?|Viscount"
    r"|King|Queen|Emperor|Empress|Lord|Lady|Grand Duke|Grand Duchess)\b(?:\.|$| of | Royal| \()"
    r"|Baron(?:ess)? |\d+\w\w [A-Z]|\d{4}\b|(?:which|who|where|including|especially|with|for|in|a|an) "
)


def date_in_words(year: int, month: int = 0, day: int = 0, *, day_first: bool = True) -> str:
    """14 March 1879, or as much of it as is given."""
    if not 1 <= month <= 12:
        return str(year)
    if not day:
        return f"{MONTHS[month - 1]} {year}"
    return f"{day} {MONTHS[month - 1]} {year}" if day_first else f"{MONTHS[month - 1]} {day}, {year}"


def split_outside_brackets(value: str, marks: str) -> list[str]:
    """The parts between any of `marks`. The comma of 2,365 parts nothing."""
    parts, depth = [""], 0
    for index, character in enumerate(value):
        depth = max(0, depth + (character in "([“") - (character in ")]”"))
        if character in marks and not depth and not re.fullmatch(r"\d[,/]\d", value[max(0, index - 1) : index + 2]):
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def items(value: str) -> list[str]:
    """The items of a list parted by semicolons."""
    return split_outside_brackets(value, ";")


def comma_items(value: str) -> list[str]:
    """The items of a list parted by semicolons or, if it has none, by commas."""
    parts = items(value)
    if len(parts) != 1:
        return parts
    found: list[str] = []
    for part in split_outside_brackets(value, ","):
        if found and _AFTER_NAME.match(part) and not (found[-1].endswith(")") and part[0].isupper()):
            found[-1] += f", {part}"
        else:
            found.append(part)
    if len(found) > 1 and "," not in found[-1] and found[-1].count(" and ") == 1 and "(" not in found[-1]:
        found[-1:] = [found[-1]] if found[-1].startswith("and ") else found[-1].split(" and ")
    return [re.sub(r"^(?:and|&) ", "", part) for part in found]


def split_note(item: str) -> tuple[str, str]:
    """An item without its closing bracket, and what that bracket holds."""
    match = re.fullmatch(r"(.+?)\s*\(([^()]*)\)", item)
    return (match[1], match[2].strip()) if match else (item, "")


def without_notes(value: str) -> str:
    """The value with nothing in brackets."""
    return re.sub(r"\s*\([^()]*\)", "", value).strip()


def year_of(value: str) -> int | None:
    """The first year in a value, negative before Christ."""
    if match := re.search(r"(?i)\b(\d{1,4})\s*B\.?C", value):
        return -int(match[1])
    if match := re.search(r"(?i)\b(\d\d?)\w\w[ -]century( B\.?C)?", value):
        return int(match[1]) * (-100 if match[2] else 100)
    match = re.search(r"(?<![\d,])(?!0000)\d{3,4}(?![\d,]\d|\d)|(?<=AD )\d\d?\b|\b\d\d?(?= (?:AD|CE))", value)
    return int(match[0]) if match else None


def years_in(text: str) -> list[int]:
    """1958 and 1986 for "1958–86", and 1999 and 2001 for "1999–01"."""
    years = []
    for century, start, end in re.findall(r"\b(?!00)(\d\d)(\d\d)\b(?:\s*[–—−-]+\s*(\d\d)\b)?", text):
        years.append(int(century + start))
        if end:
            years.append(int(century + end) + 100 * (end < start))
    return years


def span(value: str) -> tuple[str, str] | None:
    """The start and end of "1958–86" or "4 March 1861 to present". An open end is ""."""
    value = re.sub(r"(?i)^from ", "", value.strip())
    if re.search(r"\b0000\b", value):
        return None
    for dash in re.finditer(r"\s*(?:[–—−-]+|\bto\b|\buntil\b)\s*", value):
        start, end = value[: dash.start()], value[dash.end() :]
        if (era := re.search(r" ?B\.?C\.?(?:E\.?)?$", end)) and re.fullmatch(r"(?:c\. ?)?\d{1,4}", start):
            # The era of "69–30 BC" is that of both years.
            start += era[0]
        if DATE.fullmatch(start) and _OPEN_END.fullmatch(end):
            return start, ""
        if re.fullmatch(r"\d{4}", start) and re.fullmatch(r"\d\d", end):
            return (start, start[:2] + end) if end > start[2:] else None
        if DATE.fullmatch(start) and DATE.fullmatch(end):
            return start, end
    return None


def is_open(end: str) -> bool:
    """Whether the end of a span says that it has not ended."""
    return bool(_OPEN_END.fullmatch(end))


def on_date(date: str) -> str:
    """ "on 4 July 1934", "in 1934" or "c. 965"."""
    if re.match(rf"(?i)(?:{_ROUGHLY}|between|in|on)[\s\d]", date):
        return date
    if hedged := re.match(rf"(?i)({_PERHAPS}) (.+)", date):
        return f"{hedged[1].lower()} {on_date(hedged[2])}"
    if re.search(r"(?i)century|\d0s$", date):
        return f"in the {date}"
    has_day = re.search(rf"(?i)\b{_DAY}[ -](?:of )?{_MONTH}|{_MONTH} {_DAY}|\d[/.-]\d+[/.-]\d", date)
    return f"{'on' if has_day else 'in'} {date}"


def with_decade(date: str) -> str:
    """ "the 1980s" for "1980s"."""
    return f"the {date}" if re.search(r"\d0s$", date) else date


def during(value: str) -> str:
    """ "from 1861 to 1865", "from 2013" or "in 1996". Anything else is kept, in brackets."""
    phrases = []
    for item in items(value):
        if found := span(item):
            start, end = map(with_decade, found)
            phrases.append(f"from {start} to {end}" if end else f"from {start}")
        elif DATE.fullmatch(item):
            phrases.append(on_date(item))
        else:
            return f"({value})"
    return " and ".join(phrases)


def in_years(phrase: str) -> str:
    """ "from 1861 to 1865" for "from March 4, 1861 to April 15, 1865", unless two dates would become the same."""
    exact = rf"(?:{_DAY} {_MONTH}|{_MONTH} {_DAY}|{_MONTH}),? (\d{{4}})\b"
    rough = re.sub(rf"\b{exact}", r"\1", re.sub(rf"\bon (?={exact})", "in ", phrase))
    return phrase if re.search(r"\b(\d{4}) to \1\b", rough) else rough


def split_event(value: str) -> tuple[str, str, str]:
    """The name, date and place in a value such as "Maria Skłodowska; 7 November 1867; Warsaw"."""
    value = re.sub(r"(?i)\s*\((?:aged?\b|\d{4}-\d\d-\d\d\))[^()]*\)?|,? aged? \d+", "", value)
    value = re.sub(r"\s*\[(?:O\.S|N\.S)[^\]]*\]", "", value)
    if span(value) or re.fullmatch(r"\d\d?", value):
        return "", value, ""
    masked = re.sub(r"\([^()]*\)", lambda note: "\0" * len(note[0]), value)
    match = DATE.search(masked)
    if not match:
        return ("", value, "") if re.search(r"\d", masked) else ("", "", ", ".join(items(value)))
    # A doubt about the date stays with it.
    end = (_DOUBT.match(value, match.end()) or match).end()
    start = (_DATE_OPENING.search(value, 0, match.start()) or match).start()
    before, after = value[:start], re.sub(r"^\s*\([^()]*\d[^()]*\)", "", value[end:])
    if DATE.search(without_notes(after)) or re.search(r"\d", without_notes(before)):
        return "", value, ""
    name = before.strip(" ;") if before.rstrip().endswith(";") and "," not in before else ""
    place = after if name or after.strip(" ,;.") else re.sub(r"(?i)^on\s*$|\s+(on|in)\s*$", "", before)
    if not name and place is after and before.strip().casefold() not in ("", "on", "in"):
        name = before.strip(" ,;")
    place = re.sub(r"^(?:in|at) ", "", ", ".join(items(place.strip(" ,;–-"))))
    return name, value[start:end], place[1:-1] if re.fullmatch(r"\([^()]*\)", place) else place
