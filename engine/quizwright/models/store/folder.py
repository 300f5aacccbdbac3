"""Where the model folder is, and how to work in it safely."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock
import platformdirs

from quizwright.core.errors import ModelError
from quizwright.core.files import write_atomically
from quizwright.core.monitor import Monitor

VARIABLE = "QUIZWRIGHT_MODELS"
_MAKE_ROOM = "Free some space there, or move the models to another folder."
_POLL_S = 0.2


def default_folder() -> Path:
    """The folder that `VARIABLE` names, else the one that the models were moved to, else the user's data folder."""
    chosen = os.environ.get(VARIABLE) or remembered_folder()
    return Path(chosen or platformdirs.user_data_path("Quizwright", False) / "models")


def remembered_folder() -> Path | None:
    try:
        name = os.fsdecode(_record().read_bytes()).strip("\r\n")
    except OSError:
        return None
    return Path(name) if name else None


def remember_folder(folder: Path) -> None:
    _record().parent.mkdir(parents=True, exist_ok=True)
    write_atomically(_record(), os.fsencode(folder))


def _record() -> Path:
    return platformdirs.user_config_path("Quizwright", False) / "model-folder.txt"


@contextmanager
def working_in(folder: Path, monitor: Monitor) -> Iterator[None]:
    """Create the folder, keep any other Quizwright from changing it, and explain a failure to read or write it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(folder / "install.lock")
        while not lock.is_locked:
            monitor.check()
            try:
                lock.acquire(timeout=_POLL_S)
            except filelock.Timeout:
                monitor.progress("Waiting for another Quizwright to finish with the models", 0)
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        raise ModelError(
            f"The models cannot be kept in {folder} ({error.strerror}). Check that you may write to it. {_MAKE_ROOM}"
        ) from error


def require_space(folder: Path, needed_bytes: int, advice: str = _MAKE_ROOM) -> None:
    if (free := shutil.disk_usage(folder).free) < needed_bytes:
        raise ModelError(
            f"The models need {needed_bytes / 1e9:.1f} GB in {folder}, and {free / 1e9:.1f} GB is free. {advice}"
        )


def partial_path(path: Path) -> Path:
    """Where a file or folder grows until it is whole."""
    return path.with_name(path.name + ".partial")


def discard(folder: Path) -> None:
    """Delete a folder and its partial form. It loses its name first, so that half of it never passes for the whole."""
    partial = partial_path(folder)
    if partial.exists():
        shutil.rmtree(partial)
    if folder.is_symlink():
        folder.unlink()
    elif folder.exists():
        shutil.rmtree(folder.replace(partial))


def size_bytes(*folders: Path) -> int:
    total = 0
    for path in (path for folder in folders for path in folder.glob("*")):
        with suppress(OSError):  # Another Quizwright may be renaming it.
            total += path.stat().st_size
    return total
