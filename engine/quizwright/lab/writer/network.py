"""Granite in PyTorch, with frozen int8 weights as in the product, and an adapter on the tokens of the replies."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn import functional

from quizwright.lab.adapters.frozen import NARROW, FrozenProduct, Int8Matrix, Matrices, Weights
from quizwright.lab.writer.lessons import Lesson
from quizwright.models.runtimes.decoder.convert import Granite
from quizwright.models.runtimes.decoder.template import Template
from quizwright.models.runtimes.graphs.blocks import TURN_SIZE


class Network:
    def __init__(self, folder: Path) -> None:
        published, self._template = Granite(folder), Template(folder)
        self._config, self._layers = published.config, published.layers
        self._head_size = self._config["hidden_size"] // self._config["num_attention_heads"]
        self._embeddings = torch.from_numpy(published.weight("embed_tokens"))
        head = functional.pad(self._embeddings, (0, 0, 0, -len(self._embeddings) % TURN_SIZE))
        self._head = (Int8Matrix(head), Int8Matrix(head.T))
        self._norms = {"top": torch.from_numpy(published.weight("norm"))}
        self.matrices = Matrices()
        for layer in range(self._layers):
            for place in ("input", "post_attention"):
                self._norms[f"{layer}.{place}"] = torch.from_numpy(
                    published.weight(f"layers.{layer}.{place}_layernorm")
                )
            for name, matrix in published.matrices(layer).items():
                multipliers = self._multipliers(name, len(matrix))
                self.matrices.add(f"{layer}.{name}", matrix, multipliers, is_adapted=published.is_adapted(layer))

    def loss(self, example: Lesson, adapter: Weights) -> torch.Tensor:
        """The mean loss of each reply's tokens after its first. A reply sees the prompt, and no other reply."""
        prompt = self._template.prompt(example.chat)
        replies = [(*self._template.encode(reply), self._template.end) for reply in example.replies]
        owners = torch.tensor([number for number, reply in enumerate(replies) for _ in reply[1:]])
        positions = torch.tensor([len(prompt) + place for reply in replies for place in range(len(reply) - 1)])
        visible = (owners[:, None] == owners) & (positions[:, None] >= positions)
        mask = _as_bias(torch.cat([torch.ones(len(owners), len(prompt), dtype=torch.bool), visible], dim=1))
        causal = _as_bias(torch.ones(len(prompt), len(prompt), dtype=torch.bool).tril())
        read, written = self._embedded(prompt), self._embedded([token for reply in replies for token in reply[:-1]])
        for layer in range(self._layers):
            queries, read_keys, read_values = self._heads(layer, read, torch.arange(len(prompt)), {})
            if layer < self._layers - 1:
                read = self._finished(layer, read, _attended(queries, read_keys, read_values, causal), {})
            queries, keys, values = self._heads(layer, written, positions, adapter)
            keys, values = torch.cat([read_keys, keys], dim=1), torch.cat([read_values, values], dim=1)
            written = self._finished(layer, written, _attended(queries, keys, values, mask), adapter)
        logits = FrozenProduct.apply(self._normed(written, "top") / self._config["logits_scaling"], *self._head)
        targets = torch.tensor([token for reply in replies for token in reply[1:]])
        return functional.cross_entropy(logits[:, : len(self._embeddings)].float(), targets)

    def _embedded(self, tokens: Sequence[int]) -> torch.Tensor:
        return self._embeddings[list(tokens)] * self._config["embedding_multiplier"]

    def _heads(self, layer: int, states: torch.Tensor, positions: torch.Tensor, adapter: Weights) -> list[torch.Tensor]:
        """Queries, keys and values, each as (heads, tokens, head size)."""
        joined = self.matrices.product(f"{layer}.qkv", self._normed(states, f"{layer}.input"), adapter)
        counts = [self._config[f"num_{kind}_heads"] for kind in ("attention", "key_value", "key_value")]
        queries, keys, values = joined.view(len(states), -1, self._head_size).transpose(0, 1).split(counts)
        angles = positions[:, None] * self._config["rope_theta"] ** -torch.arange(0, 1, 2 / self._head_size)
        return [_rotated(queries, angles), _rotated(keys, angles), values]

    def _finished(self, layer: int, states: torch.Tensor, attended: torch.Tensor, adapter: Weights) -> torch.Tensor:
        states = states + self.matrices.product(f"{layer}.output", attended, adapter)
        normed = self._normed(states, f"{layer}.post_attention")
        gate, up = (self.matrices.product(f"{layer}.{name}", normed, adapter) for name in ("gate", "up"))
        return states + self.matrices.product(f"{layer}.down", functional.silu(gate) * up, adapter)

    def _multipliers(self, name: str, outputs: int) -> torch.Tensor:
        multipliers = torch.ones(outputs)
        if name == "qkv":
            multipliers[: self._config["hidden_size"]] = self._config["attention_multiplier"]
        elif name in ("output", "down"):
            multipliers *= self._config["residual_multiplier"]
        return multipliers

    def _normed(self, states: torch.Tensor, name: str) -> torch.Tensor:
        normed = functional.rms_norm(states, states.shape[-1:], self._norms[name], self._config["rms_norm_eps"])
        return normed.to(NARROW)


def _rotated(heads: torch.Tensor, angles: torch.Tensor) -> torch.Tensor:
    (first, second), cos, sin = heads.chunk(2, dim=-1), angles.cos().to(NARROW), angles.sin().to(NARROW)
    return torch.cat([first * cos - second * sin, second * cos + first * sin], dim=-1)


def _as_bias(visible: torch.Tensor) -> torch.Tensor:
    return torch.where(visible, 0, -torch.inf).to(NARROW)


def _attended(queries: torch.Tensor, keys: torch.Tensor, values: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
    """PyTorch's own attention is no quicker in 16 bits than in 32."""
    grouped = queries.reshape(len(keys), -1, queries.shape[-1])
    scores = (grouped @ keys.transpose(1, 2)).view(len(queries), *bias.shape) + bias
    heads = scores.softmax(dim=-1).view(*grouped.shape[:2], -1) @ values
    return heads.view(queries.shape).transpose(0, 1).flatten(1)
