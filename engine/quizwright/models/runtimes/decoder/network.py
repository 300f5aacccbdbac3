"""Passes tokens through the layers of a converted model."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from quizwright.core.monitor import Monitor
from quizwright.models.runtimes.decoder import layout
from quizwright.models.runtimes.decoder.adapter import load_adapter
from quizwright.models.runtimes.decoder.attention import Attention, Piece
from quizwright.models.runtimes.decoder.blocks import int8_overflows
from quizwright.models.runtimes.decoder.prefixes import Span

# More rows in a pass are no faster, and take more memory.
_ROWS_A_PASS = 192


class Network:
    def __init__(self, folder: Path, threads: int) -> None:
        self.shape = layout.Shape.of(folder)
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
        names = [layout.HEAD, *map(layout.block_name, range(self.shape.layers + 1))]
        self._head, *self._blocks = (
            onnxruntime.InferenceSession(folder / name, options, ["CPUExecutionProvider"]) for name in names
        )
        self._embeddings = folder / layout.EMBEDDINGS
        self._scales = np.load(folder / layout.EMBEDDING_SCALES)

    def read(self, tips: Sequence[Span], layers: Sequence[int], monitor: Monitor) -> list[np.ndarray]:
        """Read what is unread up to the end of each tip. Gives its new tokens' states, as (tokens, layers, width)."""
        found: dict[Span, list[np.ndarray]] = {tip: [] for tip in tips}
        unread = _unread(tips)
        for depth in sorted({span.mode.layers for span in unread}, reverse=True):
            for pieces in _passes([span for span in unread if span.mode.layers == depth]):
                states, row = self._pass(pieces, layers, monitor), 0
                for piece in pieces:
                    if piece.span in found:
                        found[piece.span].append(states[row : row + piece.count].copy())
                    piece.span.length += piece.count
                    row += piece.count
        return [np.concatenate(found[tip]) for tip in tips]

    def logits(self, states: np.ndarray) -> np.ndarray:
        """From the last layer's (rows, width) states."""
        return self._head.run(None, {"states": states})[0]

    def _pass(self, pieces: list[Piece], layers: Sequence[int], monitor: Monitor) -> np.ndarray:
        tokens = [token for piece in pieces for token in piece.span.tokens[piece.span.length :][: piece.count]]
        states = np.load(self._embeddings, mmap_mode="r")[tokens] * self._scales[tokens, None]
        attention, adapter, kept = Attention(self.shape, pieces), _adapter_inputs(pieces), []
        projected = self._run(0, adapter | {"states": states})
        for layer in range(pieces[0].span.mode.layers):
            monitor.check()
            inputs = {"states": states, "attended": attention(layer, projected[0])}
            states, *projected = self._run(layer + 1, adapter | inputs)
            if layer + 1 in layers:
                kept.append(states)
        return np.stack(kept, axis=1)

    def _run(self, number: int, given: dict[str, np.ndarray]) -> list[np.ndarray]:
        """An adapter's matrix that is not given is zero."""
        block = self._blocks[number]
        inputs = {
            each.name: given[each.name] if each.name in given else np.zeros([n or 1 for n in each.shape], np.float32)
            for each in block.get_inputs()
        }
        return block.run(None, inputs)


def _adapter_inputs(pieces: list[Piece]) -> dict[str, np.ndarray]:
    modes = [piece.span.mode for piece in pieces for _ in range(piece.count)]
    path = next((mode.adapter for mode in modes if mode.adapter), None)
    adapted = np.array([[mode.strength if mode.adapter else 0] for mode in modes], np.float32)
    return {"adapted": adapted} | (load_adapter(path) if path else {})


@cache
def _share_one_arena() -> None:
    kind, default = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, onnxruntime.OrtMemType.DEFAULT
    onnxruntime.create_and_register_allocator(onnxruntime.OrtMemoryInfo("Cpu", kind, 0, default), None)


def _unread(tips: Sequence[Span]) -> list[Span]:
    """In depth-first order."""
    seen: dict[Span, int] = {}
    for tip in tips:
        for span in tip.lineage():
            seen.setdefault(span, len(seen))
    waiting = [span for span in seen if span.length < len(span.tokens)]
    return sorted(waiting, key=lambda span: [seen[each] for each in span.lineage()])


def _passes(spans: list[Span]) -> Iterator[list[Piece]]:
    """Passes of equal size, since a short one costs nearly as much as a full one."""
    unread = {span: len(span.tokens) - span.length for span in spans}
    total = sum(unread.values())
    size = -(-total // -(-total // _ROWS_A_PASS))
    pieces, room = [], size
    for span, left in unread.items():
        while left:
            count = min(left, room)
            pieces.append(Piece(span, count))
            left, room = left - count, room - count
            if not room:
                yield pieces
                pieces, room = [], size
    if pieces:
        yield pieces
