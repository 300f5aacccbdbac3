"""Checks a sentence against the fields that it claims to rest on."""

import re
from collections.abc import Iterable

from quizwright.biography.countries import nationality_adjective
from quizwright.biography.roles import in_words
from quizwright.biography.values import years_in
from quizwright.biography.write.callings import calling
from quizwright.biography.write.english import count_in_words
from quizwright.biography.write.facts import Fact

GRAMMAR = """
a an the and or of in on at to for from as by with under since until among other others including also who whose that s
several between is was are were has have had been he she they his her their include included
"""
# The words that may state a field's meaning. A sentence may use them only if it rests on such a field.
_WORDING = {
    "birth_date birth_place birth_country birth_name parents father mother": "born",
    "death_date death_place death_cause": "died death cause aboard",
    "missions": "flew",
    "citizenship": "citizen held",
    "burial": "buried resting place",
    "origin": "comes come came",
    "house": "belongs belong belonged member house",
    "name full_name alias known_as": "full name known",
    "education degree": "studied attended educated earned education",
    "advisor": "supervised",
    "thesis": "wrote thesis",
    "office order reign term term_start constituency district state": "served represented reigned district",
    "state_house state_senate": "served member house representatives senate",
    "ambassador_from": "served ambassador",
    "predecessor successor superior coronation": "role succeeded succeeding served crowned",
    "party": "politician party member belongs belong belonged political affiliation affiliations",
    "other_party": "other political affiliations",
    "disappeared disappeared_place": "disappeared",
    "branch rank commands battles": "served held rank ranks commands commanded took part",
    "position teams current_team debut_team": "plays play played first competed",
    "teams team_years": "former",
    "teams managed national_team": "more than one team teams",
    "national_goals": "scored goal goals",
    "active": "career lasted began",
    "national_team national_caps country": "international level represented made appearance appearances",
    "managed": "coach worked",
    "turned_pro draft_year draft_team": "turned professional drafted",
    "retired final_year": "retired former",
    "event ranking": "competed reached highest ranking",
    "australian_open french_open wimbledon us_open": "won australian french us open",
    "genre fields workplaces later_work active": "works work worked other later active field genres",
    "genre": "perform performs performed write writes wrote",
    "instrument": "sings sing sang plays play played",
    "bands associates label movement": "member associated recorded",
    "interests influences influenced students": "interests interested influences influenced students",
    "known_for works ideas achievements": "known being notable works ideas achievements",
    "awards medals highlights": "honours received won career highlights",
    "spouse partner": "married never partner partners",
    "children relatives": "child children parent no relatives",
    "residence": "lives live lived",
}


def words_of(text: str) -> list[str]:
    """The words and numbers, in lower case."""
    return re.findall(r"[^\W_]+", text.casefold())


def unsupported(sentence: str, facts: Iterable[Fact], name: str) -> list[str]:
    """The sentence's names, numbers and other words that neither the facts nor the person's name give."""
    known = set(words_of(f"{GRAMMAR} {name}"))
    for fact in facts:
        known.update(words_for(fact))
    return [word for word in words_of(sentence) if word not in known]


def words_for(fact: Fact) -> list[str]:
    """The words that a sentence may use because it rests on this fact."""
    return words_of(f"{in_words(fact.field)} {fact.value} {_implied(fact)}")


def _implied(fact: Fact) -> str:
    """Other words for the same fact: "French" for France, "physicist" for physics, 1986 for 1958–86."""
    words = [wording for roles, wording in _WORDING.items() if fact.role in roles.split()]
    words += map(str, years_in(fact.value))
    if fact.role in ("nationality", "citizenship"):
        words += [nationality_adjective(part.strip()) for part in re.split(r"[;,/]| and ", fact.value)]
    if fact.role == "children":
        words += map(count_in_words, re.findall(r"\d+", fact.value))
    if not fact.role:
        # "Likes" becomes "they like", and "Siblings: 0" becomes "no siblings".
        words += [fact.field.removesuffix("s"), "no" * (fact.value == "0")]
    return " ".join([*words, fact.role, calling(fact)])
