"""A decoder's prediction: a mixture of writing a known word and copying a source token."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from quizwright.baselines.networks.vocabulary import PAD

_FLOOR = 1e-7


class Prediction(NamedTuple):
    """`logits` (B, T, V) over words, the `gate` (B, T, 1) in favour of writing, and the `attention` (B, T, S)."""

    logits: Tensor
    gate: Tensor
    attention: Tensor

    def distribution(self, copies: Tensor) -> Tensor:
        """The probability (B, T, V + S) of every choice. `copies` (B, S) is the choice that each token amounts to."""
        written = functional.pad(self.gate * self.logits.softmax(2), (0, copies.shape[1]))
        return written.scatter_add_(2, copies[:, None].expand_as(self.attention), (1 - self.gate) * self.attention)

    def log_likelihood(self, choices: Tensor, copies: Tensor) -> Tensor:
        """Each row's mean log-probability (B,) of its `choices` (B, T), without building the whole distribution."""
        size = self.logits.shape[2]
        words = choices.clamp(max=size - 1).flatten()
        written = (-functional.cross_entropy(self.logits.flatten(0, 1), words, reduction="none")).exp().view_as(choices)
        copied = (self.attention * (copies[:, None] == choices[:, :, None])).sum(2)
        chance = torch.lerp(copied, written * (choices < size), self.gate[:, :, 0])
        real = choices != PAD
        return ((chance + _FLOOR).log() * real).sum(1) / real.sum(1)
