"""Runs a converted model's graphs in ONNX Runtime."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from quizwright.models.runtimes.graphs import layout
from quizwright.models.runtimes.graphs.adapter import load_adapter
from quizwright.models.runtimes.graphs.blocks import int8_overflows
from quizwright.models.runtimes.graphs.processors import zero_matrix


class OnnxProcessor:
    """A `Processor` for the named `graphs`, or else for all. `threads` of 0 means one for each physical core."""

    def __init__(self, folder: Path, threads: int, graphs: Sequence[str] = ()) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Every block has threads and memory of its own, and must give both up while the others run.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.add_session_config_entry("session.use_env_allocators", "1")
        options.add_session_config_entry("session.use_device_allocator_for_initializers", "1")
        # This takes the exact product, at half the speed.
        options.add_session_config_entry("session.x64quantprecision", str(int(int8_overflows())))
        options.enable_mem_pattern = False
        _share_one_arena()
        self._sessions = {
            name: onnxruntime.InferenceSession(folder / name, options, ["CPUExecutionProvider"])
            for name in graphs or layout.graph_names(folder)
        }

    def run(self, graph: str, inputs: Mapping[str, np.ndarray], adapter: Path | None = None) -> list[np.ndarray]:
        session, given = self._sessions[graph], {**inputs, **(load_adapter(adapter) if adapter else {})}
        wanted = {
            each.name: given[each.name] if each.name in given else zero_matrix(each.shape)
            for each in session.get_inputs()
        }
        return session.run(None, wanted)


@cache
def _share_one_arena() -> None:
    kind, default = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    onnxruntime.create_and_register_allocator(onnxruntime.OrtMemoryInfo("Cpu", kind, 0, default), None)
