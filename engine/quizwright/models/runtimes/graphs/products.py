"""Ways to multiply by int8 weights in PyTorch. Which of them a GPU has depends on its maker, age and driver."""

from collections.abc import Callable
from contextlib import suppress

import torch
from torch.nn.functional import pad

# Takes (rows, inputs) whole numbers in float32 and (outputs, inputs) int8 weights, and gives float32.
Product = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]
# The kernels want sizes that are multiples of this.
TILE = 32
_WEIGHTS_WIDENED_AT_ONCE = 2**24
_TRIAL_SHAPES = [(1, 512), (5 * TILE + 1, 512)]


def in_integers(rows: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    """Exact, on NVIDIA's int8 units."""
    whole_tiles = pad(rows, (0, 0, 0, -len(rows) % TILE)).to(torch.int8)
    return torch._int_mm(whole_tiles, weights.T)[: len(rows)].float()


def widened_in_the_kernel(rows: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    """Metal's kernel for int8 weights."""
    return torch._weight_int8pack_mm(rows, weights, rows.new_ones(len(weights)))


def widened_in_slices(rows: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    """Works anywhere. Only a slice of the weights is ever held in float32."""
    slices = weights.split(max(1, _WEIGHTS_WIDENED_AT_ONCE // weights.shape[1]))
    return torch.cat([rows @ each.float().T for each in slices], dim=1)


def best_product(device: torch.device) -> Product:
    """The device's own kernel if it runs and is right."""
    fast = widened_in_the_kernel if device.type == "mps" else in_integers
    with suppress(RuntimeError):  # NotImplementedError is one too.
        if all(_is_right(fast, device, *shape) for shape in _TRIAL_SHAPES):
            return fast
    return widened_in_slices


def _is_right(product: Product, device: torch.device, count: int, width: int) -> bool:
    dice = torch.Generator().manual_seed(0)
    rows, weights = (torch.randint(-127, 128, (size, width), generator=dice) for size in (count, 2 * TILE))
    found = product(rows.float().to(device), weights.to(torch.int8).to(device)).cpu()
    return torch.allclose(found, (rows @ weights.T).float(), atol=1)
