"""The questions that every task puts to the checker model."""

import math
from collections.abc import Sequence

from quizwright.core.results import BLANK
from quizwright.languages.en.stand_ins import for_model
from quizwright.models.backend import Decoding
from quizwright.models.runtime import Models


def answers(models: Models, cases: Sequence[tuple[str, str]]) -> list[str]:
    """The checker's own answer to each (text, question). It sees neither the key nor the options."""
    prompts = [for_model(f"{text} Question: {_asked(question)} Answer:") for text, question in cases]
    return [beams[0].text for beams in models.generate("checker", prompts, Decoding(max_tokens=20))]


def rightness(models: Models, cases: Sequence[tuple[str, str, str]]) -> list[float]:
    """For each (text, question, option), the chance that the option is a right answer, judged on its own."""
    return _chance_of_yes(models, [_rightness_prompt(*case) for case in cases])


def _rightness_prompt(text: str, question: str, option: str) -> str:
    return f'{text} Question: {_asked(question)} Is "{option}" a correct answer to the question? Answer yes or no.'


def support(models: Models, cases: Sequence[tuple[str, str]]) -> list[float]:
    """For each (text, claim), the chance that the text bears the claim out."""
    return _chance_of_yes(
        models, [f'{text} Based on this text, is it true that "{claim}"? Answer yes or no.' for text, claim in cases]
    )


def coverage(models: Models, cases: Sequence[tuple[str, str]]) -> list[float]:
    """For each (text, query), the chance that the text has something to say on the query."""
    return _chance_of_yes(
        models, [f'{text} Does this text give information about "{query}"? Answer yes or no.' for text, query in cases]
    )


def _asked(stem: str) -> str:
    return f"Which words fill the blank? {stem.replace(BLANK, '[blank]')}" if BLANK in stem else stem


def _chance_of_yes(models: Models, prompts: Sequence[str]) -> list[float]:
    scores = models.score("checker", [for_model(prompt) for prompt in prompts], ["yes"] * len(prompts))
    return [math.exp(tokens[0]) for tokens in scores]
