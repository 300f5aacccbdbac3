"""Finds a guest drafter: a model that the teacher names by its folder, or by its name on Hugging Face."""

import json
import re
import urllib.error
from http import HTTPStatus
from pathlib import Path
from typing import Any

from quizwright.core.errors import ModelError
from quizwright.core.monitor import Monitor
from quizwright.models.download import NETWORK_ERRORS, fetch, held_bytes, hub_open
from quizwright.models.folder import discard, partial_path, require_space, size_bytes, working_in
from quizwright.models.store import ModelStatus, ModelStore
from quizwright.models.streams import Meter

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
# Settings, tokenizer and safetensors weights. Never code, and never pickled weights, which can hold code.
_WANTED = re.compile(r"\w[\w.-]*\.(?:json|jinja|txt|model|spm)|model[\w.-]*\.safetensors", re.ASCII)
_UNAVAILABLE = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_SIGN_IN = "If it needs a sign-in, download it yourself and name its folder."


class GuestFiles:
    def __init__(self, name: str, store: ModelStore) -> None:
        self.name, self._store = name, store
        self._is_local = Path(name).expanduser().exists() or not _HUB_NAME.fullmatch(name)

    @property
    def folder(self) -> Path:
        if self._is_local:
            return Path(self.name).expanduser().absolute()
        return self._store.folder / "guests" / self.name.replace("/", "--")

    def is_installed(self) -> bool:
        return (self.folder / "config.json").is_file() and any(self.folder.glob("model*.safetensors"))

    def status(self) -> ModelStatus:
        return ModelStatus("guest drafter", self.name, size_bytes(self.folder), self.is_installed())

    def install(self, monitor: Monitor) -> None:
        """Fetch the model, unless it is here already."""
        if self.is_installed():
            return
        if self._is_local:
            raise ModelError(
                f"{self.name} cannot be the drafter. Give a folder that holds config.json and model.safetensors, "
                "or a Hugging Face name such as HuggingFaceTB/SmolLM2-1.7B-Instruct."
            )
        self._store.require_folder()
        revision, files = self._listing()
        with working_in(self._store.folder, monitor):
            if not self.is_installed():
                self._download(revision, files, monitor)

    def _listing(self) -> tuple[str, list[dict[str, Any]]]:
        try:
            with hub_open(f"api/models/{self.name}") as response:
                about = json.load(response)
            revision = about["sha"]
            with hub_open(f"api/models/{self.name}/tree/{revision}") as response:
                files = [file for file in json.load(response) if _WANTED.fullmatch(file["path"])]
        except (*NETWORK_ERRORS, ValueError, KeyError) as error:
            if isinstance(error, urllib.error.HTTPError) and error.code in _UNAVAILABLE:
                raise ModelError(
                    f"{self.name} is neither a folder nor an open model on Hugging Face. Check its spelling. {_SIGN_IN}"
                ) from error
            raise ModelError(
                f"{self.name} could not be downloaded ({error}). Check the internet connection, or name a folder."
            ) from error
        names = [file["path"] for file in files]
        if about.get("gated"):
            raise ModelError(f"{self.name} is not open to everyone on Hugging Face. {_SIGN_IN}")
        if "config.json" not in names or not any(name.endswith(".safetensors") for name in names):
            raise ModelError(f"{self.name} has no config.json and model.safetensors. Choose a model that has them.")
        return revision, files

    def _download(self, revision: str, files: list[dict[str, Any]], monitor: Monitor) -> None:
        # Files of two revisions must not be mixed when a download is resumed.
        partial = partial_path(self.folder.with_name(f"{self.folder.name}-{revision[:8]}"))
        partial.mkdir(parents=True, exist_ok=True)
        files = [file for file in files if not (partial / file["path"]).exists()]
        total = sum(file["size"] - held_bytes(partial / file["path"]) for file in files)
        require_space(partial, total)
        monitor.notice(f"One-time set-up: downloading {total / 1e9:.1f} GB for {self.name} to {self.folder}.")
        meter = Meter(monitor, f"Downloading {self.name}", total)
        for file in files:
            digest = file.get("lfs", {}).get("oid")
            fetch(self.name, revision, partial / file["path"], meter, size=file["size"], sha256=digest)
        discard(self.folder)
        partial.replace(self.folder)
