"""Finds the few sentences of a document that best explain a term."""

from dataclasses import dataclass

from quizwright.documents.source import Sentence, Source, is_personal
from quizwright.glossary.candidates import Candidate
from quizwright.glossary.uses import Use
from quizwright.languages.current import is_english
from quizwright.languages.en.reference import leans_back
from quizwright.languages.words import roots
from quizwright.models.runtime import Models

_USES_READ = 6
_MOST_WORDS, _MOST_QUOTED_WORDS = 55, 40
_PLAINLY_CLEAR = 2.5
_LEAST_ROOTS = 4
# The relevance model learnt only English, so in other languages its yes counts for less, and its no not at all.
_RELEVANCE_IN_ENGLISH, _RELEVANCE_ELSEWHERE = 0.25, 0.1
_WEIGHTS = {
    "is_introduced": 1.5,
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
    def reads_as_definition(self) -> bool:
        """Whether the main sentence could stand in a glossary as it is."""
        use = next(use for use in self.candidate.uses if use.sentence == self.main)
        is_about_it = use.is_introduced or (use.is_subject and self.clarity >= _PLAINLY_CLEAR)
        return is_about_it and len(self.main.text.split()) <= _MOST_QUOTED_WORDS

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


def passage_on(candidate: Candidate, source: Source, models: Models) -> Passage:
    """For a candidate that the text uses."""
    cues = {use: _cues(use, is_first=not place) for place, use in enumerate(candidate.uses)}
    read = sorted(cues, key=lambda use: -cues[use])[:_USES_READ]
    relevance = models.relevance(f"What is {candidate.term}?", [use.sentence.text for use in read])
    lift = _RELEVANCE_IN_ENGLISH * relevance if is_english() else _RELEVANCE_ELSEWHERE * relevance.clip(0)
    clarity = {use.sentence: cues[use] + float(more) for use, more in zip(read, lift, strict=True)}
    main, *others = sorted(clarity, key=lambda sentence: -clarity[sentence])
    return Passage(candidate, main, _around(main, others, source), clarity[main])


def _cues(use: Use, *, is_first: bool) -> float:
    text = use.sentence.text
    features = {
        "is_introduced": use.is_introduced,
        "is_marked": use.is_marked,
        "is_first": is_first,
        "is_subject": use.is_subject,
        "is_last": (use.is_last or use.is_bare) and is_first and not is_english(),
        "is_whole": use.phrase.is_whole,
        "is_thin": len(roots(text)) - len(use.phrase.key) < _LEAST_ROOTS or is_personal(text),
    }
    return sum(_WEIGHTS[name] * value for name, value in features.items())


def _around(main: Sentence, others: list[Sentence], source: Source) -> tuple[Sentence, ...]:
    """With the sentence that it leans on, and then as much as fits of the term's next best use and the neighbours."""
    before = source.before(main, 1)
    after = [each for each in source.sentences[main.index + 1 : main.index + 2] if each.topic == main.topic]
    chosen = {main, *(before if leans_back(main.text) else [])}
    for extra in (*others[:1], *before, *after):
        if sum(len(each.text.split()) for each in {*chosen, extra}) <= _MOST_WORDS:
            chosen.add(extra)
    return tuple(sorted(chosen, key=lambda sentence: sentence.index))
