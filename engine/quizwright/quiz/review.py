"""Checks an item that the teacher has edited or written, and says in plain words what may be wrong with it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from quizwright.core.results import Question
from quizwright.documents.source import Source
from quizwright.languages.en.words import holds, share_in, unsupported_facts
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.quiz.candidate import Candidate, candidate_for
from quizwright.quiz.flaws import are_twins
from quizwright.quiz.keys import passage
from quizwright.quiz.rightness import option_rightness

_LIKELY = 0.5


def checked(question: Question, source: Source, models: Models) -> Question:
    """The item with a warning or none, and with the likeliest evidence if it had none."""
    candidate = candidate_for(question, source)
    if question.type == "matching":
        warnings = _of_pairs(question, models)
    elif not share_in(f"{candidate.stem} {candidate.key}", candidate.sentence.text):
        return replace(question, confidence=None, warning="The text does not seem to cover this question.")
    elif question.type == "true_false":
        warnings = _of_statement(question, _text(candidate, source), models)
    elif question.type == "multiple_choice":
        warnings = _of_options(question, candidate, source, models)
    else:
        warnings = _of_key(candidate, source, models)
    evidence = question.evidence if question.evidence.text.strip() else candidate.sentence.evidence
    return replace(question, evidence=evidence, confidence=None, warning=" ".join(warnings) or None)


def _text(candidate: Candidate, source: Source) -> str:
    """The evidence, with the sentence that fits the item best: an edit may have moved it to another fact."""
    return passage(candidate, source, [found for found, _ in source.search(f"{candidate.stem} {candidate.key}")[:1]])


def _of_key(candidate: Candidate, source: Source, models: Models) -> Iterator[str]:
    case = (_text(candidate, source), candidate.stem, candidate.key)
    if checker.rightness(models, [case])[0] < _LIKELY:
        yield f"Check the key: the text does not seem to support “{candidate.key}”."
    if holds(candidate.stem, candidate.key):
        yield "The question gives its answer away."


def _of_options(question: Question, candidate: Candidate, source: Source, models: Models) -> Iterator[str]:
    yield from _of_key(candidate, source, models)
    wrong = [option for index, option in enumerate(question.options) if index != question.answer]
    # The screener has learnt only from our own drafts, so a teacher's options go straight to the checker.
    for option, chance in zip(wrong, option_rightness(candidate, wrong, source, models, screened=False), strict=True):
        if chance >= _LIKELY:
            yield f"“{option}” may be a right answer too."
    for first, second in combinations(question.options, 2):
        if are_twins(first, second):
            yield f"“{first}” and “{second}” overlap."


def _of_statement(question: Question, text: str, models: Models) -> Iterator[str]:
    is_true = (
        not unsupported_facts(question.stem, text) and checker.support(models, [(text, question.stem)])[0] >= _LIKELY
    )
    if is_true != (question.key == "True"):
        yield f"Check the key: by the text, the statement seems {'true' if is_true else 'false'}."


def _of_pairs(question: Question, models: Models) -> Iterator[str]:
    cases = [
        (pair.evidence.text, f'Which term is described as "{question.options[pair.option]}"?', pair.term)
        for pair in question.pairs
    ]
    for pair, chance in zip(question.pairs, checker.rightness(models, cases), strict=True):
        if chance < _LIKELY:
            yield f"Check the key: the text does not seem to describe “{pair.term}” in that way."
