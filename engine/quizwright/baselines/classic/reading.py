"""What a classic pipeline is given, and what it gives back."""

import random
import re
from dataclasses import dataclass

from quizwright.baselines.classic.parsing import Parse
from quizwright.documents.source import Sentence
from quizwright.languages.en.stand_ins import restore
from quizwright.models.backend import Decoding
from quizwright.models.runtime import Models
from quizwright.quiz.prompts import Window, ask_prompt

_ASKING = Decoding(max_tokens=32)


@dataclass(frozen=True)
class Reading:
    """The sentences and their parses, from which `count` items are wanted."""

    sentences: list[Sentence]
    parses: list[Parse]
    count: int
    models: Models
    chance: random.Random


@dataclass(frozen=True)
class Item:
    """`distractors` are best first. Those after the third are spares."""

    sentence: Sentence
    stem: str
    key: str
    distractors: tuple[str, ...]


def pattern_for(phrase: str) -> re.Pattern[str]:
    """Finds the phrase as whole words, in any case."""
    return re.compile(rf"(?<!\w){re.escape(phrase)}(?!\w)", re.IGNORECASE)


def holding(phrase: str, sentences: list[Sentence]) -> list[Sentence]:
    """The sentences that hold the phrase, longest first."""
    pattern = pattern_for(phrase)
    return sorted((s for s in sentences if pattern.search(s.text)), key=lambda sentence: -len(sentence.text))


def ask(cases: list[tuple[str, str]], models: Models) -> list[str]:
    """T5's question for each (context, answer), in one greedy pass."""
    models.require("t5-baseline")
    outputs = models.generate("t5-baseline", [ask_prompt(Window("", "", text), key) for text, key in cases], _ASKING)
    return [restore(beams[0].text, text) for beams, (text, _) in zip(outputs, cases, strict=True)]
