"""Reads a number or a date, and writes believable other values with the same words and unit around them.

In another language, `figures` does the reading and the writing.
"""

import calendar
import math
import random
import re
from datetime import date

from num2words import num2words

from quizwright.languages import figures
from quizwright.languages.current import ENGLISH, in_language, is_english

_SPELLED = {num2words(value): value for value in range(100)}
_WORD_FOR = {value: word for word, value in _SPELLED.items()}
_FRACTIONS = ("one-tenth", "one-fifth", "one-quarter", "one-third", "half", "two-thirds", "three-quarters")
_NUMBER = re.compile(
    rf"(?<![\w.,])(?P<digits>\d+(?:,\d{{3}})*(?:\.\d+)?)(?P<suffix>st|nd|rd|th|s(?!\w))?(?![\d²³])"
    rf"|(?<![\w-])(?P<word>{'|'.join(sorted((*_FRACTIONS, *_SPELLED), key=len, reverse=True))})(?![\w-])",
    re.IGNORECASE,
)
_FRAME = re.compile(
    r"\b(?:about|around|roughly|approximately|nearly|almost|only|just|some|over|under|more|less|fewer|than|at|least"
    r"|most|up|to|in|on|by|for|from|between|and|the|an?|of|per|cent|ago|old|early|late|every|after|as|much|many"
    rf"|hundred|thousand|million|billion|trillion|square|cubic|degrees|{'|'.join(calendar.month_name[1:])})\b",
    re.IGNORECASE,
)
_BOUND = re.compile(r"\b(?:(?:more|less|fewer) than|over|under|at (?:least|most)|up to)\b", re.IGNORECASE)
_NEGATIVE = re.compile(r"(?:\D* )?[-−–]\d")
_EACH_SIDE = 3


def is_quantity(text: str) -> bool:
    """Whether the text is a number or a date, with no more around it than a unit and words such as "about"."""
    if not is_english():
        return figures.is_quantity(text)
    first = _NUMBER.search(text)
    if not first or re.search(r"[^\W\d]", _FRAME.sub("", text[: first.start()])):
        return False
    return len(re.findall(r"[^\W\d]+", _FRAME.sub("", _NUMBER.sub("", text)))) <= 2


def is_bound(key: str) -> bool:
    """Whether the key is such as "more than 50", which makes "more than 20" true as well."""
    return is_quantity(key) and bool((_BOUND if is_english() else figures.BOUND).search(key))


def magnitude(text: str) -> float | None:
    """The first number in the text, by which options are put in order."""
    size = _first_size(text)
    return -size if size and _NEGATIVE.match(text) else size


def _first_size(text: str) -> float | None:
    if not is_english():
        return next((figure.value for figure in figures.figures(text)), None)
    match = _NUMBER.search(text)
    if match and (word := (match["word"] or "").lower()) in _FRACTIONS:
        return _FRACTIONS.index(word) / len(_FRACTIONS)
    return _value(match) if match else None


def neighbours(key: str, rng: random.Random) -> tuple[list[str], list[str]]:
    """Options below the key and above it, each list in rising order. A range moves as a whole, clear of the key's."""
    if not is_english():
        return _neighbours_by_way_of_english(key, rng)
    matches = list(_NUMBER.finditer(key))
    if (word := (matches[0]["word"] or "").lower()) in _FRACTIONS:
        place = _FRACTIONS.index(word)
        options = [key.replace(matches[0][0], fraction, 1) for fraction in _FRACTIONS]
        return options[:place][-_EACH_SIDE:], options[place + 1 :][:_EACH_SIDE]
    years = [match for match in matches if _is_year(match, key)]
    moving = years or matches
    values = [_value(match) for match in moving]
    if None in values or len(moving) > 2:
        return [], []
    known = [float(value) for value in values if value is not None]
    rows = _moved_years(known, moving[0], key, rng) if years else _moved_amounts(known, moving[0], key)
    written = {tuple(row): _rewritten(key, moving, row) for row in sorted(rows)}
    below = [text for row, text in written.items() if text and row[0] < known[0]]
    above = [text for row, text in written.items() if text and row[0] > known[0]]
    return below[-_EACH_SIDE:], above[:_EACH_SIDE]


def spellings(text: str) -> list[str]:
    """The text with its number in words and in digits, and without a thousands comma."""
    if not is_english():
        return figures.spellings(text)
    match = _NUMBER.search(text)
    if not match or match["suffix"] or (value := _value(match)) is None:
        return []
    forms = [match[0].replace(",", ""), *([str(int(value)), _WORD_FOR[int(value)]] if value in _WORD_FOR else [])]
    return [text.replace(match[0], form, 1) for form in forms]


