"""Ridge regression on the model's states, which have far more dimensions than there are examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Probe:
    """A linear score of the states. `held_out` has each row's score by a fit that did not see the row's text."""

    weights: np.ndarray
    bias: float
    held_out: np.ndarray


class States:
    """Rows of states, and the name of the text that each came from."""

    def __init__(self, rows: Sequence[np.ndarray], texts: Sequence[str]) -> None:
        self._rows, self._texts = np.array([row.ravel() for row in rows], np.float32), np.array(texts)
        self._mean = self._rows.mean(axis=0)
        self._scale = (self._rows.std(axis=0) + 1e-6) * np.float32(np.sqrt(self._rows.shape[1]))
        self._rows -= self._mean
        self._rows /= self._scale
        self._products = (self._rows @ self._rows.T).astype(np.float64)

    def probe(self, targets: np.ndarray, penalty: float) -> Probe:
        """Rows whose target is NaN are scored, but not learnt from."""
        known = np.flatnonzero(~np.isnan(targets))
        # The added 1 lets the fit choose its own intercept.
        products = self._products[:, known] + 1
        inverse = np.linalg.inv(products[known] + penalty * np.eye(len(known)))
        shares = inverse @ targets[known]
        held_out = np.empty(len(targets))
        for text in set(self._texts):
            own = self._texts[known] == text
            without = shares - inverse[:, own] @ np.linalg.solve(inverse[np.ix_(own, own)], shares[own])
            held_out[self._texts == text] = products[self._texts == text] @ without
        weights = shares.astype(np.float32) @ self._rows[known] / self._scale
        return Probe(weights, float(shares.sum() - weights @ self._mean), held_out)
