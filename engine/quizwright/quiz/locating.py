"""Finds the sentence on which a draft or a finished question rests, where it is checked and which it quotes."""

from collections.abc import Container
from dataclasses import replace

from quizwright.core.results import Question
from quizwright.documents.source import Sentence, Source
from quizwright.languages.words import share_in
from quizwright.quiz.passages import around
from quizwright.quiz.records import Draft

# How much more of a stem and its key another sentence must hold, as the sum of the two shares.
_CLEARLY_MORE = 0.3


def anchored(draft: Draft, askable: Container[Sentence]) -> Draft:
    """On the sentence that it asks about. About one draft in ten strays from the sentence that its writer named.

    The key alone does not move it, since the right sentence may call that "it".
    """

    def fit(sentence: Sentence) -> float:
        return share_in(draft.stem, sentence.text) + share_in(draft.key, sentence.text)

    def is_better(sentence: Sentence) -> bool:
        has_the_stem = share_in(draft.stem, sentence.text) >= share_in(draft.stem, draft.sentence.text)
        return sentence in askable and has_the_stem and fit(sentence) > fit(draft.sentence) + _CLEARLY_MORE

    return replace(draft, sentence=max(filter(is_better, draft.passage.sentences), key=fit, default=draft.sentence))


def quoted_sentences(question: Question, source: Source) -> list[Sentence]:
    """The sentences of the question's evidence."""
    quoted = " ".join(each.text for each in (question.evidence, *(pair.evidence for pair in question.pairs)))
    return [sentence for sentence in source.sentences if sentence.evidence.text in quoted]


def as_draft(question: Question, source: Source) -> Draft:
    """On the sentence that fits it best. Its evidence counts double, but an edit may have moved it to another fact."""
    key = question.stem if question.is_statement else question.key
    quoted = quoted_sentences(question, source)
    shares = dict.fromkeys(quoted, 0.0) | dict(source.search(f"{question.stem} {key}"))
    sentence = max(shares, key=lambda each: shares[each] * (2 if each in quoted else 1), default=source.sentences[0])
    others = (option for index, option in enumerate(question.options) if index != question.answer)
    wrong = tuple(others) if question.type == "multiple_choice" else ()
    return Draft(around(sentence, source), sentence, "recall", question.stem, key, wrong)
