"""Chooses an article's own sentences about the person, for what they add to the fields."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mode

from quizwright.biography.values import MONTHS, without_notes, year_of
from quizwright.biography.write.facts import Facts
from quizwright.biography.write.voice import short_name
from quizwright.core.results import BiographySentence, Evidence
from quizwright.documents import Document
from quizwright.documents.source import Sentence, is_personal, teaching_sentences
from quizwright.languages.en.reference import points_at_layout, unjoined
from quizwright.languages.words import roots

_LEAST_WORDS, _MOST_WORDS = 6, 40
_LEAST_NEW_SHARE = 0.5
_OPENER = r"(?:(?:In|On|By|From|Between|During|After|Before|At|As) [^,]{1,50}, |In \d{4} )?"
_DEEDS = re.compile(
    r"\b(?:known for|famous|remembered|first|discover|invent|(?:co-)?founded|led\b|leader|wrote|won\b|developed|created"
    r"|prove[dn]|showed|pioneer|campaign|abolish|painted|composed|built|designed|published|helped|saved|fought)"
)
# Words that need an earlier sentence, which the biography will not have.
_LEANING = re.compile(
    r"(?i)\b(?:this|these|those|such(?! as)|there|then|again|instead|another|latter|same|they|them|their|it|its"
    r"|(?:that|next|following|previous) (?:year|day|month|time|period|point)"
    r"|(?:years?|months?|days?) (?:later|earlier))\b"
)
# A wish or an earlier event belongs to a story that the biography does not tell.
_MID_STORY = re.compile(
    r"(?:had (?:\w+ly )?(?:\w+ed|been)|wanted|hoped|knew|felt|thought|feared|agreed|replied|said)\b"
)
_OPENING_STATEMENTS = 6
_EVENT = re.compile(r"(?:was )?(born|died)\b(.*)")
_FOOTNOTE = re.compile(r"\[(?:\d+|[a-z]|note \d+|citation needed)\]")
_NO_GIVEN_NAME = re.compile(r"Sir|Dame|Dr|Mr|Ms|Miss|Professor|President|General|Captain|King|Queen|Lord|Lady|Saint")


@dataclass(frozen=True)
class _Statement:
    """A sentence whose subject is the person. `pronoun` is that subject, if it is not a name."""

    text: str
    predicate: str
    pronoun: str
    evidence: Evidence


class Article:
    """What an article says with the person as its subject. `notices` are for the teacher."""

    def __init__(self, document: Document, facts: Facts, pronoun: str | None) -> None:
        self._name, self._facts = document.name, facts
        self.notices = list(document.notices)
        sentences = list(teaching_sentences(document))
        found = list(_statements(sentences, _names(facts, sentences)))
        # Unless the teacher chose one, the person's pronoun is the one that the article uses most.
        pronoun = pronoun or mode([statement.pronoun for statement in found if statement.pronoun] or [""])
        self._statements = [statement for statement in found if statement.pronoun in ("", pronoun)]
        self.notices += dict.fromkeys(self._disagreements())

    def additions(self, written: str, count: int) -> list[BiographySentence]:
        """Up to `count` sentences, in the article's order. Each tells mostly what nothing before it has."""
        covered = set(roots(written))
        waiting = {
            place: statement
            for place, statement in enumerate(filter(_stands_alone, self._statements))
            if place < _OPENING_STATEMENTS or _DEEDS.search(statement.predicate)
        }
        chosen: dict[int, _Statement] = {}
        while len(chosen) < count:
            waiting = {place: s for place, s in waiting.items() if _new_share(s, covered) >= _LEAST_NEW_SHARE}
            if not waiting:
                break
            best = max(waiting, key=lambda place: _worth(waiting[place], place, covered))
            chosen[best] = waiting.pop(best)
            covered |= roots(chosen[best].text)
        if not chosen:
            self.notices.append(
                f"Nothing is taken from {self._name}: no sentence in it starts from {self._facts.name}, "
                "stands alone and adds to the fields."
            )
        return [BiographySentence(chosen[place].text, (), (chosen[place].evidence,)) for place in sorted(chosen)]

    def _disagreements(self) -> Iterator[str]:
        for statement in self._statements:
            if not (event := _EVENT.match(statement.predicate)):
                continue
            role = "birth_date" if event[1] == "born" else "death_date"
            for fact in (fact for fact in self._facts.all if fact.role == role):
                year, other = year_of(fact.value), year_of(event[2])
                if year and other and str(abs(year)) not in event[2]:
                    yield (
                        f"“{fact.field}” is {fact.value}, but {self._name} says “{statement.text}” "
                        "The field is used. Check that both are about the same person."
                    )


