"""How long work reports to its caller, and learns that it should stop."""

from collections.abc import Callable
from dataclasses import dataclass

from quizwright.core.errors import Cancelled


@dataclass(frozen=True, kw_only=True)
class Monitor:
    """Callbacks for long work, all optional.

    `progress` gets a description of the step and the share done, from 0 to 1. `notice` gets a sentence that the
    teacher should see. Once `should_stop` returns true, the work raises `Cancelled`.
    """

    progress: Callable[[str, float], None] = lambda step, share: None
    notice: Callable[[str], None] = lambda message: None
    should_stop: Callable[[], bool] = lambda: False

    def check(self) -> None:
        """Raise `Cancelled` if the caller has asked to stop."""
        if self.should_stop():
            raise Cancelled


SILENT = Monitor()
