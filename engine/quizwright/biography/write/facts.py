"""An infobox's rows as facts that are used up one by one."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date

from quizwright.biography.infobox import Infobox, tidy
from quizwright.biography.roles import number_of, role_of
from quizwright.biography.values import comma_items, is_open, items, span, split_event, year_of
from quizwright.biography.write.english import listed

OLDEST_AGE = 118
MAX_ITEMS = 6
POST_ROLES = (
    *("office", "order", "term", "reign", "term_start", "term_end", "coronation", "predecessor", "successor"),
    *("superior", "state", "district", "constituency", "state_house", "state_senate", "ambassador_from"),
)

_SPORTING_ROLES = ("sport", "ranking", "turned_pro", "medals", "national_team", "current_team")
_SPORTING_KIND = re.compile(r"(?i)sport|athlet|player|ball|cricket|cycl|swim|ski|skat|gymnast|box|driver|rider|golf")
# A "title" may be a form of address, or a count of championships.
_NO_OFFICE = re.compile(r"(?i)(?:Mrs?|Ms|Mx|Miss|Dr|Prof|Professor|Sir|Dame|Rev|Lord|Lady)\.?|\d+\b.*")


@dataclass(frozen=True, eq=False)
class Fact:
    """One field, or the part of one that has this role. Facts of one office or team share a `number`."""

    field: str
    value: str
    role: str
    number: int = 0


class Facts:
    """What is left to say. `take` uses a fact up, so no later sentence can return to it."""

    def __init__(self, infobox: Infobox) -> None:
        self.name = tidy(infobox.fields).name
        self.all = list(_facts(infobox))
        self.unused = list(self.all)
        self.shortened: list[str] = []
        self._cited: list[Fact] = []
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
        """The items of those lists, each once."""
        found = self.find(role)
        self.use(*found)
        return list({item.casefold(): item for fact in found for item in split(fact.value)}.values())

    def take_list(
        self, role: str, fit: Callable[[str], str] = str, split: Callable[[str], list[str]] = comma_items
    ) -> str:
        """Those items in prose. Only the first few of a long list are given."""
        fields = [fact.field for fact in self.find(role)]
        parts = [self._with_own_name(fit(item), item).replace(") (", ", ") for item in self.take_items(role, split)]
        if len(parts) <= MAX_ITEMS + 2:
            return listed(parts)
        self.shortened += fields
        return f"{listed(parts[:MAX_ITEMS])}, among others"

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

    def _with_own_name(self, phrase: str, item: str) -> str:
        """The "Hawking" of "Hawking radiation" keeps its capital, though it looks like a common word."""
        first = item.split()[0]
        return phrase.replace(first.lower(), first, 1) if " " in item and first in self.name.split() else phrase

    def _is_dead(self) -> bool:
        if self.has("death_date", "death_place", "death_cause", "burial", "dead", "disappeared"):
            return True
        dated = ("birth_date", "term", "reign", "term_start", "active", "service_years", "team_years")
        years = [year for role in dated if (year := year_of(self.peek(role))) is not None]
        return bool(years) and date.today().year - years[0] > OLDEST_AGE


def _facts(infobox: Infobox) -> Iterator[Fact]:
    rows = tidy(infobox.fields).fields
    is_template = any(role_of(field) == "kind" for field, _ in rows)
    offices = {number_of(field) for field, _ in rows if role_of(field) in ("office", "order", "state", "constituency")}
    post, seen = 0, set[str]()
    for field, value in rows:
        role, number = _role_among(field, value, rows), number_of(field)
        if role in ("birth_date", "death_date"):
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


def _role_among(field: str, value: str, rows: tuple[tuple[str, str], ...]) -> str:
    """The role of a field whose meaning turns on its value or on the other fields."""
    role, label, said = role_of(field), field.casefold(), value.casefold()
    if role in ("alive", "dead"):
        return "dead" if said in (("no", "n", "false") if role == "alive" else ("yes", "y", "true")) else "detail"
    if (label == "status" and said in ("dead", "deceased")) or (role == "death_date" and said == "unknown"):
        return "dead"
    if label == "titles" and (_is_sporting(rows) or re.search(r"champion|\bcup\b", said)):
        return "highlights"
    if role == "event" and not _is_sporting(rows):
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
    if role == "death_date" and (is_open(value) or value.casefold() in ("no", "false")):
        return
    name, day, place = split_event(value)
    if role == "death_date" and re.match(r"(?i)of |from ", place):
        yield Fact(field, place.split(maxsplit=1)[1], "death_cause")
        place = ""
    parts = {"birth_name" if role == "birth_date" else "": name, role: day, role.replace("date", "place"): place}
    yield from (Fact(field, ", ".join(items(part)), each) for each, part in parts.items() if part)
