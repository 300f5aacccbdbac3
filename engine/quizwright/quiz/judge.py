"""Asks the judge, a small encoder tuned on labelled items, how good a question is and how good each wrong option is.

It reads an item as one text, with the key and then each option in brackets, so one pass judges them all. Training
shares these functions, so a change to the text needs a new adapter.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from quizwright.core.assets import asset_path
from quizwright.core.results import BLANK
from quizwright.models.runtime import Models
from quizwright.quiz.candidate import Candidate
from quizwright.quiz.completion import QUOTATION

OPTIONS_A_PASS = 8
_BRACKETS = str.maketrans("[]", "()")


def question_logits(candidates: Sequence[Candidate], models: Models) -> list[float]:
    """The log-odds that each stem and key are clear and worth asking."""
    texts = [item_text(each.sentence.topic, each.stem, each.key) for each in candidates]
    return [spans[0] for spans in _logits(texts, "question", models)]


def option_logits(candidate: Candidate, options: Sequence[str], models: Models) -> list[float]:
    """The log-odds that each option is a good distractor."""
    passes = -(-len(options) // OPTIONS_A_PASS)
    groups = [options[start::passes] for start in range(passes)]
    texts = [item_text(candidate.sentence.topic, candidate.stem, candidate.key, group) for group in groups]
    found: dict[str, float] = {}
    for group, spans in zip(groups, _logits(texts, "option", models), strict=True):
        found.update(zip(group, spans[1:], strict=False))
    return [found.get(option, 0.0) for option in options]


def item_text(topic: str, stem: str, key: str, options: Sequence[str] = ()) -> str:
    title, stem = (text.translate(_BRACKETS) for text in (topic.partition(": ")[0][:60], stem))
    marked, *others = (f"[{text.translate(_BRACKETS)}]" for text in (key, *options))
    stem = stem.removeprefix(QUOTATION)
    asked = stem.replace(BLANK, marked, 1) if BLANK in stem else f"{stem} {marked}"
    return " ".join([f"{title}:", asked, *others])


def bracketed(tokens: Sequence[str]) -> list[slice]:
    """The place of each bracketed span, brackets included."""
    starts, ends = ([index for index, token in enumerate(tokens) if token == mark] for mark in "[]")
    return [slice(start, end + 1) for start, end in zip(starts, ends, strict=False)]


def _logits(texts: Sequence[str], head: str, models: Models) -> list[list[float]]:
    return models.remembered(("judge", head), texts, lambda fresh: _read(fresh, head, models))


def _read(texts: Sequence[str], head: str, models: Models) -> list[list[float]]:
    weight, bias = _heads()[f"{head}.weight"][0], _heads()[f"{head}.bias"][0]
    return [
        [float(states[span].mean(axis=0) @ weight + bias) for span in bracketed(tokens)] or [0.0]
        for tokens, states in models.token_states("judge", texts)
    ]


@cache
def _heads() -> dict[str, np.ndarray]:
    return load_file(asset_path("judge/heads.safetensors"))
