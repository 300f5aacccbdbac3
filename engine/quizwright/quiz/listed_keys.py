"""Picks keys that are members of a list of one kind, since their distractors are the surest."""

import re
from collections.abc import Sequence

from quizwright.documents.source import Sentence
from quizwright.languages.en.words import roots, share_in, words
from quizwright.models.runtime import Models
from quizwright.quiz import kinds
from quizwright.quiz.features import is_in_list

_LEAST_FIT = 0.3


def listed_keys(sentences: Sequence[Sentence], models: Models) -> list[tuple[Sentence, str]]:
    """The things in the sentences that have a list which fits them there, the best fit first."""
    found = [
        (sentence, key, variation.kind)
        for sentence in sentences
        for variation in kinds.variations(sentence.text)
        if (key := _whole_phrase(variation.replaced, sentence))
    ]
    if not found:
        return []
    vectors = models.embed([text for sentence, _, kind in found for text in (sentence.text, kind.text)])
    fits = (vectors[::2] * vectors[1::2]).sum(axis=1)
    ranked = sorted(zip(fits, found, strict=True), key=lambda each: -each[0])
    return list(dict.fromkeys((sentence, key) for fit, (sentence, key, _) in ranked if fit >= _LEAST_FIT))


def _whole_phrase(member: str, sentence: Sentence) -> str:
    """The member with its article, if it comes once, is not the topic, and is not part of a longer phrase or a list."""
    parts = re.split(rf"\b((?:[Tt]he |[Aa]n? )?{re.escape(member)})\b", sentence.text)
    if len(parts) != 3 or share_in(member, sentence.topic) == 1 or is_in_list(member, sentence.text):
        return ""
    before, phrase, after = parts
    starts = phrase != member or member[0].isupper() or not roots(" ".join(words(before)[-1:]))
    ends = not re.match(r"[-’']| of\b", after) and (not after.startswith(" ") or not roots(" ".join(words(after)[:1])))
    return phrase.removesuffix(member).lower() + member if starts and ends else ""
