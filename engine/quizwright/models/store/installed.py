"""What is in the model folder, and how to complete or repair it.

`original/` holds the published files and `int8/` their converted form. A file or folder gets its final name only once
it is whole, so an interrupted install is never taken for a complete one.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from quizwright.core.assets import asset_path
from quizwright.core.child import ChildError, call_once
from quizwright.core.errors import ModelError
from quizwright.core.files import replacing
from quizwright.core.monitor import Monitor
from quizwright.models.catalogue import CATALOGUE, RETIRED, ModelSource, Role
from quizwright.models.libraries import require_visual_cpp
from quizwright.models.runtimes.conversion import MAIN_FILES, convert
from quizwright.models.store import streams
from quizwright.models.store.download import fetch, held_bytes
from quizwright.models.store.folder import (
    default_folder,
    discard,
    partial_path,
    remembered_folder,
    require_space,
    size_bytes,
    working_in,
)
from quizwright.models.store.scripts import without_other_scripts

if TYPE_CHECKING:
    from tokenizers import Tokenizer

CHECKSUMS = "checksums.json"
REPAIR = "Repair the models in the window, or run `quizwright models repair`."
_PLAIN_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
# Tasks pass far less than this, the most that BERT takes. It guards against text with no spaces in it.
_MOST_TOKENS = 512


@dataclass(frozen=True)
class ModelStatus:
    """One model: its `role` in Quizwright, its `name` on Hugging Face, and the disk space that it takes now."""

    role: str
    name: str
    size_bytes: int
    installed: bool


class ModelStore:
    """The models in `folder`, or else wherever the user's models are at the time.

    Published weights are deleted once they are converted, unless PyTorch is to read them. With `for_torch` they count
    as part of an install. If `may_use_torch()`, those that had to be fetched are kept.
    """

    def __init__(
        self,
        folder: Path | None = None,
        sources: Mapping[Role, ModelSource] = CATALOGUE,
        *,
        for_torch: bool = False,
        may_use_torch: Callable[[], bool] = lambda: False,
    ) -> None:
        self.own_folder, self.sources = folder, sources
        self._for_torch, self._may_use_torch = for_torch, may_use_torch

    @property
    def folder(self) -> Path:
        return self.own_folder or default_folder()

    @property
    def default_roles(self) -> list[Role]:
        """What an install fetches."""
        return [role for role, source in self.sources.items() if not source.optional]

    @property
    def roles(self) -> list[Role]:
        """The default roles, and any other that has been fetched."""
        return [role for role, source in self.sources.items() if not source.optional or self.converted(role).is_dir()]

    def original(self, role: Role) -> Path:
        """The folder of the published files."""
        return self.folder / "original" / self.sources[role].name

    def adapter(self, role: Role) -> Path | None:
        """The adapter to merge into the published weights, if the role has one."""
        name = self.sources[role].adapter
        return asset_path(name) if name else None

    def converted(self, role: Role) -> Path:
        """The folder of the int8 model. A new form or adapter gives it a new name, so that it is converted again."""
        source, adapter = self.sources[role], self.adapter(role)
        parts = [source.name, source.form, _digest(adapter) if adapter else ""]
        return self.folder / "int8" / "+".join(filter(None, parts))

    def tokenizer(self, role: Role) -> "Tokenizer":
        from tokenizers import Tokenizer

        path = self.original(role) / "tokenizer.json"
        try:
            definition = path.read_text("utf-8")
            if self.sources[role].many_scripts:
                definition = without_other_scripts(definition)
            tokenizer = Tokenizer.from_str(definition)
        except Exception as error:  # The library raises nothing narrower.
            raise ModelError(f"{path} is missing or damaged. {REPAIR}") from error
        tokenizer.no_padding()
        tokenizer.enable_truncation(_MOST_TOKENS)
        return tokenizer

    def fast_path_files(self, role: Role, checksums: bytes) -> dict[Path, str]:
        """What the fast CPU path reads, and the SHA-256 of each, given the contents of the role's `CHECKSUMS`."""
        source, listed = self.sources[role], json.loads(checksums)
        is_a_model = isinstance(listed, dict) and MAIN_FILES[source.runtime] in listed
        if not is_a_model or not all(map(_PLAIN_NAME.fullmatch, listed)):
            raise ValueError(f"its {CHECKSUMS} does not list the files of a model")
        listed[CHECKSUMS] = streams.sha256([checksums])
        published = {self.original(role) / name: source.sha256[name] for name in source.fast_path_names}
        return published | {self.converted(role) / name: digest for name, digest in listed.items()}

    def is_installed(self, role: Role) -> bool:
        return not self._missing_files(role) and self._is_converted(role)

    def has_weights(self, role: Role) -> bool:
        """Whether the published weights are here."""
        return all((self.original(role) / name).is_file() for name in self.sources[role].weights)

    def status(self, role: Role) -> ModelStatus:
        size = size_bytes(self.converted(role), self.original(role))
        return ModelStatus(role, self.sources[role].repository, size, self.is_installed(role))

    def missing_download_bytes(self, roles: Sequence[Role] = ()) -> int:
        """About how much is still to be fetched of `roles`, or else of the default ones."""
        return sum(map(self._download_bytes, roles or self.default_roles))

    def require_folder(self) -> None:
        """An unplugged drive is no reason to download everything again."""
        if self.folder == remembered_folder() and not self.folder.is_dir():
            raise ModelError(
                f"The models were moved to {self.folder}, which is not there now. Connect its drive. Or, to install "
                "them again, repair them or move them to another folder."
            )

    def install(self, monitor: Monitor, roles: Sequence[Role] = ()) -> None:
        """Fetch and convert what is missing of `roles`, or else of the default ones.

        With nothing missing, this writes nothing and opens no connection.
        """
        require_visual_cpp()
        roles = roles or self.default_roles
        if all(map(self.is_installed, roles)):
            return
        self.require_folder()
        with working_in(self.folder, monitor):
            self.discard_outdated()
            missing = [role for role in roles if not self.is_installed(role)]
            meter = streams.Meter(monitor, "Downloading the models", self._announce(missing, monitor))
            for role in missing:
                self._download(role, meter)
                if not self._is_converted(role):
                    monitor.progress(f"Preparing the {role} model for this computer", meter.share)
                    self._convert(role, monitor)
                    self._discard_spare_weights([role])

    def repair(self, monitor: Monitor) -> None:
        """Check every file against its checksum, and install again what is damaged or missing."""
        roles = self.roles  # Once a damaged optional model is removed, it looks like one that was never fetched.
        with working_in(self.folder, monitor):
            total = sum(self.status(role).size_bytes for role in roles)
            meter = streams.Meter(monitor, "Checking the models", total)
            for role in roles:
                for path in self._damaged(role, meter):
                    monitor.notice(f"{path} was damaged, and has been removed.")
                    discard(path) if path.is_dir() else path.unlink()
        self.install(monitor, roles)

    def discard_outdated(self) -> None:
        """Delete retired models, int8 models of a form or adapter that is out of use, and the weights kept for them."""
        in_use = set(map(self.converted, self.sources))
        names = {each.name for each in self.sources.values()}
        ours = {folder for folder in self.folder.glob("int8/*") if folder.name.partition("+")[0] in names}
        if outdated := ours - in_use:
            self._discard_spare_weights(filter(self._is_converted, self.sources))
        retired = (self.folder / kind / name for kind in ("original", "int8") for name in RETIRED)
        for folder in (*outdated, *retired):
            discard(folder)

    def _damaged(self, role: Role, meter: streams.Meter) -> list[Path]:
        """Published files, and the int8 folder as a whole."""

        def differs(path: Path, digest: str) -> bool:
            return streams.sha256(streams.chunks_of(path), meter) != digest

        original, converted = self.original(role), self.converted(role)
        published = {original / name: digest for name, digest in self.sources[role].sha256.items()}
        damaged = [path for path, digest in published.items() if path.exists() and differs(path, digest)]
        try:
            files = self.fast_path_files(role, (converted / CHECKSUMS).read_bytes())
            is_whole = not any(differs(path, digest) for path, digest in files.items() if path not in published)
        except (FileNotFoundError, ValueError):
            is_whole = not converted.exists()
        return damaged if is_whole else [*damaged, converted]

    def _is_converted(self, role: Role) -> bool:
        return (self.converted(role) / MAIN_FILES[self.sources[role].runtime]).is_file()

    def _missing_files(self, role: Role) -> list[Path]:
        source = self.sources[role]

        def is_whole(path: Path) -> bool:
            return path.is_file() and source.weights.get(path.name) in (None, path.stat().st_size)

        needs_weights = (self._for_torch and source.runs_in_torch) or not self._is_converted(role)
        names = source.sha256 if needs_weights else source.fast_path_names
        return [path for name in names if not is_whole(path := self.original(role) / name)]

    def _keeps_weights(self, role: Role) -> bool:
        source = self.sources[role]
        return source.keeps_weights or (source.runs_in_torch and (self._for_torch or self._may_use_torch()))

    def _discard_spare_weights(self, roles: Iterable[Role]) -> None:
        for role in roles:
            if not self._keeps_weights(role):
                for name in self.sources[role].weights:
                    (self.original(role) / name).unlink(missing_ok=True)

    def _download_bytes(self, role: Role) -> int:
        sizes = self.sources[role].weights
        weights = [path for path in self._missing_files(role) if path.name in sizes]
        return sum(max(1, sizes[path.name] - held_bytes(path)) for path in weights)

    def _announce(self, roles: Sequence[Role], monitor: Monitor) -> int:
        """Check for room, say what will be fetched, and give its size."""
        download = growth = peak = 0
        for role in roles:
            source = self.sources[role]
            download += self._download_bytes(role)
            growth += self._download_bytes(role) + (0 if self._is_converted(role) else source.int8_bytes)
            peak = max(peak, growth)
            growth -= 0 if self._keeps_weights(role) else source.weights_bytes
        require_space(self.folder, peak)
        if download:
            monitor.notice(
                f"One-time set-up: downloading {download / 1e9:.1f} GB of models to {self.folder} (this needs "
                f"{peak / 1e9:.1f} GB on disk for a while). After this, Quizwright needs no network."
            )
        return download

    def _download(self, role: Role, meter: streams.Meter) -> None:
        source = self.sources[role]
        self.original(role).mkdir(parents=True, exist_ok=True)
        for path in self._missing_files(role):
            size, digest = source.weights.get(path.name), source.sha256[path.name]
            fetch(source.repository, source.revision, path, meter, size=size, sha256=digest)

    def _convert(self, role: Role, monitor: Monitor) -> None:
        converted = self.converted(role)
        discard(converted)
        with replacing(converted, partial=partial_path(converted)) as partial:
            try:
                call_once(
                    monitor, convert, self.sources[role].runtime, self.original(role), partial, self.adapter(role)
                )
            except ChildError as error:
                raise ModelError(
                    f"The {role} model could not be prepared ({error}). Close other programs to free memory, and try "
                    f"again. If that does not help: {REPAIR}"
                ) from error
            digests = {path.name: streams.sha256(streams.chunks_of(path)) for path in sorted(partial.iterdir())}
            (partial / CHECKSUMS).write_text(json.dumps(digests), "utf-8")


@cache
def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:8]
