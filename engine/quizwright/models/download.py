"""Fetches one file of a model. No other code that a teacher runs opens a connection.

huggingface_hub starts a file again when its process is killed, so a 3 GB download on a school's line would never end.
"""

import hashlib
import http.client
import os
import ssl
import urllib.request
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

import truststore

from quizwright.errors import ModelError
from quizwright.models.catalogue import WEIGHTS, ModelSource

_CHUNK_BYTES = 1 << 20
_ATTEMPTS = 3


def partial_path(path: Path) -> Path:
    """Where the file grows until it is whole."""
    return path.with_name(path.name + ".partial")


def fetch(source: ModelSource, path: Path, on_bytes: Callable[[int], None]) -> None:
    """Download the file called `path.name`, from where an earlier attempt stopped. `on_bytes` hears of each chunk."""
    endpoint = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    url = f"{endpoint}/{source.repository}/resolve/{source.revision}/{path.name}"
    partial = partial_path(path)
    if path.name != WEIGHTS:
        partial.unlink(missing_ok=True)
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            if not partial.exists() or partial.stat().st_size < source.weights_bytes or path.name != WEIGHTS:
                _append_rest(url, partial, on_bytes)
            break
        except (OSError, http.client.HTTPException) as error:
            if not attempts_left:
                raise ModelError(
                    f"{source.repository} could not be downloaded ({error}). Check the internet connection and free "
                    "disk space, then try again: the download goes on from where it stopped."
                ) from error
    if path.name == WEIGHTS and _sha256(partial) != source.weights_sha256:
        partial.unlink()
        raise ModelError(f"The download of {source.repository} arrived damaged, and was removed. Try again.")
    partial.replace(path)


def _append_rest(url: str, partial: Path, on_bytes: Callable[[int], None]) -> None:
    held = partial.stat().st_size if partial.exists() else 0
    request = urllib.request.Request(url, headers={"Range": f"bytes={held}-"} if held else {})
    timeout_s = float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "30"))
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with (
        urllib.request.urlopen(request, timeout=timeout_s, context=context) as response,
        partial.open("ab" if response.status == HTTPStatus.PARTIAL_CONTENT else "wb") as file,
    ):
        while chunk := response.read(_CHUNK_BYTES):
            file.write(chunk)
            on_bytes(len(chunk))
        if response.length:
            raise ConnectionError("the connection closed early")
        file.flush()
        os.fsync(file.fileno())


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
