"""Text to tokens, and tokens back to text in natural case and punctuation."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

TOKEN = re.compile(r"\d+(?:[.,:]\d+)+|(?:[^\W\d]\.){2,}|(?<=\S)['’]s\b|\w+(?:[-'’](?!s\b)\w+)*|\S")
SHAPES = 8
_SAME = str.maketrans("“”’‘—", "\"\"''–")
_CLOSING = frozenset([*".,;:!?)]%'’”", "'s", "’s"])
_OPENING = frozenset("([$£€“‘")
# A word such as "free" takes a capital only as part of a name.
_NAME_PAIR = re.compile(r"(?<=[\w,] )(?=([A-Z]\w+ [A-Z]\w+))")
_COMMON_NAMES = ("United States", "United Kingdom", "New York", "New Zealand", "World War", "Major League Baseball")
_BRACKETS = {"(": ")", "[": "]", "“": "”"}


def tokenise(text: str) -> list[str]:
    return TOKEN.findall(text)


@lru_cache(maxsize=200_000)
def fold(token: str) -> str:
    """The form under which a token is looked up: in lower case, with plain quotes and no accents."""
    letters = unicodedata.normalize("NFD", token.lower().translate(_SAME))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)) or token


@lru_cache(maxsize=200_000)
def shape(token: str) -> int:
    """A class below `SHAPES`, which still says something of a word that the vocabulary lacks."""
    if token.isdigit():
        return 0 if len(token) == 4 else 1
    if any(map(str.isdigit, token)):
        return 2
    if not any(map(str.isalpha, token)):
        return 3
    if token[0].isupper():
        return 4 if token.isupper() and len(token) > 1 else 5
    return 6 if token.isalpha() else 7


def restore(tokens: Sequence[str], source: str, cased: Mapping[str, str], ending: str) -> str:
    """A sentence that closes with `ending`. Case and spacing follow `source`, and failing that the forms in `cased`."""
    words = " ".join(tokens).replace(" ##", "").removeprefix("##").split()
    words = _paired(words)
    while words and words[-1] in ".?!,;:":
        words.pop()
    if not words:
        return ""
    text = ""
    lowered = source.lower()
    for before, word in zip(["", *words], words, strict=False):
        text += _gap(before, word, lowered) + word
    forms = {**cased, **_source_forms(source, cased)}
    text = TOKEN.sub(lambda found: forms.get(fold(found[0]), found[0]) if found[0][0].isalnum() else found[0], text)
    for name in (*_COMMON_NAMES, *_NAME_PAIR.findall(source)):
        text = re.sub(rf"(?i)\b{name}\b", name, text)
    return text[0].upper() + text[1:].removesuffix(ending) + ending


def _paired(words: list[str]) -> list[str]:
    """The words less any bracket or quotation mark that has no partner."""
    words = list(words)
    unclosed: list[int] = []
    for index, word in enumerate(words):
        if fold(word) == '"':
            word = words[index] = "”" if unclosed and words[unclosed[-1]] == "“" else "“"
        if word in _BRACKETS:
            unclosed.append(index)
        elif unclosed and word == _BRACKETS[words[unclosed[-1]]]:
            unclosed.pop()
        elif word in _BRACKETS.values():
            words[index] = ""
    return [word for index, word in enumerate(words) if word and index not in unclosed]


def _gap(before: str, word: str, source: str) -> str:
    if not before or word in _CLOSING or before in _OPENING:
        return ""
    if before[-1].isalnum() and word[0].isalnum():
        return " "
    if before in "'’" and word == "s":
        return ""
    pair = f"{before} {word}".lower()
    return "" if pair not in source and pair.replace(" ", "") in source else " "


def _source_forms(source: str, cased: Mapping[str, str]) -> dict[str, str]:
    """How the source writes each word. A capital that only opens a sentence is no evidence about a known word."""
    forms: dict[str, str] = {}
    tokens = tokenise(source)
    for before, token in zip([".", *tokens], tokens, strict=False):
        key = fold(token)
        if token.islower():
            forms[key] = token
        elif key not in cased or fold(before) not in '.?!:"':
            forms.setdefault(key, token)
    # "The Hague" must not capitalise every "the".
    return {
        key: form for key, form in forms.items() if not (len(key) <= 4 and cased.get(key) == key and form.istitle())
    }
