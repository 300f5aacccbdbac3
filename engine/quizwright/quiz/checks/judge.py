"""Linear heads over a reading, fitted to model-labelled drafts and options. `assets/judge` tells how."""

from collections.abc import Sequence
from functools import cache
from typing import Literal

import numpy as np
from safetensors.numpy import load_file

from quizwright.core.assets import asset_path
from quizwright.quiz.checks.reading import Reading

# "good" is the chance that an option is a good distractor, given that it is not right.
Head = Literal["sound", "wrong_key", "unclear", "trivial", "good", "right"]


def chances(head: Head, readings: Sequence[Reading]) -> list[float]:
    weights, bias = _heads()[head], _heads()[f"{head}.bias"][0]
    return [float(1 / (1 + np.exp(-(reading.vector @ weights + bias)))) for reading in readings]


@cache
def _heads() -> dict[str, np.ndarray]:
    return load_file(asset_path("judge/heads.safetensors"))
