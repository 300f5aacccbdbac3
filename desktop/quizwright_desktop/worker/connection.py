"""The window's end of the worker process: jobs go in, signals come out."""

import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from quizwright import Engine
from quizwright.core.child import ChannelClosed, ChildProcess
from quizwright_desktop.worker.loop import serve
from quizwright_desktop.worker.messages import Died, Ending, Message, Stop, Stopped, WorkerJob


class Worker(QObject):
    """Runs one job at a time. The process starts with the first job, and again with the first after its death.

    `choices` are the engine's keyword arguments. After they change, the next job has a new process.
    """

    reported = Signal(object)
    ended = Signal(object)
    _received = Signal(object)

    def __init__(self, make_engine: Callable[..., Engine], grace_ms: int = 8000) -> None:
        super().__init__()
        self.make_engine, self.grace_ms = make_engine, grace_ms
        self.choices: dict[str, object] = {}
        self._choices_in_use: dict[str, object] = {}
        self._process: ChildProcess | None = None
        self._relay: threading.Thread | None = None
        self._is_stopping = False
        # Sending a long document blocks until the process has started and read it.
        self._sender = ThreadPoolExecutor(1)
        self._grace = QTimer(self, singleShot=True)
        self._grace.timeout.connect(self._kill)
        self._received.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._relay is not None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def start(self, job: WorkerJob) -> None:
        """Begin a job. `reported` gives its messages, and then `ended` gives its `Ending`."""
        if self.busy:
            raise RuntimeError("the worker runs one job at a time")
        if not (self._process and self._process.is_alive and self.choices == self._choices_in_use):
            self.close()
            self._choices_in_use = dict(self.choices)
            self._process = ChildProcess(partial(serve, partial(self.make_engine, **self.choices)))
        self._is_stopping = False
        sent = self._sender.submit(self._process.channel.send, job)
        self._relay = threading.Thread(target=self._pass_on, args=(self._process, sent.result), daemon=True)
        self._relay.start()

    def cancel(self) -> None:
        """Ask the job to stop, and end the process if it has not done so after the grace period."""
        if self._process and self.busy and not self._is_stopping:
            self._is_stopping = True
            self._sender.submit(self._process.channel.send, Stop())
            self._grace.start(self.grace_ms)

    def close(self) -> None:
        """End the process now. A job in hand is dropped without a signal."""
        self._grace.stop()
        self._kill()
        if self._relay:
            self._relay.join()
        self._process = self._relay = None

    def _kill(self) -> None:
        if self._process:
            self._process.close()

    def _pass_on(self, process: ChildProcess, wait_until_sent: Callable[[], None]) -> None:
        """Runs in a thread for the length of one job."""
        message: Message | None = None
        try:
            wait_until_sent()
            while not isinstance(message, Ending):
                message = process.channel.receive()
                self._received.emit(message)
        except ChannelClosed:
            self._received.emit(Died(process.last_output()))
        except Exception:  # A message could not be pickled or unpickled, so the channel cannot be trusted.
            self._received.emit(Died(traceback.format_exc()))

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
            message = Stopped() if self._is_stopping else message
        self.ended.emit(message)
