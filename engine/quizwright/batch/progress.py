"""Tells the caller which file a batch has reached, and how long the rest should take."""

import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from time import monotonic

from quizwright.core.monitor import Monitor


class BatchProgress:
    """`pending` gives, for each file in order, how many of its results still need a model. Only those take time."""

    def __init__(self, monitor: Monitor, pending: dict[str, int]) -> None:
        self._monitor = monitor
        self._pending = dict(pending)
        self._total = len(pending)
        self._source = ""
        self._share = 0.0
        self._span = (0.0, 0.0)
        self._number = 0
        self._durations_s: list[float] = []
        self._started: float | None = None

    def start_file(self, source: str) -> None:
        """Move on to the next file."""
        self._pending.pop(self._source, None)
        self._source = source
        self._number += 1
        self.start_job(0, 1)

    def start_job(self, index: int, count: int) -> None:
        """Move on to one of the current file's `count` results, or raise `Cancelled`."""
        self._monitor.check()
        self._span = ((self._number - 1 + index / count) / self._total, 1 / count / self._total)
        self._report("", 0.0)

    @contextmanager
    def timed(self) -> Iterator[Monitor]:
        """Time the making of one result, and give the monitor for it."""
        self._started = started = monotonic()
        try:
            yield replace(self._monitor, progress=self._report)
            self._durations_s.append(monotonic() - started)
        finally:
            self._started = None
            self._pending[self._source] = max(0, self._pending[self._source] - 1)

    def _report(self, step: str, share: float) -> None:
        start, width = self._span
        # Reading, loading and the task each count from 0, but the bar must not go back.
        self._share = max(self._share, min(1.0, start + width * share))
        text = f"{self._source} ({self._number} of {self._total}, {self._time_left()})"
        self._monitor.progress(f"{text}: {step}" if step else text, self._share)

    def _time_left(self) -> str:
        waiting = sum(self._pending.values())
        if waiting and not self._durations_s:
            return "working out the time left"
        # The first result also pays for loading the models; the low median forgets that from the second on.
        typical_s = statistics.median_low(self._durations_s or [0.0])
        spent_s = 0.0 if self._started is None else min(monotonic() - self._started, typical_s)
        minutes = round((waiting * typical_s - spent_s) / 60)
        if minutes < 1:
            return "under a minute left"
        return f"about {minutes} min left" if minutes < 60 else f"about {minutes // 60} h {minutes % 60} min left"
