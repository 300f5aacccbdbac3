"""Runs a converted model's graphs in PyTorch, for an NVIDIA card (`cuda`) or an Apple-silicon Mac (`mps`)."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import torch

from quizwright.models.backend import GpuError, GpuMemoryError
from quizwright.models.runtimes.cuda_memory import require_room
from quizwright.models.runtimes.failures import cause_of
from quizwright.models.runtimes.graphs import layout
from quizwright.models.runtimes.graphs.adapter import load_adapter
from quizwright.models.runtimes.graphs.processors import zero_matrix
from quizwright.models.runtimes.graphs.products import best_product
from quizwright.models.runtimes.graphs.torch_graph import TorchGraph


class TorchProcessor:
    """A `Processor` for the named `graphs`, or else for all. Any failure is a `GpuError`, and frees the GPU."""

    def __init__(self, folder: Path, device: str, graphs: Sequence[str] = ()) -> None:
        self._folder, self._device = folder, torch.device(device)
        self._graphs: dict[str, TorchGraph] = {}
        self._adapters: dict[tuple[str, Path | None], dict[str, torch.Tensor]] = {}
        with self._running():
            names = graphs or layout.graph_names(folder)
            if self._device.type == "cuda":
                files = (layout.weights_of(folder / name) for name in names)
                require_room(sum(file.stat().st_size for file in files if file.exists()))  # A small graph has none.
            self._product = best_product(self._device)
            for name in names:
                self._graph(name)

    def run(self, graph: str, inputs: Mapping[str, np.ndarray], adapter: Path | None = None) -> list[np.ndarray]:
        with self._running():
            loaded = self._graph(graph)
            given = {name: self._placed(inputs[name]) for name in inputs if name in loaded.input_shapes}
            if (graph, adapter) not in self._adapters:
                self._adapters[graph, adapter] = self._adapter_matrices(loaded, inputs, adapter)
            outputs = [each.cpu().numpy() for each in loaded.run(self._adapters[graph, adapter] | given)]
            if not all(np.isfinite(each).all() for each in outputs):
                raise ArithmeticError("it gave a result that is not a number")
            return outputs

    def _graph(self, name: str) -> TorchGraph:
        if name not in self._graphs:
            self._graphs[name] = TorchGraph(self._folder / name, self._device, self._product)
        return self._graphs[name]

    def _adapter_matrices(
        self, graph: TorchGraph, inputs: Mapping[str, np.ndarray], adapter: Path | None
    ) -> dict[str, torch.Tensor]:
        matrices = load_adapter(adapter) if adapter else {}
        return {
            name: self._placed(matrices[name] if name in matrices else zero_matrix(shape))
            for name, shape in graph.input_shapes.items()
            if name not in inputs
        }

    def _placed(self, array: np.ndarray) -> torch.Tensor:
        return torch.tensor(array, device=self._device)

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # cuBLAS, Metal and the drivers each report in their own way.
            self._graphs.clear()
            self._adapters.clear()
            with suppress(RuntimeError):
                torch.accelerator.empty_cache()
            # Metal has no type of error for it.
            if isinstance(error, (torch.OutOfMemoryError, GpuMemoryError)) or "out of memory" in str(error):
                raise GpuMemoryError("it has too little memory") from error
            raise GpuError(cause_of(error)) from error
