"""Converts a published Granite model, one layer at a time, so that it needs little memory and no PyTorch."""

import shutil
from pathlib import Path

import numpy as np

from quizwright.models.runtimes.graphs import layout
from quizwright.models.runtimes.graphs.adapter import ADAPTED_LAYERS
from quizwright.models.runtimes.graphs.blocks import Block
from quizwright.models.runtimes.graphs.embeddings import save_embeddings
from quizwright.models.runtimes.graphs.published import Published


def convert(source: Path, target: Path) -> None:
    """Write the int8 form of the model in `source` to `target`, which then needs nothing from `source`."""
    published = Granite(source)
    target.mkdir(parents=True, exist_ok=True)
    _write_blocks(published, target)
    embeddings = published.weight("embed_tokens")
    save_embeddings(embeddings, target, published.config["embedding_multiplier"])
    head = Block(published.config["rms_norm_eps"])
    normed = head.norm("states", published.weight("norm") / published.config["logits_scaling"])
    head.save(target / layout.HEAD, ["states"], head.linear(normed, embeddings))
    for name in (layout.CONFIG, layout.TOKENIZER):
        shutil.copyfile(source / name, target / name)


class Granite(Published):
    def weight(self, name: str) -> np.ndarray:
        return self.tensor(f"model.{name}.weight")

    def matrices(self, layer: int) -> dict[str, np.ndarray]:
        """A layer's (outputs, inputs) matrices, with Granite's multipliers folded in."""
        queries, keys, values, output = (self.weight(f"layers.{layer}.self_attn.{part}_proj") for part in "qkvo")
        gate, up, down = (self.weight(f"layers.{layer}.mlp.{part}_proj") for part in ("gate", "up", "down"))
        residual_scale = self.config["residual_multiplier"]
        return {
            "qkv": np.concatenate([queries * self.config["attention_multiplier"], keys, values]),
            "output": output * residual_scale,
            "gate": gate,
            "up": up,
            "down": down * residual_scale,
        }

    def is_adapted(self, layer: int) -> bool:
        return layer >= self.layers - ADAPTED_LAYERS


class _Layer:
    """Adds one layer's work to the two blocks that share it."""

    def __init__(self, published: Granite, number: int) -> None:
        self._published, self._number, self._matrices = published, number, published.matrices(number)

    def before_attention(self, block: Block, states: str) -> str:
        return self._products(block, self._normed(block, states, "input"), "qkv")[0]

    def after_attention(self, block: Block) -> str:
        states = block.add("states", *self._products(block, "attended", "output"))
        gate, up = self._products(block, self._normed(block, states, "post_attention"), "gate", "up")
        return block.add(states, *self._products(block, block.gated(gate, up), "down"))

    def _normed(self, block: Block, states: str, place: str) -> str:
        return block.norm(states, self._published.weight(f"layers.{self._number}.{place}_layernorm"))

    def _products(self, block: Block, value: str, *names: str) -> list[str]:
        products = block.linear(value, *(self._matrices[name] for name in names))
        if not self._published.is_adapted(self._number):
            return products
        return [
            block.adapted(value, product, f"{self._number}.{name}", self._matrices[name])
            for name, product in zip(names, products, strict=True)
        ]


def _write_blocks(published: Granite, target: Path) -> None:
    below: _Layer | None = None
    for number in range(published.layers + 1):
        block = Block(published.config["rms_norm_eps"])
        inputs, outputs = (["states", "attended"], [below.after_attention(block)]) if below else (["states"], [])
        if number < published.layers:
            below = _Layer(published, number)
            outputs.append(below.before_attention(block, outputs[0] if outputs else "states"))
        block.save(target / layout.block_name(number), inputs, outputs)
