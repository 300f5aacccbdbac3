"""Proves a GPU before it is trusted with a model."""

from pathlib import Path

import numpy as np

from quizwright.core.child import ChildError, call_once
from quizwright.core.monitor import Monitor
from quizwright.models.backend import GpuError
from quizwright.models.runtimes.graphs import layout
from quizwright.models.runtimes.graphs.on_cpu import OnnxProcessor
from quizwright.models.runtimes.graphs.processors import Processor

# A step of writing for one reply, and a pass of reading: a GPU has different kernels for each.
_ROW_COUNTS = (1, 50)
# As a share of the values' spread. The order of a sum moves a few roundings; a faulty kernel moves far more.
_MOST_ERROR = 0.02


def proven_gpu(folder: Path, device: str, monitor: Monitor) -> Processor:
    """Raises `GpuError` unless one block of the model gives on the GPU what it gives on the CPU."""
    try:
        # A mismatched CUDA library, or a failed assertion in Metal, ends the process that meets it.
        call_once(monitor, compare_with_cpu, folder, device)
    except ChildError as error:
        raise GpuError(str(error)) from error
    from quizwright.models.runtimes.graphs.on_gpu import TorchProcessor

    return TorchProcessor(folder, device)


def compare_with_cpu(folder: Path, device: str) -> None:
    from quizwright.models.runtimes.graphs.on_gpu import TorchProcessor

    # The last block has nothing to prepare, so the one before it has the most kinds of step.
    graph = [name for name in layout.graph_names(folder) if name != layout.HEAD][-2]
    width = np.load(folder / layout.EMBEDDINGS, mmap_mode="r").shape[1]
    on_gpu, on_cpu = TorchProcessor(folder, device, [graph]), OnnxProcessor(folder, 1, [graph])
    for rows in _ROW_COUNTS:
        states, attended = np.random.default_rng(0).standard_normal((2, rows, width), "f")
        inputs = {"states": states, "attended": attended, "adapted": np.ones((rows, 1), np.float32)}
        for found, expected in zip(on_gpu.run(graph, inputs), on_cpu.run(graph, inputs), strict=True):
            if np.sqrt(np.mean((found - expected) ** 2)) > _MOST_ERROR * expected.std():
                raise GpuError("its results differ from the CPU's")
