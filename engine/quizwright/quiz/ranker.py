"""Small logistic models that turn features into chances. `quizwright train ranker` fits their weights."""

import json
import math
from collections.abc import Mapping
from functools import cache
from typing import Literal

from quizwright.core.assets import asset_path

Stage = Literal["draft", "completion", "question", "distractor", "item"]


def chance(stage: Stage, features: Mapping[str, float]) -> float:
    """The chance that a thing with these features is labelled good. A feature that is absent counts as 0."""
    weights = _weights()[stage]
    total = weights["bias"] + sum(weight * features.get(name, 0) for name, weight in weights.items())
    return 1 / (1 + math.exp(-max(-30, total)))


def logit(probability: float) -> float:
    """The log-odds, kept finite."""
    clipped = min(max(probability, 1e-3), 1 - 1e-3)
    return math.log(clipped / (1 - clipped))


@cache
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(asset_path("ranker/weights.json").read_bytes())
