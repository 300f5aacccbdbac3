"""What a quiz cost to make. The cost is saved inside the quiz, so that labels can turn it into a cost an item."""

import sys
import time
from dataclasses import asdict, dataclass, replace

import psutil

from quizwright.core.results import Quiz

_KEY = "cost"


@dataclass(frozen=True)
class Cost:
    """All but `load_cpu_s` count from when the model is loaded. With no question, the first is timed at the end."""

    load_cpu_s: float
    cpu_s: float
    wall_s: float
    first_cpu_s: float
    first_wall_s: float
    peak_mb: float


class Stopwatch:
    """Start it once the model is loaded. It counts the CPU time of a process and of all that the process starts."""

    def __init__(self, process: psutil.Process) -> None:
        self._process = process
        self._load_cpu_s, self._start_s = self._cpu_s(), time.perf_counter()
        self._first: tuple[float, float] | None = None

    def note_question(self) -> None:
        self._first = self._first or self._spent()

    def cost(self, peak_mb: float) -> Cost:
        spent = self._spent()
        return Cost(self._load_cpu_s, *spent, *(self._first or spent), peak_mb)

    def _spent(self) -> tuple[float, float]:
        return self._cpu_s() - self._load_cpu_s, time.perf_counter() - self._start_s

    def _cpu_s(self) -> float:
        family = [each.cpu_times() for each in (self._process, *self._process.children(recursive=True))]
        return sum(each.user + each.system + each.children_user + each.children_system for each in family)


def peak_mb(*, of_children: bool = False) -> float:
    """The most memory that this process has held, or else the largest of its children that have ended."""
    import resource  # Windows lacks it, and can still score labels.

    usage = resource.getrusage(resource.RUSAGE_CHILDREN if of_children else resource.RUSAGE_SELF)
    return usage.ru_maxrss / 1e6 * (1 if sys.platform == "darwin" else 1024)


def with_cost(quiz: Quiz, cost: Cost) -> Quiz:
    return replace(quiz, other_keys={**quiz.other_keys, _KEY: asdict(cost)})


def cpu_s_of(quiz: Quiz) -> float | None:
    match quiz.other_keys.get(_KEY):
        case {"cpu_s": float() | int() as seconds}:
            return seconds
    return None
