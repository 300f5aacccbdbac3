"""Tells which language a text is in."""

import re

from quizwright.languages.current import ENGLISH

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
    words = re.findall(r"[^\W\d_]+", sample.lower())
    if sum(map(len, words)) <= _LEAST_LETTERS:
        return ENGLISH
    if sum(word in _ONLY_ENGLISH for word in words) >= _PLAINLY_ENGLISH * len(words):
        return ENGLISH
    import py3langid  # Its model takes a second to load.

    return py3langid.classify(sample)[0]


def english_in(text: str) -> set[str]:
    """The text's function words that only English has."""
    return set(re.findall(r"\w+", text.lower())) & _ONLY_ENGLISH


def _sample(text: str) -> str:
    step = len(text) // _SAMPLE_PIECES
    if step <= _PIECE_LENGTH:
        return text
    return " ".join(text[start : start + _PIECE_LENGTH] for start in range(0, len(text), step))
