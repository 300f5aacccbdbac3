"""How far some words are from everyday speech, by the word counts of a spelling dictionary."""

import math
import re
from functools import cache

from quizwright.languages.current import current_language
from quizwright.languages.dictionary import words_of

# On the Zipf scale, the logarithm of a word's uses in a billion: "water" is about 5, and "photosynthesis" about 2.
_EVERYDAY_ZIPF, _RARE_ZIPF = 5.5, 2.0


def rarity_of(forms: set[str]) -> float:
    """From 0 for everyday words to 1 for technical ones: that of the rarest word, in the commonest form."""
    zipf = max(min(_zipf(word) for word in re.findall(r"\w+", form.lower())) for form in forms)
    return min(1, max(0, (_EVERYDAY_ZIPF - zipf) / (_EVERYDAY_ZIPF - _RARE_ZIPF)))


def _zipf(word: str) -> float:
    language = current_language()
    return math.log10(1 + 1e9 * words_of(language).get(word, 0) / _words_counted(language))


@cache
def _words_counted(language: str) -> int:
    return sum(words_of(language).values())
