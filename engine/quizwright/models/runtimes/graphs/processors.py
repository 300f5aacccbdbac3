"""What does the matrix work. All that the model has read is kept outside it, so one can take over from another."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

import numpy as np

from quizwright.models.backend import GpuError


class Processor(Protocol):
    def run(self, graph: str, inputs: Mapping[str, np.ndarray], adapter: Path | None = None) -> list[np.ndarray]:
        """The outputs of the graph in the file of that name. A matrix that the adapter lacks is zero."""
        ...


class FallingBack:
    """Uses the GPU until it fails, and from then on the CPU, which begins by doing the failed step again.

    `on_failure` hears of the error first, and may raise one of its own to forbid the change.
    """

    def __init__(
        self,
        open_gpu: Callable[[], Processor],
        open_cpu: Callable[[], Processor],
        on_failure: Callable[[GpuError], None],
    ) -> None:
        self._open_cpu, self._on_failure = open_cpu, on_failure
        try:
            self._processor = open_gpu()
        except GpuError as error:
            self._change_to_cpu(error)

    def run(self, graph: str, inputs: Mapping[str, np.ndarray], adapter: Path | None = None) -> list[np.ndarray]:
        try:
            return self._processor.run(graph, inputs, adapter)
        except GpuError as error:
            self._change_to_cpu(error)
        return self._processor.run(graph, inputs, adapter)

    def _change_to_cpu(self, error: GpuError) -> None:
        self._on_failure(error)
        self._processor = self._open_cpu()


def zero_matrix(shape: list[int | None]) -> np.ndarray:
    """Stands for one half of an adapter's term. Its rank, which the graph leaves open, is 1."""
    return np.zeros([size or 1 for size in shape], np.float32)
