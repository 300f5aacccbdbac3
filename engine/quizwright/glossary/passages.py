"""Finds the few sentences of a document that best explain a term."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from quizwright.documents.source import Sentence, Source, is_personal
from quizwright.glossary import form, wording
from quizwright.glossary.candidates import Candidate
from quizwright.glossary.uses import Use
from quizwright.languages.current import is_english
from quizwright.languages.en.reference import leans_back
from quizwright.languages.words import roots
from quizwright.models.runtime import Models

_USES_READ = 6
_MOST_WORDS, _MOST_QUOTED_WORDS = 70, 40
_PLAINLY_CLEAR = 2.5
_LEAST_ROOTS, _BARE_ROOTS, _OPENING_WORDS = 4, 8, 3
_PRONOUN = re.compile(r"(?:Its?|They|Their|He|His|She|Her)\b")
# The relevance model learnt only English, so in other languages its yes counts for less, and its no not at all.
_RELEVANCE_IN_ENGLISH, _RELEVANCE_ELSEWHERE = 0.25, 0.1
_WEIGHTS = {
    "is_introduced": 1.5,
    "is_described": 0.5,
    "is_marked": 0.4,
    "is_first": 0.7,
    "is_subject": 0.5,
    "is_last": 0.4,
    "is_whole": 0.4,
    "is_thin": -1.5,
}


@dataclass(frozen=True)
class Passage:
    """`main` is likeliest to explain the term, and `clarity` is how much it reads like a definition."""

    candidate: Candidate
    main: Sentence
    sentences: tuple[Sentence, ...]
    clarity: float

    @property
    def term(self) -> str:
        return self.candidate.term

    @property
    def stated_meaning(self) -> str:
        """The meaning in an English text's own words, or "". A name needs more than one sentence gives it."""
        use = self._main_use
        is_plain = is_english() and not self.candidate.is_name and use.is_introduced
        return wording.stated_meaning(use.phrase) if is_plain else ""

    @property
    def _main_use(self) -> Use:
        return next(use for use in self.candidate.uses if use.sentence == self.main)

    @property
    def reads_as_definition(self) -> bool:
        """Whether the main sentence could stand in a glossary as it is."""
        use = self._main_use
        if is_english():
            text = self.main.text
            is_clear = form.stands_alone(text) and not leans_back(text) and not is_personal(text)
            is_about_it = is_clear and use.is_introduced and (use.is_subject or use.is_named) and not use.is_name
        else:
            is_about_it = use.is_introduced or (use.is_subject and self.clarity >= _PLAINLY_CLEAR)
        return is_about_it and len(self.main.text.split()) <= _MOST_QUOTED_WORDS

    @property
    def text(self) -> str:
        return self.text_of(self.sentences)

    def text_of(self, sentences: Iterable[Sentence]) -> str:
        """The sentences in the text's order, less any English clause that explains a neighbouring term."""
        clauses = {use.sentence: wording.own_clause(use.phrase) for use in self.candidate.uses if is_english()}
        return " ".join(clauses.get(each, each.text) for each in sorted(sentences, key=lambda each: each.index))


def passage_on(candidate: Candidate, source: Source, models: Models) -> Passage:
    """For a candidate that the text uses."""
    first = next(filter(_explains, candidate.uses), candidate.uses[0])
    cues = {use: _cues(use, is_first=use == first) for use in candidate.uses}
    read = sorted(cues, key=lambda use: -cues[use])[:_USES_READ]
    relevance = models.relevance(f"What is {candidate.term}?", [use.sentence.text for use in read])
    lift = _RELEVANCE_IN_ENGLISH * relevance if is_english() else _RELEVANCE_ELSEWHERE * relevance.clip(0)
    clarity = {use: cues[use] + float(more) for use, more in zip(read, lift, strict=True)}
    main, *others = sorted(clarity, key=lambda use: (not _explains(use), -clarity[use]))
    return Passage(candidate, main.sentence, _around(main, others, source), clarity[main])


def _explains(use: Use) -> bool:
    """Outside English, any use may."""
    return not is_english() or use.is_introduced or use.is_described


def _cues(use: Use, *, is_first: bool) -> float:
    text = use.sentence.text
    is_chatty = is_personal(text) and not use.is_introduced
    features = {
        "is_introduced": use.is_introduced,
        "is_described": use.is_described,
        "is_marked": use.is_marked,
        "is_first": is_first,
        "is_subject": use.is_subject,
        "is_last": (use.is_last or use.is_bare) and is_first and not is_english(),
        "is_whole": use.phrase.is_whole,
        "is_thin": len(roots(text)) - len(use.phrase.key) < _LEAST_ROOTS or is_chatty,
    }
    return sum(_WEIGHTS[name] * value for name, value in features.items())


def _around(main: Use, others: list[Use], source: Source) -> tuple[Sentence, ...]:
    """With the sentence that it leans on, and then as much as fits of what else is said of the term."""
    sentence = main.sentence
    before = source.before(sentence, 1)
    after = [each for each in source.sentences[sentence.index + 1 : sentence.index + 2] if each.topic == sentence.topic]
    next_best = [use.sentence for use in others if _explains(use) and not leans_back(use.sentence.text)][:1]
    if not is_english():
        extras = [*next_best, *before, *after]
    elif wording.is_explained_in_full(main.phrase):
        return (sentence,)
    else:
        extras = [*(each for each in after if _goes_on_about(main, each)), *next_best]
    chosen = {sentence, *(before if leans_back(sentence.text) else [])}
    for extra in extras:
        if sum(len(each.text.split()) for each in {*chosen, extra}) <= _MOST_WORDS:
            chosen.add(extra)
    return tuple(sorted(chosen, key=lambda each: each.index))


def _goes_on_about(use: Use, following: Sentence) -> bool:
    """Whether the next sentence opens with "It" or "The plan", or fills out a bare naming.

    Any other may be about another term.
    """
    opening = " ".join(following.text.split()[:_OPENING_WORDS])
    is_bare_name = use.is_name and use.is_named and len(roots(use.sentence.text)) <= _BARE_ROOTS
    takes_it_up = _PRONOUN.match(opening) or not roots(opening).isdisjoint(use.phrase.key[-1:])
    return bool(is_bare_name or takes_it_up) and not wording.names_something(following.text)
