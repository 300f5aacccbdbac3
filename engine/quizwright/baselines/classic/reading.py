"""What a classic pipeline is given."""

import random
import re
from dataclasses import dataclass

from quizwright.baselines.classic.parsing import Parse
from quizwright.documents.source import Sentence
from quizwright.models.runtime import Models


@dataclass(frozen=True)
class Reading:
    """The sentences and their parses, from which `count` items are wanted."""

    sentences: list[Sentence]
    parses: list[Parse]
    count: int
    models: Models
    chance: random.Random


def pattern_for(phrase: str) -> re.Pattern[str]:
    """Finds the phrase as whole words, in any case."""
    return re.compile(rf"(?<!\w){re.escape(phrase)}(?!\w)", re.IGNORECASE)


def holding(phrase: str, sentences: list[Sentence]) -> list[Sentence]:
    """The sentences that hold the phrase, longest first."""
    pattern = pattern_for(phrase)
    return sorted((s for s in sentences if pattern.search(s.text)), key=lambda sentence: -len(sentence.text))
