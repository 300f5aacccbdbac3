"""Joins wrapped lines, and tells a word broken at the margin from one that is spelt with a hyphen."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from quizwright.documents.cleaning import SOFT_HYPHEN
from quizwright.languages.detection import nearest_supported
from quizwright.languages.dictionary import words_of

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_FIRST_HALF = re.compile(r"([^\W\d_]+)-$")
_SECOND_HALF = re.compile(r"[^\W\d_]+")
_NO_SPACE_AFTER = re.compile(r"\S[-–—]$|://\S*[/_]$")
# These write compounds as one word, or as two. French and Portuguese use hyphens as English does.
_SELDOM_HYPHENATE = ("es", "de", "it")


class Joiner:
    """Joins the lines of one document. How that document spells a word elsewhere outranks the dictionary."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = list(lines)

    @cached_property
    def _spellings(self) -> Counter[str]:
        return Counter(_WORD.findall("\n".join(self._lines).lower()))

    @cached_property
    def _language(self) -> str:
        return nearest_supported(" ".join(self._lines))

    def join(self, lines: Iterable[str]) -> str:
        """The lines as one."""
        pieces: list[str] = []
        for line in lines:
            if pieces:
                pieces[-1] = self.lead_into(pieces[-1], line)
            pieces.append(line)
        return "".join(pieces).removesuffix(SOFT_HYPHEN)

    def lead_into(self, line: str, following: str) -> str:
        """`line`, ending as it should for `following` to be added to it."""
        if line.endswith(SOFT_HYPHEN):
            return line[:-1]
        first, second = _FIRST_HALF.search(line[-40:]), _SECOND_HALF.match(following)
        if first and second:
            if re.match(r"(?:und|oder|bzw)\b", following) and self._language == "de":  # Ein- und Ausfuhr
                return line + " "
            if self._is_one_word(first[1], second[0]):
                return line[:-1]
            if second[0] in ("and", "or") and not following.startswith(f"{second[0]}-"):  # pre- and post-war
                return line + " "
        return line if _NO_SPACE_AFTER.search(line[-200:]) else line + " "

    def _is_one_word(self, first: str, second: str) -> bool:
        capital = second[0].isupper() and not (first + second).isupper()
        first, second = first.lower(), second.lower()
        closed, hyphenated = self._spellings[first + second], self._spellings[f"{first}-{second}"]
        if closed or hyphenated:
            return closed > hyphenated
        if capital or len(first) == 1:
            return False
        if self._language in _SELDOM_HYPHENATE:
            return True
        words = words_of(self._language)
        return first + second in words or not (first in words and second in words and len(second) > 1)
