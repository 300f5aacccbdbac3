"""Finds where in a source a finished question belongs, so that it can be judged as a draft is."""

from quizwright.core.results import Question
from quizwright.documents.source import Sentence, Source
from quizwright.quiz.passages import around
from quizwright.quiz.records import Draft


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
