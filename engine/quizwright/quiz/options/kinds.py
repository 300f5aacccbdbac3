"""Varies a key with the model-written lists in `assets/kinds/`: things of one kind, such as organelles or oceans.

A line is `description: member | member | ...`, and a member is its forms in a fixed order: `nucleus/nuclei`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from quizwright.core.assets import asset_path
from quizwright.documents.source import Source
from quizwright.languages.current import is_english
from quizwright.languages.words import joined, roots
from quizwright.models.runtime import Models
from quizwright.quiz.records import Draft

_LONGEST_MEMBER_WORDS = 6
_MOST_LISTS, _MOST_GIVEN = 2, 6
_LEAST_FIT = 0.25


@dataclass(frozen=True)
class Kind:
    description: str
    members: tuple[tuple[str, ...], ...]

    @property
    def text(self) -> str:
        return f"{self.description}: {', '.join(forms[0] for forms in self.members)}"


@dataclass(frozen=True)
class Variation:
    """A key with `replaced` changed to each other member of its kind in turn, the most familiar first."""

    kind: Kind
    replaced: str
    options: tuple[str, ...]


def of_the_same_kind(draft: Draft, source: Source, models: Models) -> list[str]:
    """For a key that is a member of some lists, the others of those nearest to the question in sense."""
    if not is_english():
        return []
    found = [each for key in _casings(draft.key) for each in variations(key) if roots(each.replaced) == roots(key)]
    if not found:
        return []
    vectors = models.embed([f"{draft.stem} {draft.key}", *(variation.kind.text for variation in found)])
    fits = vectors[1:] @ vectors[0]
    nearest = [found[place] for place in (-fits).argsort()[:_MOST_LISTS] if fits[place] >= _LEAST_FIT]
    members = dict.fromkeys(member for variation in nearest for member in variation.options)
    options = [each for each in members if not roots(each) <= roots(draft.stem)]
    options.sort(key=lambda text: not all(map(source.sentence_count, roots(text))))
    return options[:_MOST_GIVEN]


def variations(key: str) -> Iterator[Variation]:
    """One for each kind that some of the key's words belong to. Words inside a longer member are left alone."""
    spans = [match.span() for match in re.finditer(r"\w[\w.-]*\w|\w", key)]
    taken: set[int] = set()
    for size in range(min(len(spans), _LONGEST_MEMBER_WORDS), 0, -1):
        for first in range(len(spans) - size + 1):
            start, end = spans[first][0], spans[first + size - 1][1]
            found = _index().get(key[start:end], [])
            if found and roots(key[start:end]) and taken.isdisjoint(range(first, first + size)):
                taken.update(range(first, first + size))
                yield from (_varied(key, start, end, *place) for place in found)


def is_listed(text: str) -> bool:
    """Whether the text is a member of some list, and so a real thing."""
    return bool(_places_of(text))


def are_siblings(first: str, second: str) -> bool:
    """Whether they are two members of one list, and so two different things."""
    return any(
        kind is other_kind and member != other_member
        for (kind, member, _), (other_kind, other_member, _) in product(_places_of(first), _places_of(second))
    )


def _places_of(text: str) -> list[tuple[Kind, int, int]]:
    bare = [re.sub(r"^(?:(?:in|on|at|from) )?(?:(?:the|an?) )?", "", each) for each in _casings(text)]
    return [place for each in bare for place in _index().get(each, [])]


def _casings(option: str) -> list[str]:
    """An option has a capital whether it is a name or not."""
    return list(dict.fromkeys([option[:1].lower() + option[1:], option]))


def _varied(key: str, start: int, end: int, kind: Kind, member: int, form: int) -> Variation:
    before, others = key[:start], [forms for index, forms in enumerate(kind.members) if index != member]
    if kind.members[member][form].startswith("the "):
        before = re.sub(r"\b[Tt]he $", "", before)
    fillers = [forms[min(form, len(forms) - 1)] for forms in others]
    # A name brings its own "the", but only where the key has room for one.
    if re.search(r"\b(?:[Tt]he|[Aa]n?) $", before) or (key[end:] and before == key[:start]):
        fillers = [filler.removeprefix("the ") for filler in fillers]
    return Variation(kind, key[start:end], tuple(joined(before, filler, key[end:]) for filler in fillers))


@cache
def _index() -> dict[str, list[tuple[Kind, int, int]]]:
    """For each form of each member: its kinds, and its place in them."""
    index = defaultdict(list)
    for path in sorted(asset_path("kinds").glob("*.txt")):
        for line in filter(None, path.read_text("utf-8").splitlines()):
            description, _, members = line.partition(": ")
            kind = Kind(description, tuple(tuple(member.split("/")) for member in members.split(" | ")))
            for member, forms in enumerate(kind.members):
                for text in dict.fromkeys(forms):
                    index[text.removeprefix("the ")].append((kind, member, forms.index(text)))
    return index
