"""Checks for room on an NVIDIA card before a model is loaded.

Waiting for an error will not do: Windows's driver puts what does not fit in main memory, and the model then crawls.
"""

import torch

from quizwright.models.backend import GpuMemoryError

# Room to work in. A model that filled the card would also drive off it those that were loaded before.
_SPARE_BYTES = 2**28


def require_room(size_bytes: int) -> None:
    if size_bytes + _SPARE_BYTES > _free_bytes():
        raise GpuMemoryError("it has too little memory")


def _free_bytes() -> int:
    torch.cuda.empty_cache()
    return torch.cuda.mem_get_info()[0]
