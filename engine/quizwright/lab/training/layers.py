"""LoRA layers, built to train quickly on a CPU."""

from typing import Any

import torch
from torch import nn

RANK = 16
_ADAPTED = ("q", "k", "v", "o", "wi_0", "wi_1", "wo")


class LoraLinear(nn.Module):
    """A frozen linear layer, with no bias, plus B @ A. There is no scale, so merging is a plain sum."""

    def __init__(self, frozen: nn.Linear, in_int8: bool) -> None:
        super().__init__()
        self.weight = frozen.weight
        self.lora_A = nn.Parameter(nn.init.kaiming_uniform_(torch.empty(RANK, frozen.in_features), a=5**0.5))
        self.lora_B = nn.Parameter(torch.zeros(frozen.out_features, RANK))
        self._int8 = (_packed(self.weight), _packed(self.weight.T)) if in_int8 else None

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        rows = states.flatten(0, -2)  # (batch * tokens, size)
        frozen = _Int8Product.apply(rows, *self._int8) if self._int8 else rows @ self.weight.T
        return frozen.addmm_(rows @ self.lora_A.T, self.lora_B.T).unflatten(0, states.shape[:-1])


def add_lora(model: nn.Module, in_int8: bool) -> None:
    """Freeze the model and adapt its attention and feed-forward layers.

    With `in_int8`, the frozen weights multiply in int8, as they will in the product. That is quicker on a CPU.
    """
    model.requires_grad_(False)
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if name in _ADAPTED:
                setattr(parent, name, LoraLinear(child, in_int8))
            elif name == "act":
                # The same function as T5's own, in one pass over memory and not eight.
                parent.act = nn.GELU(approximate="tanh")


Packed = tuple[torch.Tensor, torch.Tensor, torch.Tensor]


def _packed(weight: torch.Tensor) -> Packed:
    """oneDNN's form of a (outputs, inputs) matrix: its values, and each output's scale and zero point."""
    scales = _scales(weight.detach(), 127)
    values = (weight.detach() / scales).round_().to(torch.int8).contiguous()
    return torch.ops.onednn.qlinear_prepack(values, None), scales.flatten(), torch.zeros(len(weight), dtype=torch.long)


def _scales(matrix: torch.Tensor, largest: int) -> torch.Tensor:
    return torch.maximum(matrix.amax(1, keepdim=True), -matrix.amin(1, keepdim=True)).clamp_(min=1e-20) / largest


def _product(rows: torch.Tensor, weight: Packed) -> torch.Tensor:
    # Rows take seven bits: with eight, the 16-bit sums of a CPU without VNNI overflow.
    scales = _scales(rows, 63)
    values = (rows / scales).add_(64.5).to(torch.uint8)
    product = torch.ops.onednn.qlinear_pointwise(values, 1.0, 64, *weight, None, 1.0, 0, torch.float32, "none", [], "")
    return product.mul_(scales)


class _Int8Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: torch.Tensor, matrix: Packed, transposed: Packed) -> torch.Tensor:
        context.transposed = transposed
        return _product(rows, matrix)

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return _product(gradient, context.transposed), None, None
