"""Shows clauses to the model with a letter for each value, so that it can neither miscopy one nor embroider it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from quizwright.biography.write.check import GRAMMAR, words_for, words_of
from quizwright.biography.write.voice import VERB, Clause

PERSON = "Lee"
LETTERS = "XYZW"
_SECOND_VERB = re.compile(rf"{VERB}|(?:,| and) (?:was|married|earned|scored|succeeding) ")
_SAME_MEANING = {
    "studied at": ("attended", "was educated at"),
    "belonged to": ("was a member of",),
    "belongs to": ("is a member of",),
    "children included": ("had children, including",),
    "children include": ("has children, including",),
}


class Part(StrEnum):
    """How a wording fits into a sentence."""

    PREDICATE = "F"  # studied at X
    PHRASE = "P"  # educated at X
    POSSESSION = "H"  # students included X


@dataclass(frozen=True)
class Wording:
    """One way to say a clause: as the model writes it, and with its value put back."""

    masked: str
    text: str
    part: Part
    clause: Clause


def can_mask(clause: Clause) -> bool:
    """Whether a clause says one thing, and would mean the same in another sentence."""
    is_lead = clause.group in ("who", "renown")
    # As an aside, a faith or a relative would seem to explain the rest of the sentence.
    is_private = clause.form == "have" and clause.group == "family" and not clause.text.startswith("children ")
    is_fixed = clause.form == "says" or clause.opener or _SECOND_VERB.search(clause.text)
    return not (is_lead or is_private or is_fixed)


def request(clauses: Sequence[Clause]) -> str:
    """A sentence for each clause, about the same stand-in whoever the person is."""
    sentences = []
    for place, (clause, letter) in enumerate(zip(clauses, LETTERS, strict=False)):
        subject, possessive = ("She", "Her") if place else (PERSON, f"{PERSON}'s")
        sentences.append(
            f"{possessive if clause.form == 'have' else subject} {next(_wordings(clause, letter)).masked}."
        )
    return " ".join(sentences)


def wordings(clauses: Sequence[Clause]) -> list[Wording]:
    """Every way in which a draft may say these clauses."""
    return [each for clause, letter in zip(clauses, LETTERS, strict=False) for each in _wordings(clause, letter)]


def _wordings(clause: Clause, letter: str) -> Iterator[Wording]:
    """The pattern's own comes first."""
    lead, value = _split(clause)

    def worded(words: str, part: Part) -> Wording:
        # A birth name comes before the place, and the model would take a bare letter there for a slip.
        shown = f"{words} in" if words.endswith("born") else words.replace(",", "")
        return Wording(f"{shown} {letter}" if value else words, f"{words} {value}".strip(), part, clause)

    yield worded(lead, Part.POSSESSION if clause.form == "have" else Part.PREDICATE)
    yield from (worded(words, Part.PREDICATE) for words in _SAME_MEANING.get(lead, ()))
    if clause.group not in ("family", "death"):
        phrases = (re.fullmatch(r"(?:is|was) (.+)", words) for words in (lead, *_SAME_MEANING.get(lead, ())))
        yield from (worded(phrase[1], Part.PHRASE) for phrase in phrases if phrase)


def _split(clause: Clause) -> tuple[str, str]:
    """The pattern's opening words, and the rest."""
    values = set(words_of(" ".join(fact.value for fact in clause.facts)))
    own = {word for fact in clause.facts for word in words_for(fact)} - values | set(GRAMMAR.split())
    words = clause.text.split()
    length = next((place for place, word in enumerate(words) if place and word not in own), len(words))
    while length > 1 and words[length - 1] in ("the", "a", "an"):
        length -= 1
    return " ".join(words[:length]), " ".join(words[length:])
