"""Joins clauses into sentences, and varies how they name the person."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from quizwright.biography.values import without_notes
from quizwright.biography.write.english import sentence
from quizwright.biography.write.facts import Fact, Facts

# Stands before each verb that must agree with "they". No value holds it.
VERB = "\0"
MAX_JOINED = 190
MAX_JOINED_ACROSS_GROUPS = 120
MAX_FRONTED = 100
_POSSESSIVES = {"he": "his", "she": "her", "they": "their"}
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have"}
_PRONOUNS = {"he": "male|man|boy|m|he|him", "she": "female|woman|girl|f|she|her", "they": "they|them"}
_TITLE = r"(?:Sir|Dame|Dr|Mrs?|Ms|Prof|Professor|Rev|Lady|Lord|General|Captain|President)\.? "
_RULER = r"(?:King|Queen|Emperor|Empress|Prince|Princess|Pope|Saint|St|Tsar|Sultan|Pharaoh)\.? "
_PARTICLE = r"(?:al|el|van|von|der|den|de|del|della|di|da|du|la|le|bin|ibn|ben|dos|ten|ter|St\.|García)"
_FAMILY_FIRST = re.compile(
    r"(?i)\b(?:China|Chinese|Korean?|Taiwan|Vietnam(?:ese)?|Iceland|Ethiopian?|Myanmar|Burm\w+|Cambodian?|Singapore)\b"
)


_FAMILY_NAMES = re.findall(
    r"\w+", "Mao Deng Xi Zhou Sun Chiang Li Wang Zhang Liu Chen Yang Huang Zhao Wu Tu Yao Ai Kim Park Lee Choi Ban Son"
)


@dataclass(frozen=True)
class Clause:
    """Part of a biography, before it has a subject.

    A clause that the person `does` is a predicate ("studied at Eton"). One that they `have` starts at its noun
    ("works include Emma"). One that the biography `says` is a whole sentence. `opener` goes before the subject, and
    `fronted` is the whole clause as the opener of the next one ("born in Ulm"). The first clause's `calling`
    ("physicist") can stand for the person later.
    """

    text: str
    form: Literal["does", "have", "says"] = "does"
    opener: str = ""
    fronted: str = ""
    calling: str = ""
    facts: tuple[Fact, ...] = ()
    group: str = ""


@dataclass(frozen=True)
class Spoken:
    """A sentence, and the clauses that it says."""

    text: str
    clauses: tuple[Clause, ...]

    @property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(fact for clause in self.clauses for fact in clause.facts)


def given_pronoun(facts: Facts) -> str | None:
    """The pronoun that a gender or pronoun field gives. A name never does."""
    first = re.split(r"[/,; ]", facts.peek("gender").casefold())[0]
    pronoun = next((pronoun for pronoun, words in _PRONOUNS.items() if re.fullmatch(words, first)), None)
    if pronoun:
        facts.discard("gender")
    return pronoun


def short_name(facts: Facts) -> str:
    """What to call the person after the first sentence: the surname, where the name plainly has one."""
    given = [fact.value for fact in facts.all if fact.role == "last_name" and fact.value in facts.name]
    name = re.sub(r",.*| (?:Jr|Sr)\.?$|(?: [A-Z]{3,4}(?<!III))+$", "", without_notes(facts.name)) or facts.name
    words = re.sub(rf"^(?:{_TITLE}|{_RULER})+(?=\S)", "", name).split()
    roles = {fact.role for fact in facts.all}
    is_regnal = "reign" in roles or re.match(_RULER, name) or (len(words) == 2 and re.fullmatch("[IVX]+", words[1]))
    if given:
        return given[0]
    if len(words) > 2 and words[-2] in ("of", "the"):
        return " ".join(words[:-2])
    if is_regnal:
        return words[0] if not roles & {"name", "known_name"} or re.fullmatch("[IVX]+", words[-1]) else " ".join(words)
    home = " ".join(fact.value for fact in facts.all if fact.role in ("nationality", "citizenship", "birth_place"))
    if _FAMILY_FIRST.search(home) and words[0] in _FAMILY_NAMES and len(words) <= 3:
        return words[0]
    if _FAMILY_FIRST.search(home) or len(words[-1].rstrip(".")) < 2 or "," in facts.name.removesuffix(", Jr."):
        return name
    surname = re.search(rf"(?i)(?<= )(?:{_PARTICLE} )*\S+(?= [IVX]+$|$)", " ".join(words))
    return surname[0] if surname else name


def sentences(clauses: Sequence[Clause], name: str, pronoun: str | None) -> Iterator[Spoken]:
    """The clauses with their subjects, one or two to a sentence."""
    calling = clauses[0].calling if clauses and len(clauses[0].calling.split()) <= 2 else ""
    subjects: list[str] = []
    for clause, said in _joined(clauses):
        subject = name
        if clause.form == "have" and " include" in clause.text[:30]:
            clause = replace(clause, text=clause.text.removesuffix(", among others"))
        if pronoun and name in subjects[-3:]:
            subject = pronoun
        elif not pronoun and subjects[-1:] == [name] and clause.form == "have" and " include" in clause.text[:30]:
            subject, clause = "", _reworded(clause, name)
        elif not pronoun and calling and subjects[-2:] == [name, name] and subjects.count(f"the {calling}") < 2:
            suits = clause.form == "does" and clause.group not in ("family", "death") and not clause.opener
            subject = f"the {calling}" if suits and "played" not in clause.text else name
        if clause.form != "says":
            subjects.append(subject)
        yield Spoken(sentence(_with_subject(clause, subject)), said)


def possessive(subject: str) -> str:
    """ "her" for "she", and "Hill's" for "Hill"."""
    return _POSSESSIVES.get(subject, f"{subject}'s")


def _reworded(clause: Clause, name: str) -> Clause:
    """A list that does not open with the name: "Honours include ..." or "Among Lincoln's children were ..."."""
    match = re.fullmatch(r"([a-z ]+?) (include|included|have included) (.+)", clause.text)
    if not match or re.match("notable|other|honours|career", match[1]):
        return clause
    if " and " not in without_notes(match[3]):
        return replace(clause, text=f"{name}'s {clause.text}")
    verb = {"include": "are", "included": "were", "have included": "have been"}[match[2]]
    return replace(clause, text=f"among {name}'s {match[1]} {verb} {match[3]}")


def _with_subject(clause: Clause, subject: str) -> str:
    if clause.form == "says" or not subject:
        return clause.text
    if clause.form == "have":
        return f"{possessive(subject)} {clause.text}"
    predicate = re.sub(rf"{VERB}(\w*)", _plural if subject == "they" else r"\1", clause.text)
    return f"{clause.opener}{', ' * bool(clause.opener)}{subject} {predicate}"


def _plural(verb: re.Match[str]) -> str:
    return _PLURAL_VERBS.get(verb[1], verb[1].removesuffix("s"))


def _joined(clauses: Sequence[Clause]) -> Iterator[tuple[Clause, tuple[Clause, ...]]]:
    """Two short predicates share a sentence, so that the subject does not come round as often."""
    marked = [replace(clause, text=VERB + clause.text) if clause.form == "does" else clause for clause in clauses]
    place = 0
    while place < len(marked):
        both = _one_sentence(marked[place], marked[place + 1]) if marked[place + 1 :] else None
        count = 2 if both else 1
        yield both or marked[place], tuple(clauses[place : place + count])
        place += count


def _one_sentence(first: Clause, second: Clause) -> Clause | None:
    if {first.form, second.form} != {"does"} or first.opener or second.opener:
        return None
    if 0 < len(first.fronted) <= MAX_FRONTED and second.group not in ("birth", "family", "death"):
        return replace(second, opener=first.fronted)
    is_a_home = first.text.startswith(f"{VERB}lived in") and second.group == "death"
    is_related = first.group == second.group or first.fronted or is_a_home
    if first.group == "renown" or re.search(", (and|succeeding) ", first.text):
        return None
    # After a date, "and" would suggest that the second thing came later.
    if not is_related and re.search(r"\d{3}", first.text):
        return None
    limit = MAX_JOINED if is_related else 0 if second.group == "death" else MAX_JOINED_ACROSS_GROUPS
    comma = "," if re.search(r",|;| and ", without_notes(first.text)) or " and " in second.text else ""
    verb = first.text.split()[0]
    rest = second.text.removeprefix(f"{verb} ") if verb.endswith("ed") else second.text
    start = first.text.removesuffix(", among others") if rest.endswith(", among others") else first.text
    text = f"{start}{comma} and {rest}"
    return replace(second, text=text) if len(text) <= limit else None
