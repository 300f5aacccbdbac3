"""BERT's layer with LoRA, written so that a decoder can keep the keys and values of earlier tokens."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional

from quizwright.baselines.networks.settings import Settings

HEADS = 12


class Adapted(nn.Module):
    """A pretrained linear layer plus a low-rank update. At full rank, the layer itself is trained instead."""

    def __init__(self, base: Mapping[str, Tensor], name: str, rank: int) -> None:
        super().__init__()
        weight = base[f"{name}.weight"]
        self.low_rank = rank < min(weight.shape)
        self.weight = nn.Parameter(weight.clone(), requires_grad=not self.low_rank)
        self.bias = nn.Parameter(base[f"{name}.bias"].clone())
        if self.low_rank:
            self.down = nn.Parameter(torch.randn(rank, weight.shape[1]) / weight.shape[1] ** 0.5)
            self.up = nn.Parameter(torch.zeros(len(weight), rank))

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, 1)
        result = functional.linear(rows, self.weight, self.bias)
        if self.low_rank:
            result = result.addmm_(rows @ self.down.T, self.up.T)
        return result.unflatten(0, states.shape[:2])


def pretrained_norm(base: Mapping[str, Tensor], name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(len(base[f"{name}.weight"]), eps=1e-12)
    norm.load_state_dict({part: base[f"{name}.{part}"] for part in ("weight", "bias")})
    return norm


class BertLayer(nn.Module):
    def __init__(self, base: Mapping[str, Tensor], number: int, settings: Settings) -> None:
        super().__init__()
        prefix = f"encoder.layer.{number}"
        parts = ("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense")
        self.query, self.key, self.value, self.merge, self.widen, self.narrow = (
            Adapted(base, f"{prefix}.{part}", settings.rank) for part in (*parts, "intermediate.dense", "output.dense")
        )
        self.first_norm = pretrained_norm(base, f"{prefix}.attention.output.LayerNorm")
        self.second_norm = pretrained_norm(base, f"{prefix}.output.LayerNorm")
        self.drop = nn.Dropout(settings.dropout)

    def offer(self, states: Tensor) -> Tensor:
        """The keys and values (B, N, 2 * size) by which other tokens attend to `states` (B, N, size)."""
        return torch.cat([self.key(states), self.value(states)], 2)

    def forward(self, states: Tensor, offered: Tensor, visible: Tensor) -> Tensor:
        """`states` (B, N, size) attend to the `offered` tokens (B, M, 2 * size) that are `visible` (B, N or 1, M)."""
        parts = (self.query(states), *offered.chunk(2, 2))
        query, key, value = (part.unflatten(2, (HEADS, -1)).transpose(1, 2) for part in parts)
        attended = functional.scaled_dot_product_attention(query, key, value, visible[:, None])
        states = self.first_norm(states + self.drop(self.merge(attended.transpose(1, 2).flatten(2))))
        return self.second_norm(states + self.drop(self.narrow(functional.gelu(self.widen(states)))))
