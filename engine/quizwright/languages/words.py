"""Compares texts by their words, in the current language."""

import re
from functools import cache, lru_cache

import Stemmer
from anyascii import anyascii

from quizwright.languages.current import ENGLISH, cached_by_language, current_language, is_english
from quizwright.languages.en.stand_ins import for_model
from quizwright.languages.facts import missing_numbers, names
from quizwright.languages.vocabulary import vocabulary, vocabulary_of

ARTICLES = vocabulary_of(ENGLISH).articles
_ACCENTED = "áàâäçéèêíîóôöúü"
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def words(text: str) -> list[str]:
    """The lower-cased words and numbers."""
    return re.findall(r"\d+(?:[.,]\d+)+|\w+", text.lower())


@cache
def _root(word: str, language: str) -> str:
    return Stemmer.Stemmer(language).stemWord(word)


def _roots_except(ignored: frozenset[str], text: str) -> list[str]:
    language = current_language()
    return [_root(word, language) for word in words(text) if word not in ignored]


def content_roots(text: str) -> list[str]:
    """The stem of each word that carries meaning, in order."""
    return _roots_except(vocabulary().function_words, text)


@cached_by_language(20_000)
def roots(text: str) -> frozenset[str]:
    """The distinct stems of the words that carry meaning."""
    return frozenset(content_roots(text))


def share_in(part: str, whole: str) -> float:
    """The share of the meaningful words of `part` that `whole` has too."""
    return len(roots(part) & roots(whole)) / len(roots(part)) if roots(part) else 0.0


def overlap(first: str, second: str) -> float:
    """The F1 of two texts' meaningful words."""
    sizes = len(roots(first)) + len(roots(second))
    return 2 * len(roots(first) & roots(second)) / sizes if sizes else float(words(first) == words(second))


def holds(whole: str, part: str) -> bool:
    """Whether `whole` has the words of `part` in a row, apart from case, articles and endings."""
    return _bare(part) in _bare(whole)


@cached_by_language(2_000)
def _bare(text: str) -> str:
    return f" {' '.join(_roots_except(vocabulary().articles, text))} "


def unsupported_facts(claim: str, source: str) -> list[str]:
    """The numbers and capitalised names in `claim` that `source` lacks. A claim's first word is not taken as a name."""
    if not is_english():
        return missing_numbers(claim, source) + [name for name in names(claim) if not roots(name) <= roots(source)]
    claim, source = for_model(claim), for_model(source)
    numbers = {number.replace(",", "") for number in _NUMBER.findall(source)}
    missing = [number for number in _NUMBER.findall(claim) if number.replace(",", "") not in numbers]
    return missing + [name for name in re.findall(r"(?<=[\s(\"])[A-Z]\w+", claim) if not roots(name) <= roots(source)]


def capitalised(text: str) -> str:
    """The text with a capital first letter, unless its first word is a symbol such as pH, mRNA or µm."""
    first = text.split(" ", 1)[0]
    if first.startswith(("¿", "¡")):
        return text[0] + capitalised(text[1:])
    is_word = first.islower() and (first[0].isascii() or len(first) > 3 or first[0] in _ACCENTED)
    return text[0].upper() + text[1:] if is_word else text


@lru_cache(maxsize=2_000)
def with_article(phrase: str) -> str:
    """The phrase after the "a" or "an" that suits its sound: an hour, a uterus, an MP, an 18th-century poet."""
    import inflect  # Slow to import.

    engine = inflect.engine()
    spoken = anyascii(phrase).lstrip("\"'([ ")
    if number := re.match(r"(?:1[18](?=\d\d(?!\d|,\d))|\d[\d,]{0,20})", spoken):  # 1800 is "eighteen hundred".
        spoken = str(engine.number_to_words(number[0]))
    return f"{engine.a(spoken).split()[0] if spoken.strip() else 'a'} {phrase}"


def joined(before: str, filler: str, after: str) -> str:
    """The three in a row, with an "a" or "an" before the filler made to suit it."""
    article = re.search(r"\b([Aa])n? $", before)
    if article is None or not is_english():
        return before + filler + after
    return before[: article.end(1)] + with_article(filler)[1:] + after
