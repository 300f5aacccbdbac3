"""An infobox's rows as facts that are used up one by one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from quizwright.biography.infobox import Infobox, tidy
from quizwright.biography.roles import number_of, role_of
from quizwright.biography.values import comma_items, in_years, is_open, items, span, split_event, year_of
from quizwright.biography.write.english import listed
from quizwright.biography.write.stand_ins import DEATH_ROLES, is_no, is_yes, role_for, without_unknowns

OLDEST_AGE = 118
MAX_ITEMS = 6
ITEMS_FOR_PUPILS = 4
LEADING_ITEMS = 3
# The first items of these lists are only the earliest, so pupils get as many as anyone.
_IN_ORDER_OF_TIME = ("battles", "commands", "missions", "children")
POST_ROLES = (
    *("office", "order", "term", "reign", "term_start", "term_end", "coronation", "predecessor", "successor"),
    *("superior", "state", "district", "constituency", "state_house", "state_senate", "ambassador_from"),
)

# What may stand beside a date in place of where it happened.
_CAUSE = re.compile(
    r"(?i)^(?:killed|murder(?:ed)?|assassinat\w+|execut\w+|drown\w+|shot|hanged|beheaded|poison\w+|burn(?:ed|t) at)\b"
    r"|\b(?:cancer|illness|disease|old age|plague|accident|crash|attack|failure|fever|tuberculosis|pneumonia|stroke"
    r"|natural causes|suicide|overdose|cholera|smallpox|malaria|typhoid|typhus|influenza|flu|covid(?:-19)?|wounds)$"
)
_NO_PLACE = re.compile(
    r"(?i)young|old|early|recently|suddenly|peacefully|unmarried|childless|penniless|blind|deaf|poor|rich|enslaved|free"
    r"|prematurely|posthumously|twins?|long ago|last \w+|(?:as|into|during|while|when|after|before|to) .*"
)
_CALLING = re.compile(
    r"(?:[\w.]+ ){0,3}(?:(?:astro|cosmo|taiko)naut|(?:anti)?pope|cardinal|(?:arch)?bishop|patriarch|priest|saint)"
)
_SPORTING_ROLES = ("sport", "ranking", "turned_pro", "medals", "national_team", "current_team")
_SPORTING_KIND = re.compile(r"(?i)sport|athlet|player|ball|cricket|cycl|swim|ski|skat|gymnast|box|driver|rider|golf")
_LETTERS_AFTER_NAME = re.compile(
    r"(?<=[a-z.]),?(?: (?:[OMCDKG]BE|[KD]C[BM]G?|GC[BM]G?|[KGD]?CVO|OM|CH|KG|PC|QC|KC|MP|VC|DSO|P?RA|[FP]RS[A-Z]?"
    r"|FBA|Ph\.?D\.?),?)+$"
)
# A "title" may be a form of address, or a count of championships.
_NO_OFFICE = re.compile(r"(?i)(?:Mrs?|Ms|Mx|Miss|Dr|Prof|Professor|Sir|Dame|Rev|Lord|Lady)\.?|\d+\b.*")


@dataclass(frozen=True, eq=False)
class Fact:
    """One field, or the part of one that has this role. Facts of one office or team share a `number`."""

    field: str
    value: str
    role: str
    number: int = 0
    # The value is only those items of a run-together list that could be told apart, which may be none.
    is_partial: bool = False


class Facts:
    """What is left to say. `take` uses a fact up, so no later sentence can return to it."""

    def __init__(self, infobox: Infobox) -> None:
        self.all = list(_facts(infobox))
        self.name = _known_name(self.all) or _LETTERS_AFTER_NAME.sub("", tidy(infobox.fields).name)
        self.unused = list(self.all)
        self.shortened: list[str] = []
        self.run_together: list[str] = []
        self.is_for_pupils = False
        self._cited: list[Fact] = []
        self._given: dict[str, list[str]] = {}
        self.is_dead = self._is_dead()

    def find(self, role: str, number: int | None = None) -> list[Fact]:
        """The unused facts with this role."""
        return [fact for fact in self.unused if fact.role == role and number in (None, fact.number)]

    def peek(self, role: str, number: int | None = None) -> str:
        """Their values as one list, without using them up."""
        return "; ".join(dict.fromkeys(fact.value for fact in self.find(role, number)))

    def take(self, role: str, number: int | None = None) -> str:
        """Their values as one list, for the sentence in hand."""
        value = self.peek(role, number)
        self.use(*self.find(role, number))
        return value

    def take_items(self, role: str, split: Callable[[str], list[str]] = comma_items) -> list[str]:
        """The items of those lists, each once, less any that `take_first` gave."""
        parts = self._items(role, split)
        self.use(*self.find(role))
        return parts

    def take_first(
        self,
        role: str,
        fit: Callable[[str], str] = str,
        split: Callable[[str], list[str]] = comma_items,
        *,
        count: int | None = None,
    ) -> str:
        """The first items in prose, leaving the rest for a later sentence. Without a `count`, one is not left alone."""
        parts = self._items(role, split)
        if len(parts) <= (count or LEADING_ITEMS + 1):
            return self.take_list(role, fit, split)
        self.cite(*self.find(role))
        self._given[role] = parts[: count or LEADING_ITEMS]
        return self._in_prose(self._given[role], fit)

    def is_begun(self, role: str) -> bool:
        """Whether an earlier sentence gave the first items of this list."""
        return role in self._given

    def take_list(
        self, role: str, fit: Callable[[str], str] = str, split: Callable[[str], list[str]] = comma_items
    ) -> str:
        """Those items in prose. Only the first few of a long list are given."""
        fields = [fact.field for fact in self.find(role)]
        parts = self.take_items(role, split)
        most, spare = MAX_ITEMS, 2
        if self.is_for_pupils and role not in _IN_ORDER_OF_TIME:
            most, spare = LEADING_ITEMS if self.is_begun(role) else ITEMS_FOR_PUPILS, 1
        if len(parts) <= most + spare:
            return self._in_prose(parts, fit)
        self.shortened += fields
        return f"{self._in_prose(parts[:most], fit)}, among others"

    def cut(self, fact: Fact, value: str) -> None:
        """Keep only `value` of a fact."""
        self.unused[self.unused.index(fact)] = replace(fact, value=value)
        if len(value) < len(fact.value):
            self.shortened.append(fact.field)

    def mend(self, fact: Fact, value: str | None = None, *, role: str | None = None) -> None:
        """Put a fact right, for every pattern."""
        self._swap(fact, replace(fact, value=value or fact.value, role=role or fact.role))

    def keep_part(self, fact: Fact, parts: list[str]) -> None:
        """Keep only these items of a list that ran together. A career can still be told without its teams' names."""
        self.run_together.append(fact.field)
        if parts or fact.role in ("teams", "managed"):
            self._swap(fact, replace(fact, value="; ".join(parts), is_partial=True))
        else:
            self.mend(fact, role="detail")

    def set_aside(self, *facts: Fact) -> None:
        """Keep facts from every pattern. They stay unused, so a notice names them."""
        self.unused = [replace(fact, role="detail") if fact in facts else fact for fact in self.unused]

    def dated(self, phrase: str) -> str:
        """A phrase with dates in it, of which pupils get only the years."""
        return in_years(phrase) if self.is_for_pupils else phrase

    def use(self, *facts: Fact) -> None:
        """Use facts up, for the sentence in hand."""
        self.cite(*facts)
        self.unused = [fact for fact in self.unused if fact not in facts]

    def discard(self, role: str) -> None:
        """Use up facts that need no words of their own."""
        self.unused = [fact for fact in self.unused if fact.role != role]

    def cite(self, *facts: Fact) -> None:
        """Note that the sentence in hand rests on facts that it does not use up."""
        self._cited += facts

    def cited(self) -> tuple[Fact, ...]:
        """The facts behind the sentence in hand. The next sentence starts with none."""
        cited, self._cited = tuple(self._cited), []
        return cited

    def numbers(self, *roles: str) -> list[int]:
        """The numbers of the unused facts with these roles."""
        return sorted({fact.number for fact in self.unused if fact.role in roles})

    def tense(self, present: str, past: str) -> str:
        """The form of a verb that suits the person."""
        return past if self.is_dead else present

    def has(self, *roles: str) -> bool:
        """Whether the infobox has any such fact, used or not."""
        return any(fact.role in roles for fact in self.all)

    def _swap(self, old: Fact, new: Fact) -> None:
        self.all[self.all.index(old)] = self.unused[self.unused.index(old)] = new

    def _items(self, role: str, split: Callable[[str], list[str]]) -> list[str]:
        parts = {item.casefold(): item for fact in self.find(role) for item in split(fact.value)}
        return [item for item in parts.values() if item not in self._given.get(role, ())]

    def _in_prose(self, parts: list[str], fit: Callable[[str], str]) -> str:
        return listed([self._with_own_name(fit(item), item).replace(") (", ", ") for item in parts])

    def _with_own_name(self, phrase: str, item: str) -> str:
        """The "Hawking" of "Hawking radiation" keeps its capital, though it looks like a common word."""
        first = item.split()[0]
        return phrase.replace(first.lower(), first, 1) if " " in item and first in self.name.split() else phrase

    def _is_dead(self) -> bool:
        if self.has(*DEATH_ROLES, "dead", "disappeared_place", "disappeared_status"):
            return True
        dated = ("birth_date", "term", "reign", "term_start", "active", "service_years", "team_years")
        years = [year for role in dated if (year := year_of(self.peek(role))) is not None]
        return bool(years) and date.today().year - years[0] > OLDEST_AGE


