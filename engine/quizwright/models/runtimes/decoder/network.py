"""Passes tokens through the layers of a converted model."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from quizwright.core.monitor import Monitor
from quizwright.models.runtimes.decoder.attention import Attention, Piece
from quizwright.models.runtimes.decoder.prefixes import Span
from quizwright.models.runtimes.decoder.shape import Shape
from quizwright.models.runtimes.graphs import layout
from quizwright.models.runtimes.graphs.embeddings import Embeddings
from quizwright.models.runtimes.graphs.processors import Processor
from quizwright.models.runtimes.threads import numpy_on_one_thread

# More rows in a pass are no faster, and take more memory.
_ROWS_A_PASS = 192


class Network:
    def __init__(self, folder: Path, processor: Processor) -> None:
        self.shape, self._processor = Shape.of(folder), processor
        self._embeddings = Embeddings(folder)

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
        return self._processor.run(layout.HEAD, {"states": states})[0]

    @numpy_on_one_thread()
    def _pass(self, pieces: list[Piece], layers: Sequence[int], monitor: Monitor) -> np.ndarray:
        tokens = [token for piece in pieces for token in piece.span.tokens[piece.span.length :][: piece.count]]
        states = self._embeddings.of(tokens)
        attention, (adapter, adapted), kept = Attention(self.shape, pieces), _adaptation(pieces), []
        projected = self._processor.run(layout.block_name(0), {"states": states, "adapted": adapted}, adapter)
        for layer in range(pieces[0].span.mode.layers):
            monitor.check()
            inputs = {"states": states, "attended": attention(layer, projected[0]), "adapted": adapted}
            states, *projected = self._processor.run(layout.block_name(layer + 1), inputs, adapter)
            if layer + 1 in layers:
                kept.append(states)
        return np.stack(kept, axis=1)


def _adaptation(pieces: list[Piece]) -> tuple[Path | None, np.ndarray]:
    """The adapter of a pass, and whether it acts on each row."""
    modes = [piece.span.mode for piece in pieces for _ in range(piece.count)]
    path = next((mode.adapter for mode in modes if mode.adapter), None)
    return path, np.array([[mode.adapter is not None] for mode in modes], np.float32)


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
