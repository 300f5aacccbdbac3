"""Ranks the phrases of a whole document by how much each looks like a key term, with no model."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from quizwright.documents.source import Sentence, Source
from quizwright.glossary import wording
from quizwright.glossary.phrases import Key, Phrase, key_of, phrases
from quizwright.glossary.rarity import rarity_of
from quizwright.glossary.uses import Use
from quizwright.languages.current import current_language, is_english

# A longer run with no full stop is a list or a table.
_MOST_SENTENCE_CHARACTERS = 500
_LEAST_LETTERS = 2
# These are words of meaning to the stemmer, but no English term starts or ends with one.
_EDGE = (
    "(?:along|among|between|under|over|after|before|across|against|around|toward|towards|without|near|like|unlike|not"
    "|no|only|more|less|even|now|still|often|called|known|termed|named|includes?|including|using|one|moreover|largest|smallest"
    "|above|below|discussed|described|mentioned|shown)"
)
# Before other words these are verbs, so the phrase is a clause.
_VERB = "(?:produce|make|contain|form|use|cause|secrete|release|give|become|create|provide|require|carrie)s"
_FRAGMENT = re.compile(rf"(?i)^{_EDGE}(?: |$)| {_EDGE}$|(?:^| ){_VERB} (?!of )")
_WEIGHTS = {"recurs": 1.0, "rarity": 1.5, "is_introduced": 2.0, "is_marked": 0.7, "heads": 0.8, "is_compound": 0.8}


@dataclass(frozen=True)
class Candidate:
    """A term as the glossary would list it, and the first use of it in each sentence that has it."""

    term: str
    key: Key
    uses: tuple[Use, ...]
    score: float = 0.0
    heads: bool = False

    @property
    def is_defined(self) -> bool:
        return any(use.is_introduced for use in self.uses)

    @property
    def is_name(self) -> bool:
        return self.term[0].isupper() and any(use.is_name for use in self.uses)

    @property
    def is_named(self) -> bool:
        """Whether an English text says that something is called so."""
        return any(use.is_named for use in self.uses)


class TermIndex:
    """Where each phrase of these sentences is used."""

    def __init__(self, source: Source, sentences: Sequence[Sentence]) -> None:
        self._uses: dict[Key, dict[int, Use]] = defaultdict(dict)
        self._sentences = [each for each in sentences if _is_usable(each, source)]
        for sentence in self._sentences:
            for phrase in phrases(sentence.text):
                self._uses[phrase.key].setdefault(sentence.index, Use(sentence, phrase))
        headings = {part for sentence in sentences for part in sentence.topic.split(": ")}
        self._in_headings = {phrase.key for heading in headings for phrase in phrases(heading) if phrase.is_whole}
        self._plausible = list(filter(self._is_plausible, self._uses))
        self._nested = _nested_counts({key: tuple(self._uses[key].values()) for key in self._plausible})

    def ranked(self) -> list[Candidate]:
        """The likeliest first."""
        candidates = map(self._scored, self._plausible)
        free = (each for each in candidates if len(each.uses) > self._nested[each.key] or each.is_named)
        return sorted(free, key=lambda each: -each.score)

    def find(self, term: str) -> Candidate:
        """A term of the teacher's, as she wrote it. It has no uses if the text lacks it."""
        key = key_of(term)
        return Candidate(term, key, tuple(self._uses.get(key, {}).values()) or self._long_uses(key))

    def _long_uses(self, key: Key) -> tuple[Use, ...]:
        """For a term that is no phrase: one with many words, a number or punctuation."""
        holding = (
            each for each in self._sentences if key and f" {' '.join(key)} " in f" {' '.join(key_of(each.text))} "
        )
        return tuple(Use(each, Phrase(each.text, 0, 0, key, False)) for each in holding)

    def _is_plausible(self, key: Key) -> bool:
        """Several words need some sign that they are a unit, such as that they come again and once end a phrase.

        A German term ends in a noun, which has a capital.
        """
        uses = list(self._uses[key].values())
        words = uses[0].phrase.words
        if sum(map(str.isalpha, words)) < _LEAST_LETTERS or (wording.is_vague(words) and not uses[0].is_name):
            return False
        if is_english() and _FRAGMENT.search(words):
            return False
        if current_language() == "de" and words.split()[-1].islower():
            return False
        if " " not in words or key in self._in_headings:
            return True
        recurs = len(uses) > 1 and any(use.phrase.is_closed or (uses[2:] and use.phrase.is_whole) for use in uses)
        return recurs or any(use.is_name or use.is_marked or use.is_introduced or use.is_topic for use in uses)

    def _scored(self, key: Key) -> Candidate:
        uses = tuple(self._uses[key].values())
        term, own_uses = _usual_form(uses), len(uses) - self._nested[key]
        rarity = rarity_of({use.phrase.words for use in uses})
        features = {
            "recurs": math.log(max(1, own_uses)) * (0.3 + rarity),
            "rarity": rarity,
            "is_introduced": any(use.is_introduced for use in uses),
            "is_marked": uses[0].is_bare or any(use.is_marked for use in uses[:3]),
            "heads": key in self._in_headings,
            "is_compound": " " in term and any(use.phrase.is_whole or use.is_name for use in uses),
        }
        score = sum(_WEIGHTS[name] * value for name, value in features.items())
        return Candidate(term, key, uses, score, heads=key in self._in_headings)


def _is_usable(sentence: Sentence, source: Source) -> bool:
    text = sentence.text
    is_prose = len(text) <= _MOST_SENTENCE_CHARACTERS and sum(map(str.isalpha, text)) > len(text) / 2
    return is_prose and not text.endswith("?") and not source.is_small_talk(sentence)


def _nested_counts(uses_by_key: dict[Key, tuple[Use, ...]]) -> Counter[Key]:
    """In how many sentences each phrase is only a part of a longer term: "Calvin", in "Calvin cycle"."""
    inside: dict[Key, set[int]] = defaultdict(set)
    for key, uses in uses_by_key.items():
        if uses[1:] or uses[0].is_name:
            parts = {key[start:end] for start in range(len(key)) for end in range(start + 1, len(key) + 1)} - {key}
            for part in parts:
                inside[part].update(use.sentence.index for use in uses)
    return Counter({key: len(sentences) for key, sentences in inside.items()})


def _usual_form(uses: Sequence[Use]) -> str:
    """The shortest of the forms that are common, which is the singular. A sentence's first capital does not count."""
    defined = next((use.phrase.words for use in uses if is_english() and use.is_introduced), None)
    # "Hybrid" and "hybridization" have one root, so only the forms near to the one that is defined count.
    uses = [use for use in uses if defined is None or abs(len(use.phrase.words) - len(defined)) <= len("es")]
    forms = Counter(use.phrase.words for use in uses if use.phrase.start) or Counter([uses[0].phrase.words])
    common = [form for form, count in forms.items() if 4 * count >= max(forms.values())]
    return min(common, key=lambda form: (len(form), -forms[form]))
