"""A process of its own for PyTorch work that can be cancelled, crash, or clash with CTranslate2's native libraries.

`multiprocessing` cannot serve: the window's worker is a daemon process, and those may not start others.
"""

import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

import psutil

from quizwright.core.monitor import Monitor

T = TypeVar("T")
# The packaged app has no Python to run. Its entry script calls `serve` when this is its first argument.
CHILD_FLAG = "--model-process"
_POLL_S = 0.2


class ChildError(Exception):
    """The function raised an error, or its process ended. The message is one line on the cause."""


class Child:
    """The process starts with the first call, and lasts until `close`, a failure or a cancel."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, monitor: Monitor, function: Callable[..., T], *arguments: object) -> T:
        """Run a module's top-level function in the process."""
        with ThreadPoolExecutor(1) as thread:
            reply = thread.submit(_converse, self._process or self._start(), (function, arguments))
            try:
                while wait([reply], _POLL_S).not_done:
                    monitor.check()
                return reply.result()
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        if self._process:
            self._end()
            self._process = None

    def _start(self) -> "subprocess.Popen[bytes]":
        source = f"from {__name__} import serve; serve()"
        start = [CHILD_FLAG] if getattr(sys, "frozen", False) else ["-P", "-c", source]
        self._process = subprocess.Popen(
            [sys.executable, *start, str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._end = weakref.finalize(self, _kill, self._process)
        return self._process


def call_once(monitor: Monitor, function: Callable[..., T], *arguments: object) -> T:
    """Run a function in a process that then ends, and so gives its memory back."""
    child = Child()
    try:
        return child.call(monitor, function, *arguments)
    finally:
        child.close()


def serve() -> None:
    """The child's side: answer calls until the parent, whose id is the last argument, goes."""
    threading.Thread(target=_end_with, args=(psutil.Process(int(sys.argv[-1])),), daemon=True).start()
    # Whatever a library prints or asks for must stay out of the conversation.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    while requests.peek():
        try:
            function, arguments = pickle.load(requests)
            reply = function(*arguments)
        except Exception as error:  # The parent words the message, whatever the library raised.
            reply = ChildError(str(error).strip().partition("\n")[0] or type(error).__name__)
        pickle.dump(reply, replies)
        replies.flush()


def _converse(process: Any, request: object) -> Any:
    try:
        pickle.dump(request, process.stdin)
        process.stdin.flush()
        reply = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        raise ChildError("its process was ended") from error
    if isinstance(reply, ChildError):
        raise reply
    return reply


def _kill(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()


def _end_with(parent: psutil.Process) -> None:
    parent.wait()
    os._exit(1)
