"""The words of each language."""

from collections.abc import Mapping
from functools import cache


@cache
def words_of(code: str) -> Mapping[str, int]:
    """The dictionary of a supported language, in lower case, with how often each word was seen."""
    from spellchecker import SpellChecker

    return SpellChecker(language=code).word_frequency.dictionary
