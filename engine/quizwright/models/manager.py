"""The half of `Engine` that looks after the models."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from quizwright.core.errors import InputError
from quizwright.core.files import StrPath
from quizwright.core.monitor import SILENT, Monitor
from quizwright.languages.current import ENGLISH, SUPPORTED, is_english
from quizwright.models.catalogue import Role
from quizwright.models.device import BackendName, Device, require_libraries, will_try_gpu
from quizwright.models.guests import find_guest
from quizwright.models.store import ModelStatus, ModelStore, moving, pack

if TYPE_CHECKING:
    from quizwright.models.runtime import Models


class ModelManager:
    """Installs the models, and hands them to tasks.

    `drafter` names a model to write questions in place of ours: a GGUF file, a Hugging Face name or folder, or a
    server's address such as `http://localhost:11434#model`. A server on another computer is sent the document's text,
    so it needs `allow_remote`.
    """

    def __init__(
        self,
        *,
        device: Device = "auto",
        backend: BackendName = "auto",
        model_folder: StrPath | None = None,
        drafter: StrPath | None = None,
        allow_remote: bool = False,
    ) -> None:
        for value, kind in ((device, Device), (backend, BackendName)):
            if value not in get_args(kind):
                raise InputError(f"{value!r} is not one of {', '.join(get_args(kind))}.")
        if (device, backend) == ("cuda", "ctranslate2"):
            raise InputError("The ctranslate2 back end runs on the CPU only. For the GPU, choose torch or auto.")
        self._device, self._backend = device, backend
        self._store = ModelStore(
            Path(model_folder) if model_folder else None,
            for_torch=device == "cuda" or backend == "torch",
            may_use_torch=lambda: will_try_gpu(device, backend),
        )
        self._guest = find_guest(os.fspath(drafter), self._store, allow_remote=allow_remote) if drafter else None
        self._loaded: Models | None = None

    @property
    def device_description(self) -> str | None:
        """Where the models run, in words, once a task has loaded them."""
        return self._loaded.description if self._loaded else None

    @property
    def model_folder(self) -> Path:
        """Where the models are, or will be once installed."""
        return self._store.folder

    def installed_models(self) -> list[ModelStatus]:
        """Every model that the default methods need, whether it is installed or not, and any other that is here."""
        return [*map(self._store.status, self._store.roles), *([self._guest.status()] if self._guest else [])]

    def is_installed(self, languages: Iterable[str] = ()) -> bool:
        """Whether the default methods can start at once, on texts in English or in `languages`."""
        guest_is_ready = not self._guest or self._guest.status().installed
        return guest_is_ready and all(map(self._store.is_installed, self._roles_for(languages)))

    def missing_download_bytes(self, languages: Iterable[str] = ()) -> int:
        """About how much `install` would fetch, apart from a `drafter`."""
        return self._store.missing_download_bytes(self._roles_for(languages))

    def install(self, monitor: Monitor = SILENT, languages: Iterable[str] = ()) -> None:
        """Fetch and convert any missing model, going on from where an earlier attempt stopped.

        `languages` are codes such as "es". All but English share one further model.
        """
        self._install(monitor)
        self._store.install(monitor, self._roles_for(languages))

    def repair_models(self, monitor: Monitor = SILENT) -> None:
        """Check every model file against its checksum, and install again what is damaged or missing."""
        self._loaded = None
        self._store.repair(monitor)

    def move_models(self, folder: StrPath, monitor: Monitor = SILENT) -> None:
        """Move the models. Unless this engine was given a `model_folder`, every engine finds them there afterwards."""
        self._loaded = None
        moving.move(self._store, Path(folder), monitor)

    def pack_models(self, path: StrPath, monitor: Monitor = SILENT) -> None:
        """Write the installed models as one checksummed file, for a computer with no internet."""
        pack.pack(self._store, Path(path), monitor)

    def unpack_models(self, path: StrPath, monitor: Monitor = SILENT) -> None:
        """Install the models from a file that `pack_models` wrote, with no network."""
        self._loaded = None
        pack.unpack(self._store, Path(path), monitor)

    def _roles_for(self, languages: Iterable[str]) -> list[Role]:
        needs_more = any(language in SUPPORTED and language != ENGLISH for language in languages)
        return [*self._store.default_roles, "multilingual-vectors"] if needs_more else self._store.default_roles

    def _install(self, monitor: Monitor, *roles: Role) -> None:
        require_libraries(self._device, self._backend)
        if self._guest and (not roles or "writer" in roles):
            self._guest.install(monitor)
        self._store.install(monitor, roles)

    def _models(self, monitor: Monitor, *roles: Role) -> "Models":
        """The models for a task that needs `roles`, or else the default ones. Each loads when it is first used."""
        self._install(monitor, *roles)
        if not is_english():
            self._install(monitor, "multilingual-vectors")
        from quizwright.models.runtime import Models

        if self._loaded is None:
            monitor.progress("Loading the models", 0)
            self._loaded = Models(self._store, self._device, self._backend, monitor, self._guest)
            monitor.notice(f"Running on {self.device_description}.")
        self._loaded.monitor = monitor
        return self._loaded
