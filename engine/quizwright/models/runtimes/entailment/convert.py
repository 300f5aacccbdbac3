"""Converts a published DeBERTa-v3 classifier to int8, one layer at a time and without PyTorch."""

import json
import shutil
from pathlib import Path

import numpy as np
from safetensors import safe_open

from quizwright.models.catalogue import WEIGHTS
from quizwright.models.runtimes.decoder.blocks import Block
from quizwright.models.runtimes.decoder.embeddings import save_embeddings
from quizwright.models.runtimes.decoder.layout import CONFIG, block_name
from quizwright.models.runtimes.entailment.layout import CLASSIFIER, POSITIONS, Shape

# A score sums three products: of two tokens, and of each with the distance between them.
_TERMS_OF_A_SCORE = 3


def convert(source: Path, target: Path) -> None:
    published = _Published(source)
    target.mkdir(parents=True, exist_ok=True)
    layers = range(published.shape.layers)
    for number in range(len(layers) + 1):
        block = Block(published.config["layer_norm_eps"])
        if number:
            inputs, states = ["states", "attended"], published.after_attention(block, number - 1)
        else:
            inputs, states = ["states"], block.centred_norm("states", *published.pair("deberta.embeddings.LayerNorm"))
        projected = [block.affine(states, *published.projection(number))] if number in layers else []
        block.save(target / block_name(number), inputs, [states, *projected])
    save_embeddings(published.tensor("deberta.embeddings.word_embeddings.weight"), target)
    np.save(target / POSITIONS, np.stack([published.positions(layer) for layer in layers]))
    np.savez(target / CLASSIFIER, *published.pair("pooler.dense"), *published.pair("classifier"))
    shutil.copyfile(source / CONFIG, target / CONFIG)


class _Published:
    def __init__(self, folder: Path) -> None:
        self._path, self.shape = folder / WEIGHTS, Shape.of(folder)
        self.config = json.loads((folder / CONFIG).read_bytes())

    def tensor(self, name: str) -> np.ndarray:
        with safe_open(self._path, "numpy") as tensors:
            return tensors.get_tensor(name).astype(np.float32)

    def pair(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")

    def projection(self, layer: int) -> tuple[np.ndarray, np.ndarray]:
        """The weights and biases of a layer's queries, keys and values, with the scale of a score folded in."""
        queries, keys, values = (self._of(layer, f"attention.self.{part}_proj") for part in ("query", "key", "value"))
        scale = np.float32((_TERMS_OF_A_SCORE * self.config["hidden_size"] / self.shape.heads) ** -0.5)
        weights, biases = (np.concatenate([queries[part] * scale, keys[part], values[part]]) for part in (0, 1))
        return weights, biases

    def positions(self, layer: int) -> np.ndarray:
        """The query and the key of each distance, as (distances, 2 × width). No text changes them."""
        table = self.tensor("deberta.encoder.rel_embeddings.weight")
        gains, shifts = self.pair("deberta.encoder.LayerNorm")
        spreads = np.sqrt(table.var(axis=1, keepdims=True) + self.config["layer_norm_eps"])
        normed = (table - table.mean(axis=1, keepdims=True)) / spreads * gains + shifts
        weights, biases = self.projection(layer)
        return (normed @ weights.T + biases)[:, : 2 * table.shape[1]].astype(np.float16)

    def after_attention(self, block: Block, layer: int) -> str:
        mixed = block.add("states", block.affine("attended", *self._of(layer, "attention.output.dense")))
        states = block.centred_norm(mixed, *self._of(layer, "attention.output.LayerNorm"))
        wide = block.gelu(block.affine(states, *self._of(layer, "intermediate.dense")))
        summed = block.add(states, block.affine(wide, *self._of(layer, "output.dense")))
        return block.centred_norm(summed, *self._of(layer, "output.LayerNorm"))

    def _of(self, layer: int, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.pair(f"deberta.encoder.layer.{layer}.{name}")
