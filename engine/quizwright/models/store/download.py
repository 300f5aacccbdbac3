"""Fetches from Hugging Face. No other code that a teacher runs opens a connection.

huggingface_hub starts a file again when its process is killed, so a 3 GB download on a school's line would never end.
"""

import http.client
import os
import ssl
import urllib.request
from http import HTTPStatus
from pathlib import Path

import truststore

from quizwright.core.errors import ModelError
from quizwright.core.files import replacing
from quizwright.models.store import streams
from quizwright.models.store.folder import partial_path

NETWORK_ERRORS = (OSError, http.client.HTTPException)
_ATTEMPTS = 3


def hub_open(address: str, first_byte: int = 0) -> http.client.HTTPResponse:
    """Ask the hub for an address on it, through the system's proxy and with the system's certificates."""
    endpoint = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    headers = {"Range": f"bytes={first_byte}-"} if first_byte else {}
    return urllib.request.urlopen(
        urllib.request.Request(f"{endpoint}/{address}", headers=headers),
        timeout=float(os.environ.get("HF_HUB_DOWNLOAD_TIMEOUT", "30")),
        context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
    )


def fetch(
    repository: str, revision: str, path: Path, meter: streams.Meter, *, size: int | None, sha256: str | None
) -> None:
    """Download the file called `path.name`. If its size is known, go on from where an earlier attempt stopped."""
    with replacing(path, partial=partial_path(path)) as partial:
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                held = held_bytes(path) if size else 0
                if not size or held < size:
                    _append_rest(f"{repository}/resolve/{revision}/{path.name}", partial, held, meter)
                break
            except NETWORK_ERRORS as error:
                if not attempts_left:
                    raise ModelError(
                        f"{repository} could not be downloaded ({error}). Check the internet connection and free "
                        "disk space, then try again: the download goes on from where it stopped."
                    ) from error
        if sha256 and streams.sha256(streams.chunks_of(partial)) != sha256:
            partial.unlink()
            raise ModelError(f"The download of {repository} arrived damaged, and was removed. Try again.")


def held_bytes(path: Path) -> int:
    """How much of the file an earlier attempt fetched."""
    partial = partial_path(path)
    return partial.stat().st_size if partial.exists() else 0


def _append_rest(address: str, partial: Path, held: int, meter: streams.Meter) -> None:
    with (
        hub_open(address, held) as response,
        partial.open("ab" if response.status == HTTPStatus.PARTIAL_CONTENT else "wb") as file,
    ):
        while chunk := response.read(streams.CHUNK_BYTES):
            file.write(chunk)
            meter.add(len(chunk))
        if response.length:
            raise ConnectionError("the connection closed early")
