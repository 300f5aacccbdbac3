"""A quiz of what a trained network writes, whatever its quality, with options that need no language model."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import get_args

from quizwright.baselines import siblings
from quizwright.baselines.answers import Answer, answers_in, spread_answers
from quizwright.baselines.items import Item, ItemType, fit_to_show, unchecked_quiz
from quizwright.core.errors import InputError
from quizwright.core.options import DEFAULT_METHOD, QuizOptions
from quizwright.core.results import Question, Quiz
from quizwright.documents.source import Sentence, Source
from quizwright.languages.words import capitalised, roots
from quizwright.models.runtime import Models
from quizwright.quiz.checks.rules import are_twins
from quizwright.quiz.options import kinds, values
from quizwright.quiz.passages import askable
from quizwright.quiz.records import Draft, Passage

Write = Callable[[Sequence[tuple[str, str, str]]], list[str]]
_TYPES: tuple[ItemType, ...] = get_args(ItemType)
_TRIES_AN_ITEM = 4
_POOL_SENTENCES = 200
_DISTRACTORS = 6


def network_types(options: QuizOptions) -> list[ItemType]:
    """The wanted types that a network's question can become. Raises `InputError` if there is none."""
    if types := [each for each in _TYPES if each in options.types]:
        return types
    raise InputError(
        f"The method {options.method} writes only the types {', '.join(_TYPES)}. "
        f"Choose one of them, or the method {DEFAULT_METHOD}."
    )


def make_network_quiz(
    source: Source, options: QuizOptions, models: Models, write: Write, besides: Sequence[Question]
) -> Quiz:
    """`write` gives a stem for each (paragraph, sentence, answer)."""
    types = network_types(options)
    sentences = askable(source, options.focus, models)
    written = _written(_answers(sentences, source, options, besides), source, options, models, write)
    items = list(islice(_with_new_stems(fit_to_show(written, source, besides), besides), options.count))
    notices = []
    if left_out := [each for each in options.types if each not in types]:
        notices.append(f"The method {options.method} cannot write these types: {', '.join(left_out)}.")
    if options.focus and not sentences:
        notices.append(f"The text has nothing on {', '.join(options.focus)}.")
    return unchecked_quiz(items, types, source, options, notices)


def _answers(
    sentences: Sequence[Sentence], source: Source, options: QuizOptions, besides: Sequence[Question]
) -> Iterator[Answer]:
    """Those from sentences that `besides` has not drawn on, if there are enough such sentences."""
    unused = [each for each in sentences if not any(each.evidence.text in q.evidence.text for q in besides)]
    chosen = unused if len(unused) >= options.count else sentences
    taken = {roots(question.key) for question in besides}
    answers = spread_answers(chosen, source, options.count, options.seed)
    return islice((answer for answer in answers if roots(answer.text) not in taken), _TRIES_AN_ITEM * options.count)


def _written(
    answers: Iterator[Answer], source: Source, options: QuizOptions, models: Models, write: Write
) -> Iterator[Item]:
    chance = random.Random(options.seed)
    sampled = source.sentences[:: len(source.sentences) // _POOL_SENTENCES + 1]
    pool = [answer for sentence in sampled for answer in answers_in(sentence, source)]
    models.monitor.progress("Writing questions", 0.2)
    while batch := list(islice(answers, options.count)):
        models.monitor.check()
        stems = write([(_paragraph(each.sentence, source), each.sentence.text, each.text) for each in batch])
        for answer, stem in zip(batch, stems, strict=True):
            passage = Passage(answer.sentence.topic, (answer.sentence,))
            draft = Draft(passage, answer.sentence, "recall", stem, answer.text)
            found = [*_proposals(draft, source, models, chance), *_fillers(answer, pool, chance)]
            yield Item(answer.sentence, stem, capitalised(answer.text), _distinct(found, answer.text))


def _paragraph(sentence: Sentence, source: Source) -> str:
    return " ".join(other.text for other in source.sentences if other.paragraph == sentence.paragraph)


def _proposals(draft: Draft, source: Source, models: Models, chance: random.Random) -> list[str]:
    numbers = values.other_values(draft, source, models)
    return [
        *chance.sample(numbers, len(numbers)),
        *siblings.fellow_terms(draft, source, models),
        *kinds.of_the_same_kind(draft, source, models),
    ]


def _fillers(answer: Answer, pool: Sequence[Answer], chance: random.Random) -> list[str]:
    """The document's phrases: first those of the answer's form, and last those of its own sentence."""
    shuffled = chance.sample(pool, len(pool))
    shuffled.sort(key=lambda other: (other.sentence == answer.sentence, other.form != answer.form))
    return [other.text for other in shuffled]


def _distinct(texts: Sequence[str], key: str) -> tuple[str, ...]:
    kept: list[str] = []
    for text in texts:
        if len(kept) < _DISTRACTORS and not any(are_twins(text, other) for other in (key, *kept)):
            kept.append(text)
    return tuple(map(capitalised, kept))


def _with_new_stems(items: Iterator[Item], besides: Sequence[Question]) -> Iterator[Item]:
    """A network that is not told the answer asks the same of a sentence each time."""
    asked = {question.stem.casefold() for question in besides}
    for item in items:
        if item.stem.casefold() not in asked:
            asked.add(item.stem.casefold())
            yield item
