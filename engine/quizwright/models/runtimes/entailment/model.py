"""Reads a text and a claim together, and says how likely it is that the one implies the other."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import as_strided

from quizwright.core.monitor import Monitor
from quizwright.models.backend import Ids
from quizwright.models.runtimes.decoder.attention import as_weights
from quizwright.models.runtimes.entailment.layout import CLASSIFIER, POSITIONS, Shape
from quizwright.models.runtimes.graphs.embeddings import Embeddings
from quizwright.models.runtimes.graphs.layout import block_name
from quizwright.models.runtimes.graphs.processors import Processor
from quizwright.models.runtimes.threads import numpy_on_one_thread

# More rows in a pass are no faster, and take more memory.
_ROWS_A_PASS = 400


class Entailment:
    """The model's first label is "entailed"."""

    def __init__(self, folder: Path, processor: Processor) -> None:
        self._folder, self._processor, self._shape = folder, processor, Shape.of(folder)
        self._embeddings = Embeddings(folder)
        with np.load(folder / CLASSIFIER) as arrays:
            self._classifier = list(arrays.values())

    @numpy_on_one_thread()
    def chances(self, pairs: Sequence[Ids], monitor: Monitor, adapter: Path | None = None) -> list[float]:
        states = (state for batch in _passes(pairs) for state in self._first_states(batch, monitor, adapter))
        return list(map(self._chance, states))

    def _first_states(self, pairs: Sequence[Ids], monitor: Monitor, adapter: Path | None) -> np.ndarray:
        tokens, ends = np.concatenate(pairs), np.cumsum([len(pair) for pair in pairs])
        states, adapted = self._embeddings.of(tokens), np.ones((len(tokens), 1), np.float32)
        longest = max(map(len, pairs))
        rows = position_rows(np.arange(1 - longest, longest), self._shape)
        states, *projected = self._processor.run(block_name(0), {"states": states, "adapted": adapted}, adapter)
        for layer, table in enumerate(np.load(self._folder / POSITIONS, mmap_mode="r")):
            monitor.check()
            positions = self._by_head(table[rows].astype(np.float32), parts=2)
            attended = [_attended(self._by_head(own, parts=3), positions) for own in np.split(projected[0], ends[:-1])]
            inputs = {"states": states, "attended": np.concatenate(attended), "adapted": adapted}
            states, *projected = self._processor.run(block_name(layer + 1), inputs, adapter)
        return states[[0, *ends[:-1]]]

    def _by_head(self, rows: np.ndarray, parts: int) -> np.ndarray:
        """As (parts, heads, rows, head size)."""
        return rows.reshape(len(rows), parts, self._shape.heads, -1).transpose(1, 2, 0, 3)

    def _chance(self, state: np.ndarray) -> float:
        pooling, pooling_bias, weights, bias = self._classifier
        pooled = pooling @ state + pooling_bias
        logits = weights @ [value * (1 + math.erf(value / math.sqrt(2))) / 2 for value in pooled.tolist()] + bias
        return float(np.exp(logits[0] - np.logaddexp.reduce(logits)))


def position_rows(distances: np.ndarray, shape: Shape) -> np.ndarray:
    """Near distances have a row each. Far ones share rows, on a logarithmic scale."""
    near = shape.buckets // 2
    sizes = np.maximum(np.abs(distances), near)
    far = near + np.ceil(np.log(sizes / near) / np.log((shape.most_tokens - 1) / near) * (near - 1))
    buckets = np.where(sizes == near, distances, np.sign(distances) * far).astype(int)
    return np.clip(buckets + shape.buckets, 0, 2 * shape.buckets - 1)


def _attended(projected: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """Disentangled attention (He and others, 2021). `positions` runs over distances, with 0 in the middle."""
    queries, keys, values = projected
    count, middle = queries.shape[1], positions.shape[2] // 2
    distance_queries, distance_keys = positions[:, :, middle - count + 1 : middle + count].swapaxes(2, 3)
    scores = queries @ keys.swapaxes(1, 2)
    scores += _by_other_token(queries @ distance_keys, direction=-1)
    scores += _by_other_token(keys @ distance_queries, direction=1).swapaxes(1, 2)
    scores -= scores.max(axis=-1, keepdims=True)
    weights = as_weights(scores)
    attended = weights @ values / weights.sum(axis=-1, keepdims=True)
    return attended.swapaxes(0, 1).reshape(count, -1)


def _by_other_token(by_distance: np.ndarray, direction: int) -> np.ndarray:
    """A view of (heads, tokens, distances) as (heads, tokens, others), at distance `direction` × (other - token)."""
    (heads, count, _), (head_step, token_step, step) = by_distance.shape, by_distance.strides
    steps = (head_step, token_step - direction * step, direction * step)
    return as_strided(by_distance[:, :, count - 1 :], (heads, count, count), steps, writeable=False)


def _passes(pairs: Sequence[Ids]) -> Iterator[list[Ids]]:
    batch: list[Ids] = []
    for pair in pairs:
        if batch and sum(map(len, batch)) + len(pair) > _ROWS_A_PASS:
            yield batch
            batch = []
        batch.append(pair)
    if batch:
        yield batch
