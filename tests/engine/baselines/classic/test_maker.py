"""Each pipeline from end to end, with stand-ins for spaCy and the models."""

import re
from types import SimpleNamespace

import numpy as np
import pytest

from quizwright import CLASSIC_METHODS, ModelError, Monitor, QuizOptions, read_text
from quizwright.baselines.classic.maker import make_classic_quiz
from quizwright.baselines.classic.parsing import Parse
from quizwright.documents.source import Source
from quizwright.languages.en.wordnet import load_wordnet
from quizwright.models.runtime import Generated

TEXT = (
    "A lion hunts the zebra on the plains of Kenya. A leopard drags the antelope into a tree in Tanzania. "
    "A ranger from Uganda counts the elephant herds. A farmer in Rwanda keeps a goat near the park."
)
MODELS = SimpleNamespace(
    monitor=Monitor(),
    embed=lambda texts: np.eye(len(texts)),
    generate=lambda role, prompts, _: [[Generated(f"Why {prompt.partition('Answer: ')[2]}?", 0)] for prompt in prompts],
    entailment=lambda cases, adapter=None: [0.5] * len(cases),
)


def parse(sentences):
    def parsed(text):
        nouns = re.findall(r"\b(?:A|a|the) (\w+)", text)
        places = tuple((name, "GPE") for name in re.findall(r"[A-Z]\w+a\b", text))
        return Parse(12, tuple((noun, 3 * place) for place, noun in enumerate(nouns)), (), places)

    return list(map(parsed, sentences))


@pytest.mark.parametrize("method", CLASSIC_METHODS)
def test_items_are_unchecked_have_the_options_asked_for_and_do_not_repeat_others(method):
    try:
        load_wordnet()
    except ModelError as error:
        pytest.skip(str(error))
    source, options = Source(read_text(TEXT)), QuizOptions(count=1, choices=3, method=method)
    [first] = make_classic_quiz(source, options, MODELS, parse, ()).questions
    [second] = make_classic_quiz(source, options, MODELS, parse, [first]).questions
    assert first.key != second.key
    assert (first.status, len(first.options)) == ("unchecked", 3)
    assert first.stem.lower() in (
        f"why {first.key}?".lower(),
        first.evidence.text.lower().replace(first.key.lower(), "_____"),
    )
