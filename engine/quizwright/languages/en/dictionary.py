"""The words of English."""

import math
from collections.abc import Mapping
from functools import cache


@cache
def english_words() -> Mapping[str, int]:
    """A dictionary of English, in lower case, with how often each word was seen."""
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary


def commonness(word: str) -> float:
    """0 for a word that the dictionary lacks, and about 9 for "the"."""
    return math.log10(english_words().get(word, 0) + 1)
