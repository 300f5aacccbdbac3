"""Cuts a text into the phrases that could be terms, in any language that has a list of function words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quizwright.languages.current import is_english
from quizwright.languages.words import content_roots

Key = tuple[str, ...]
_WORD = re.compile(r"(?P<bare>\w+(?:-\w+)*)(?:['’]s\b|(?<=s)['’](?= \w))?")
_JOINS = (" ", "'", "’")
_MOST_WORDS = 4
# "Is", "are" and "was", in each language.
COPULAS = frozenset(
    re.findall(r"\w+", "is are was were es son era eran est sont était ist sind war é são eram è sono erano")
)
# The only function words that a term may have inside it: "law of inertia", "oferta y demanda", "cycle de l’eau".
_AND = frozenset({"and", "y", "et", "und", "e"})
_LINKS = _AND | frozenset(re.findall(r"\w+", "of de del la du des d l von der da do das dos di della dell"))


@dataclass(frozen=True)
class Phrase:
    """Words of `text` in a row. `key` is the same for all its inflections.

    A phrase `is_whole` if it has no word of meaning right before it or after it.
    """

    text: str
    start: int
    end: int
    key: Key
    is_whole: bool

    @property
    def words(self) -> str:
        return self.text[self.start : self.end]

    @property
    def before(self) -> str:
        return self.text[: self.start]

    @property
    def after(self) -> str:
        return self.text[self.end :]

    @property
    def is_list(self) -> bool:
        return not _AND.isdisjoint(self.words.split())

    @property
    def is_closed(self) -> bool:
        """Whether what follows could end a noun phrase: punctuation, an "is", an "of" or an "and"."""
        following = re.match(r"(?:['’]s?)? (\w+)", self.after)
        return following is None or following[1] in COPULAS | _LINKS


def key_of(words: str) -> Key:
    return tuple(root for word in _WORD.finditer(words) for root in content_roots(_singular(word["bare"])))


def _singular(word: str) -> str:
    """A stemmer does not know the plural of a word that its language has borrowed, as in "los routers"."""
    return word[:-1] if not is_english() and word.endswith(("ers", "ts", "ks")) and content_roots(word) else word


def phrases(text: str) -> Iterator[Phrase]:
    """Every run of a few words that starts and ends with a word of meaning, and has no punctuation in it."""
    for run in _runs(text):
        keys = [key_of(word[0]) if re.search(r"[^\W\d]", word[0]) else () for word in run]
        for first in filter(keys.__getitem__, range(len(run))):
            key: Key = ()
            for last in range(first, min(first + _MOST_WORDS, len(run))):
                key += keys[last]
                if keys[last]:
                    is_whole = not any(keys[max(0, first - 1) : first] + keys[last + 1 : last + 2])
                    yield Phrase(text, run[first].start(), run[last].end("bare"), key, is_whole)
                elif run[last][0].lower() not in _LINKS:
                    break


def _runs(text: str) -> list[list[re.Match[str]]]:
    runs: list[list[re.Match[str]]] = []
    for word in _WORD.finditer(text):
        if not runs or text[runs[-1][-1].end() : word.start()] not in _JOINS:
            runs.append([])
        runs[-1].append(word)
    return runs
