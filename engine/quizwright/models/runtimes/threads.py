"""How many threads a model gets on the CPU."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import psutil
from threadpoolctl import ThreadpoolController


@cache
def cpu_threads() -> int:
    """One for each physical core that this process may use, unless OMP_NUM_THREADS gives a number."""
    if (chosen := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(chosen):
        return int(chosen)
    cores = psutil.cpu_count(logical=False) or 1
    return min(cores, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else cores


@contextmanager
def numpy_on_one_thread() -> Iterator[None]:
    """After each product NumPy's other threads spin for a while, on the cores that the next graph needs."""
    with _thread_pools().limit(limits=1, user_api="blas"):
        yield


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