def _known_name(facts: list[Fact]) -> str:
    return next((fact.value for fact in facts if fact.role == "known_name"), "")


def _facts(infobox: Infobox) -> Iterator[Fact]:
    rows = tidy(infobox.fields).fields
    is_template = any(role_of(field) == "kind" for field, _ in rows)
    offices = {number_of(field) for field, _ in rows if role_of(field) in ("office", "order", "state", "constituency")}
    post, seen = 0, set[str]()
    for field, value in rows:
        value = without_unknowns(value)
        role, number = _role_among(field, value, rows), number_of(field)
        if (suited := role_for(value, role)) != role:
            yield from _stand_in(field, value, role, suited)
        elif role == "death_date" and _is_an_age(value, rows):
            yield from (Fact(field, value, "detail"), Fact(field, value, "dead"))
        elif role in ("birth_date", "death_date"):
            yield from _event(field, value, role)
        elif role == "life" and (life := span(value)):
            yield from _event(field, life[0], "birth_date")
            yield from _event(field, life[1], "death_date")
        elif role == "office" and _NO_OFFICE.fullmatch(value):
            yield Fact(field, value, "detail")
        elif role in POST_ROLES and not number and not is_template:
            # Without numbers to go by, a second office or a second set of dates starts another post.
            if role in seen and role in ("office", "term", "reign", "term_start"):
                post, seen = post + 1000, set()
            seen.add(role)
            yield Fact(field, value, role, post)
        else:
            # Wikipedia shows predecessor1 under the first office, unless there is an office1.
            yield Fact(field, value, role, 0 if role in POST_ROLES and number == 1 and 1 not in offices else number)


