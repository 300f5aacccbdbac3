"""Finds where one item of a list ends and the next begins, when only a space stands between them."""

import re
from collections.abc import Callable

_YEAR = r"(?:\d{4}|\d\d[?x]{2}|\d{3}[?x]|\?+)"
_SPELL = re.compile(
    rf"(?i)(?:{_YEAR}(?:/\d\d(?:\d\d)?)?(?: ?[–—-]+(?: ?(?:{_YEAR}(?! ?[–—-])(?:/\d\d)?|\d\d\b|present|current))?)?"
    rf"|[–—-]+ ?{_YEAR})"
)


def cut_where(value: str, is_join: Callable[[list[str], list[str]], bool]) -> list[str]:
    """The value in pieces. `is_join` sees the words of the piece so far and those to come. A bracket is one word."""
    words = re.findall(r"(?:\([^()]*\)|\S)+", value)
    pieces = [words[:1]]
    for place in range(1, len(words)):
        if is_join(pieces[-1], words[place:]):
            pieces.append([])
        pieces[-1].append(words[place])
    return [" ".join(piece) for piece in pieces]


def follows_a_note(piece: list[str], rest: list[str]) -> bool:
    """Whether a bracket closes an item, as in "Jo (1990) Al (1995)", and is not inside one, as in "Jo (Josie) Lee"."""
    if len(piece) < 2 or not piece[-1].endswith(")") or not (rest[0][0].isupper() or rest[0][0].isdigit()):
        return False
    is_dated = re.search(r"\d{4}", piece[-1]) and not re.match(r"(?i)\(n[eé]e", piece[-1])
    return bool(is_dated) or (len(rest) > 1 and rest[-1].endswith(")"))


def fused_spells(years: str) -> list[str]:
    """The spells of "1990–92 1995 1996–", or none if the value is anything but two or more of them."""
    spells = _SPELL.findall(years)
    has_a_gap = re.search(r"[\d?t–-] [\d?]", re.sub(r"(?<=[–—-]) (?=\S+$)", "", years))
    return spells if len(spells) > 1 and has_a_gap and not _SPELL.sub("", years).strip(" ,") else []


def once(value: str) -> str:
    """ "Ohio" for "Ohio Ohio"."""
    return re.sub(r"^(.+?)(?: \1)+$", r"\1", value)
