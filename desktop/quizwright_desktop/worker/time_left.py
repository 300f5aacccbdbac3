"""Works out how long a job has still to run, from its pace on this computer."""

_LEAST_SHARE = 0.04
_LEAST_SECONDS = 8.0

# The share done, and when.
_Report = tuple[float, float]


class TimeLeft:
    """`usual_s` is how long such a job has taken before. The job's own pace takes over from it as the work is done."""

    def __init__(self, now_s: float, usual_s: float | None = None) -> None:
        self._usual_s = usual_s
        self._start: _Report | None = None
        self._first: _Report | None = None
        self._last: _Report = (0.0, now_s)

    def note(self, share: float, now_s: float) -> None:
        """A share that goes back is the start of another stage, which has a pace of its own."""
        if share < self._last[0]:
            self._usual_s = self._start = self._first = None
        if share != self._last[0]:
            self._last = (share, now_s)
        if share == 0:
            self._start = (share, now_s)
        self._first = self._first or (self._last if share else None)

    def seconds(self, now_s: float) -> float | None:
        """None until something is known. Reports may be minutes apart, so it counts down, and can fall below zero."""
        share, reported_s = self._last
        # The time before the first progress may have gone on loading the models, so it counts only for want of better.
        seen_s = self._whole_s_since(self._first) or self._whole_s_since(self._start)
        if seen_s and self._usual_s:
            whole_s: float | None = share * seen_s + (1 - share) * self._usual_s
        else:
            whole_s = seen_s or self._usual_s
        return None if whole_s is None else (1 - share) * whole_s - (now_s - reported_s)

    def _whole_s_since(self, report: _Report | None) -> float | None:
        """How long the whole job would take at its pace since that report."""
        if report is None:
            return None
        share, seconds = self._last[0] - report[0], self._last[1] - report[1]
        return seconds / share if share >= _LEAST_SHARE and seconds >= _LEAST_SECONDS else None
