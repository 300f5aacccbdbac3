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
# Weights of the head's log odds and of the checker's, and a bias. The checker learnt from the drafts that the heads are
# fitted to, and is too often right on those, so these come from a logistic regression on other drafts.
_WITH_CHECKER = {"sound": (0.8, 0.3, -0.2), "wrong_key": (0.6, -0.4, -0.1)}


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


def with_checker(head: Literal["sound", "wrong_key"], chance: float, opinion: float) -> float:
    """A head's chance, joined with the checker's that the key is right."""
    of_head, of_checker, bias = _WITH_CHECKER[head]
    return 1 / (1 + math.exp(-(of_head * log_odds(chance) + of_checker * log_odds(opinion) + bias)))


def log_odds(chance: float) -> float:
    chance = min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    return math.log(chance / (1 - chance))


@cache
def _heads() -> dict[str, np.ndarray]:
    return load_file(asset_path("judge/heads.safetensors"))
