"""Parts the items of a list that a browser copied with nothing between them, as in "Physicschemistry"."""

import re
from functools import cache

from quizwright.biography.roles import role_of
from quizwright.languages.en.dictionary import english_words

_LISTS_OF_WORDS = ("occupation", "fields", "genre", "instrument", "interests")
_LISTS_OF_NAMES = ("children", "alias", "parents", "influences", "influenced", "nationality", "citizenship")
_NAME_PREFIX = re.compile(r"Ma?c|Fitz|Van|You|[A-Z][a-z]?")
_WORD_PREFIX = re.compile(r"\w*[^aeiou]o|bio|geo|paleo|anti|post|multi|inter|super|ultra|over|under|tele|cyber")
_WHOLE_WORDS = ("piano", "cello", "banjo", "disco", "techno", "tango")
_SHORT_WORDS = ("pop", "hip", "rap", "ska", "law", "art", "spy")
_UNLISTED = ("rocksteady", "synthpop", "shoegaze", "dancehall", "dubstep", "podcaster", "youtuber", "showrunner")
MAX_LETTERS = 80


def parted(field: str, value: str) -> str:
    """The value with a line break at each join. Only fields that Wikipedia shows as such lists are touched."""
    role = role_of(field)
    if role not in _LISTS_OF_WORDS + _LISTS_OF_NAMES or "\n" in value.strip():
        return value
    value = re.sub(r"[^\W\d_]+", lambda word: _at_capitals(word[0]), value)
    if role in _LISTS_OF_WORDS and "," not in value:
        value = re.sub(r"[^\W\d_]{7,}", lambda word: "\n".join(_words(word[0])) or word[0], value)
    return value


def _at_capitals(word: str) -> str:
    parts = [""]
    for letter in word:
        if letter.isupper() and parts[-1][-1:].islower() and not _NAME_PREFIX.fullmatch(parts[-1]):
            parts.append("")
        parts[-1] += letter
    return "\n".join(parts)


@cache
def _words(text: str) -> tuple[str, ...]:
    """The fewest dictionary words that spell the text, or none."""
    if _is_word(text) or text.lower() in _UNLISTED:
        return (text,)
    cuts = range(len(text) - 3, 2, -1) if len(text) <= MAX_LETTERS else ()
    ways = [(text[:cut], *rest) for cut in cuts if _can_lead(text[:cut]) and (rest := _words(text[cut:]))]
    return min(ways, key=len, default=())


def _is_word(text: str) -> bool:
    return text.lower() in (english_words() if len(text) > 3 else _SHORT_WORDS)


def _can_lead(text: str) -> bool:
    return _is_word(text) and (text.lower() in _WHOLE_WORDS or not _WORD_PREFIX.fullmatch(text.lower()))
