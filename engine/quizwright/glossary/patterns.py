"""Finds the definitions that an English text spells out, with no model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quizwright.documents.source import Sentence, is_personal
from quizwright.languages.current import is_english
from quizwright.languages.en.reference import leans_back, without_connective
from quizwright.languages.words import capitalised, roots

_TERM = r"(?:(?:[Aa]n?|[Tt]he) )?(?P<term>[^\W\d][\w-]*(?: [\w-]+){0,2}?)"
_MEANING = r"(?P<meaning>[^.;:()]{15,160}?)"
_VAGUE = re.compile(
    r"(?i)(?:the |an? )?(?:especially|very|different|best|best-known|most|important|main|major|certain"
    r"|various|several|many|following|two|three|only|good|great|more|same|result|first|example|key|popular|famous) "
)
_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        rf"^{_MEANING},? (?:is|are|was|were) (?:also )?(?:called|known as|termed) {_TERM}(?=[.,;]| \()",
        rf"^{_TERM}(?: \([^)]*\))? (?:(?:is|are) defined as|refers? to|means) {_MEANING}(?=[.;:]| \()",
        rf"^{_TERM}(?: \([^)]*\))? (?:is|are|was|were) (?=(?:an?|the) |\w+s (?:that|which|of|in) )"
        rf"{_MEANING}(?=[.;:]| \(|, (?:and|but) )",
        rf"^{_TERM}(?::| [–—]) {_MEANING}\.?$",
        rf"\b{_TERM}, (?:which (?:is|are) )(?=(?:an?|the) ){_MEANING}(?=[.;,])",
    )
]


@dataclass(frozen=True)
class Definition:
    term: str
    meaning: str
    sentence: Sentence


def definitions(sentences: Sequence[Sentence]) -> Iterator[Definition]:
    """The definitions that stand alone and do not use their own term. There are none in another language."""
    for sentence in sentences if is_english() else ():
        text = without_connective(sentence.text)
        match = next(filter(None, (pattern.search(text) for pattern in _PATTERNS)), None)
        if match and not leans_back(text) and not is_personal(text):
            term, meaning = match["term"], match["meaning"]
            is_noun_phrase = all(roots(word) or word == "of" for word in term.split())
            if is_noun_phrase and len(roots(meaning)) >= 3 and not roots(term) <= roots(meaning):
                yield Definition(capitalised(term), capitalised(meaning), sentence)


def is_vague(words: str) -> bool:
    """Whether English words count or praise a thing, and do not name it or say what it is: "two stages"."""
    return is_english() and bool(_VAGUE.match(words))
