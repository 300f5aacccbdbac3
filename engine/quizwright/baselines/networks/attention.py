"""The additive attention that the three EARD networks share."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

_NEVER = -1e9


class Memory(NamedTuple):
    """What is attended to: `values` (B, S, size), their `keys` (B, S, inner), and a `bias` (B, S) against padding."""

    values: Tensor
    keys: Tensor
    bias: Tensor


def padding_bias(mask: Tensor) -> Tensor:
    return torch.where(mask, 0.0, _NEVER)


def weighted_sum(weights: Tensor, values: Tensor) -> Tensor:
    """(B, S) and (B, S, size) to (B, size)."""
    return torch.bmm(weights[:, None], values)[:, 0]


class Attention(nn.Module):
    """score_i = v · tanh(W query + U value_i + w coverage_i), the last term only with `coverage`."""

    def __init__(self, query: int, value: int, inner: int, *, coverage: bool = False) -> None:
        super().__init__()
        self.query, self.key = nn.Linear(query, inner), nn.Linear(value, inner, bias=False)
        self.score = nn.Parameter(torch.randn(inner) / inner**0.5)
        self.coverage = nn.Parameter(torch.zeros(inner)) if coverage else None

    def remember(self, values: Tensor, mask: Tensor) -> Memory:
        return Memory(values, self.key(values), padding_bias(mask))

    def scores(self, query: Tensor, memory: Memory, covered: Tensor | None = None) -> Tensor:
        inner = memory.keys + self.query(query)[:, None]  # (B, S, inner)
        if covered is not None and self.coverage is not None:
            inner = inner.view(-1, inner.shape[2]).addmm(covered.view(-1, 1), self.coverage[None]).view_as(inner)
        return inner.tanh_() @ self.score + memory.bias

    def forward(self, query: Tensor, memory: Memory, covered: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The weights (B, S) and the context (B, size)."""
        weights = self.scores(query, memory, covered).softmax(1)
        return weights, weighted_sum(weights, memory.values)


def fuse(token_scores: Tensor, field_scores: Tensor, field_of: Tensor) -> Tensor:
    """Bifocal weights (B, S): each token's weight times its field's, normalised. Both scores are before the softmax."""
    return (token_scores + field_scores.gather(1, field_of)).softmax(1)
