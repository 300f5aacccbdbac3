"""The worker process: its loop, and the messages that it sends to the window. There is no Qt here."""

import multiprocessing
import os
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_bool
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

import psutil

from quizwright import Cancelled, Engine, Monitor, Question, QuizwrightError


@dataclass(frozen=True)
class Progress:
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
    """The process ended in the middle of a job."""


# Every job ends in exactly one of these.
Ending = Finished | Failed | Stopped | Died
Message = Progress | Notice | DeviceChosen | Question | Ending


@dataclass(frozen=True)
class Context:
    """What a job works with. `send` passes a message to the window at once."""

    engine: Engine
    monitor: Monitor
    send: Callable[[Message], None]


# A job is pickled, so it is a function of `jobs`, with its other arguments bound by `functools.partial`.
Job = Callable[[Context], object]


def serve(connection: Connection, stop: c_bool, make_engine: Callable[[], Engine]) -> None:
    """Run jobs one at a time, keeping the models loaded, until the window goes."""
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if sys.stdout is None or sys.stderr is None:  # With no console, a library's progress bar would crash on writing.
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115, PTH123
    engine, device = make_engine(), None

    def send(message: Message) -> None:
        nonlocal device
        if engine.device_description and engine.device_description != device:
            device = engine.device_description
            connection.send(DeviceChosen(device))
        connection.send(message)

    monitor = Monitor(
        progress=lambda step, share: send(Progress(step, share)),
        notice=lambda text: send(Notice(text)),
        should_stop=lambda: stop.value,
    )
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        while True:
            job, device = connection.recv(), None
            send(_run(job, Context(engine, monitor, send)))


def end_process(pid: int) -> None:
    """Kill a worker and what it started: the conversion of a model is a process of its own, and holds gigabytes."""
    with suppress(psutil.NoSuchProcess):
        worker = psutil.Process(pid)
        for process in (*worker.children(recursive=True), worker):
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _run(job: Job, context: Context) -> Ending:
    try:
        return Finished(job(context))
    except Cancelled:
        return Stopped()
    except QuizwrightError as error:
        return Failed(error, traceback.format_exc())
    except Exception:
        return Failed(None, traceback.format_exc())


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        end_process(os.getpid())