def _stand_in(field: str, value: str, role: str, suited: str) -> Iterator[Fact]:
    yield Fact(field, value, suited)
    if suited == "remark" and role in DEATH_ROLES and not re.match(r"(?i)not?\b", value):
        yield Fact(field, value, "dead")


def _is_an_age(value: str, rows: tuple[tuple[str, str], ...]) -> bool:
    """ "Died: 74" is no year for someone who was born in 1950."""
    born = next((year_of(each) for field, each in rows if role_of(field) == "birth_date"), None)
    age = re.fullmatch(r"(?i)(aged? |at )?(\d{1,3})", value)
    return age is not None and bool(age[1] or (born or 0) > OLDEST_AGE + int(age[2]))


def _role_among(field: str, value: str, rows: tuple[tuple[str, str], ...]) -> str:
    """The role of a field whose meaning turns on its value or on the other fields."""
    role, label, said = role_of(field), field.casefold(), value.casefold()
    if role in ("alive", "dead"):
        if role == "dead" and year_of(value):
            return "death_date"
        is_dead = is_no(value) if role == "alive" else is_yes(value) or said == "1"
        return "dead" if is_dead or said in ("dead", "deceased") else "alive"
    if role == "known_name" and (len(comma_items(value)) > 1 or re.search(r'^the |[("“]', said)):
        # An epithet or a list cannot head the biography.
        return "known_as"
    if label == "status" and said in ("dead", "deceased"):
        return "dead"
    if label == "status" and re.search(r"(?:declared|presumed) (?:legally )?dead", said):
        return "disappeared_status"
    if (label == "type" and _CALLING.fullmatch(said)) or ("prefix" in label and "pope" in said.split()):
        return "calling"
    if label == "titles" and (_is_sporting(rows) or re.search(r"champion|\bcup\b", said)):
        return "highlights"
    if role == "event" and not _is_sporting(rows) and not re.search(r"slalom|downhill|^(?:road|track)$", said):
        return "fields" if label.startswith("discipline") else ""
    if role == "teams" and label in ("club", "clubs") and "club" in said and not _is_sporting(rows):
        return ""
    if label == "role" and _is_sporting(rows):
        return "position"
    if label == "school" and any(role_of(other) in ("interests", "ideas") for other, _ in rows):
        is_philosopher = any(other.casefold() in ("era", "region") for other, _ in rows)
        return "movement" if is_philosopher else role
    return "" if role == "missions" and not re.search(r"\d", value) else role


def _is_sporting(rows: tuple[tuple[str, str], ...]) -> bool:
    return any(
        role_of(field) in _SPORTING_ROLES or (role_of(field) == "kind" and _SPORTING_KIND.search(value))
        for field, value in rows
    )


def _event(field: str, value: str, role: str) -> Iterator[Fact]:
    if role == "death_date" and is_open(value):
        return
    name, day, place = split_event(value)
    name, place = (part if role_for(part, "birth_place") == "birth_place" else "" for part in (name, place))
    if role == "death_date" and re.match(r"(?i)of |from ", place):
        yield Fact(field, place.split(maxsplit=1)[1], "death_cause")
        place = ""
    elif role == "death_date" and _CAUSE.search(place.partition(",")[0]):
        yield Fact(field, place, "death_cause")
        place = ""
    elif _NO_PLACE.fullmatch(place) or not (name or day or place):
        yield from _stand_in(field, value, role, "remark")
        place = ""
    parts = {"birth_name" if role == "birth_date" else "": name, role: day, role.replace("date", "place"): place}
    yield from (Fact(field, ", ".join(items(part)), each) for each, part in parts.items() if part)
