"""Runs a classic pipeline, and sets its items out as a quiz."""

import math
import random
from collections.abc import Callable, Sequence
from itertools import islice

from quizwright.baselines.classic import cloze, entities, neighbours
from quizwright.baselines.classic.parsing import Parse
from quizwright.baselines.classic.reading import Item, Reading
from quizwright.core.options import QuizOptions
from quizwright.core.results import Question, Quiz
from quizwright.documents.source import Source
from quizwright.models.runtime import Models

_PIPELINES = {"cloze-wordnet": cloze.items, "t5-neighbours": neighbours.items, "t5-entities": entities.items}
# The keyphrase graph grows with the square of the text.
_MOST_SENTENCES = 600
_MOST_SPARES = 6


def make_classic_quiz(
    source: Source,
    options: QuizOptions,
    models: Models,
    parse: Callable[[list[str]], list[Parse]],
    on_question: Callable[[Question], None],
    besides: Sequence[Question] = (),
) -> Quiz:
    """Unchecked items in the order of the text. None has the key of one in `besides`."""
    step = math.ceil(len(source.sentences) / _MOST_SENTENCES)
    sentences, chance = source.sentences[::step], random.Random(options.seed)
    models.monitor.progress("Finding the text's nouns and names", 0)
    parses = parse([sentence.text for sentence in sentences])
    models.monitor.progress("Writing questions", 0.2)
    made = _PIPELINES[options.method](Reading(sentences, parses, options.count + len(besides), models, chance))
    taken = {question.key.casefold() for question in besides}
    new = (item for item in made if item.stem.strip() and _distractors(item) and item.key.casefold() not in taken)
    items = sorted(islice(new, options.count), key=lambda item: item.sentence.index)
    questions = tuple(_question(item, chance) for item in items)
    for question in questions:
        on_question(question)
    notices = [
        f"These questions are unchecked: the method {options.method} is a baseline, and its keys and options may be "
        "wrong. Read each one against its evidence before you use it."
    ] * bool(questions)
    if step > 1:
        notices.append(f"This text is long, so the method {options.method} read one sentence in {step}.")
    if len(questions) < options.count:
        notices.append(
            f"The method {options.method} gave {len(questions)} of the {options.count} questions that you asked for: "
            "it found no more answers with distractors in this text. The method eard may give more."
        )
    return Quiz(
        title=source.document.title or "Quiz", questions=questions, notices=(*source.document.notices, *notices)
    )


def _distractors(item: Item) -> list[str]:
    """Two options spelt alike could not be told apart in an export."""
    return [text for key, text in {d.casefold(): d for d in item.distractors}.items() if key != item.key.casefold()]


def _question(item: Item, chance: random.Random) -> Question:
    distractors = _distractors(item)
    options = [item.key, *distractors[:3]]
    chance.shuffle(options)
    return Question(
        stem=item.stem,
        options=tuple(options),
        answer=options.index(item.key),
        evidence=item.sentence.evidence,
        spares=tuple(distractors[3 : 3 + _MOST_SPARES]),
        # The quiz's notice does not follow a question that is added to another quiz.
        warning="It comes from a classic method, which checks nothing.",
    )
