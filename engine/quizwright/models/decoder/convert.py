"""Converts a published Granite model, one layer at a time, so that it needs little memory and no PyTorch."""

import json
import shutil
from pathlib import Path

import numpy as np
from safetensors import safe_open

from quizwright.models.decoder import layout
from quizwright.models.decoder.blocks import Block, int8_rows


def convert(source: Path, target: Path) -> None:
    """Write the int8 form of the model in `source` to `target`, which then needs nothing from `source`."""
    published = _Published(source)
    target.mkdir(parents=True, exist_ok=True)
    for number in range(published.layers + 1):
        _write_block(published, number, target / layout.block_name(number))
    embeddings = published.tensor("embed_tokens")
    rows, scales = int8_rows(embeddings)
    np.save(target / layout.EMBEDDINGS, rows)
    np.save(target / layout.EMBEDDING_SCALES, scales * published.config["embedding_multiplier"])
    head = Block(published.config["rms_norm_eps"])
    normed = head.norm("states", published.tensor("norm") / published.config["logits_scaling"])
    head.save(target / layout.HEAD, ["states"], head.linear(normed, embeddings))
    for name in (layout.CONFIG, layout.TOKENIZER):
        shutil.copyfile(source / name, target / name)


class _Published:
    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / layout.CONFIG).read_bytes())
        self.layers: int = self.config["num_hidden_layers"]
        self._files: dict[str, Path] = {}
        for path in folder.glob("*.safetensors"):
            with safe_open(path, "numpy") as tensors:
                self._files |= dict.fromkeys(tensors.keys(), path)

    def tensor(self, name: str) -> np.ndarray:
        # NumPy knows bfloat16 because onnx has imported ml_dtypes. The file is closed again to free its pages.
        with safe_open(self._files[f"model.{name}.weight"], "numpy") as tensors:
            return tensors.get_tensor(f"model.{name}.weight").astype(np.float32)


def _write_block(published: _Published, number: int, path: Path) -> None:
    block = Block(published.config["rms_norm_eps"])
    inputs, outputs, states = ["states"], [], "states"
    if number > 0:
        states = _after_attention(block, published, f"layers.{number - 1}")
        inputs.append("attended")
        outputs.append(states)
    if number < published.layers:
        outputs.append(_before_attention(block, published, f"layers.{number}", states))
    block.save(path, inputs, outputs)


def _before_attention(block: Block, published: _Published, layer: str, states: str) -> str:
    queries, keys, values = (published.tensor(f"{layer}.self_attn.{part}_proj") for part in "qkv")
    joined = np.concatenate([queries * published.config["attention_multiplier"], keys, values])
    return block.linear(block.norm(states, published.tensor(f"{layer}.input_layernorm")), joined)[0]


def _after_attention(block: Block, published: _Published, layer: str) -> str:
    residual_scale = published.config["residual_multiplier"]
    [projected] = block.linear("attended", published.tensor(f"{layer}.self_attn.o_proj") * residual_scale)
    states = block.add("states", projected)
    normed = block.norm(states, published.tensor(f"{layer}.post_attention_layernorm"))
    gate, up = block.linear(normed, *(published.tensor(f"{layer}.mlp.{part}_proj") for part in ("gate", "up")))
    [down] = block.linear(block.gated(gate, up), published.tensor(f"{layer}.mlp.down_proj") * residual_scale)
    return block.add(states, down)
