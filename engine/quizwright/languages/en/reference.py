"""Finds the words by which a sentence leans on the text around it. In other languages it finds none."""

import re

from quizwright.languages.current import cached_by_language, is_english
from quizwright.languages.words import capitalised

_CONNECTIVE = re.compile(
    r"^(?:(?:However|Thus|Therefore|Hence|Moreover|Furthermore|Also|Indeed|Instead|Rather|Finally|Similarly|Likewise"
    r"|Meanwhile|Nevertheless|Nonetheless|Consequently|Additionally|Conversely|Still|So|Yet|Then|Again|First|Second"
    r"|Third|Next|Of course|In (?:addition|fact|contrast|other words|short|turn)|By contrast|As a result"
    r"|For (?:example|instance)|On the other hand|A(?:fter|bove) all|Besides|Accordingly|Overall|Specifically"
    r"|In (?:particular|summary|conclusion|any case)|Unfortunately|Fortunately|Interestingly|Alternatively"
    r"|At the same time|That is),|But|And|Yet|Note that|Recall that|Remember that) +"
)
_INNER_CONNECTIVE = re.compile(
    r", (?:however|therefore|then|too|though|moreover|in turn|in fact|of course|for (?:example|instance)"
    r"|on the other hand|(?:by|in) contrast),(?= )"
)
_ADVERB_CONNECTIVE = re.compile(r" (?:also|therefore|thus|likewise)(?= (?!known|called|named|referred))")
_POINTER = re.compile(
    r"\b(?:this|these|those(?! who| that| of| with| in\b)|such(?! as| that)|the (?:latter|former)(?= *[,.]| is| was))\b"
    r"|^(?:that|another|others?|both|here|each(?= is| has| was)|neither|the (?:other|same|rest|result))\b",
    re.IGNORECASE,
)
_PRONOUN = re.compile(r"\b(?:it|its|they|them|their|he|him|his|she|her)\b", re.IGNORECASE)
_PERSONS = (("he", "him", "his"), ("she", "her"), ("they", "them", "their"))
_EMPTY_IT = re.compile(
    r"\bit (?:is|was|would be|may be|can be) (?:\w+ ){1,3}(?:to|that)\b|\bit (?:takes?|took)\b|\bthose\b", re.IGNORECASE
)
_LAYOUT = re.compile(
    r"\b(?:(?:the|this|that|next|previous|preceding|following|last|later|earlier|introductory) (?:figure|diagram"
    r"|illustration|passage|paragraph|article|sentence|chapter|section|text|excerpt|slide|module)s?(?! of| \d)"
    r"|(?:figure|fig\.|table|chapter|exhibit) \d|(?:shown|see|described|discussed|mentioned|listed) (?:above|below"
    r"|earlier|later|here)|just (?:described|discussed)|text above|this (?:book|table|graph|course))",
    re.IGNORECASE,
)
# A pronoun this near the start has had no room for its noun.
_OPENING_WORDS = 4


def without_connective(sentence: str) -> str:
    """The sentence less any opening "However," or "But", which would join it to a sentence that is not there."""
    match = _CONNECTIVE.match(sentence) if is_english() else None
    return capitalised(sentence[match.end() :]) if match else sentence


def unjoined(sentence: str) -> str:
    """The sentence less every word that only ties it to an earlier one, such as an "also" in its first clause."""
    if not is_english():
        return sentence
    first, *rest = re.split(r"(\b(?:and|but|which|that|so)\b)", without_connective(sentence), maxsplit=1)
    return _ADVERB_CONNECTIVE.sub("", _INNER_CONNECTIVE.sub("", first)) + "".join(rest)


def points_at_layout(text: str) -> bool:
    """Whether the text speaks of a figure, a chapter or the passage itself."""
    return bool(_LAYOUT.search(text))


@cached_by_language(20_000)
def leans_back(sentence: str) -> bool:
    """Whether a statement needs the one before it, to say what its "it" or "this" means."""
    if not is_english():
        return False
    text = _EMPTY_IT.sub("", without_connective(sentence)).lstrip("\"“‘' ")
    opening = re.split(r" (?:because|when|if|as) ", " ".join(text.split()[:_OPENING_WORDS]))[0]
    main_clause = re.match(r"(?!Because(?! of)|When|If|Although|As |While|Since|After|Before)[^,]{0,90}, (\w+)", text)
    pointer = _POINTER.search(text)
    return bool(
        _PRONOUN.search(opening)
        or (pointer and len(text[: pointer.start()].split()) < 3 * _OPENING_WORDS)
        or (main_clause and _PRONOUN.fullmatch(main_clause[1]))
    )


def leaning_person(sentence: str) -> str | None:
    """ "he", "she" or "they", for a statement that needs nothing from the one before it but who that is."""
    pronoun = _PRONOUN.search(sentence) if leans_back(sentence) and not _POINTER.search(sentence) else None
    return next((forms[0] for forms in _PERSONS if pronoun and pronoun[0].lower() in forms), None)
