"""Tells by its wording whether an English sentence says what a phrase means, says something of it, or just uses it."""

import re

from quizwright.glossary.phrases import Phrase
from quizwright.languages.current import is_english
from quizwright.languages.en.reference import leans_back
from quizwright.languages.words import capitalised, roots

_LEAST_ROOTS, _AMPLE_ROOTS = 3, 4
_QUOTE, _UNQUOTE = r"[“\"‘]?", r"[”\"’]?"
_ARTICLE = r"(?:(?:an?|the) )?"
_BE = r"(?:is|are|was|were)"
_NAMING = r"(?:called|known as|termed|referred to as|we call|the term(?! used))"
_PREPOSITION = r"(?:in|on|at|by|for|with|under|through|after|before|during|from|to|as|despite|among|within|like|unlike)"
_OPENER = rf"(?:{_PREPOSITION}|when|if|although|because|while|since|once|\w+ing|\w+ed|\w+ly|however|thus|therefore)"
_VAGUE = re.compile(
    r"(?i)(?:the |an? )?(?:especially|very|different|best|best-known|most|important|main|major|certain"
    r"|various|several|many|following|two|three|only|good|great|more|same|result|first|example|key|popular|famous) "
)

# What stands before the phrase.
_NAMED = re.compile(rf"(?i)(?<!so-)\b{_NAMING}:? {_ARTICLE}{_QUOTE}$")
_RENAMED = re.compile(
    rf"(?i)(?:\b(?:also|sometimes|often|otherwise|can be|formerly|became) (?:be )?{_NAMING}|\(or) {_ARTICLE}{_QUOTE}$"
)
_SUBJECT = re.compile(
    rf"(?i)(?:^\(?|[;:] (?:and )?|, (?:whereas|while|and|but) |^{_OPENER}\b[^,]*, )(?:(?:an?|the|this|his|her) )?"
    rf"(?:(?:theory|law|principle|concept|process|idea) of |term |word )?{_QUOTE}$"
)
_SETTING = re.compile(rf"(?i)^(?:in|under|through|during) {_ARTICLE}$")
_OPENS = re.compile(rf"(?i)\(?(?:and |but )?(?:{_OPENER}|farther|further|later|even)\b")
_AFTER_VERB = re.compile(r"\b(?:\w{2,}ed|includes?) $")
_SET_OFF = re.compile(r"(?P<meaning>\b(?:an?|[Tt]he) (?:(?!in |on |and )[\w-]+ ){1,4}[\w-]+), the $")
_EXEMPLIFIED = re.compile(
    r"(?i)\b(?:examples?|for instance|such as|including|suppose|imagine|consider|famous|best[- ]known|one of the"
    r"|according to)\b"
)
# What follows it.
_ASIDE = re.compile(
    rf"{_UNQUOTE}(?: \([^)]*\)|, (?:also|or|named|which|who|\w+ed) [^;]*?,(?= [a-z])| (?:of|in) \d{{4}}| of an? \w+)?"
)
_KIND = (
    rf"(?:(?:an?|the|any|those) (?![A-Z])|one (?!of )|(?!\w+(?:ed|ly) |of |{_PREPOSITION} )(?:[\w-]+,? ){{0,2}}?"
    r"\w+[^\Wsu]s (?:that|which|who|where|of|with|\w+ed|\w+able|far) )"
)
_EQUATED = re.compile(
    rf" (?:{_BE} (?={_KIND})|{_BE} (?:defined as|made (?:up )?of|composed of|(?:\w+ed )?when) |refers? to |means "
    r"|(?:holds|states|stated|says) that |(?:occurs?|happens?|forms?|arises?|exists?) when "
    r"|describes |measures |represents )"
)
_STATED = re.compile(rf"{_UNQUOTE} (?:{_BE}(?: defined as)?|refers? to|means|represents) (?={_KIND})")
_GLOSSED = re.compile(
    rf"{_UNQUOTE}(?:,{_UNQUOTE} (?:that is,|meaning(?! that)|which (?:means|involves?|refers to)) | ?[—–] ?(?={_KIND})"
    rf"|,{_UNQUOTE} which {_BE} (?={_KIND})| \((?!the )(?={_KIND}|able to ))"
)
_APPOSED = re.compile(rf"{_UNQUOTE},{_UNQUOTE} (?:or (?={_KIND}|\w+ \w+ing )|(?=(?:an?|the) (?![A-Z])))")
_FINITE = re.compile(rf"\b(?:{_BE}|has|have|had|do|does|did|will|would|can|could|may|must)\b")
_LABELLED = re.compile(r"(?::| [–—]) ")
_NAMED_AFTER = re.compile(r", the (?:term|name|word) (?:used |given )?(?:for|to) ")
# After these comes what befell a thing, how it was received or what it is not, and seldom what it is or does.
_ASIDE_FROM_MEANING = (
    rf"{_BE}|had|has been|have been|do|does|did|not|never|may|might|could|also|became|remained|seemed|failed|proved"
    r"|argued|believed|claimed|said|thought|felt|feared|wanted|upset|angered|alarmed|pleased|surprised|tends?"
)
_VERB = re.compile(rf" (?!(?:of|and|or|that|which|{_PREPOSITION}|{_ASIDE_FROM_MEANING})\b)[a-z]+ ")
_NAME_ENDS = re.compile(rf"{_UNQUOTE}(?:$| ?[^\w\s-]| (?:and|or|which|that|because|{_BE}|{_PREPOSITION})\b)")


