"""The one way to run Python in a process of its own: the window's worker, and work that can crash or must be killed.

`multiprocessing` cannot serve: it has no way to keep a child's standard error, and its daemons may start no others.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
import traceback
import weakref
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import IO, Any, TypeVar

import psutil

from quizwright.core.monitor import Monitor

T = TypeVar("T")
# The packaged app has no Python to run. Its entry script calls `serve` when this is its first argument.
CHILD_FLAG = "--child-process"
_POLL_S = 0.2
_LINES_KEPT = 20
_LAST_LINES_WAIT_S = 1.0
_log = logging.getLogger("quizwright.child")


class ChildError(Exception):
    """The function raised an error, or its process ended. The message is one line on the cause."""


class ChannelClosed(Exception):
    """The process at the other end has gone."""


class Channel:
    """Objects to and from another process. One thread may send while another receives."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send(self, message: object) -> None:
        data = pickle.dumps(message)  # Whole, so that a message that cannot be pickled leaves nothing in the pipe.
        try:
            self._outgoing.write(data)
            self._outgoing.flush()
        except (OSError, ValueError) as error:
            raise ChannelClosed from error

    def receive(self) -> Any:
        try:
            return pickle.load(self._incoming)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
            raise ChannelClosed from error


class ChildProcess:
    """Runs `main`, a module's top-level function, with the far end of `channel`.

    Whatever the process prints goes to the `quizwright.child` log. It ends when its parent does.
    """

    def __init__(self, main: Callable[[Channel], object]) -> None:
        source = f"from {__name__} import serve; serve()"
        start = [CHILD_FLAG] if getattr(sys, "frozen", False) else ["-P", "-c", source]
        self._process = process = subprocess.Popen(
            [sys.executable, *start, str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert process.stdin and process.stdout
        self.pid, self.channel = process.pid, Channel(process.stdout, process.stdin)
        self._last_lines: deque[str] = deque(maxlen=_LINES_KEPT)
        self._logger = threading.Thread(target=_log_output, args=(process, self._last_lines), daemon=True)
        self._logger.start()
        self._end = weakref.finalize(self, _end, process)
        with suppress(ChannelClosed):  # The first use of the channel reports a process that could not start.
            self.channel.send(main)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        """End the process now, with any that it started."""
        self._end()

    def last_output(self) -> str:
        """The last lines that a process printed before it ended."""
        self._logger.join(_LAST_LINES_WAIT_S)
        return "\n".join(self._last_lines.copy())


class Child:
    """Calls functions in a process that starts with the first call, and lasts until `close`, a failure or a cancel."""

    def __init__(self) -> None:
        self._process: ChildProcess | None = None

    def call(self, monitor: Monitor, function: Callable[..., T], *arguments: object) -> T:
        """Run a module's top-level function in the process."""
        self._process = self._process or ChildProcess(_answer_calls)
        with ThreadPoolExecutor(1) as thread:
            reply = thread.submit(_ask, self._process, (function, arguments))
            try:
                while wait([reply], _POLL_S).not_done:
                    monitor.check()
                return reply.result()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None


def call_once(monitor: Monitor, function: Callable[..., T], *arguments: object) -> T:
    """Run a function in a process that then ends, and so gives its memory back."""
    child = Child()
    try:
        return child.call(monitor, function, *arguments)
    finally:
        child.close()


def serve() -> None:
    """The child's side: run the function that the parent sends first. The parent's id is the last argument."""
    threading.Thread(target=_end_with, args=(psutil.Process(int(sys.argv[-1])),), daemon=True).start()
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    # Whatever a library prints or asks for must stay out of the conversation.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # What this process logs, which includes the output of its own children, is passed up to the parent.
    log = logging.getLogger("quizwright")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    with suppress(ChannelClosed, KeyboardInterrupt):
        channel.receive()(channel)


def _answer_calls(channel: Channel) -> None:
    while True:
        try:
            function, arguments = channel.receive()
            reply = function(*arguments)
        except ChannelClosed:
            return
        except Exception as error:  # The parent words the message, whatever the library raised.
            traceback.print_exc()
            reply = ChildError(str(error).strip().partition("\n")[0] or type(error).__name__)
        channel.send(reply)


def _ask(process: ChildProcess, request: object) -> Any:
    try:
        process.channel.send(request)
        reply = process.channel.receive()
    except ChannelClosed as closed:
        error = ChildError("its process was ended")
        error.add_note(process.last_output())
        raise error from closed
    if isinstance(reply, ChildError):
        raise reply
    return reply


def _log_output(process: "subprocess.Popen[bytes]", last_lines: deque[str]) -> None:
    assert process.stderr
    with process.stderr:
        for data in process.stderr:
            if line := data.decode(errors="replace").rstrip():
                last_lines.append(line)
                _log.info("[%d] %s", process.pid, line)


def _end(process: "subprocess.Popen[bytes]") -> None:
    if process.poll() is None:
        _kill_family(process.pid)
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def _kill_family(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        head = psutil.Process(pid)
        for process in (*head.children(recursive=True), head):
            with suppress(psutil.NoSuchProcess):
                process.kill()


def _end_with(parent: psutil.Process) -> None:
    parent.wait()
    _kill_family(os.getpid())
