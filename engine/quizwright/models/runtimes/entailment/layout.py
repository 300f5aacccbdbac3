"""The files of a converted checker, beside those of any converted model."""

import json
from dataclasses import dataclass
from pathlib import Path

from quizwright.models.runtimes.graphs.layout import CONFIG

POSITIONS, CLASSIFIER = "positions.npy", "classifier.npz"


@dataclass(frozen=True)
class Shape:
    """Distances between tokens fall in `buckets` each way, and the farthest is of `most_tokens`."""

    layers: int
    heads: int
    buckets: int
    most_tokens: int

    @classmethod
    def of(cls, folder: Path) -> "Shape":
        config = json.loads((folder / CONFIG).read_bytes())
        names = ("num_hidden_layers", "num_attention_heads", "position_buckets", "max_position_embeddings")
        return cls(*(config[name] for name in names))
