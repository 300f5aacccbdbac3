"""The sizes of the language model."""

import json
from dataclasses import dataclass
from pathlib import Path

from quizwright.models.runtimes.graphs.layout import CONFIG


@dataclass(frozen=True)
class Shape:
    layers: int
    heads: int
    key_heads: int
    head_size: int
    rope_theta: float

    @classmethod
    def of(cls, folder: Path) -> "Shape":
        config = json.loads((folder / CONFIG).read_bytes())
        heads = config["num_attention_heads"]
        size = config["hidden_size"] // heads
        return cls(config["num_hidden_layers"], heads, config["num_key_value_heads"], size, config["rope_theta"])
