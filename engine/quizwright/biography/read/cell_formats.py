"""Shows a cell's value as its number format does: 0.62 as 62%, and 1500 as £1,500.00."""

import decimal
import re
from datetime import date, datetime, time, timedelta
from fractions import Fraction

from quizwright.biography.values import MONTHS, date_in_words

_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|(?i:general)|[#0?][#0?,.]*(?:[Ee][+-]0+)?|\.[#0?]+|.')
_FRACTION = re.compile(r"(?:([#0]+) +)?[?#0]+/([?#0]+|\d+)")
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
# A column of the usual width shows no more digits than this.
_GENERAL_DIGITS = 10


def displayed(value: object, number_format: str) -> str:
    """The value as the sheet shows it, except that a date is in words, which no reader can take the wrong way round."""
    sections = _sections(number_format)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, sections)
    if isinstance(value, date | time | timedelta):
        return _moment(value, "".join(token for token in sections[0] if not _is_literal(token)).casefold())
    if len(sections) < 4 and "@" not in sections[-1]:
        return str(value)
    return "".join(str(value) if token == "@" else _literal(token) for token in sections[-1])


def _sections(number_format: str) -> list[list[str]]:
    """The tokens for positive numbers, negative ones, zero and text, as far as the format tells them apart."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _is_literal(token: str) -> bool:
    return token[0] in '"\\_*[' and not re.fullmatch(r"(?i)\[[hms]+\]", token)


def _literal(token: str) -> str:
    if currency := re.fullmatch(r"\[\$([^-\]]*).*\]", token):
        return currency[1]
    return token[1:-1] if token[0] == '"' else token[1:] if token[0] == "\\" else "" if token[0] in "_*[" else token


def _number(value: float, sections: list[list[str]]) -> str:
    tokens, shows_sign = _section_for(value, sections[:3])
    size = decimal.Decimal(repr(abs(value))) * 100 ** tokens.count("%")
    sign = "-" if value < 0 and shows_sign else ""
    if fraction := _FRACTION.search("".join(token.lstrip("\\") for token in tokens if token[0] != '"')):
        return sign + _fraction(abs(value), has_whole=bool(fraction[1]), denominator=fraction[2])
    patterns = [token for token in tokens if re.match(r"(?i)[#0]|\.[#0?]|\?+[#0.]|general$|@", token)]
    if len(patterns) > 1:
        # A telephone number or a code, whose digits fill the places from the right.
        places = "".join(token if token in patterns else _literal(token).replace("0", "\0") for token in tokens)
        digits = iter(f"{size:.0f}".rjust(len(re.findall("[#0?]", places)), "0"))
        return sign + re.sub("[#0?]", lambda _: next(digits), places).replace("\0", "0") + "".join(digits)
    shown = "".join(_digits(size, token) if token in patterns else _literal(token).strip("?") for token in tokens)
    return f"{sign}{shown.strip()}" if shown.strip() else ""


def _section_for(value: float, sections: list[list[str]]) -> tuple[list[str], bool]:
    """The tokens that show this value, and whether they need a minus sign before them."""
    if any(_CONDITION.fullmatch(token) for tokens in sections for token in tokens):
        return next((tokens for tokens in sections if _applies(value, tokens)), ["General"]), True
    sections = [tokens for index, tokens in enumerate(sections) if not index or "@" not in tokens]
    if value < 0 and len(sections) > 1:
        # A negative number that is only coloured red would lose its sign.
        return sections[1], not re.search(
            r"[-(−]|[^\W\d]{2}", "".join(map(_literal, sections[1])).replace("General", "")
        )
    return sections[2] if value == 0 and len(sections) > 2 else sections[0], True


def _applies(value: float, tokens: list[str]) -> bool:
    condition = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
    if not condition:
        return True
    limit = float(condition[2])
    return ("<" if value < limit else ">" if value > limit else "=") in condition[1]


def _digits(size: decimal.Decimal, pattern: str) -> str:
    from babel.numbers import format_decimal

    if pattern.casefold() in ("general", "@"):
        places = (
            max(_GENERAL_DIGITS - max(size.adjusted() + 1, 1), 0) if size >= 1 else _GENERAL_DIGITS - size.adjusted()
        )
        pattern = f"0.{'#' * places}".rstrip(".")
    # Each comma after the digits divides by a thousand.
    bare = pattern.rstrip(",").replace("?", "#")
    size = size.scaleb(-3 * (len(pattern) - len(bare)))
    if scientific := re.fullmatch(r"[#0,]*\.?([#0]*)[Ee].*", bare):
        return f"{float(size):.{len(scientific[1])}E}"
    whole, _, decimals = bare.partition(".")
    bare = ("#,##0" if "," in whole else whole.replace("#", "") or "0") + f".{decimals.replace(',', '')}".rstrip(".")
    with decimal.localcontext(rounding=decimal.ROUND_HALF_UP, prec=400):
        return format_decimal(size, bare, locale="en")


def _fraction(size: float, *, has_whole: bool, denominator: str) -> str:
    if denominator.isdecimal() and int(denominator):
        top, bottom = round(size * int(denominator)), int(denominator)
    else:
        top, bottom = Fraction(size).limit_denominator(10 ** len(denominator) - 1).as_integer_ratio()
    whole, top = divmod(top, bottom) if has_whole else (0, top)
    return " ".join(filter(None, [str(whole) if whole or not top else "", f"{top}/{bottom}" if top else ""]))


def _moment(value: date | time | timedelta, code: str) -> str:
    if isinstance(value, timedelta):
        return _clock(value.total_seconds(), code)
    clock = re.search(r"\[?h.*|\[?m+\]?:s.*", code)
    day_code = code[: clock.start()] if clock else code
    seconds = 0.0
    if isinstance(value, datetime | time):
        seconds = value.hour * 3600 + value.minute * 60 + value.second + value.microsecond / 1e6
    if isinstance(value, time) or (clock and not re.search("[dmy]", day_code)):
        # A zero in a date's format is an empty date.
        return _clock(seconds, clock[0]) if clock and not re.search("[dmy]", day_code) else ""
    day = _day(value, day_code)
    return f"{day} ({_clock(seconds, clock[0])})" if clock and seconds else day


def _day(value: date, code: str) -> str:
    """Only the parts that are shown: a cell that shows "14-Mar" also holds a year that nobody typed."""
    has_month, has_day = "m" in code, bool(re.search(r"(?<!d)dd?(?!d)", code))
    if "y" in code or not re.search("[dm]", code):
        is_whole = "y" not in code
        return date_in_words(value.year, value.month * (has_month or is_whole), value.day * (has_day or is_whole))
    return " ".join([str(value.day)] * has_day + [MONTHS[value.month - 1]] * has_month) or f"{value:%A}"


def _clock(seconds: float, code: str) -> str:
    """A time of day or a length of time, in the units that the code names."""
    decimals = len(found[1]) if (found := re.search(r"s\]?\.(0+)", code)) else 0
    whole, part = divmod(round(seconds * 10**decimals), 10**decimals)
    half_day = ""
    if "am/pm" in code or "a/p" in code:
        half_day, whole = " AM" if whole < 12 * 3600 else " PM", (whole - 3600) % (12 * 3600) + 3600
    numbers = []
    for unit in re.findall(r"h+|m+|s+", re.sub("am/pm|a/p", "", code)):
        count, whole = divmod(whole, {"h": 3600, "m": 60, "s": 1}[unit[0]])
        numbers.append(f"{count:0{len(unit)}}")
    return ":".join(numbers) + (f".{part:0{decimals}}" if decimals else "") + half_day
