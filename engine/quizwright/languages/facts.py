"""Finds the numbers and names of a text that is not in English."""

import re
from collections.abc import Iterator

from quizwright.languages.current import current_language
from quizwright.languages.figures import NUMBER, plain
from quizwright.languages.german import may_be_name

_WORD = re.compile(r"[^\W\d_]\w+")
_SENTENCE_START = re.compile(r"(?:^|[.!?:]\W* |[¿¡])\W*$")


def missing_numbers(claim: str, source: str) -> list[str]:
    """Those of `claim` that `source` lacks, however their thousands and decimals are marked."""
    # Numbers that stand side by side, as in a row of a table, look like one with spaces in it.
    known = {plain(part) for number in NUMBER.findall(source) for part in (number, *number.split())}
    return [number for number in NUMBER.findall(claim) if plain(number) not in known]


def names(text: str) -> Iterator[str]:
    """The words that have a capital letter for no reason but that they name someone or something."""
    for word in _WORD.finditer(text):
        before = text[: word.start()]
        is_capital = word[0][0].isupper() and not _SENTENCE_START.search(before)
        if is_capital and (current_language() != "de" or may_be_name(word[0], before)):
            yield word[0]
