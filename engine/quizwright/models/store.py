"""The folder of installed models: what is in it, and how to complete or repair it.

`original/` holds the published files and `int8/` their CTranslate2 form. A file or folder gets its final name only
once it is whole, so an interrupted install is never taken for a complete one.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tokenizers import Tokenizer

from quizwright.core.assets import asset_path
from quizwright.core.child import ChildError, call_once
from quizwright.core.errors import ModelError
from quizwright.core.monitor import Monitor
from quizwright.models import streams
from quizwright.models.catalogue import CATALOGUE, FILES, WEIGHTS, ModelSource, Role
from quizwright.models.download import fetch, held_bytes
from quizwright.models.folder import (
    default_folder,
    discard,
    partial_path,
    remembered_folder,
    require_space,
    size_bytes,
    working_in,
)

CHECKSUMS = "checksums.json"
REPAIR = "Repair the models in the window, or run `quizwright models repair`."
_CONVERTED_FILES = (
    {"model.bin", "config.json", "vocabulary.json"},
    {"model.bin", "config.json", "shared_vocabulary.json"},
)


@dataclass(frozen=True)
class ModelStatus:
    """One model: its `role` in Quizwright, its `name` on Hugging Face, and the disk space that it takes now."""

    role: str
    name: str
    size_bytes: int
    installed: bool


class ModelStore:
    """The models in `folder`, or else wherever the user's models are at the time.

    The fast CPU path can do without most published weights, and a pack leaves them out. With `for_torch`, they count
    as part of an install.
    """

    def __init__(
        self, folder: Path | None = None, sources: Mapping[Role, ModelSource] = CATALOGUE, *, for_torch: bool = True
    ) -> None:
        self.own_folder, self.sources, self._for_torch = folder, sources, for_torch

    @property
    def folder(self) -> Path:
        return self.own_folder or default_folder()

    @property
    def roles(self) -> list[Role]:
        """The roles in use. The screener only saves time, so an install from a pack that lacks it does without it."""
        return [role for role in self.sources if role != "screener" or not self._pack_lacked_screener()]

    @property
    def base_roles(self) -> list[Role]:
        """The first role of each published model. Any other is made from the same files, with no download."""
        first: dict[str, Role] = {}
        for role, source in self.sources.items():
            first.setdefault(source.name, role)
        return list(first.values())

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
        path = self.original(role) / "tokenizer.json"
        try:
            tokenizer = Tokenizer.from_str(path.read_text("utf-8"))
        except Exception as error:  # The library raises nothing narrower.
            raise ModelError(f"{path} is missing or damaged. {REPAIR}") from error
        tokenizer.no_padding()
        # Tasks pass far less than this, the most that BERT takes. It guards against text with no spaces in it.
        tokenizer.enable_truncation(512)
        return tokenizer

    def fast_path_files(self, role: Role, checksums: bytes) -> dict[Path, str]:
        """What the fast CPU path reads, and the SHA-256 of each, given the contents of the role's `CHECKSUMS`."""
        listed = json.loads(checksums)
        if not isinstance(listed, dict) or set(listed) not in _CONVERTED_FILES:
            raise ValueError(f"its {CHECKSUMS} does not list the files of a model")
        listed[CHECKSUMS] = streams.sha256([checksums])
        published = {self.original(role) / name: self.sources[role].sha256[name] for name in _fast_path_names(role)}
        return published | {self.converted(role) / name: digest for name, digest in listed.items()}

    def is_installed(self, role: Role) -> bool:
        return not self._missing_files(role) and self._is_converted(role)

    def has_weights(self, role: Role) -> bool:
        """Whether the published weights are here. A pack leaves most of them out."""
        return (self.original(role) / WEIGHTS).is_file()

    def status(self, role: Role) -> ModelStatus:
        size = size_bytes(self.converted(role), *([self.original(role)] if role in self.base_roles else []))
        return ModelStatus(role, self.sources[role].repository, size, self.is_installed(role))

    def missing_download_bytes(self) -> int:
        """About how much is still to be fetched."""
        return self._download_bytes(self.roles)

    def require_folder(self) -> None:
        """An unplugged drive is no reason to download everything again."""
        if self.folder == remembered_folder() and not self.folder.is_dir():
            raise ModelError(
                f"The models were moved to {self.folder}, which is not there now. Connect its drive. Or, to install "
                "them again, repair them or move them to another folder."
            )

    def install(self, monitor: Monitor) -> None:
        """Fetch and convert whatever is missing. With nothing missing, this writes nothing and opens no connection."""
        self._install(self.roles, monitor)

    def convert_pending(self, monitor: Monitor) -> None:
        """Make each int8 model that is missing, from published weights that are here."""
        pending = [role for role in self.sources if not self._is_converted(role) and self.has_weights(role)]
        for done, role in enumerate(pending):
            monitor.progress(f"Preparing the {role} model for this computer", done / len(pending))
            self._convert(role, monitor)

    def repair(self, monitor: Monitor) -> None:
        """Check every file against its checksum, and install again what is damaged or missing."""
        roles = self.roles  # Once a damaged screener is removed, it looks like one that the pack lacked.
        with working_in(self.folder, monitor):
            total = sum(self.status(role).size_bytes for role in roles)
            meter = streams.Meter(monitor, "Checking the models", total)
            for role in roles:
                for path in self._damaged(role, meter):
                    monitor.notice(f"{path} was damaged, and has been removed.")
                    discard(path) if path.is_dir() else path.unlink()
        self._install(roles, monitor)

    def discard_converted(self, role: Role) -> None:
        """Delete the role's int8 model, with any left by an older adapter or an interrupted run."""
        others = {self.converted(other) for other in self.sources if other != role}
        for folder in set((self.folder / "int8").glob(f"{self.sources[role].name}*")) - others:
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
        return (self.converted(role) / "model.bin").is_file()

    def _pack_lacked_screener(self) -> bool:
        return not self._is_converted("screener") and not self.has_weights("screener") and self.is_installed("drafter")

    def _missing_files(self, role: Role) -> list[Path]:
        def is_whole(path: Path) -> bool:
            return path.is_file() and (path.name != WEIGHTS or path.stat().st_size == self.sources[role].weights_bytes)

        names = FILES if self._for_torch or not self._is_converted(role) else _fast_path_names(role)
        return [path for name in names if not is_whole(path := self.original(role) / name)]

    def _download_bytes(self, roles: list[Role]) -> int:
        sizes = {
            weights: max(1, self.sources[role].weights_bytes - held_bytes(weights))
            for role in roles
            if (weights := self.original(role) / WEIGHTS) in self._missing_files(role)
        }
        return sum(sizes.values())

    def _install(self, roles: list[Role], monitor: Monitor) -> None:
        if all(map(self.is_installed, roles)):
            return
        self.require_folder()
        with working_in(self.folder, monitor):
            download = self._download_bytes(roles)
            self._announce(roles, download, monitor)
            self._download(roles, streams.Meter(monitor, "Downloading the models", download))
            self.convert_pending(monitor)

    def _announce(self, roles: list[Role], download: int, monitor: Monitor) -> None:
        needed = download + sum(self.sources[role].int8_bytes for role in roles if not self._is_converted(role))
        require_space(self.folder, needed)
        if download:
            monitor.notice(
                f"One-time set-up: downloading {download / 1e9:.1f} GB of models to {self.folder} "
                f"({needed / 1e9:.1f} GB on disk). After this, Quizwright needs no network."
            )

    def _download(self, roles: list[Role], meter: streams.Meter) -> None:
        for role in roles:
            source = self.sources[role]
            self.original(role).mkdir(parents=True, exist_ok=True)
            for path in self._missing_files(role):
                size = source.weights_bytes if path.name == WEIGHTS else None
                fetch(source.repository, source.revision, path, meter, size=size, sha256=source.sha256[path.name])

    def _convert(self, role: Role, monitor: Monitor) -> None:
        self.discard_converted(role)
        partial = partial_path(self.converted(role))
        try:
            call_once(monitor, _convert_in_child, self.original(role), partial, self.adapter(role))
        except ChildError as error:
            raise ModelError(
                f"The {role} model could not be prepared ({error}). This step needs 6 GB of memory: close other "
                f"programs and try again. If that does not help: {REPAIR}"
            ) from error
        digests = {path.name: streams.sha256(streams.chunks_of(path)) for path in sorted(partial.iterdir())}
        (partial / CHECKSUMS).write_text(json.dumps(digests), "utf-8")
        for path in partial.iterdir():
            streams.sync(path)
        partial.replace(self.converted(role))


def _fast_path_names(role: Role) -> list[str]:
    # CTranslate2 leaves out the relevance model's last layer, which is read from the published weights.
    return [name for name in FILES if name != WEIGHTS or role == "relevance"]


def _convert_in_child(source: Path, target: Path, adapter: Path | None) -> None:
    from quizwright.models.convert import convert

    convert(source, target, adapter)


@cache
def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:8]
