import logging
import os
import sys
import time
from contextlib import suppress

import psutil
import pytest

from quizwright import Cancelled, Monitor
from quizwright.core.child import Child, ChildError, call_once


def test_the_process_lasts_between_calls_and_what_it_prints_is_no_reply():
    child = Child()
    pid = child.call(Monitor(), os.getpid)
    assert child.call(Monitor(), os.write, 1, b"noise") == 5
    assert child.call(Monitor(), os.getpid) == pid != os.getpid()
    with pytest.raises(Cancelled):
        child.call(Monitor(should_stop=lambda: True), time.sleep, 3600)
    assert not psutil.pid_exists(pid)


def test_a_crash_and_an_error_each_give_a_cause():
    child = Child()
    with pytest.raises(ChildError, match="its process was ended"):
        child.call(Monitor(), os._exit, 3)
    with pytest.raises(ChildError, match="invalid literal"):
        child.call(Monitor(), int, "ten")


def test_what_a_child_and_its_own_child_print_reaches_the_log_and_the_error(caplog):
    caplog.set_level(logging.INFO, "quizwright")
    script = """
import os, time, quizwright.core.child as child
process = child.ChildProcess(int)  # It fails, since a channel is no number.
while process.is_alive or not process.last_output():
    time.sleep(0.01)
os.write(2, b"out of memory \\xff\\n")
os._exit(1)
"""
    with pytest.raises(ChildError) as raised:
        call_once(Monitor(), exec, script, {})
    assert "out of memory" in raised.value.__notes__[0]
    assert "out of memory" in caplog.text and "TypeError" in caplog.text


def test_closing_ends_the_processes_that_the_child_started():
    child = Child()
    pid = child.call(Monitor(), os.getpid)
    sleeper = [sys.executable, "-c", "import time; time.sleep(3600)"]
    child.call(Monitor(), exec, f"import subprocess; subprocess.Popen({sleeper!r})", {})
    (grandchild,) = psutil.Process(pid).children()
    child.close()
    with suppress(psutil.NoSuchProcess):
        while grandchild.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)
    assert not psutil.pid_exists(pid)
