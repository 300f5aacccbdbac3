"""The folder of installed models: what is in it, and how to complete it.

`original/` holds the published files and `int8/` their CTranslate2 form. A file or folder gets its final name only
once it is whole, so an interrupted install is never taken for a complete one.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import filelock
import platformdirs
from tokenizers import Tokenizer

from quizwright.assets import asset_path
from quizwright.errors import ModelError
from quizwright.models.catalogue import CATALOGUE, FILES, WEIGHTS, ModelSource, Role
from quizwright.models.download import fetch, partial_path
from quizwright.monitor import Monitor

_POLL_S = 0.2


class ModelStore:
    """The models in `folder`, which by default is `QUIZWRIGHT_MODELS` or else the user's data folder."""

    def __init__(self, folder: Path | None = None, sources: Mapping[Role, ModelSource] = CATALOGUE) -> None:
        default = os.environ.get("QUIZWRIGHT_MODELS") or platformdirs.user_data_path("Quizwright", False) / "models"
        self.folder = Path(folder or default)
        self.sources = sources

    def original(self, role: Role) -> Path:
        """The folder of the published files."""
        return self.folder / "original" / self.sources[role].name

    def adapter(self, role: Role) -> Path | None:
        """The adapter to merge into the published weights, if the role has one."""
        name = self.sources[role].adapter
        return asset_path(name) if name else None

    def converted(self, role: Role) -> Path:
        """The folder of the int8 model. A new adapter gives it a new name, so that it is converted again."""
        adapter = self.adapter(role)
        return self.folder / "int8" / (self.sources[role].name + (f"+{_digest(adapter)}" if adapter else ""))

    def tokenizer(self, role: Role) -> Tokenizer:
        tokenizer = Tokenizer.from_str((self.original(role) / "tokenizer.json").read_text("utf-8"))
        tokenizer.no_padding()
        # Tasks pass far less than this, the most that BERT takes. It guards against text with no spaces in it.
        tokenizer.enable_truncation(512)
        return tokenizer

    def is_installed(self, role: Role) -> bool:
        return not self._missing_files(role) and self._is_converted(role)

    def missing_download_bytes(self) -> int:
        """About how much is still to be fetched."""
        missing = 0
        for role, source in self.sources.items():
            weights = self.original(role) / WEIGHTS
            if weights in self._missing_files(role):
                partial = partial_path(weights)
                missing += max(1, source.weights_bytes - (partial.stat().st_size if partial.exists() else 0))
        return missing

    def install(self, monitor: Monitor) -> None:
        """Fetch and convert whatever is missing. With nothing missing, this touches neither disk nor network."""
        if all(map(self.is_installed, self.sources)):
            return
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._locked(monitor):
                self._announce(monitor)
                self._download(monitor)
                pending = [role for role in self.sources if not self._is_converted(role)]
                for done, role in enumerate(pending):
                    monitor.progress(f"Preparing the {role} model for this computer", done / len(pending))
                    self._convert(role, monitor)
        except OSError as error:
            raise ModelError(
                f"The models could not be installed in {self.folder} ({error.strerror}). "
                "Free some space there, or set QUIZWRIGHT_MODELS to another folder."
            ) from error

    def _is_converted(self, role: Role) -> bool:
        return (self.converted(role) / "model.bin").is_file()

    def _missing_files(self, role: Role) -> list[Path]:
        def is_whole(path: Path) -> bool:
            return path.is_file() and (path.name != WEIGHTS or path.stat().st_size == self.sources[role].weights_bytes)

        return [path for name in FILES if not is_whole(path := self.original(role) / name)]

    @contextmanager
    def _locked(self, monitor: Monitor) -> Iterator[None]:
        lock = filelock.FileLock(self.folder / "install.lock")
        while not lock.is_locked:
            monitor.check()
            try:
                lock.acquire(timeout=_POLL_S)
            except filelock.Timeout:
                monitor.progress("Waiting for another Quizwright to finish installing the models", 0)
        try:
            yield
        finally:
            lock.release()

    def _announce(self, monitor: Monitor) -> None:
        download = self.missing_download_bytes()
        needed = download + sum(s.int8_bytes for role, s in self.sources.items() if not self._is_converted(role))
        if (free := shutil.disk_usage(self.folder).free) < needed:
            raise ModelError(
                f"The models need {needed / 1e9:.1f} GB in {self.folder}, and {free / 1e9:.1f} GB is free. "
                "Free some space there, or set QUIZWRIGHT_MODELS to another folder."
            )
        if download:
            monitor.notice(
                f"One-time set-up: downloading {download / 1e9:.1f} GB of models to {self.folder} "
                f"({needed / 1e9:.1f} GB on disk). After this, Quizwright needs no network."
            )

    def _download(self, monitor: Monitor) -> None:
        total, received = max(1, self.missing_download_bytes()), 0

        def on_bytes(count: int) -> None:
            nonlocal received
            received += count
            monitor.check()
            monitor.progress("Downloading the models", min(1, received / total))

        for role, source in self.sources.items():
            self.original(role).mkdir(parents=True, exist_ok=True)
            for path in self._missing_files(role):
                fetch(source, path, on_bytes)

    def _convert(self, role: Role, monitor: Monitor) -> None:
        target, adapter = self.converted(role), self.adapter(role)
        for stale in target.parent.glob(f"{self.sources[role].name}*"):
            shutil.rmtree(stale)
        partial = partial_path(target)
        arguments = [self.original(role), partial, *([adapter] if adapter else [])]
        with tempfile.TemporaryFile() as log:
            command = [sys.executable, "-P", "-m", "quizwright.models.convert", *map(str, arguments)]
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
            try:
                while process.returncode is None:
                    monitor.check()
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_POLL_S)
            finally:
                process.kill()
                process.wait()
            if process.returncode:
                log.seek(0)
                cause = log.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise ModelError(
                    f"The {role} model could not be prepared ({cause or 'its process was ended'}). "
                    "This step needs 6 GB of memory: close other programs and try again."
                )
        for path in partial.iterdir():
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        partial.replace(target)


@cache
def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:8]
