"""Numbers as Spanish, French, German, Portuguese and Italian write them: 3,5 and 12.000 or 12 000.

What is known of English numbers is put to use by saying each in English, and writing the result back.
"""

import re
from dataclasses import dataclass
from functools import cache

from num2words import num2words

from quizwright.languages.current import current_language
from quizwright.languages.vocabulary import vocabulary

NUMBER = re.compile(r"\d{1,3}(?:[. \u00a0\u202f]\d{3})+(?!\d)(?:,\d+)?|\d+(?:[.,]\d+)*")
BOUND = re.compile(r"(?i)\b(?:m[áa]i?s|menos|plus|moins|più|meno|mehr|weniger) (?:de|di|als)\b|\b(?:über|unter) \d")
_STANDING_ALONE = re.compile(rf"(?<![\w.,])(?:{NUMBER.pattern})(?![\d²³])")
# Much of Latin America has a decimal point, as in 0.125.
_THOUSANDS_MARK = re.compile(r"(?<!^0)[. \u00a0\u202f](?=\d{3}(?!\d))")
_BEFORE_CHRIST = re.compile(r" ?(?:a\. ?(?:de )?C|av\. ?J|v\. ?Chr)")
_AFTER_CHRIST = re.compile(r" ?(?:d\. ?(?:de )?C|apr?\. ?J|n\. ?Chr)")
_ORDINAL_ENDING = re.compile(r"\.?[ºª]|\. \w|(?:e|ème)\b")
_PER_CENT = re.compile(r" ?(?:%|Prozent|p(?:or|our|er) ?c(?:ie|e)nto?\b)")
_MOST_OTHER_WORDS = 2
_YEARS = range(100, 2101)


@dataclass(frozen=True)
class Figure:
    """A number as it was `written`, with the text on each side of it."""

    before: str
    written: str
    after: str

    @property
    def value(self) -> float | None:
        """None for what only looks like a number, such as 1.2.3."""
        return float(digits) if (digits := plain(self.written)).count(".") <= 1 else None

    @property
    def in_english(self) -> str:
        """The number, with as much around it as shows whether it is a year, a day, a rank, a share or an amount."""
        digits = plain(self.written)
        if _BEFORE_CHRIST.match(self.after):
            return f"{digits} BCE"
        is_bare_year = self.written.isdigit() and int(digits) in _YEARS and not self.after.strip(". ")
        if is_bare_year or _AFTER_CHRIST.match(self.after):
            return f"{digits} CE"
        if not _months(current_language()).isdisjoint(re.findall(r"\w+", self.after.lower())):
            return f"{digits} July"
        if _ORDINAL_ENDING.match(self.after):
            return f"{digits}th"
        return f"{digits}%" if _PER_CENT.match(self.after) else f"{digits} things"

    def replaced_by(self, english: str) -> str:
        """The text with the number of an English phrase in place of its own, and written in the same style."""
        number = re.findall(r"\d[\d,]*(?:\.\d+)?", english)[0]
        own_mark = _THOUSANDS_MARK.search(self.written)
        mark = own_mark[0] if own_mark else " " if current_language() == "fr" else "."
        decimal_sign = "." if "." in _THOUSANDS_MARK.sub("", self.written) else ","
        if own_mark and number.isdigit():
            number = f"{int(number):,}"
        return self.before + number.translate({ord(","): mark, ord("."): decimal_sign}) + self.after


def plain(number: str) -> str:
    """With no mark between the thousands, and with a decimal point."""
    return _THOUSANDS_MARK.sub("", number).replace(",", ".")


def figures(text: str) -> list[Figure]:
    """Each number that is written in digits."""
    return [Figure(text[: found.start()], found[0], text[found.end() :]) for found in _STANDING_ALONE.finditer(text)]


def is_quantity(text: str) -> bool:
    """Whether the text has a number, and besides it no more than a unit and a word such as "about"."""
    others = set(re.findall(r"[^\W\d]{2,}", text.lower())) - vocabulary().function_words - _months(current_language())
    return bool(figures(text)) and len(others) <= _MOST_OTHER_WORDS


def figure_to_vary(key: str) -> Figure | None:
    """The key's only number, or the year of its date. A 1 is left alone, since its unit would need a plural."""
    found = figures(key)
    if len(found) == 2 and found[0].in_english.endswith("July"):
        del found[0]
    return found[0] if len(found) == 1 and found[0].value not in (None, 1) else None


def spellings(text: str) -> list[str]:
    """The text with its number in words or in digits, and without a mark between the thousands."""
    in_words = _in_words(current_language())
    for figure in figures(text)[:1]:
        forms = [_THOUSANDS_MARK.sub("", figure.written)]
        if figure.written in in_words and not _ORDINAL_ENDING.match(figure.after):
            forms.append(in_words[figure.written])
        return [figure.before + form + figure.after for form in forms]
    first, space, rest = text.partition(" ")
    return [digits + space + rest for digits, word in in_words.items() if word == first.lower() and " " not in rest]


@cache
def _in_words(language: str) -> dict[str, str]:
    """The word for 1 is an article too, and changes with its noun."""
    return {str(value): num2words(value, lang=language) for value in range(2, 21)}


@cache
def _months(language: str) -> frozenset[str]:
    from babel import Locale

    return frozenset(name.lower() for name in Locale(language).months["format"]["wide"].values())
