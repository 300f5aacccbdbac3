"""A converted model's table of token vectors, in int8."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from quizwright.models.runtimes.graphs import layout
from quizwright.models.runtimes.graphs.blocks import int8_rows


def save_embeddings(table: np.ndarray, folder: Path, multiplier: float = 1) -> None:
    rows, scales = int8_rows(table)
    np.save(folder / layout.EMBEDDINGS, rows)
    np.save(folder / layout.EMBEDDING_SCALES, scales * multiplier)


class Embeddings:
    """The table is mapped for each look-up and then let go, so that it holds no memory."""

    def __init__(self, folder: Path) -> None:
        self._rows, self._scales = folder / layout.EMBEDDINGS, np.load(folder / layout.EMBEDDING_SCALES)

    def of(self, tokens: Sequence[int] | np.ndarray) -> np.ndarray:
        return np.load(self._rows, mmap_mode="r")[tokens] * self._scales[np.asarray(tokens), None]
