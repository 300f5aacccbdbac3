"""Mends the sentences that the splitter cuts at an abbreviation or an ordinal, in languages other than English."""

import re
from collections.abc import Iterable

from quizwright.languages.current import current_language
from quizwright.languages.vocabulary import vocabulary

_INITIAL = re.compile(r"(?<![\w°])[^\W\d_]\.$")
_ROMAN_NUMERAL = re.compile(r"[IVX]{2,}[eº°]?\b")
_GERMAN_ORDINAL = re.compile(r"(?:^|(\w+) |[(/–-])(?:\d{1,2}|[IVX]+)\.$")


def rejoined(text: str, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """The spans, with each that only goes on from the one before added to it."""
    sentences: list[tuple[int, int]] = []
    for start, end in spans:
        if sentences and (sentences[-1][1] == start or _goes_on(text[slice(*sentences[-1])], text[start:end])):
            start = sentences.pop()[0]
        sentences.append((start, end))
    return sentences


def _goes_on(before: str, after: str) -> bool:
    first_word = re.findall(r"\w+|$", after)[0]
    if after[0] in "»,;:" and not after[1:2].isalnum():
        return True
    if after[0].islower() and first_word.islower():
        return True
    if not before.endswith(".") or not after[0].isalnum() or first_word.lower() in vocabulary().function_words:
        return False
    return bool(_INITIAL.search(before) or _ROMAN_NUMERAL.match(after)) or _ends_in_ordinal(before)


def _ends_in_ordinal(text: str) -> bool:
    """As in "im 19." before "Jahrhundert". After a noun, as in "Gruppe 17.", the number ends its sentence."""
    ordinal = _GERMAN_ORDINAL.search(text) if current_language() == "de" else None
    if ordinal is None:
        return False
    word = ordinal[1] or ""
    return not word[:1].isupper() or text.startswith(ordinal[0])