def _neighbours_by_way_of_english(key: str, rng: random.Random) -> tuple[list[str], list[str]]:
    if (figure := figures.figure_to_vary(key)) is None:
        return [], []
    english = figure.in_english
    with in_language(ENGLISH):
        below, above = ([each for each in side if magnitude(each) != 1] for side in neighbours(english, rng))
    return list(map(figure.replaced_by, below)), list(map(figure.replaced_by, above))


def _value(match: re.Match[str]) -> float | None:
    return float(match["digits"].replace(",", "")) if match["digits"] else _SPELLED.get(match["word"].lower())


def _is_year(match: re.Match[str], key: str) -> bool:
    digits, after = match["digits"] or "", key[match.end() :]
    in_era = re.match(r" ?(?:BCE?|CE|AD)\b", after)
    return digits.isdigit() and bool(in_era or (1000 <= int(digits) <= 2100 and not re.match(r" (?!and|to)\w", after)))


def _moved_years(years: list[float], first: re.Match[str], key: str, rng: random.Random) -> list[list[float]]:
    now, year = date.today().year, years[0]
    if year % 100 == 0 and (year < 1800 or "BC" in key):
        step = 500 if year % 500 == 0 and year >= 2000 else 200 if year >= 800 else 100
    else:
        step = 30 if first["suffix"] else 10 if year % 10 == 0 else 3 if year > now - 40 else 12
    step = max(step, int(abs(years[-1] - year)) + 1)
    # Even steps from an odd year would show which option the others were counted from.
    shifts = [n * step + (rng.randint(-step // 3, step // 3) if year % 10 else 0) for n in (-3, -2, -1, 1, 2, 3)]
    latest = math.inf if "BC" in key or max(years) > now else now
    return [[y + shift for y in years] for shift in shifts if min(years) + shift > 0 and max(years) + shift <= latest]


def _moved_amounts(values: list[float], first: re.Match[str], key: str) -> list[list[float]]:
    value, steps = values[0], (-3, -2, -1, 1, 2, 3)
    is_share = bool(re.search(r"%|per ?cent", key)) and max(values) <= 100
    is_day = bool(re.search("|".join(calendar.month_name[1:]), key))
    limit = 99 if is_share or first["word"] else 28 if is_day else math.inf
    if len(values) == 2:
        width = abs(values[1] - value)
        rows = [[v + n * 2 * width for v in values] for n in steps]
    elif value.is_integer() and (value <= 12 or first["suffix"] or is_day):
        rows = [[value + n * (1 if value <= 5 else 2)] for n in steps]
    elif is_share and value >= 20:
        rows = [[value + n * 15] for n in steps]
    else:
        figures = max(2, len(re.sub(r"\D", "", f"{value:f}").strip("0")))
        rows = [[float(f"{value * factor:.{figures}g}")] for factor in (0.1, 0.25, 0.5, 2, 3, 5)]
        if value % 5 == 0:
            rows = [[max(5, 5 * round(row[0] / 5))] for row in rows]
    # One is left out because the unit's plural would not fit it.
    least = 0 if value == 1 or not value.is_integer() or is_share else 1
    return [row for row in rows if min(row) > least and max(row) <= limit]


def _rewritten(key: str, matches: list[re.Match[str]], values: list[float]) -> str:
    """The key with other values in the same style, or nothing if that would break its grammar or change nothing."""
    text = key
    for match, value in reversed(list(zip(matches, values, strict=True))):
        if match["word"]:
            written = _WORD_FOR.get(round(value), "")
        else:
            decimals = len(match["digits"].partition(".")[2])
            grouped = "," in match["digits"] or value >= 10_000
            written = f"{value:{',' if grouped else ''}.{decimals}f}" + _suffix(match["suffix"] or "", int(value))
        if not written.strip("0.") or (written == "1" and text.endswith("s")):
            return ""
        rest = text[match.end() :]
        if _value(match) == 1:
            rest = re.sub(r"^ ([a-z]{3,})(?<![sy])(?<!ion)(?<!cent)(?<!red)(?<!and)\b", r" \1s", rest)
        text = text[: match.start()] + written + rest
    return "" if text == key else text


def _suffix(old: str, value: int) -> str:
    if old in ("", "s"):
        return old
    return "th" if 10 <= value % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
