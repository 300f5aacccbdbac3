"""The words of English."""

from collections.abc import Mapping

from quizwright.languages.current import ENGLISH
from quizwright.languages.dictionary import words_of


def english_words() -> Mapping[str, int]:
    """A dictionary of English, in lower case, with how often each word was seen."""
    return words_of(ENGLISH)
