"""Parts lists of people, institutions, honours and plain words that have only spaces between their items."""

import re
from dataclasses import dataclass

from quizwright.biography.values import comma_items, items, without_notes
from quizwright.biography.write.facts import Fact, Facts
from quizwright.biography.write.vetting.cuts import cut_where, follows_a_note


@dataclass(frozen=True)
class _Shape:
    """Patterns for a kind of name: the noun that each has, and the words that can open or close one."""

    noun: str
    opens: str
    closes: str
    # What goes on with a name that might have closed, and what no single name has twice.
    goes_on: str = "(?!)"
    single: str = ""


_SCHOOL = r"Universi\w+|College|School|Institute|Academy|Hospital|Seminary|Conservatory|Laborator(?:y|ies)|Museum"
_HONOUR = r"Prize|Award|Medal|Cross|Star|Heart|Fellowship|Trophy|Order|Legion|Prix"
_INSTITUTION = _Shape(
    _SCHOOL,
    opens=r"University of|Universi(?:té|tät|tà|dad|dade)|École",
    closes=_SCHOOL,
    goes_on=r"Law|Medical|Business|Graduate|Divinity|High|Art|Teachers|Theological|Military|Research|State"
    r"|(?:Dublin|London|Cork|Oxford|Cambridge)(?! University)",
    single=r"Universi\w+",
)
_PARTY = _Shape(r"Party|Front|Union|League", opens="(?!)", closes="Party|Front", single="Party")
_SHAPES = {
    "education": _INSTITUTION,
    "workplaces": _INSTITUTION,
    "awards": _Shape(
        _HONOUR,
        opens=r"(?:Order|Legion|Medal) of|Prix|Nobel|Pulitzer|Purple Heart|(?:Bronze|Silver) Star|Distinguished"
        r"|(?:Knight|Dame)(?: \w+){0,2} of|(?:Companion|Commander|Officer|Member|Fellow) of the",
        closes=rf"{_HONOUR}|Honou?r|Merit|Freedom|Bath|Empire|Physics|Chemistry|Medicine|Literature",
        goes_on=r"First|Second|Third|Class|Gold|Silver(?! Star)|Best|Lifetime",
        single=r"Prize|Award|Prix",
    ),
    "battles": _Shape(
        r"Wars?|Battle|Siege|Operation|Campaign|Revolution|Rebellion|Confrontation|Front",
        opens=r"(?:(?:First|Second|Third) )?(?:Battle of|Siege of|World War)|Operation",
        closes=r"Wars?|II?|Campaign|Revolution|Rebellion",
        goes_on=r"II?",
    ),
    "branch": _Shape(
        r"Army|Navy|Forces?|Corps|Guard|Marines|Militia|Executive",
        opens=r"United States|Royal|British",
        closes=r"Army|Navy|Forces?|Corps|Guard|Marines|Militia|Executive",
        goes_on=r"Air|National|Medical|Signal|Nurse|Reserve|Special",
    ),
    "party": _PARTY,
    "other_party": _PARTY,
}
_JOB = (
    r"actor|actress|singer|songwriter|singer-songwriter|writer|screenwriter|author|novelist|poet|playwright|producer"
    r"|director|composer|musician|rapper|dancer|comedian|journalist|presenter|politician|lawyer|businessman|painter"
    r"|sculptor|photographer|entrepreneur|activist|guitarist|pianist|historian|philosopher|diplomat|editor|conductor"
    r"|teacher|professor"
)
_POSITION = r"goalkeeper|defender|midfielder|striker|winger|forward|pitcher|catcher|outfielder|infielder"
_SUBJECT = r"\w+ics|\w+ology|\w*chemistry|medicine|astronomy|philosophy|history|botany"
_INSTRUMENT = r"vocals|guitars?|piano|drums|keyboards?|violin|cello|harmonica|saxophone|trumpet|percussion|banjo|flute"
# A word that can end an item, and one that can begin the next.
_WORD_JOINS = {
    "occupation": (_JOB, rf"{_JOB}|model|film|television|record|voice|academic|secondary"),
    "position": (_POSITION, _POSITION),
    "fields": (_SUBJECT, _SUBJECT),
    "instrument": (_INSTRUMENT, rf"{_INSTRUMENT}|bass|electric|acoustic|organ"),
}
_PEOPLE = ("spouse", "partner", "children", "parents", "relatives", "advisor", "students", "influences", "influenced")
_NEIGHBOURS = ("predecessor", "successor", "superior")
_GROUPS = ("associates", "bands", "label", "commands")
_NO_NAME = re.compile(r"\w\.|(?:Sir|Dame|Lady|Lord|Dr|Mrs?|Rev|Jr|Sr|St|Princess|Prince|[IVX]+|Y|D[aeo]s?|V[ao]n)\.?")
_MOST_WORDS_OF_A_PERSON, _MOST_WORDS_OF_A_GROUP = 4, 5


