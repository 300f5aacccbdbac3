"""The files of a converted model."""

import json
from dataclasses import dataclass
from pathlib import Path

CONFIG, TOKENIZER, EMBEDDINGS, EMBEDDING_SCALES = "config.json", "tokenizer.json", "embeddings.npy", "scales.npy"
HEAD = "head.onnx"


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


def block_name(number: int) -> str:
    """Block n finishes layer n - 1 after its attention, and makes layer n's queries, keys and values."""
    return f"block-{number:02}.onnx"


def weights_of(graph: Path) -> Path:
    return graph.with_suffix(".weights")


def graph_names(folder: Path) -> list[str]:
    """The blocks in order, and then any head."""
    return sorted(path.name for path in folder.glob("*.onnx"))
