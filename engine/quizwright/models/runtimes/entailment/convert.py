"""Converts a published DeBERTa-v3 classifier to int8, one layer at a time and without PyTorch."""

import shutil
from pathlib import Path

import numpy as np

from quizwright.models.runtimes.entailment.layout import CLASSIFIER, POSITIONS
from quizwright.models.runtimes.graphs.blocks import Block
from quizwright.models.runtimes.graphs.embeddings import save_embeddings
from quizwright.models.runtimes.graphs.layout import CONFIG, block_name
from quizwright.models.runtimes.graphs.published import Published

# A score sums three products: of two tokens, and of each with the distance between them.
_TERMS_OF_A_SCORE = 3
# There is room for an adapter in this many of the top layers.
_ADAPTED_LAYERS = 16
_PUBLISHED_NAMES = {"output": "attention.output", "up": "intermediate", "down": "output"}
MATRICES = ("qkv", *_PUBLISHED_NAMES)


def convert(source: Path, target: Path) -> None:
    published = Deberta(source)
    target.mkdir(parents=True, exist_ok=True)
    layers = range(published.layers)
    for number in range(len(layers) + 1):
        block = Block(published.config["layer_norm_eps"])
        if number:
            inputs, states = ["states", "attended"], _after_attention(block, published, number - 1)
        else:
            inputs, states = ["states"], block.centred_norm("states", *published.pair("deberta.embeddings.LayerNorm"))
        projected = [_affine(block, states, published, number, "qkv")] if number in layers else []
        block.save(target / block_name(number), inputs, [states, *projected])
    save_embeddings(published.tensor("deberta.embeddings.word_embeddings.weight"), target)
    np.save(target / POSITIONS, np.stack([published.positions(layer) for layer in layers]))
    np.savez(target / CLASSIFIER, *published.pair("pooler.dense"), *published.pair("classifier"))
    shutil.copyfile(source / CONFIG, target / CONFIG)


class Deberta(Published):
    def pair(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")

    def projection(self, layer: int) -> tuple[np.ndarray, np.ndarray]:
        """The weights and biases of a layer's queries, keys and values, with the scale of a score folded in."""
        queries, keys, values = (self._of(layer, f"attention.self.{part}_proj") for part in ("query", "key", "value"))
        head_size = self.config["hidden_size"] / self.config["num_attention_heads"]
        scale = np.float32((_TERMS_OF_A_SCORE * head_size) ** -0.5)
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

    def matrix(self, layer: int, name: str) -> tuple[np.ndarray, np.ndarray]:
        """One of `MATRICES`, with its bias."""
        return self.projection(layer) if name == "qkv" else self._of(layer, f"{_PUBLISHED_NAMES[name]}.dense")

    def norm_after(self, layer: int, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self._of(layer, f"{_PUBLISHED_NAMES[name]}.LayerNorm")

    def is_adapted(self, layer: int) -> bool:
        return layer >= self.layers - _ADAPTED_LAYERS

    def _of(self, layer: int, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.pair(f"deberta.encoder.layer.{layer}.{name}")


def _after_attention(block: Block, published: Deberta, layer: int) -> str:
    mixed = block.add("states", _affine(block, "attended", published, layer, "output"))
    states = block.centred_norm(mixed, *published.norm_after(layer, "output"))
    wide = block.gelu(_affine(block, states, published, layer, "up"))
    summed = block.add(states, _affine(block, wide, published, layer, "down"))
    return block.centred_norm(summed, *published.norm_after(layer, "down"))


def _affine(block: Block, value: str, published: Deberta, layer: int, name: str) -> str:
    weight, bias = published.matrix(layer, name)
    product = block.affine(value, weight, bias)
    return block.adapted(value, product, f"{layer}.{name}", weight) if published.is_adapted(layer) else product
