"""DeBERTa in PyTorch, with frozen int8 weights as in the product, and an adapter on every token."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn import functional

from quizwright.lab.adapters.frozen import NARROW, Matrices, Weights
from quizwright.lab.checker.claims import Claim
from quizwright.models.runtimes.entailment.convert import MATRICES, Deberta
from quizwright.models.runtimes.entailment.layout import Shape
from quizwright.models.runtimes.entailment.model import position_rows
from quizwright.models.runtimes.entailment.tokens import with_markers_as_text
from quizwright.models.runtimes.graphs.layout import TOKENIZER


class Network:
    def __init__(self, folder: Path) -> None:
        published, self._shape = Deberta(folder), Shape.of(folder)
        self._tokenizer = with_markers_as_text(Tokenizer.from_file(str(folder / TOKENIZER)))
        self._tokenizer.no_padding()
        self._epsilon = published.config["layer_norm_eps"]
        self._embeddings = torch.from_numpy(published.tensor("deberta.embeddings.word_embeddings.weight"))
        self._positions = [torch.from_numpy(published.positions(layer)).float() for layer in range(published.layers)]
        self._norms = {"embeddings": _tensors(published.pair("deberta.embeddings.LayerNorm"))}
        self._pooler, self._classifier = (_tensors(published.pair(name)) for name in ("pooler.dense", "classifier"))
        self.matrices, self._biases = Matrices(), {}
        for layer in range(published.layers):
            self._norms |= {
                f"{layer}.{name}": _tensors(published.norm_after(layer, name)) for name in ("output", "down")
            }
            for name in MATRICES:
                matrix, bias = published.matrix(layer, name)
                multipliers = self._multipliers(name, len(matrix))
                self.matrices.add(f"{layer}.{name}", matrix, multipliers, is_adapted=published.is_adapted(layer))
                self._biases[f"{layer}.{name}"] = torch.from_numpy(bias)

    def loss(self, example: Sequence[Claim], adapter: Weights) -> torch.Tensor:
        truths = torch.tensor([float(claim.is_right) for claim in example])
        return functional.binary_cross_entropy_with_logits(self.log_odds(example, adapter), truths)

    def log_odds(self, claims: Sequence[Claim], adapter: Weights) -> torch.Tensor:
        """That each claim is right."""
        encodings = [self._tokenizer.encode(claim.text, claim.words).ids for claim in claims]
        lengths = list(map(len, encodings))
        states = self._normed("embeddings", self._embeddings[np.concatenate(encodings)])
        for layer in range(self._shape.layers):
            projected = self._affine(f"{layer}.qkv", states, adapter)
            attended = torch.cat([self._attended(layer, own) for own in projected.split(lengths)])
            states = self._normed(f"{layer}.output", states + self._affine(f"{layer}.output", attended, adapter))
            wide = functional.gelu(self._affine(f"{layer}.up", states, adapter))
            states = self._normed(f"{layer}.down", states + self._affine(f"{layer}.down", wide, adapter))
        firsts = torch.stack([own[0] for own in states.split(lengths)])
        logits = functional.linear(functional.gelu(functional.linear(firsts, *self._pooler)), *self._classifier)
        return logits[:, 0] - logits[:, 1:].logsumexp(dim=1)

    def _attended(self, layer: int, projected: torch.Tensor) -> torch.Tensor:
        count, heads = len(projected), self._shape.heads
        queries, keys, values = projected.view(count, 3, heads, -1).permute(1, 2, 0, 3)
        table = self._positions[layer][position_rows(np.arange(1 - count, count), self._shape)]
        distance_queries, distance_keys = table.view(len(table), 2, heads, -1).permute(1, 2, 3, 0)
        distances = (torch.arange(count)[:, None] - torch.arange(count) + count - 1).expand(heads, -1, -1)
        scores = queries @ keys.mT + (queries @ distance_keys).gather(2, distances)
        scores = scores + (keys @ distance_queries).gather(2, distances.mT).mT
        return (scores.softmax(dim=-1) @ values).transpose(0, 1).flatten(1)

    def _affine(self, name: str, rows: torch.Tensor, adapter: Weights) -> torch.Tensor:
        return self.matrices.product(name, rows.to(NARROW), adapter) + self._biases[name]

    def _multipliers(self, name: str, outputs: int) -> torch.Tensor:
        """A query has the scale of a score."""
        multipliers, width = torch.ones(outputs), self._embeddings.shape[1]
        if name == "qkv":
            multipliers[:width] = (width / self._shape.heads) ** -0.5
        return multipliers

    def _normed(self, name: str, states: torch.Tensor) -> torch.Tensor:
        gains, shifts = self._norms[name]
        return functional.layer_norm(states, states.shape[-1:], gains, shifts, self._epsilon)


def _tensors(arrays: Sequence[np.ndarray]) -> list[torch.Tensor]:
    return list(map(torch.from_numpy, arrays))
