"""A model's matrices in PyTorch, frozen in int8 as in the product, with room for a LoRA adapter."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

from quizwright.models.runtimes.graphs.blocks import TURN, TURN_SIZE, int8_rows

RANK = 8
_GAIN = 2.0
# Everything but the residual stream is in 16 bits if the processor has instructions for them. Without, 32 are quicker.
NARROW = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
Weights = Mapping[str, torch.Tensor]


class Int8Matrix:
    """An (outputs, inputs) matrix in oneDNN's form."""

    def __init__(self, weight: torch.Tensor) -> None:
        values, scales = map(torch.from_numpy, int8_rows(_turned(weight).numpy()))
        self._packed = (torch.ops.onednn.qlinear_prepack(values, None), scales, torch.zeros(len(scales)).long())

    def times(self, rows: torch.Tensor) -> torch.Tensor:
        rows = _turned(rows.to(NARROW))
        # One short of 127, since a scale may be rounded down.
        scales = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp_(min=1e-20) / 126
        values = rows.div_(scales).round_().add_(128).to(torch.uint8)
        unscaled: tuple[object, ...] = (None, 1.0, 0, NARROW, "none", [], "")
        return torch.ops.onednn.qlinear_pointwise(values, 1.0, 128, *self._packed, *unscaled).mul_(scales)


class FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: torch.Tensor, matrix: Int8Matrix, transposed: Int8Matrix | None) -> torch.Tensor:
        context.transposed = transposed
        return matrix.times(rows)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return context.transposed.times(gradient), None, None


class Matrices:
    """The adapter's weights are passed to each call, so that several threads can work on the matrices at once."""

    def __init__(self) -> None:
        self._frozen: dict[str, tuple[Int8Matrix, Int8Matrix | None]] = {}
        self._adapted: dict[str, tuple[int, ...]] = {}
        self._gains: dict[str, torch.Tensor] = {}

    def add(self, name: str, matrix: np.ndarray, multipliers: torch.Tensor, *, is_adapted: bool) -> None:
        """No gradient passes through an (outputs, inputs) matrix that is not adapted.

        `multipliers` are those that conversion has folded into each output, which the adapter's term takes too.
        """
        weight = torch.from_numpy(matrix)
        self._frozen[name] = (Int8Matrix(weight), Int8Matrix(weight.T) if is_adapted else None)
        if is_adapted:
            self._adapted[name], self._gains[f"{name}.up"] = matrix.shape, _GAIN * multipliers

    def new_adapter(self) -> dict[str, torch.Tensor]:
        weights = {}
        for name, (outputs, inputs) in self._adapted.items():
            weights[f"{name}.down"] = torch.empty(inputs, RANK).uniform_(-(inputs**-0.5), inputs**-0.5)
            weights[f"{name}.up"] = torch.zeros(RANK, outputs)
        return weights

    def with_gains(self, adapter: Weights) -> dict[str, torch.Tensor]:
        """The adapter as the product applies it: a plain sum with each matrix."""
        return {**adapter, **{name: adapter[name] * gains for name, gains in self._gains.items()}}

    def product(self, name: str, rows: torch.Tensor, adapter: Weights) -> torch.Tensor:
        product = FrozenProduct.apply(rows, *self._frozen[name])
        if f"{name}.up" not in adapter:
            return product
        return product.addmm_(rows @ adapter[f"{name}.down"].to(NARROW), adapter[f"{name}.up"].to(NARROW))


def _turned(matrix: torch.Tensor) -> torch.Tensor:
    return (matrix.reshape(-1, TURN_SIZE) @ torch.from_numpy(TURN).to(matrix.dtype)).view(matrix.shape)
