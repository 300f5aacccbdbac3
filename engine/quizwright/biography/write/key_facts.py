"""The few facts that a display sheet sets out beside the prose, each in its field's own words."""

from collections.abc import Callable, Iterator

from quizwright.biography.values import comma_items, items
from quizwright.biography.write.facts import Facts
from quizwright.biography.write.work import institutions, titles
from quizwright.core.results import KeyFact

_MOST_FACTS, _MOST_ITEMS, _MOST_CHARACTERS = 5, 3, 90
_EVENTS = {"Born": ("birth_date", "birth_place", "birth_country"), "Died": ("death_date", "death_place")}
# In the order of their worth to a pupil, each with the way that its list is parted.
_LISTS: dict[str, tuple[str, Callable[[str], list[str]]]] = {
    "Known for": ("known_for", comma_items),
    "Office": ("office", items),
    "Works": ("works", titles),
    "Achievements": ("achievements", items),
    "Honours": ("awards", comma_items),
    "Occupation": ("occupation", comma_items),
    "Ideas": ("ideas", comma_items),
    "Missions": ("missions", comma_items),
    "Rank": ("rank", items),
    "Sport": ("sport", comma_items),
    "Position": ("position", comma_items),
    "Teams": ("teams", comma_items),
    "Highest ranking": ("ranking", items),
    "Nationality": ("nationality", comma_items),
    "Education": ("education", institutions),
}


def key_facts(facts: Facts) -> tuple[KeyFact, ...]:
    """Birth, death and the best of the rest. No fact is used up."""
    return (*_events(facts), *_lists(facts))[:_MOST_FACTS]


def _events(facts: Facts) -> Iterator[KeyFact]:
    for label, roles in _EVENTS.items():
        found = [max(given, key=lambda fact: len(fact.value)) for role in roles if (given := facts.find(role))]
        if found:
            yield KeyFact(label, ", ".join(fact.value for fact in found))


def _lists(facts: Facts) -> Iterator[KeyFact]:
    for label, (role, split) in _LISTS.items():
        # Beside an "office", a "title" is a lesser one.
        found = sorted(facts.find(role), key=lambda fact: fact.field.casefold() == "title")
        parts = list(dict.fromkeys(part for fact in found for part in split(fact.value)))
        shown = parts[: 1 if role == "office" else _MOST_ITEMS]
        while len("; ".join(shown)) > _MOST_CHARACTERS:
            shown.pop()
        if shown:
            yield KeyFact(label, "; ".join(shown))
