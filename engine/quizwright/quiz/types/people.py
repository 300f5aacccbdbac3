"""The ways in which an English text names a person: in full, or by one word."""

import re

from quizwright.languages.en.dictionary import english_words

_RANKS = (
    "president|king|queen|emperor|empress|pope|general|admiral|captain|colonel|senator|governor|judge|justice|chief"
    "|minister|secretary|professor|sir|lord|lady|saint|dr|mr|mrs|ms"
)
_CALLINGS = (
    r"person|man|woman|leader|ruler|commander|officer|politician|explorer|inventor|author|writer|poet|painter|composer"
    r"|philosopher|astronomer|mathematician|engineer|monk|character|\w{3,}ist"
)
_ASKS_FOR_A_PERSON = re.compile(rf"(?i)^(?:\w+ )?who(?:m|se)?\b|\bwhich (?:[\w.-]+ ){{0,2}}(?:{_RANKS}|{_CALLINGS})\b")
_NAME_WORD = r"[A-ZÀ-Þ](?:\.|[\w-]+)"


def is_a_person(answer: str, stem: str, text: str) -> bool:
    return bool(_ASKS_FOR_A_PERSON.search(stem)) and _could_be_a_person(answer, text)


def other_forms(name: str, text: str) -> list[str]:
    return _short_names(name, text) + _full_names(name, text)


def _could_be_a_person(name: str, text: str) -> bool:
    """A people or an army mostly has an article. So may a person, as in "the Lewis and Clark expedition"."""
    with_article = re.findall(rf"\b[Tt]he {re.escape(name)}\b", text)
    return name[0].isupper() and 2 * len(with_article) <= text.count(name)


def _short_names(name: str, text: str) -> list[str]:
    """The word that the text calls the person by, or else the last, unless it is someone else's name too."""

    def stands_alone(word: str) -> bool:
        return bool(re.search(rf"(?:\b[a-z]+|[,.;]) {re.escape(word)}\b(?! [A-Z])", text))

    first, *later = name.split()
    ends = [first, later[-1]] if later else []
    used = list(filter(stands_alone, ends)) or [word for word in ends[1:] if word.istitle() and " the " not in name]
    return [word for word in used if _could_be_a_person(word, text) and not _is_shared(word, text)]


def _full_names(surname: str, text: str) -> list[str]:
    """With the given names that the text puts before it, and without their initials."""
    found = [] if _is_shared(surname, text) else _given_names(surname, text)
    return [f"{' '.join(part)} {surname}" for given in found for part in (given, given[:1]) if len(part[0]) > 2]


def _is_shared(surname: str, text: str) -> bool:
    return len({given[0] for given in _given_names(surname, text)}) > 1


def _given_names(surname: str, text: str) -> list[list[str]]:
    """Those of each mention that has any. They follow any rank."""
    found = []
    for run in dict.fromkeys(re.findall(rf"\b((?:{_NAME_WORD} ){{1,4}}){re.escape(surname)}\b", text)):
        after_rank = re.split(rf"(?i)\b(?:{_RANKS}) ", run)[-1].split()
        if given := [word for word in after_rank if word.endswith(".") or _is_a_name(word, text)]:
            found.append(given)
    return found


def _is_a_name(word: str, text: str) -> bool:
    """Neither "When" in "When Lewis came" nor "Land" in "the Land Grant"."""
    is_ever_small = re.search(rf"\b{word.lower()}\b", text)
    return not is_ever_small and (bool(re.search(rf"[\w,;] {word}\b", text)) or word.lower() not in english_words())