def is_named(phrase: Phrase) -> bool:
    """As in "a ridge of rock, called a moraine". A second name, after "also called", explains nothing."""
    if _NAMED.search(phrase.before):
        return bool(_NAME_ENDS.match(phrase.after)) and not is_second_name(phrase)
    return _starts_cleanly(phrase) and bool(_NAMED_AFTER.match(phrase.after))


def is_second_name(phrase: Phrase) -> bool:
    return bool(_RENAMED.search(phrase.before))


def has_second_name(phrase: Phrase) -> bool:
    return bool(re.match(rf"(?:, | \()also {_NAMING} ", phrase.after))


def is_defined(phrase: Phrase) -> bool:
    """Whether the sentence gives its meaning: after an "is" or "means", in an aside, or before naming it."""
    meanings = (each for each in _meanings(phrase) if len(roots(each)) >= _LEAST_ROOTS and not is_vague(each))
    return is_named(phrase) or (not is_second_name(phrase) and any(meanings))


def is_explained_in_full(phrase: Phrase) -> bool:
    """Whether its meaning is so long that other sentences would only tempt a writer to add to it."""
    ample = (meaning for meaning in _meanings(phrase) if len(roots(meaning)) >= _AMPLE_ROOTS)
    return is_defined(phrase) and not all(map(leans_back, ample))


def stated_meaning(phrase: Phrase) -> str:
    """The noun phrase that the sentence equates with it, or "" if there is none or its end is in doubt."""
    if _is_subject(phrase) and (sign := _STATED.match(phrase.after)):
        return phrase.after[sign.end() :].split(";")[0].removeprefix("those ")
    sign = (_GLOSSED.match(phrase.after) or _apposition(phrase)) if _starts_cleanly(phrase) else None
    rest = phrase.after[sign.end() :] if sign else ""
    if not sign or not re.match(_KIND, rest):
        return ""
    if sign[0].endswith("("):
        return re.split(r"[)—]", rest)[0]
    return "" if _is_subject(phrase) or re.search(r"[,;—]", rest) else rest


def is_described(phrase: Phrase) -> bool:
    """Whether the sentence is about it: "The treaty set the border", or "In cohesion, molecules attract"."""
    if _SETTING.match(phrase.before):
        return bool(re.match(r"(?: in [^,]+)?, ", phrase.after))
    return _is_subject(phrase) and bool(_VERB.match(_predicate(phrase)))


