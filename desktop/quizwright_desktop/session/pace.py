"""Remembers how long a question takes on this computer, so that a quiz's time can be told from its start."""

import hashlib
from dataclasses import dataclass

from quizwright import QuizOptions
from quizwright_desktop import profile
from quizwright_desktop.session.engine_choices import EngineChoices

# A smaller job is mostly fixed costs.
_LEAST_QUESTIONS = 3
_MOST_DIGITS = 9


@dataclass(frozen=True)
class Pace:
    """Each device, drafter, method and choice of types has a pace of its own."""

    options: QuizOptions
    engine: EngineChoices

    def usual_s(self) -> float | None:
        milliseconds = profile.text_setting(self._setting())
        if not milliseconds.isdecimal() or len(milliseconds) > _MOST_DIGITS:
            return None
        return int(milliseconds) / 1000 * max(self.options.count, _LEAST_QUESTIONS)

    def learn(self, seconds: float, questions_given: int) -> None:
        """The latest quiz counts as much as all earlier ones. One whose text ran out early says nothing of the pace."""
        count = self.options.count
        if count >= _LEAST_QUESTIONS and 2 * questions_given >= count:
            mean_s = (seconds + (self.usual_s() or seconds)) / 2
            profile.settings().setValue(self._setting(), str(round(1000 * mean_s / count)))

    def _setting(self) -> str:
        kind = (self.engine.device, self.engine.drafter, self.options.method, sorted(self.options.types))
        return f"pace/{hashlib.sha256(ascii(kind).encode()).hexdigest()[:12]}"
