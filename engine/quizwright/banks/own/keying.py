"""Makes a quiz of a document's own questions, finding in its text each key that it does not print."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from quizwright.banks.checking import checked_keeping_doubt
from quizwright.banks.entries import TRUE_FALSE, brief
from quizwright.banks.own.finding import MOST_TYPED_WORDS, OwnQuestion, lesson_of, own_questions
from quizwright.core.errors import InputError
from quizwright.core.monitor import Monitor
from quizwright.core.results import Question, Quiz
from quizwright.documents.document import Document
from quizwright.documents.source import Sentence, Source

LIKELY = 0.5
# A key is plain if the checker is this sure of it, and as sure against every other option.
SURE = 0.9
SENTENCES_FOR_THE_STEM = 3
SENTENCES_FOR_AN_OPTION = 2
_WANTS_PROSE = re.compile(
    r"(?i)\b(?:why|how(?! (?:many|much|long|old|far))|explain|describe|compare|discuss|list|outline)\b"
)
# What the checker cannot judge by taking one option at a time.
_NEGATIVE_STEM = re.compile(r"(?i)^which\b.*\b(?:not|false|incorrect|least)\b|\bexcept\b|(?-i:\bNOT\b)")
_COMBINING_OPTION = re.compile(r"(?i)^(?:all|none|both|neither)\b.*(?:above|these|\b[a-e] (?:and|nor) [a-e]\b)")
_GUESSED = "Check the key: the document prints none, and its text does not settle it."
_COPIED = "Check the model answer: the document prints none, so it is the sentence of the text that fits best."


@dataclass(frozen=True)
class Judge:
    """What finding a key asks of the models. The first three are those of `models.checker`."""

    rightness: Callable[[Sequence[tuple[str, str, str]]], list[float]]
    support: Callable[[Sequence[tuple[str, str]]], list[float]]
    answers: Callable[[Sequence[tuple[str, str]]], list[str]]
    check: Callable[[Document, Question], Question]


def printed_quiz(document: Document) -> Quiz:
    """The questions whose keys the document prints, unchecked. A notice names each of the others."""
    asked = own_questions(document)
    questions = [own.with_key(own.key) for own in asked if own.key]
    return _quiz(
        document, asked, questions, [_left_out(own, "the document prints no key") for own in asked if not own.key]
    )


def keyed_quiz(
    document: Document,
    source: Callable[[Document], Source],
    judge: Judge,
    monitor: Monitor,
    on_question: Callable[[Question], None] | None,
) -> Quiz:
    """Every question with its key, checked. `judge` is not used unless there is a question and a text to judge."""
    asked = own_questions(document)
    if not asked:
        return printed_quiz(document)
    lesson = lesson_of(document)
    try:
        text = source(lesson)
    except InputError:
        # A question paper has no lesson to check against.
        printed = printed_quiz(document)
        cause = f"{document.name} has too little teaching text to find keys in or to check them against."
        return replace(printed, notices=(cause, *printed.notices))
    questions, notices = [], []
    for done, own in enumerate(asked):
        monitor.check()
        monitor.progress("Checking the document's questions", done / len(asked))
        keyed = own.with_key(own.key) if own.key else _with_found_key(own, text, judge)
        if keyed is None:
            notices.append(_left_out(own, "the document prints no key, and its text does not cover the question"))
            continue
        questions.append(checked_keeping_doubt(keyed, partial(judge.check, lesson)))
        if on_question:
            on_question(questions[-1])
    return _quiz(document, asked, questions, notices)


def _quiz(document: Document, asked: list[OwnQuestion], questions: list[Question], notices: list[str]) -> Quiz:
    if not asked:
        notices = [f"{document.name} has no questions of its own, or none that are set apart from its teaching."]
    if len({own.section for own in asked}) == 1:
        questions = [replace(question, section="") for question in questions]
    return Quiz(title=document.title, questions=tuple(questions), notices=tuple(notices), language=document.language)


def _left_out(own: OwnQuestion, cause: str) -> str:
    return f"“{brief(own.stem)}”{f' (page {own.page})' if own.page else ''} is left out: {cause}."


def _with_found_key(own: OwnQuestion, source: Source, judge: Judge) -> Question | None:
    on_stem = _best(source, own.stem, SENTENCES_FOR_THE_STEM)
    if not on_stem:
        return None
    if own.options == TRUE_FALSE:
        chance = judge.support([(_passage(on_stem, source), own.stem)])[0]
        question = own.with_key(TRUE_FALSE[chance < LIKELY])
        # "False" is never plain: the chance is as low for what these sentences leave out as for what they deny.
        return replace(question, evidence=on_stem[0].evidence, warning=None if chance >= SURE else _GUESSED)
    return _with_best_option(own, on_stem, source, judge) if own.options else _with_answer(own, on_stem, source, judge)


def _with_best_option(own: OwnQuestion, on_stem: list[Sentence], source: Source, judge: Judge) -> Question:
    """Each option is judged on the sentences that suit the stem and on those that suit it best."""
    on_options = [_best(source, f"{own.stem} {option}", SENTENCES_FOR_AN_OPTION) for option in own.options]
    chances = judge.rightness(
        [
            (_passage([*on_stem, *sentences], source), own.stem, option)
            for option, sentences in zip(own.options, on_options, strict=True)
        ]
    )
    best, second, *_ = sorted(range(len(chances)), key=lambda index: -chances[index])
    is_plain = chances[best] >= SURE and chances[second] <= 1 - SURE
    is_judged_fairly = not _NEGATIVE_STEM.search(own.stem) and not any(map(_COMBINING_OPTION.match, own.options))
    warning = None if is_plain and is_judged_fairly else _GUESSED
    return replace(own.with_key(own.options[best]), evidence=on_options[best][0].evidence, warning=warning)


def _with_answer(own: OwnQuestion, on_stem: list[Sentence], source: Source, judge: Judge) -> Question:
    """A few words that the text holds or, for a question that wants prose, the text's own sentence."""
    if not _WANTS_PROSE.search(own.stem):
        answer = judge.answers([(_passage(on_stem, source), own.stem)])[0].strip().removesuffix(".")
        holding = [each for each in _with_lead_ins(on_stem, source) if answer.casefold() in each.text.casefold()]
        if holding and 0 < len(answer.split()) <= MOST_TYPED_WORDS:
            return replace(own.with_key(answer), evidence=holding[0].evidence)
    written = replace(own.with_key(""), options=(on_stem[0].text,))
    return replace(written, evidence=on_stem[0].evidence, warning=_COPIED)


def _best(source: Source, query: str, count: int) -> list[Sentence]:
    """A question among the teaching sentences, such as the one in hand, answers nothing."""
    return [sentence for sentence, _ in source.search(query) if not sentence.text.endswith("?")][:count]


def _with_lead_ins(sentences: list[Sentence], source: Source) -> list[Sentence]:
    return list(dict.fromkeys([*sentences, *source.before(sentences[0], 1)]))


def _passage(sentences: list[Sentence], source: Source) -> str:
    return " ".join(each.text for each in sorted(_with_lead_ins(sentences, source), key=lambda each: each.index))
