"""Tells which language a text is in."""

import re
from functools import lru_cache

from quizwright.languages.current import ENGLISH, SUPPORTED
from quizwright.languages.vocabulary import vocabulary_of

_LEAST_LETTERS = 100
_SAMPLE_PIECES, _PIECE_LENGTH = 60, 150
# No neighbouring language has these, and they are a fifth of English prose.
_ONLY_ENGLISH = frozenset(
    {"the", "of", "and", "to", "that", "with", "are", "from", "which", "this", "it", "by", "what"}
)
_PLAINLY_ENGLISH = 0.12


def language_of(text: str) -> str:
    """An ISO 639 code, supported or not. A text that is too short to tell counts as English."""
    sample = _sample(text)
    return ENGLISH if _passes_for_english(_words(sample)) else _classified(sample)


def nearest_supported(text: str) -> str:
    """The supported language whose function words the text uses most. This is much quicker than `language_of`."""
    words = _words(_sample(text))
    if _passes_for_english(words):
        return ENGLISH
    long_words = [word for word in words if len(word) > 1]  # A formula is full of a, e and y.
    return max(SUPPORTED, key=lambda code: sum(map(vocabulary_of(code).function_words.__contains__, long_words)))


def english_in(text: str) -> set[str]:
    """The text's function words that only English has."""
    return set(_words(text)) & _ONLY_ENGLISH


def _passes_for_english(words: list[str]) -> bool:
    is_too_short = sum(map(len, words)) <= _LEAST_LETTERS
    return is_too_short or sum(word in _ONLY_ENGLISH for word in words) >= _PLAINLY_ENGLISH * len(words)


@lru_cache(maxsize=16)
def _classified(sample: str) -> str:
    """The classifier takes a second to load, but is not kept: its 100 MB are needed for the models."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE).classify(sample)[0]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _sample(text: str) -> str:
    step = len(text) // _SAMPLE_PIECES
    if step <= _PIECE_LENGTH:
        return text
    return " ".join(text[start : start + _PIECE_LENGTH] for start in range(0, len(text), step))
