"""Our own model under its adapter picks the sentences that define a term, and gives each term with its meaning."""

from collections.abc import Sequence

from quizwright.documents.source import Sentence, Source
from quizwright.languages.words import capitalised
from quizwright.models.runtime import Models
from quizwright.quiz import lesson
from quizwright.quiz.passages import around
from quizwright.quiz.records import SKILLS, Definition
from quizwright.quiz.salience import invites, salience
from quizwright.quiz.writers.tuned import ADAPTER, QUESTION, continued

_SENTENCES_A_TERM = 2
# What a sentence keeps of its salience if its wording is not that of a definition.
_UNINVITED = 0.4
_LEAST_CHANCE = 0.1


def definitions(sentences: Sequence[Sentence], source: Source, count: int, models: Models) -> list[Definition]:
    """Up to so many, unchecked, and the likeliest first."""
    defining = _defining(sentences, source, count, models)[:count]
    begun = [lesson.begun_on(around(each, source), each, f" {lesson.TERM}\n") for each in defining]
    found = []
    for sentence, reply in zip(defining, continued(begun, QUESTION, models), strict=True):
        term, _, rest = reply.partition(lesson.MEANING_MARK)
        meaning, end, _ = rest.partition("\n")
        if end:
            found.append(Definition(capitalised(term.strip()), capitalised(meaning.strip().rstrip(".")), sentence))
    return found


def _defining(sentences: Sequence[Sentence], source: Source, count: int, models: Models) -> list[Sentence]:
    """Only the salient sentences are put to the model, since each may cost the reading of a passage."""
    worths = {each: salience(each, source) * (1 if invites(each, "recall") else _UNINVITED) for each in sentences}
    likely = sorted(worths, key=lambda each: -worths[each])[: _SENTENCES_A_TERM * count]
    if not likely:
        return []
    begun = [lesson.begun_on(around(each, source), each) for each in likely]
    labels = [f" {label}" for label in (lesson.TERM, *SKILLS)]
    chances = dict(zip(likely, models.decoder.chances(begun, labels, ADAPTER, models.monitor)[:, 0], strict=True))
    return sorted((each for each in likely if chances[each] >= _LEAST_CHANCE), key=lambda each: -chances[each])
