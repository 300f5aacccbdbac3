"""A LoRA adapter that acts only on the tokens of a reply (an activated LoRA; Greenewald and others, 2025).

The prompt is read by the published weights alone, so the writer and the judge share one reading of each passage.
"""

from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

# The converted model has room for an adapter in this many of its top layers.
ADAPTED_LAYERS = 24


@cache
def load_adapter(path: Path) -> dict[str, np.ndarray]:
    """For each adapted matrix, `<layer>.<matrix>.down` (inputs, rank) and `<layer>.<matrix>.up` (rank, outputs)."""
    return {name: weight.astype(np.float32) for name, weight in load_file(path).items()}
