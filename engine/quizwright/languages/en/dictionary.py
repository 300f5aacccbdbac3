"""The words of English."""

from collections.abc import Mapping
from functools import cache


@cache
def english_words() -> Mapping[str, int]:
    """A dictionary of English, in lower case, with how often each word was seen."""
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary
