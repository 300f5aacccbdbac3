"""Checks an item that the teacher has edited or written, as our own are checked, and finds more options for it."""

from collections.abc import Iterator
from dataclasses import replace

from quizwright.core.results import Question
from quizwright.documents.source import Source
from quizwright.languages.sentences import sentence_spans
from quizwright.languages.words import share_in, unsupported_facts
from quizwright.models import checker
from quizwright.models.runtime import Models
from quizwright.quiz import verifying
from quizwright.quiz.checks import doubts
from quizwright.quiz.checks.rules import are_twins, gives_away, set_flaw
from quizwright.quiz.checks.verifier import Verifier
from quizwright.quiz.locating import as_draft, quoted_sentences
from quizwright.quiz.records import Definition, Draft
from quizwright.quiz.refine import with_more_options
from quizwright.quiz.types import matching
from quizwright.quiz.writers import writer_for

_LIKELY = 0.5
_MOST_OFFERED = 6


def checked(question: Question, source: Source, models: Models) -> Question:
    """The item with a warning or none, and with the likeliest evidence if it had none or an edit has moved it."""
    draft, question = as_draft(question, source), replace(question, confidence=None, checked=True)
    if question.type == "matching":
        warnings = _of_pairs(question, source, models)
    elif not share_in(f"{draft.stem} {draft.key}", draft.sentence.text):
        return replace(question, warning="The text does not seem to cover this question.")
    elif question.is_statement:
        warnings = _of_statement(question, draft.passage.text, models)
    elif question.type == "essay":
        warnings = _of_model_answer(question, draft, source, models)
    else:
        warnings = _of_answers(draft, source, models)
    quoted = quoted_sentences(question, source)
    has_moved = bool(quoted) and draft.sentence not in quoted and question.type != "matching"
    evidence = draft.evidence if has_moved or not question.evidence.text.strip() else question.evidence
    return replace(question, evidence=evidence, warning=" ".join(warnings) or None)


def more_options(question: Question, source: Source, models: Models) -> tuple[str, ...]:
    """Checked wrong options that the question does not have, best first."""
    draft = replace(as_draft(question, source), wrong=())
    writer, verifier = writer_for(models, 0), Verifier(source, models)
    found = verifying.with_options(verifier.verified([draft]), source, models, writer, verifier)
    [grown] = with_more_options(found, source, writer, verifier)
    offered: list[str] = []
    for each in grown.distractors:
        if not any(are_twins(each.text, other) for other in (*question.options, *offered)):
            offered.append(each.text)
    return tuple(offered[:_MOST_OFFERED])


def _of_answers(draft: Draft, source: Source, models: Models) -> Iterator[str]:
    verifier = Verifier(source, models)
    [verified] = verifier.verified([draft])
    distractors = verifier.chosen_distractors(draft)
    faults = list(doubts.key_doubts(verified, distractors))
    if gives_away(draft.stem, draft.key):
        faults.append("The question gives its answer away.")
    elif draft.wrong and (flaw := set_flaw(draft.stem, draft.key, draft.wrong)):
        faults.append(flaw)
    yield from faults or filter(None, [doubts.plain_fault(verified, distractors)])


def _of_model_answer(question: Question, draft: Draft, source: Source, models: Models) -> Iterator[str]:
    """The judge knows short keys, so it is given the answer's first sentence. The rest may add no name or number."""
    start, end = sentence_spans(question.key)[0]
    opening = replace(draft, key=question.key[start:end].rstrip("."))
    [verified] = Verifier(source, models).verified([opening])
    yield from doubts.key_doubts(verified)
    if facts := unsupported_facts(question.key, source.document.text):
        yield f"Check the model answer: the text does not have {', '.join(facts)}."


def _of_statement(question: Question, text: str, models: Models) -> Iterator[str]:
    is_true = (
        not unsupported_facts(question.stem, text) and checker.support(models, [(text, question.stem)])[0] >= _LIKELY
    )
    if is_true != (question.key == "True"):
        finding = "by the text, the statement seems true" if is_true else "the text does not seem to say this"
        yield f"Check the key: {finding}."


def _of_pairs(question: Question, source: Source, models: Models) -> Iterator[str]:
    drafts = []
    for pair in question.pairs:
        meaning = question.options[pair.option]
        sentence = next((each for each, _ in source.search(f"{pair.term} {meaning}")), source.sentences[0])
        drafts.append(matching.as_draft(Definition(pair.term, meaning, sentence), source))
    for draft, chance in zip(drafts, Verifier(source, models).rightness([(d, d.key) for d in drafts]), strict=True):
        if chance < _LIKELY:
            yield f"Check the key: the text does not seem to describe “{draft.key}” in that way."
