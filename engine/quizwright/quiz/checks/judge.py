"""Linear heads over a reading, fitted to model-labelled drafts, options and items. `assets/judge` tells how."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from safetensors.numpy import load_file

from quizwright.core.assets import asset_path

# "good" is the chance that an option is a good distractor, given that it is not right.
Head = Literal["sound", "wrong_key", "unclear", "trivial", "good", "right", "fair"]
_LEAST_CHANCE = 1e-4


@dataclass(frozen=True)
class Reading:
    states: np.ndarray
    counts: Mapping[str, float]

    @classmethod
    def of_counts(cls, counts: Mapping[str, float]) -> "Reading":
        return cls(np.empty(0), counts)

    @property
    def vector(self) -> np.ndarray:
        return np.concatenate([self.states.ravel(), list(self.counts.values())], dtype=np.float32)


def chances(head: Head, readings: Sequence[Reading]) -> list[float]:
    weights, bias = _heads()[head], _heads()[f"{head}.bias"][0]
    return [float(1 / (1 + np.exp(-(reading.vector @ weights + bias)))) for reading in readings]


def log_odds(chance: float) -> float:
    chance = min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    return math.log(chance / (1 - chance))


@cache
def _heads() -> dict[str, np.ndarray]:
    return load_file(asset_path("judge/heads.safetensors"))
