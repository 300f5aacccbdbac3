"""How many threads a model gets on the CPU."""

import os
from functools import cache

import psutil


@cache
def cpu_threads() -> int:
    """One for each physical core that this process may use, unless OMP_NUM_THREADS gives a number."""
    if (chosen := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(chosen):
        return int(chosen)
    cores = psutil.cpu_count(logical=False) or 1
    return min(cores, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else cores