def part_lists(facts: Facts) -> None:
    """Part each list where its words show a join. An item that still looks like several is left out."""
    has_lost_separators = bool(facts.run_together)
    for fact in [fact for fact in facts.unused if len(items(fact.value)) == 1]:
        pieces = _pieces(fact)
        is_wary = len(pieces) > 1 or fact.role == "parents" or (has_lost_separators and fact.role not in _SHAPES)
        clear = [piece for piece in pieces if not _is_several(piece, fact.role, is_wary)]
        if clear != pieces:
            facts.keep_part(fact, clear)
        elif len(pieces) > 1 or (pieces != [fact.value] and fact.role in _PEOPLE):
            facts.mend(fact, "; ".join(pieces))


def _pieces(fact: Fact) -> list[str]:
    role, value = fact.role, fact.value
    if role == "battles" and value.count(" - ") > 1:
        return [name for item in value.split(" - ") for name in _names(item, _SHAPES[role])]
    if role in _SHAPES:
        return _names(value, _SHAPES[role])
    if role in _WORD_JOINS:
        return [piece for item in comma_items(value) for piece in _words(item, role)] if _has_join(fact) else [value]
    if role in _PEOPLE:
        return _people(value)
    if role in (*_GROUPS, "works", "highlights", "rank") and len(comma_items(value)) == 1:
        return cut_where(value, follows_a_note)
    return [value]


def _has_join(fact: Fact) -> bool:
    return len(_words(fact.value, fact.role)) > 1


def _words(value: str, role: str) -> list[str]:
    ends, begins = (re.compile(pattern, re.IGNORECASE) for pattern in _WORD_JOINS[role])
    return cut_where(value, lambda piece, rest: bool(ends.fullmatch(piece[-1]) and begins.fullmatch(rest[0])))


def _names(value: str, shape: _Shape) -> list[str]:
    noun = re.compile(rf"\b(?:{shape.noun})\b")
    years_lead = bool(re.match(r"\d{4} ", value))

    def is_join(piece: list[str], rest: list[str]) -> bool:
        last, coming = piece[-1], " ".join(rest)
        if not noun.search(" ".join(piece)) or not noun.search(coming) or last.endswith(",") or last.islower():
            return follows_a_note(piece, rest)
        if years_lead:
            return bool(re.fullmatch(r"\d{4}", rest[0]))
        if not rest[0][0].isupper():
            return False
        is_closed = re.fullmatch(rf"{shape.closes}|\d{{4}}|.*\)", last) and len(piece) > 1
        if re.match(rf"(?:{shape.opens})\b", coming):
            # "State" may begin "State University of New York".
            is_complete = len(piece) > 2 and piece[-2] in ("of", "the", "at", "in", "de")
            return bool(is_closed or is_complete)
        return bool(is_closed) and not re.match(rf"(?:{shape.noun}|{shape.goes_on})\b", coming)

    return cut_where(value, is_join)


def _people(value: str) -> list[str]:
    if re.match(r"(?i)(?:father|mother): ", value):
        return [name.strip(" ,") for name in re.split(r"(?i)(?:father|mother): ", value)[1:]]
    if len(dated := re.findall(r"(?:[A-ZÀ-Þ][^\s\d,()]* )+\d{4}(?: \d{4})?", value)) > 1 and " ".join(dated) == value:
        return dated
    surname = without_notes(value).rpartition(" ")[2]

    def is_join(piece: list[str], rest: list[str]) -> bool:
        shares_surname = len(piece) > 1 and piece[-1] == surname and surname in rest[1:] and rest[0][0].isupper()
        is_a_count = len(rest) == 2 and piece[-1].istitle() and re.fullmatch(r"(?i)(?:son|daughter)s?", rest[1])
        return bool(is_a_count) or follows_a_note(piece, rest) or (shares_surname and not _NO_NAME.fullmatch(rest[0]))

    return cut_where(value, is_join) if len(comma_items(value)) == 1 else [value]


def _is_several(piece: str, role: str, is_wary: bool) -> bool:
    """Whether a piece still looks like several items. Less is enough where separators are known to be lost."""
    if role in _SHAPES and is_wary and _longest_name(piece) > _MOST_WORDS_OF_A_PERSON:
        return True
    if role in _SHAPES and _SHAPES[role].single:
        noun = _SHAPES[role].single
        return bool(re.search(rf"\b(?:{noun})\b(?:(?! and | at the |[,(/–&]).)*\b(?:{noun})\b", without_notes(piece)))
    if role in _PEOPLE + _NEIGHBOURS:
        return _longest_name(piece) > _MOST_WORDS_OF_A_PERSON - is_wary
    return role in _GROUPS and _longest_name(piece) > _MOST_WORDS_OF_A_GROUP


def _longest_name(piece: str) -> int:
    """The most capitalised words in a row, apart from initials and titles."""
    words = [word for word in without_notes(piece).split() if not _NO_NAME.fullmatch(word)]
    marks = "".join(("N" if word[0].isupper() else " ") + " " * (word[-1] in ",/:") for word in words)
    return max(map(len, marks.split()), default=0)
