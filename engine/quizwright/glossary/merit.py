"""Decides, with no model, whether an English text teaches a phrase or only uses it."""

import re

from quizwright.documents.source import Source
from quizwright.glossary import wording
from quizwright.glossary.candidates import Candidate
from quizwright.glossary.rarity import rarity_of

_UNCOMMON, _TECHNICAL = 0.35, 0.6
_RECURS, _DWELT_ON = 2, 3
# What a phrase that the text never defines needs of its `Candidate.score`.
_PROMINENT = 2.8
# A name with one of these is a law, an event or a body, and seldom a passing detail as a person or a place may be.
_INSTITUTION = re.compile(
    r"\b(?:Act|Amendment|Articles|Bill|Charter|Code|Compromise|Constitution|Declaration|Doctrine|Law|Plan|Treaty"
    r"|Battle|Convention|Crisis|Movement|Purchase|Rebellion|Revolution|War|Age|Dynasty|Empire|Kingdom|Republic"
    r"|Assembly|College|Congress|Corps|Council|Court|League|Parliament|Party|Union)\b"
)


def is_taught(candidate: Candidate, source: Source) -> bool:
    """A term is named or defined, or else is prominent and has a sentence about it."""
    if not any(use.is_introduced or use.is_described for use in candidate.uses):
        return False
    if candidate.is_named or any(wording.has_second_name(use.phrase) for use in candidate.uses):
        return True
    if not candidate.term.islower() and not candidate.heads and wording.is_example(candidate.uses[0].phrase):
        return False
    return _is_more_than_an_aside(candidate, source) if candidate.is_defined else _is_prominent(candidate, source)


def _is_more_than_an_aside(candidate: Candidate, source: Source) -> bool:
    """A person or place must come back, if only as a surname. So must a phrase of everyday words."""
    rarity = rarity_of({candidate.term})
    if candidate.heads or _is_institution(candidate):
        return True
    if candidate.is_name:
        return len(candidate.uses) >= _RECURS or _surname_uses(candidate, source) >= _DWELT_ON
    # "The territory, an area that..." is one particular thing, and not what the word means.
    is_particular = all(use.phrase.before.endswith(" the ") for use in candidate.uses if use.is_introduced)
    if is_particular and " " not in candidate.term:
        return rarity >= _TECHNICAL
    return rarity >= _UNCOMMON or len(candidate.uses) >= _RECURS


def _surname_uses(candidate: Candidate, source: Source) -> int:
    """How often a name's last word stands alone and with no article, as a surname does and "Sea" does not."""
    last_word = candidate.term.split()[-1]
    if last_word not in source.proper_words:
        return 0
    surname = re.compile(rf"(?:^|\b(?!the )[a-z]+,? ){re.escape(last_word)}\b(?! [A-Z])")
    return sum(len(surname.findall(sentence.text)) for sentence in source.sentences)


def _is_institution(candidate: Candidate) -> bool:
    return candidate.is_name and " " in candidate.term and bool(_INSTITUTION.search(candidate.term))


def _is_prominent(candidate: Candidate, source: Source) -> bool:
    if _is_institution(candidate):
        return len(candidate.uses) >= _RECURS
    if candidate.is_name and " " in candidate.term and _surname_uses(candidate, source) >= _RECURS:
        return True
    if " " not in candidate.term and rarity_of({candidate.term}) < _TECHNICAL:
        return False
    least_uses = _RECURS if candidate.is_name and " " in candidate.term else _DWELT_ON
    return candidate.score >= _PROMINENT and (candidate.heads or len(candidate.uses) >= least_uses)
