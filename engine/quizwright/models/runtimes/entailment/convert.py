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


def convert(source: Path, target: Path) -> None:
    published = _Deberta(source)
    target.mkdir(parents=True, exist_ok=True)
    layers = range(published.layers)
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


class _Deberta(Published):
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

    def after_attention(self, block: Block, layer: int) -> str:
        mixed = block.add("states", block.affine("attended", *self._of(layer, "attention.output.dense")))
        states = block.centred_norm(mixed, *self._of(layer, "attention.output.LayerNorm"))
        wide = block.gelu(block.affine(states, *self._of(layer, "intermediate.dense")))
        summed = block.add(states, block.affine(wide, *self._of(layer, "output.dense")))
        return block.centred_norm(summed, *self._of(layer, "output.LayerNorm"))

    def _of(self, layer: int, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.pair(f"deberta.encoder.layer.{layer}.{name}")