def is_example(phrase: Phrase) -> bool:
    """Whether it comes in only as an instance of something else, or as the source of a remark."""
    return bool(_EXEMPLIFIED.search(phrase.before)) or phrase.after.startswith(", for example")


def own_clause(phrase: Phrase) -> str:
    """The sentence less the clauses that set other terms beside this one, if what is left can be read alone."""
    joints = r"; (?:and )?|, (?:whereas|while) " + (r"|, and " if len(re.findall(_NAMING, phrase.text)) > 1 else "")
    clause = re.split(joints, phrase.before)[-1] + phrase.words + re.split(joints, phrase.after)[0]
    is_enough = len(roots(clause)) - len(phrase.key) >= _LEAST_ROOTS and not leans_back(clause)
    is_whole = clause.count("(") == clause.count(")")
    return capitalised(clause.rstrip(".")) + "." if is_enough and is_whole and clause != phrase.text else phrase.text


def names_something(sentence: str) -> bool:
    return bool(re.search(rf"\b{_NAMING} ", sentence))


def _meanings(phrase: Phrase) -> list[str]:
    """The words that stand where a meaning would."""
    signs = []
    if _is_subject(phrase):
        signs += [_EQUATED.match(_predicate(phrase)), None if phrase.before else _LABELLED.match(phrase.after)]
    if _starts_cleanly(phrase):
        signs += [_GLOSSED.match(phrase.after), _apposition(phrase)]
    meanings = [re.split(r"[;)]|, and ", sign.string[sign.end() :])[0] for sign in signs if sign]
    set_off = _SET_OFF.search(phrase.before)
    if (
        set_off
        and re.match(r", (?!(?:and |or )?(?:the|an?) )", phrase.after)
        and not _ends_opening(phrase.before[: set_off.end("meaning")])
    ):
        meanings.append(f"{set_off['meaning']} {phrase.words}")
    return meanings


def _apposition(phrase: Phrase) -> re.Match[str] | None:
    """As in "a moraine, a ridge of rock". The same comma may part a list, or open the main clause."""
    sign = _APPOSED.match(phrase.after)
    is_in_list = phrase.before.removesuffix("the ").endswith(", ") and not _is_subject(phrase)
    if sign is None or is_in_list or _ends_opening(phrase.before + phrase.words):
        return None
    head = re.split(r"[,;(]| (?:that|which|who|where|when) ", phrase.after[sign.end() :])[0]
    is_item = head.startswith("the ") and len(roots(head)) < _LEAST_ROOTS
    return None if is_item or _FINITE.search(head) else sign


def _is_subject(phrase: Phrase) -> bool:
    return bool(_SUBJECT.search(phrase.before))


def _predicate(phrase: Phrase) -> str:
    aside = _ASIDE.match(phrase.after)
    return phrase.after[aside.end() if aside else 0 :]


def _ends_opening(text: str) -> bool:
    """Whether the text ends in words such as "In the Sahara" or "when they met", which lead up to a main clause."""
    last = re.split(r"[,;:] ", text)[-1]
    is_inverted = bool(re.match(r"\w+ed ", last) and _FINITE.search(last))
    return bool(_OPENS.match(last)) and not is_inverted


def _starts_cleanly(phrase: Phrase) -> bool:
    """Whether it is a whole noun phrase, and no "of" makes it doubtful which noun is meant."""
    if phrase.before.endswith(" of the ") or (re.search(r" of |['’]s? ", phrase.words) and not phrase.words.istitle()):
        return False
    last_word = re.search(r"([\w-]+) $", phrase.before)
    return last_word is None or not roots(last_word[1]) or bool(_AFTER_VERB.search(phrase.before))


def is_vague(words: str) -> bool:
    """Whether English words count or praise a thing, and do not name it or say what it is: "two stages"."""
    return is_english() and bool(_VAGUE.match(words))
