"""Progress and notices on standard error."""

import sys

from tqdm import tqdm

from quizwright.core.monitor import Monitor

_LOGGED_STEPS = 10
_BAR = "{percentage:3.0f}% |{bar:20}| {desc}"


class Console:
    """A terminal gets one progress line that is rewritten. A log gets a line for each new step or tenth."""

    def __init__(self) -> None:
        self.monitor = Monitor(progress=self._progress, notice=self.say)
        self._bar: tqdm | None = None
        self._logged: tuple[str, int] | None = None

    def say(self, message: str) -> None:
        tqdm.write(message, file=sys.stderr)

    def clear(self) -> None:
        """Rub out the progress line, so that other output starts on a clean one."""
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def _progress(self, step: str, share: float) -> None:
        if sys.stderr.isatty():
            if self._bar is None:
                self._bar = tqdm(total=1, bar_format=_BAR, leave=False, dynamic_ncols=True, file=sys.stderr)
            self._bar.n = min(share, 1)
            self._bar.set_description_str(step)
        elif (state := (step, int(share * _LOGGED_STEPS))) != self._logged:
            self._logged = state
            self.say(f"[{share:4.0%}] {step}")
