"""German gives every noun a capital letter, so a name has to be told from a common noun in other ways."""

import re
from functools import cache

from quizwright.languages.dictionary import words_of

_DETERMINER = (
    r"(?:d(?:er|ie|as|e[nms])|(?:k?ein|sein|ihr|dies|jed|welch|all|viel)(?:e[nmrs]?)?|[aiz]u?m|zur|[bv](?:ei|o)m|ins)"
)
_AFTER_DETERMINER = re.compile(rf"\b(?i:{_DETERMINER})(?: [a-zäöüß]+e[nmrs]?){{0,2}} $")
_NOUN_ENDING = re.compile(r"(?:ung|heit|keit|schaft|ion|tät|ismus|tum|nis|ik|ie|ur|enz|anz|stoff|id)(?:en|e|n|s)?$")
_PLURAL_ENDINGS = ("e", "en", "n", "es")
_UMLAUTS = str.maketrans("aou", "äöü")
_SHORTEST_PART = 4


def may_be_name(word: str, before: str) -> bool:
    """Whether nothing shows it to be a common noun: no article `before` it, no noun's ending, and no plural."""
    if word in _countries():
        return True
    if _AFTER_DETERMINER.search(before[-80:]) or _NOUN_ENDING.search(word):
        return False
    word = word.lower()
    return not _declines(word) and not _is_compound(word)


def _declines(word: str) -> bool:
    """The dictionary has names too, but only with the ending -s."""
    known = words_of("de")
    stems = (word, word.translate(_UMLAUTS))
    has_plural = any(stem + ending in known for stem in stems for ending in _PLURAL_ENDINGS)
    is_plural = any(word.endswith(ending) and word.removesuffix(ending) in known for ending in _PLURAL_ENDINGS)
    return word in known and (has_plural or is_plural)


def _is_compound(word: str) -> bool:
    """Whether it is made of two words of the dictionary."""
    known = words_of("de")
    cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
    return any(word[:cut] in known and word[cut:] in known for cut in cuts)


@cache
def _countries() -> frozenset[str]:
    from babel import Locale

    return frozenset(name for code, name in Locale("de").territories.items() if code != "001")
