"""Coarse part-of-speech and entity tags by rule, so that BERT's tag embeddings need no tagger to be installed."""

import re
from collections.abc import Sequence
from functools import lru_cache

_PARTS = {
    "punctuation": r"\W+",
    "number": r"\d.*|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(hundred|thousand|[mb]illion)s?",
    "determiner": r"an?|the|this|that|these|those|each|every|some|any|no|all|both|many|most|several",
    "preposition": r"of|in|on|at|to|by|for|with|from|as|into|during|after|before|between|through|under|over|since",
    "pronoun": r"i|you|he|she|it|we|they|him|her|them|his|its|their|our|who|whom|whose|which|what",
    "conjunction": r"and|or|but|because|although|though|while|if|when|where|whereas|so|than",
    "auxiliary": r"is|are|was|were|be|been|being|ha(s|ve|d)|do|does|did|can|could|will|would|may|might|must|should",
    "adverb": r".{3,}ly|not|also|often|very|however",
    "past verb": r".{2,}ed|became|began|built|came|found|gave|given|held|known|led|made|said|took|won|wrote|written",
    "gerund": r".{3,}ing",
    "adjective": r".{3,}(ous|ful|ive|able|ible|al|ic|less|est|ary)",
    "plural": r".{2,}[^su]s",
}
_PART_PATTERNS = [re.compile(pattern) for pattern in _PARTS.values()]
_NOUN, _PROPER_NOUN = len(_PARTS), len(_PARTS) + 1
_OPEN_CLASSES = list(_PARTS).index("adverb")
PARTS_OF_SPEECH = len(_PARTS) + 2

NO_ENTITY, DATE, QUANTITY, PLACE, ORGANISATION, NAME = range(6)
ENTITIES = 6
_DATE = re.compile(
    r"(1\d|20)\d\ds?|\d\d?th|BCE?|AD|centur(y|ies)|(Jan|Febr)uary|March|April|May|June|July|August|October"
    r"|(Septem|Novem|Decem)ber"
)
_ORGANISATION = re.compile(r"[A-Z]{2,}|University|College|School|Company|Party|Church|Council|Army|Institute|Court")
_PLACE = re.compile(r"City|River|Islands?|States?|Kingdom|Street|County|Sea|Ocean|Mount|Lake|.+(land|ia|stan|burg)")


@lru_cache(maxsize=100_000)
def part_of_speech(word: str) -> int:
    part = next((part for part, pattern in enumerate(_PART_PATTERNS) if pattern.fullmatch(word.lower())), _NOUN)
    return _PROPER_NOUN if word[0].isupper() and part >= _OPEN_CLASSES else part


def entities(words: Sequence[str]) -> list[int]:
    """Each word's entity class. A run of proper nouns takes one class, from its words and the word before it."""
    classes = [
        DATE if _DATE.fullmatch(word) else {1: QUANTITY, _PROPER_NOUN: NAME}.get(part_of_speech(word), NO_ENTITY)
        for word in words
    ]
    for run in re.finditer(f"{NAME}+", "".join(map(str, classes))):
        names, before = words[run.start() : run.end()], words[run.start() - 1] if run.start() else ""
        if any(map(_ORGANISATION.fullmatch, names)):
            classes[run.start() : run.end()] = [ORGANISATION] * len(names)
        elif before in ("in", "near", "across") or any(map(_PLACE.fullmatch, names)):
            classes[run.start() : run.end()] = [PLACE] * len(names)
    return classes
