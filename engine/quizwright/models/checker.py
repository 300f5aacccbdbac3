"""The questions that every task asks about a text. The text comes first, so that cases which share it read it once."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from quizwright.core.assets import asset_path
from quizwright.core.results import BLANK
from quizwright.languages.en.stand_ins import for_model
from quizwright.models.chat import Begun, Chat, Style
from quizwright.models.runtime import Models

# A change to the wording or the layer needs a new head: see assets/support.
_CHECKING = (
    "You check claims against a text. Answer Yes only if the text states or clearly implies every part of the claim. "
    "Answer No if the claim adds, changes or overstates anything."
)
_SUPPORT_LAYER = 20
_READING = "You answer questions about a text, and use nothing but the text."
_SHORT_ANSWER = Style(max_tokens=20, lines=1)
# These bound memory.
_CASES_AT_ONCE = 24


def support(models: Models, cases: Sequence[tuple[str, str]]) -> list[float]:
    """For each (text, claim), the chance that the text bears the claim out."""
    head = _support_head()
    logits = [float(state @ head["weights"] + head["bias"][0]) for state in claim_states(models, cases)]
    return [1 / (1 + math.exp(-logit)) for logit in logits]


def claim_states(models: Models, cases: Sequence[tuple[str, str]]) -> list[np.ndarray]:
    """The model's state when it is about to say Yes or No. Halfway up it tells more than the word does, and sooner."""

    def run(fresh: list[tuple[str, str]]) -> list[np.ndarray]:
        begun = [Begun(Chat(_CHECKING, (), f"Text: {text}\n\nClaim: {claim}\nSupported?"), "") for text, claim in fresh]
        states = [models.decoder.last_states(batch, _SUPPORT_LAYER, models.monitor) for batch in _batches(begun)]
        return [state / np.linalg.norm(state) for batch in states for state in batch]

    return models.remembered("support", cases, run)


def coverage(models: Models, cases: Sequence[tuple[str, str]]) -> list[float]:
    """For each (text, query), the chance that the text has something to say on the query."""

    def run(fresh: list[tuple[str, str]]) -> list[float]:
        asking = "Does the text give information on this? Answer Yes or No."
        begun = [_reading(text, f"Query: {query}\n{asking}", "") for text, query in fresh]
        chances = [models.decoder.chances(batch, ("Yes", "No"), None, models.monitor) for batch in _batches(begun)]
        return [float(yes) for batch in chances for yes, _ in batch]

    return models.remembered("coverage", cases, run)


def answers(models: Models, cases: Sequence[tuple[str, str]]) -> list[str]:
    """The model's own short answer to each (text, question). It sees neither the key nor the options."""
    asking = "Quote only the few words of the text that answer it."
    begun = [_reading(text, f"Question: {_asked(question)}\n{asking}", 'Short answer: "') for text, question in cases]
    replies = models.decoder.continuations(begun, _SHORT_ANSWER, models.monitor)
    return [reply.partition('"')[0].strip() for reply in replies]


def rightness(models: Models, cases: Sequence[tuple[str, str, str]]) -> list[float]:
    """For each (text, question, option), the chance that the option is a right answer, judged on its own."""
    prompts = [for_model(_rightness_prompt(*case)) for case in cases]
    return [math.exp(tokens[0]) for tokens in models.score("checker", prompts, ["yes"] * len(prompts))]


def _rightness_prompt(text: str, question: str, option: str) -> str:
    return f'{text} Question: {_asked(question)} Is "{option}" a correct answer to the question? Answer yes or no.'


@cache
def _support_head() -> dict[str, np.ndarray]:
    return load_file(asset_path("support/head.safetensors"))


def _reading(text: str, request: str, reply: str) -> Begun:
    return Begun(Chat(_READING, (), f"Text: {text}\n\n{request}"), reply)


def _batches(begun: list[Begun]) -> list[list[Begun]]:
    return [begun[start : start + _CASES_AT_ONCE] for start in range(0, len(begun), _CASES_AT_ONCE)]


def _asked(stem: str) -> str:
    return f"Which words fill the blank? {stem.replace(BLANK, '[blank]')}" if BLANK in stem else stem
