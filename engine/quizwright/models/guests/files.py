"""A guest whose files are on this computer: named by their path, or fetched by their name on Hugging Face."""

import json
import os
import re
import urllib.error
from http import HTTPStatus
from pathlib import Path
from typing import Any

from quizwright.core.errors import ModelError
from quizwright.core.files import replacing
from quizwright.core.monitor import Monitor
from quizwright.models.chat import ChatModel
from quizwright.models.device import Device
from quizwright.models.guests.formats import GGUF, Format, recognise
from quizwright.models.guests.gguf_file import is_gguf
from quizwright.models.guests.guest import ROLE
from quizwright.models.store import ModelStatus, ModelStore
from quizwright.models.store.download import NETWORK_ERRORS, PROXY_ADVICE, fetch, held_bytes, hub_open
from quizwright.models.store.folder import discard, partial_path, require_space, working_in
from quizwright.models.store.streams import Meter

_HUB_NAME = re.compile(r"(?P<repository>\w[\w.-]*/\w[\w.-]*)(?::(?P<variant>\w[\w.-]*))?", re.ASCII)
_PLAIN_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
_UNAVAILABLE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_SIGN_IN = "If it needs a sign-in, download it yourself and name its folder."


class FileGuest:
    """A name on Hugging Face may end in a colon and part of a GGUF file's name, such as `:Q8_0`."""

    def __init__(self, name: str, store: ModelStore) -> None:
        self.name, self._store = name, store
        # Path.expanduser raises for a user whom this computer does not know.
        path, on_hub = Path(os.path.expanduser(name)), _HUB_NAME.fullmatch(name)  # noqa: PTH111
        is_local = not on_hub or path.exists() or on_hub["repository"].endswith(".gguf")
        self._local = path.absolute() if is_local else None
        self._repository, _, self._variant = ("", "", "") if is_local else name.partition(":")

    @property
    def path(self) -> Path:
        return self._local or self._store.folder / "guests" / re.sub("[/:]", "--", self.name)

    def status(self) -> ModelStatus:
        found = self._found()
        return ModelStatus(ROLE, self.name, sum(file.stat().st_size for file in found[1]) if found else 0, bool(found))

    def open(self, device: Device) -> ChatModel:
        if not (found := self._found()):
            raise self._not_a_model()
        kind, files = found
        return kind.open(self.name, files, device)

    def install(self, monitor: Monitor) -> None:
        if found := self._found():
            found[0].require(self.name)
            return
        if self._local:
            raise self._not_a_model()
        self._store.require_folder()
        revision, files = self._listing()
        with working_in(self._store.folder, monitor):
            if not self._found():
                self._download(revision, files, monitor)

    def _found(self) -> tuple[Format, list[Path]] | None:
        try:
            if self.path.is_file():  # Ollama keeps its GGUF files with no suffix.
                return (GGUF, [self.path]) if is_gguf(self.path) else None
            found = recognise([file.name for file in self.path.iterdir() if file.is_file() and file.name[0] != "."])
        except OSError:
            return None
        return (found[0], [self.path / name for name in found[1]]) if found else None

    def _not_a_model(self) -> ModelError:
        return ModelError(
            f"{self.name} cannot be the drafter: there is no model there. Give a GGUF file, a folder that holds "
            "config.json and model.safetensors, a Hugging Face name such as HuggingFaceTB/SmolLM2-1.7B-Instruct, "
            "or a server's address such as http://localhost:11434#model."
        )

    def _listing(self) -> tuple[str, list[dict[str, Any]]]:
        try:
            with hub_open(f"api/models/{self._repository}") as response:
                about = json.load(response)
            revision = about["sha"]
            with hub_open(f"api/models/{self._repository}/tree/{revision}") as response:
                files = [file for file in json.load(response) if _PLAIN_NAME.fullmatch(file["path"])]
        except (*NETWORK_ERRORS, ValueError, KeyError, TypeError) as error:
            if isinstance(error, urllib.error.HTTPError) and error.code in _UNAVAILABLE:
                raise ModelError(
                    f"{self.name} is neither a folder nor an open model on Hugging Face. Check its spelling. {_SIGN_IN}"
                ) from error
            raise ModelError(
                f"{self.name} could not be downloaded ({error}). Check the internet connection, or name a folder. "
                f"{PROXY_ADVICE}"
            ) from error
        if about.get("gated"):
            raise ModelError(f"{self.name} is not open to everyone on Hugging Face. {_SIGN_IN}")
        if not (found := recognise([file["path"] for file in files], self._variant)):
            lacks = f"GGUF file with {self._variant} in its name" if self._variant else "GGUF or safetensors weights"
            raise ModelError(f"{self._repository} has no {lacks}. Look at its files, or choose another model.")
        found[0].require(self.name)
        return revision, [file for file in files if file["path"] in found[1]]

    def _download(self, revision: str, files: list[dict[str, Any]], monitor: Monitor) -> None:
        # Files of two revisions must not be mixed when a download is resumed.
        partial = partial_path(self.path.with_name(f"{self.path.name}-{revision[:8]}"))
        partial.mkdir(parents=True, exist_ok=True)
        files = [file for file in files if not (partial / file["path"]).exists()]
        total = sum(file["size"] - held_bytes(partial / file["path"]) for file in files)
        require_space(partial, total)
        monitor.notice(f"One-time set-up: downloading {total / 1e9:.1f} GB for {self.name} to {self.path}.")
        meter = Meter(monitor, f"Downloading {self.name}", total)
        with replacing(self.path, partial=partial):
            for file in files:
                digest = file.get("lfs", {}).get("oid")
                fetch(self._repository, revision, partial / file["path"], meter, size=file["size"], sha256=digest)
            discard(self.path)
