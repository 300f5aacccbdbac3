"""What the window and the worker process say to each other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from quizwright import Engine, Monitor, Question, QuizwrightError


@dataclass(frozen=True)
class Advanced:
    """The step in hand, and the share of the job that is done."""

    step: str
    share: float


@dataclass(frozen=True)
class Notice:
    text: str


@dataclass(frozen=True)
class DeviceChosen:
    description: str


@dataclass(frozen=True)
class Finished:
    value: Any


@dataclass(frozen=True)
class Failed:
    """`error` is None for a fault of our own, which only the traceback in `details` describes."""

    error: QuizwrightError | None
    details: str = ""


@dataclass(frozen=True)
class Stopped:
    """The job was cancelled."""


@dataclass(frozen=True)
class Died:
    """The process ended in the middle of a job. `details` are the last lines that it printed."""

    details: str = ""


# Every job ends in exactly one of these.
Ending = Finished | Failed | Stopped | Died
Message = Advanced | Notice | DeviceChosen | Question | Ending


@dataclass(frozen=True)
class JobContext:
    """What a job works with. `send` passes a message to the window at once."""

    engine: Engine
    monitor: Monitor
    send: Callable[[Message], None]


# A job is pickled, so it is a function of `jobs`, with its other arguments bound by `functools.partial`.
WorkerJob = Callable[[JobContext], object]


@dataclass(frozen=True)
class Stop:
    """Asks the job that was sent last to end."""
