"""The files of a converted model."""

from pathlib import Path

CONFIG, TOKENIZER, EMBEDDINGS, EMBEDDING_SCALES = "config.json", "tokenizer.json", "embeddings.npy", "scales.npy"
HEAD = "head.onnx"


def block_name(number: int) -> str:
    """Block n finishes layer n - 1 after its attention, and makes layer n's queries, keys and values."""
    return f"block-{number:02}.onnx"


def weights_of(graph: Path) -> Path:
    return graph.with_suffix(".weights")


def graph_names(folder: Path) -> list[str]:
    """The blocks in order, and then any head."""
    return sorted(path.name for path in folder.glob("*.onnx"))
