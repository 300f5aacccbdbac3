"""Reads the model's draft, and refuses it unless it says each clause once, of the person, and nothing else."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from quizwright.biography.fluent.masks import PERSON, Part, Wording, wordings
from quizwright.biography.values import without_notes
from quizwright.biography.write.english import sentence
from quizwright.biography.write.voice import Clause, Spoken, possessive

# The only words that a draft may add, each with its sign in the grammar below.
_SIGNS = {
    PERSON.lower(): "N",
    f"{PERSON.lower()}'s": "O",
    "she": "n",
    "her": "o",
    "who": "w",
    "whose": "h",
    "also": "a",
    "and": "&",
    ",": ",",
    ".": ".",
}
_PREDICATES = "a?F(?:(?:,a?F)*,?&a?F)*"
# An aside follows only the name. Anywhere else, "who" would be somebody in the value before it.
_STATEMENT = f"(?:(?:P,)?[Nn]|N,(?:w{_PREDICATES}|hH|P),){_PREDICATES}|[Oo]H"
_DRAFT = re.compile(rf"(?:(?:{_STATEMENT})\.)+")

Token = Wording | str


def unmasked(draft: str, clauses: Sequence[Clause], name: str, pronoun: str | None) -> list[Spoken]:
    """The draft's sentences with the person and the values put back, or none if it is refused."""
    tokens = _tokens(draft, wordings(clauses))
    signs = "".join(token.part if isinstance(token, Wording) else _SIGNS.get(token, "?") for token in tokens)
    if not _DRAFT.fullmatch(signs) or not _keeps_to(clauses, [each for each in tokens if isinstance(each, Wording)]):
        return []
    # The verbs agree with a name, so "they" cannot be their subject.
    stand_ins = {"N": name, "O": possessive(name), "n": pronoun if pronoun in ("he", "she") else name}
    stand_ins["o"] = possessive(pronoun or name)
    ends = [place + 1 for place, token in enumerate(tokens) if token == "."]
    return [_spoken(tokens[start : end - 1], stand_ins) for start, end in pairwise([0, *ends])]


def _tokens(draft: str, allowed: Sequence[Wording]) -> list[Token]:
    by_text = {each.masked.lower(): each for each in allowed}
    phrases = "|".join(map(re.escape, sorted(by_text, key=len, reverse=True)))
    return [by_text.get(found, found) for found in re.findall(rf"(?:{phrases})\b|[\w']+|\S", draft.lower())]


def _keeps_to(clauses: Sequence[Clause], said: Sequence[Wording]) -> bool:
    """Predicates keep their order too, since "and" suggests that one thing followed the other."""
    order = [clauses.index(each.clause) for each in said if each.part is Part.PREDICATE]
    is_each_once = sorted(clauses.index(each.clause) for each in said) == list(range(len(clauses)))
    return is_each_once and order == sorted(order)


def _spoken(tokens: Sequence[Token], stand_ins: dict[str, str]) -> Spoken:
    text = "".join(_pieces(tokens, stand_ins))
    return Spoken(sentence(text), tuple(token.clause for token in tokens if isinstance(token, Wording)))


def _pieces(tokens: Sequence[Token], stand_ins: dict[str, str]) -> Iterator[str]:
    for before, token in pairwise(["", *tokens]):
        if isinstance(token, Wording):
            yield f" {token.text}"
        elif token == ",":
            yield "" if isinstance(before, Wording) and before.text.endswith(",") else ","
        elif token == "and" and isinstance(before, Wording) and re.search(",| and ", without_notes(before.text)):
            yield ", and"
        else:
            yield f" {stand_ins.get(_SIGNS[token], token)}"
