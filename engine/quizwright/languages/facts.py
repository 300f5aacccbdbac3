"""Finds the numbers and names of a text that is not in English."""

import re
from collections.abc import Iterator

from quizwright.languages.current import current_language
from quizwright.languages.german import may_be_name

_NUMBER = re.compile(r"\d{1,3}(?:[. \u00a0\u202f]\d{3})+(?!\d)(?:,\d+)?|\d+(?:[.,]\d+)*")
_THOUSANDS_MARK = re.compile(r"[. \u00a0\u202f](?=\d{3}(?!\d))")
_WORD = re.compile(r"[^\W\d_]\w+")
_SENTENCE_START = re.compile(r"(?:^|[.!?:]\W* |[¿¡])\W*$")


def missing_numbers(claim: str, source: str) -> list[str]:
    """Those of `claim` that `source` lacks, however their thousands and decimals are marked."""
    # Numbers that stand side by side, as in a row of a table, look like one with spaces in it.
    known = {_plain(part) for number in _NUMBER.findall(source) for part in (number, *number.split())}
    return [number for number in _NUMBER.findall(claim) if _plain(number) not in known]


def names(text: str) -> Iterator[str]:
    """The words that have a capital letter for no reason but that they name someone or something."""
    for word in _WORD.finditer(text):
        before = text[: word.start()]
        is_capital = word[0][0].isupper() and not _SENTENCE_START.search(before)
        if is_capital and (current_language() != "de" or may_be_name(word[0], before)):
            yield word[0]


def _plain(number: str) -> str:
    return _THOUSANDS_MARK.sub("", number).replace(",", ".")
