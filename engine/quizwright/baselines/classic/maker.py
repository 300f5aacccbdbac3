"""Runs a classic pipeline."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from quizwright.baselines.classic import cloze, entities, neighbours
from quizwright.baselines.classic.parsing import Parse
from quizwright.baselines.classic.reading import Reading
from quizwright.baselines.items import Item, fit_to_show, unchecked_quiz
from quizwright.core.options import QuizOptions
from quizwright.core.results import Question, Quiz
from quizwright.documents.source import Source
from quizwright.models.catalogue import Role
from quizwright.models.runtime import Models


@dataclass(frozen=True)
class Pipeline:
    items: Callable[[Reading], Iterator[Item]]
    roles: tuple[Role, ...]


PIPELINES = {
    "cloze-wordnet": Pipeline(cloze.items, ("vectors",)),
    "t5-neighbours": Pipeline(neighbours.items, ("t5-baseline", "vectors")),
    "t5-entities": Pipeline(entities.items, ("checker", "t5-baseline")),
}
# The keyphrase graph grows with the square of the text.
_MOST_SENTENCES = 600


def make_classic_quiz(
    source: Source,
    options: QuizOptions,
    models: Models,
    parse: Callable[[list[str]], list[Parse]],
    besides: Sequence[Question],
) -> Quiz:
    """Unchecked items in the order of the text. None has the key of one in `besides`."""
    step = math.ceil(len(source.sentences) / _MOST_SENTENCES)
    sentences = source.sentences[::step]
    models.monitor.progress("Finding the text's nouns and names", 0)
    parses = parse([sentence.text for sentence in sentences])
    models.monitor.progress("Writing questions", 0.2)
    reading = Reading(sentences, parses, options.count + len(besides), models, random.Random(options.seed))
    items = list(islice(fit_to_show(PIPELINES[options.method].items(reading), source, besides), options.count))
    notices = [f"This text is long, so the method {options.method} read one sentence in {step}."] * (step > 1)
    return unchecked_quiz(items, ["multiple_choice"], source, options, notices)
