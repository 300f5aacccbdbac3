"""Finds drafts whose key is only one of several answers that their sentence lists."""

import re
from collections.abc import Iterator, Sequence

from quizwright.glossary.phrases import Phrase, phrases
from quizwright.languages.vocabulary import vocabulary
from quizwright.languages.words import roots
from quizwright.models.runtime import Models
from quizwright.quiz.checks.keys import opinions
from quizwright.quiz.records import Draft

# What parts the last two members of a list: an "and" or an "or", in any of the languages.
_CONJUNCTION = re.compile(r",? (?:and|or|y|o|et|ou|und|oder|e)")
_RIGHT_TOO = 0.95


def one_of_many(drafts: Sequence[Draft], models: Models) -> set[Draft]:
    """Those that the key's neighbour in a list answers as well. Such a list may go on beyond the text, too."""
    cases = [(draft, neighbour) for draft in drafts for neighbour in _neighbours(draft)]
    return {draft for (draft, _), chance in zip(cases, opinions(cases, models), strict=True) if chance >= _RIGHT_TOO}


def _neighbours(draft: Draft) -> Iterator[str]:
    text, key = draft.sentence.text, roots(draft.key)
    article = vocabulary().any_article
    members = [phrase for phrase in phrases(text) if phrase.is_whole and not phrase.is_list]

    def are_parted(first: Phrase, second: Phrase) -> bool:
        between = re.sub(rf"(?: {article})?[ '’]$", "", text[first.end : second.start])
        return bool(_CONJUNCTION.fullmatch(between)) or (between == "," and second.is_closed)

    for own in (each for each in members if key <= roots(each.words)):
        for other in members:
            if (are_parted(own, other) or are_parted(other, own)) and not roots(other.words) <= roots(draft.stem):
                yield other.words