def _names(facts: Facts, sentences: Sequence[Sentence]) -> list[str]:
    """What the article may call the person. A bare surname counts unless a namesake is named before them."""
    given = [facts.name, *(fact.value for fact in facts.all if fact.role in ("name", "full_name", "birth_name"))]
    whole = list(dict.fromkeys(filter(None, map(without_notes, given))))
    surname, own_words = short_name(facts), set(" ".join(whole).split())
    with_given_name = re.compile(rf"\b([A-Z]\w+) {re.escape(surname)}\b")
    for sentence in sentences:
        for found in with_given_name.finditer(sentence.text):
            if found[1] in own_words:
                return [*whole, surname]
            if roots(found[1]) and not _NO_GIVEN_NAME.fullmatch(found[1]):
                return whole
    return [*whole, surname]


def _statements(sentences: Sequence[Sentence], names: list[str]) -> Iterator[_Statement]:
    """A "he" or "she" counts only straight after a sentence that is about the person and names nobody else."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    subject = re.compile(
        rf"{_OPENER}(?:{choices}|(?P<pronoun>[Hh]e|[Ss]he))(?: \([^()]*\))? (?!and |or |of )(?P<predicate>[a-z].*)"
    )
    open_paragraph = None
    for sentence in sentences:
        text = _FOOTNOTE.sub("", sentence.evidence.text)
        found = subject.fullmatch(unjoined(text))
        if not found or (found["pronoun"] and sentence.paragraph != open_paragraph):
            open_paragraph = None
            continue
        yield _Statement(found[0], found["predicate"], (found["pronoun"] or "").lower(), sentence.evidence)
        open_paragraph = None if _may_name_another(found["predicate"]) else sentence.paragraph


def _may_name_another(predicate: str) -> bool:
    """A name after "in", "at" or "the" is taken for a place or a thing."""
    rest = re.sub(r"\b(?:in|at|the|an?) [A-Z][\w-]*(?:,? (?:of |for )?[A-Z][\w-]*)*", "", predicate)
    has_relative = re.search(r"\b(?:father|mother|son|daughter|brother|sister|wife|husband|friend|teacher)\b", rest)
    return bool(has_relative) or any(word not in MONTHS for word in re.findall(r"\b[A-Z]\w+", rest))


def _stands_alone(statement: _Statement) -> bool:
    """Whether a pupil could read it with nothing before it. Birth and death are left to the fields."""
    text = statement.text
    is_whole = text.endswith((".", ".”", '."')) and text.count("“") == text.count("”") and text.count('"') % 2 == 0
    repeats_life = _EVENT.match(statement.predicate) or re.search(r"\([^()]*\d{3}[^()]*\) (?:is|was) ", text)
    leans = _LEANING.search(text) or points_at_layout(text) or is_personal(re.sub(r"(?<=[A-Z]ar) I\b", "", text))
    has_length = _LEAST_WORDS <= len(text.split()) <= _MOST_WORDS
    return is_whole and has_length and not (repeats_life or leans or _MID_STORY.match(statement.predicate))


def _new_share(statement: _Statement, covered: set[str]) -> float:
    said = roots(statement.predicate)
    return len(said - covered) / len(said) if said else 0.0


def _worth(statement: _Statement, place: int, covered: set[str]) -> float:
    """Deeds count most, then an early place, since an article starts with what matters, and then what is new."""
    deeds = min(2, len(_DEEDS.findall(statement.predicate)))
    earliness = 2 / (1 + place / 4)
    return deeds + earliness + _new_share(statement, covered)
