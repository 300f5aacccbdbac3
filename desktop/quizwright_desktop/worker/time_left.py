"""Works out how long a job has still to run, from its pace on this computer."""

_LEAST_SHARE = 0.04
_LEAST_SECONDS = 8.0


class TimeLeft:
    """The pace is measured from the first report of real progress, so loading the models does not count."""

    def __init__(self) -> None:
        self._first: tuple[float, float] | None = None
        self._last = (0.0, 0.0)

    def note(self, share: float, now_s: float) -> None:
        """A share that goes back is the start of another stage, which has a pace of its own."""
        if share < self._last[0]:
            self._first = None
        if share != self._last[0]:
            self._last = (share, now_s)
        if self._first is None and share > 0:
            self._first = self._last

    def seconds(self, now_s: float) -> float | None:
        """None until enough of the job has been seen."""
        if self._first is None:
            return None
        (first_share, first_s), (share, last_s) = self._first, self._last
        if share - first_share < _LEAST_SHARE or last_s - first_s < _LEAST_SECONDS:
            return None
        # Time since the last report counts as well, so a job that slows down is not promised too early.
        return (1 - share) * (now_s - first_s) / (share - first_share)
