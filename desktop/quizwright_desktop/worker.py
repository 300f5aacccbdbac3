"""The window's end of the worker process: jobs go in, signals come out."""

import multiprocessing
import threading
from collections.abc import Callable
from ctypes import c_bool
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from quizwright import Engine
from quizwright_desktop.process import Died, Ending, Job, Message, Stopped, end_process, serve

_SPAWN = multiprocessing.get_context("spawn")


class Worker(QObject):
    """Runs one job at a time. The process starts with the first job, and again with the first after its death.

    `choices` are the engine's keyword arguments. After they change, the next job has a new process.
    """

    reported = Signal(object)
    ended = Signal(object)
    _received = Signal(object)

    def __init__(self, make_engine: Callable[..., Engine], grace_ms: int = 8000) -> None:
        super().__init__()
        self._make_engine, self.grace_ms = make_engine, grace_ms
        self.choices: dict[str, object] = {}
        self._choices_in_use: dict[str, object] = {}
        self._process: BaseProcess | None = None
        self._connection: Connection
        self._relay: threading.Thread | None = None
        self._killed = False
        # An Event has a lock, which a killed process could leave held.
        self._stop = _SPAWN.RawValue(c_bool)
        self._grace = QTimer(self, singleShot=True)
        self._grace.timeout.connect(self._kill)
        self._received.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._relay is not None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def start(self, job: Job) -> None:
        """Begin a job. `reported` gives its messages, and then `ended` gives its `Ending`."""
        if self.busy:
            raise RuntimeError("the worker runs one job at a time")
        if self._killed or self.choices != self._choices_in_use or not (self._process and self._process.is_alive()):
            self._spawn()
        self._stop.value = False
        self._relay = threading.Thread(target=self._converse, args=(job,), daemon=True)
        self._relay.start()

    def cancel(self) -> None:
        """Ask the job to stop, and end the process if it has not done so after the grace period."""
        if self.busy and not self._stop.value:
            self._stop.value = True
            self._grace.start(self.grace_ms)

    def close(self) -> None:
        """End the process now. A job in hand is dropped without a signal."""
        self._grace.stop()
        self._kill()
        if self._relay:
            self._relay.join()
        if self._process:
            self._process.join()
            self._connection.close()
        self._process = self._relay = None

    def _spawn(self) -> None:
        self.close()
        self._connection, far_end = _SPAWN.Pipe()
        self._choices_in_use = dict(self.choices)
        make_engine = partial(self._make_engine, **self.choices)
        self._process = _SPAWN.Process(target=serve, args=(far_end, self._stop, make_engine), daemon=True)
        self._process.start()
        self._killed = False
        far_end.close()

    def _kill(self) -> None:
        if self._process and self._process.pid and self._process.is_alive():
            self._killed = True
            end_process(self._process.pid)

    def _converse(self, job: Job) -> None:
        """Runs in a thread, because sending a long document blocks until the process has started and read it."""
        message: Message | None = None
        try:
            self._connection.send(job)
            while not isinstance(message, Ending):
                message = self._connection.recv()
                self._received.emit(message)
        except Exception:  # The pipe has closed, or what came through it was cut short.
            self._received.emit(Died())

    def _deliver(self, message: Message) -> None:
        if self._relay is None:
            return
        if not isinstance(message, Ending):
            self.reported.emit(message)
            return
        self._grace.stop()
        self._relay.join()
        self._relay = None
        if isinstance(message, Died):
            self.close()
            message = Stopped() if self._stop.value else message
        self.ended.emit(message)
