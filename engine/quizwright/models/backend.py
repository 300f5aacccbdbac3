"""What a back end does: run one batch of token ids through one model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from quizwright.models.catalogue import Role

if TYPE_CHECKING:
    import numpy as np

Ids = list[int]


class GpuError(Exception):
    """The GPU failed, and the CPU might not."""


class GpuMemoryError(GpuError):
    """The GPU has too little memory for a model or a batch."""


class BatchMemoryError(GpuMemoryError):
    """The model fits, and a smaller batch might."""


@dataclass(frozen=True)
class Decoding:
    """Beam search that returns all its `beams`, best first. Nothing is sampled, so a run can be repeated."""

    beams: int = 1
    max_tokens: int = 48


class Backend(Protocol):
    """Models load on first use. `description` names the device for the teacher."""

    description: str
    on_gpu: bool
    batch_size: int

    def generate(
        self, role: Role, inputs: Sequence[Ids], prefix: Ids, decoding: Decoding
    ) -> list[list[tuple[Ids, float]]]:
        """For each input, outputs that begin with `prefix`, each with its mean log-probability per token."""
        ...

    def encode(self, role: Role, inputs: Sequence[Ids], segments: Sequence[Ids]) -> "tuple[np.ndarray, np.ndarray]":
        """A BERT model's token states (batch, tokens, size) and pooled state (batch, size)."""
        ...
