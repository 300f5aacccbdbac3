"""Grouped-query attention with rotary positions, over a tree of spans."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from quizwright.models.runtimes.decoder.prefixes import Span
from quizwright.models.runtimes.decoder.shape import Shape

# A weight far below this is a denormal number, and processors multiply those very slowly.
_LOWEST_SCORE = np.float32(-50)


def as_weights(scores: np.ndarray) -> np.ndarray:
    """In place, for scores from which each row's highest has been taken."""
    return np.exp(np.maximum(scores, _LOWEST_SCORE, out=scores), out=scores)


@dataclass(frozen=True)
class Piece:
    """The next `count` unread tokens of a span."""

    span: Span
    count: int


class Attention:
    """For one pass through the layers. The pieces are in depth-first order, so those below any span stand together."""

    def __init__(self, shape: Shape, pieces: Sequence[Piece]) -> None:
        self._shape, self._group = shape, shape.heads // shape.key_heads
        self._own: dict[Span, slice] = {}
        self._readers: dict[Span, slice] = {}
        positions: list[int] = []
        for piece in pieces:
            first = piece.span.start + piece.span.length
            rows = self._own[piece.span] = slice(len(positions), len(positions) + piece.count)
            positions += range(first, first + piece.count)
            for span in piece.span.lineage():
                self._readers[span] = slice(self._readers.get(span, rows).start, rows.stop)
        self._causal = {
            count: np.repeat(np.triu(np.full((count, count), -np.inf, np.float32), 1), self._group, axis=0)
            for count in {piece.count for piece in pieces} - {1}
        }
        angles = np.outer(positions, shape.rope_theta ** -(np.arange(0, shape.head_size, 2) / shape.head_size))
        self._cos, self._sin = (turn(angles).astype(np.float32)[:, None] for turn in (np.cos, np.sin))

    def __call__(self, layer: int, projected: np.ndarray) -> np.ndarray:
        """Keep the rows' keys and values, and give what each row attends to, as (rows, heads × head size)."""
        shape, rows = self._shape, len(projected)
        heads = projected.reshape(rows, -1, shape.head_size)
        self._rotate(heads[:, : shape.heads + shape.key_heads])
        fresh = heads[:, shape.heads :].reshape(rows, 2, shape.key_heads, -1).transpose(1, 2, 0, 3)
        for span, own in self._own.items():
            span.memory[layer, :, :, span.length : span.length + own.stop - own.start] = fresh[:, :, own]
        # (key heads, rows × group, head size)
        queries = heads[:, : shape.heads].reshape(rows, shape.key_heads, -1).swapaxes(0, 1)
        queries = queries.reshape(shape.key_heads, -1, shape.head_size)
        parts = {span: self._scores(span, layer, queries) for span in self._readers}
        highest = np.full((*queries.shape[:2], 1), -np.inf, np.float32)
        for part, scores in parts.values():
            np.maximum(highest[:, part], scores.max(axis=-1, keepdims=True), out=highest[:, part])
        attended, totals = np.zeros_like(queries), np.zeros_like(highest)
        for span, (part, scores) in parts.items():
            scores -= highest[:, part]
            weights = as_weights(scores)
            attended[:, part] += weights @ span.memory[layer, 1, :, : weights.shape[-1]]
            totals[:, part] += np.einsum("hqk->hq", weights)[..., None]
        attended /= totals
        return attended.reshape(shape.key_heads, rows, -1).swapaxes(0, 1).reshape(rows, -1)

    def _scores(self, span: Span, layer: int, queries: np.ndarray) -> tuple[slice, np.ndarray]:
        """Which queries attend to the span, and their (key heads, queries, span's tokens) scores."""
        readers, own = self._readers[span], self._own.get(span, slice(0, 0))
        part, count = slice(readers.start * self._group, readers.stop * self._group), own.stop - own.start
        scores = queries[:, part] @ span.memory[layer, 0, :, : span.length + count].swapaxes(1, 2)
        if count > 1:
            scores[:, : count * self._group, span.length :] += self._causal[count]
        return part, scores

    def _rotate(self, heads: np.ndarray) -> None:
        first, second = np.split(heads, 2, axis=-1)
        first[:], second[:] = first * self._cos - second * self._sin, second * self._cos + first * self._sin
