"""Progress and notices on standard error."""

import shutil
import sys

from quizwright.core.monitor import Monitor

_LOGGED_STEPS = 10


class Console:
    """A terminal gets one progress line that is rewritten. A log gets a line for each new step or tenth."""

    def __init__(self) -> None:
        self.monitor = Monitor(progress=self._progress, notice=self.say)
        self._width = 0
        self._logged: tuple[str, int] | None = None

    def say(self, message: str) -> None:
        self.clear()
        print(message, file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Rub out the progress line, so that other output starts on a clean one."""
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=sys.stderr, flush=True)
            self._width = 0

    def _progress(self, step: str, share: float) -> None:
        line = f"[{share:4.0%}] {step}"
        if sys.stderr.isatty():
            self.clear()
            line = line[: shutil.get_terminal_size().columns - 1]
            print(line, end="", file=sys.stderr, flush=True)
            self._width = len(line)
        elif (state := (step, int(share * _LOGGED_STEPS))) != self._logged:
            self._logged = state
            self.say(line)
