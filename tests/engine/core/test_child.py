import os
import time

import psutil
import pytest

from quizwright import Cancelled, Monitor
from quizwright.core.child import Child, ChildError


def test_the_process_lasts_between_calls_and_what_it_prints_is_ignored():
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
