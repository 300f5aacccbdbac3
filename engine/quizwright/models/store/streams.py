"""Reads, hashes and writes large files a chunk at a time, so that the work shows progress and can be cancelled."""

import hashlib
import os
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from quizwright.core.monitor import Monitor

CHUNK_BYTES = 1 << 20
_POLL_S = 0.1


class Meter:
    """Turns counts of bytes into the progress of one step."""

    def __init__(self, monitor: Monitor, step: str, total_bytes: int) -> None:
        self._monitor, self._step, self._total, self._done = monitor, step, max(1, total_bytes), 0

    @property
    def share(self) -> float:
        return min(1, self._done / self._total)

    def add(self, count: int) -> None:
        self._done += count
        self._monitor.check()
        self._monitor.progress(self._step, self.share)

    def pause(self, seconds: float, step: str) -> None:
        """Wait, unless the work is cancelled."""
        self._monitor.progress(step, self.share)
        end = time.monotonic() + seconds
        while (left_s := end - time.monotonic()) > 0:
            self._monitor.check()
            time.sleep(min(left_s, _POLL_S))


def chunks_of(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


def sha256(chunks: Iterable[bytes], meter: Meter | None = None, write: Callable[[bytes], object] = len) -> str:
    """The checksum of the chunks, each of which is also passed to `write`."""
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
        write(chunk)
        if meter:
            meter.add(len(chunk))
    return digest.hexdigest()


def save(chunks: Iterable[bytes], path: Path, meter: Meter) -> str:
    """Write the chunks through to the disk as a new file, and return their checksum."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        digest = sha256(chunks, meter, file.write)
    sync(path)
    return digest


def sync(path: Path) -> None:
    """Wait until the file would survive a power cut, or a USB stick being pulled out."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
