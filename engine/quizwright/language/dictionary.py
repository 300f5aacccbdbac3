"""The words of English."""

from collections.abc import Container
from functools import cache


@cache
def english_words() -> Container[str]:
    """A dictionary of English, in lower case."""
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary
