"""The labels that automatic numbering puts before list items."""

import re
from typing import Literal

Numerals = Literal["decimal", "letter", "capital", "roman", "capital roman"]
_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc")),
    *((50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_LARGEST_ROMAN = 3999
# As HTML and OpenDocument name them.
BY_FIRST_NUMERAL: dict[str, Numerals] = {"a": "letter", "A": "capital", "i": "roman", "I": "capital roman"}


def numeral(number: int, numerals: Numerals) -> str:
    """A number as a list shows it."""
    if numerals == "decimal" or not 0 < number <= _LARGEST_ROMAN:
        return str(number)
    if numerals in ("letter", "capital"):
        text = chr(ord("a") + (number - 1) % 26)
    else:
        text = ""
        for value, letters in _ROMAN:
            count, number = divmod(number, value)
            text += letters * count
    return text.upper() if numerals.startswith("capital") else text


def labelled(label: str, text: str) -> str:
    """The item after its label, if that says something: "Stage 2:", the letter of an option, or a cross."""
    label = label.strip()
    if not text.strip():
        return text
    if option := re.fullmatch(r"\(?([A-Ha-h])[.)]", label):
        return f"{option[1].lower()}) {text}"
    has_word = re.search(r"[^\W\d_ivxIVX]\w|Q\d", label)
    return f"{label} {text}" if has_word or label in ("✗", "✘", "❌") else text
