"""Finds the names, terms and quantities in a sentence, which serve as keys and as distractors."""

import re
from itertools import groupby

from quizwright.documents.source import Source
from quizwright.languages.words import roots

_CAPITAL_WORD = r"(?:[A-Z]\.)*[A-ZÀ-ÞĀ-Ž][\w-]+(?<![a-z]-)"
_NAME = re.compile(rf"{_CAPITAL_WORD}(?: (?:[A-Z]\. |of the |of |de |von |van )?{_CAPITAL_WORD})*")
_TERM = re.compile(
    r"\b(?:called|known as|termed|(?:theory|concept|principle|doctrine) of) "
    r"[\"“]?((?:(?:an?|the) )?[\w-]+(?: [\w-]+){0,2}?)"
    r"(?=[\"”]?(?:[.,;:)]| \(| (?:that|which|and|or|is|are|in|to|because|holds|states|says)\b))"
)
_BEFORE_NOUNS = re.compile(r"the|an?|of|by|from|into|through|with|on|in|for|as|to|at|is|are|was|were|has|have")
_LONGEST_NOUN_PHRASE = 3
_QUANTITY = re.compile(
    r"(?<![\w.,–-])(?:(?:1\d{3}|20\d\d)(?![\w,.–-]?\d)s?(?: (?:BCE|CE|BC|AD))?"
    r"|[$£€]?\d[\d,]*(?:\.\d+)?(?:%| ?°[CF]| (?:million |billion )?(?:percent|km|mm|cm|kg|BCE|CE|[a-z]{3,}s))\b%?)"
)


def names(text: str, source: Source) -> list[str]:
    """Runs of capitalised words. The first word counts only if the document never has it in lower case."""
    found = []
    for match in _NAME.finditer(text):
        name = match[0]
        if not re.search(r"[\w,;(] ?$", text[: match.start()]):
            first, _, rest = name.partition(" ")
            name = name if first in source.proper_words else re.sub(r"^of (?:the )?", "", rest)
        if name and name[0].isupper() and roots(name):
            found.append(name)
    return found


def terms(text: str) -> list[str]:
    """The terms that the sentence introduces."""
    return [term for term in _TERM.findall(text) if roots(term)]


def noun_phrases(text: str) -> list[str]:
    """Short runs of meaningful words that stand where a noun can. Some are not nouns."""
    found, before = [], "the"
    for is_run, group in groupby(re.findall(r"\w[\w’'-]*|\S", text), key=lambda token: bool(roots(token))):
        run = list(group)
        if is_run and _BEFORE_NOUNS.fullmatch(before.lower()) and len(run) <= _LONGEST_NOUN_PHRASE:
            found.append(" ".join(run))
        before = run[-1]
    return found


def quantities(text: str) -> list[str]:
    """Years, and numbers with their units."""
    return _QUANTITY.findall(text)
