"""Keeps French punctuation, which has a space on its inner side, on the same line as its word."""

import re
from typing import TypeVar

from quizwright.export.characters import map_text
from quizwright.export.labels import Labels

T = TypeVar("T")
_BESIDE_A_MARK = re.compile(r"(?<=\S) (?=[?!:;»%])|(?<=«) ")


def unbreakable(printed: T, labels: Labels) -> T:
    """Sheets, or any other records of text, ready to be broken into lines."""
    if labels.language != "fr":
        return printed
    return map_text(printed, lambda text: _BESIDE_A_MARK.sub("\u00a0", text))
