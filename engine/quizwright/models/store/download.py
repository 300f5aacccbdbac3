"""Fetches from Hugging Face. Apart from a guest's server, nothing else that a teacher runs opens a connection.

huggingface_hub starts a file again when its process is killed, so a 5 GB download on a school's line would never end.
"""

import errno
import http.client
import os
import re
import ssl
import urllib.error
import urllib.request
from collections.abc import Iterator
from http import HTTPStatus
from pathlib import Path
from typing import BinaryIO

import truststore

from quizwright.core.errors import ModelError
from quizwright.core.files import replacing
from quizwright.models.store import streams
from quizwright.models.store.folder import partial_path
from quizwright.models.store.retrying import Retries

NETWORK_ERRORS = (OSError, http.client.HTTPException)
PROXY_ADVICE = "If your school has a proxy, put its address in the variable HTTPS_PROXY."
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
_WEB_PAGE = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|head|body|\?xml)", re.IGNORECASE)
_CONTENT_RANGE = re.compile(r"bytes (\d+)-")


class _NotTheFile(ConnectionError):
    """Something between here and the hub answered in its place."""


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
        with partial.open("ab") as file:
            try:
                _complete(file, f"{repository}/resolve/{revision}/{path.name}", size, meter)
            except NETWORK_ERRORS as error:
                if _is_of_the_disk(error):
                    raise
                raise _failure(repository, error) from error
        if sha256 and streams.sha256(streams.chunks_of(partial)) != sha256:
            partial.unlink()
            raise ModelError(f"The download of {repository} arrived damaged, and was removed. Try again.")


def held_bytes(path: Path) -> int:
    """How much of the file an earlier attempt fetched."""
    partial = partial_path(path)
    return partial.stat().st_size if partial.exists() else 0


def _complete(file: BinaryIO, address: str, size: int | None, meter: streams.Meter) -> None:
    retries = Retries()
    while size is None or file.tell() < size:
        if size is None:
            file.truncate(file.seek(0))
        held = file.tell()
        try:
            for chunk in _rest(address, held, size):
                file.write(chunk)
                meter.add(len(chunk))
            return
        except NETWORK_ERRORS as error:
            if size is not None and file.tell() > held:
                retries = Retries()
            if _is_of_the_disk(error) or (wait_s := retries.next_wait_s(error)) is None:
                raise
        meter.pause(wait_s, "The download was interrupted. Waiting to try again")


def _rest(address: str, held: int, size: int | None) -> Iterator[bytes]:
    """The file's bytes after the first `held`. A reply that is plainly something else gives none."""
    with hub_open(address, held) as response:
        position = start = _first_byte(response)
        is_other_size = size is not None and response.length not in (None, size - start)
        if response.headers.get_content_type() == "text/html" or start > held or is_other_size:
            raise _NotTheFile
        while chunk := response.read1(streams.CHUNK_BYTES):
            if (position == start and _WEB_PAGE.match(chunk)) or (size is not None and position + len(chunk) > size):
                raise _NotTheFile
            yield chunk[max(0, held - position) :]  # Some proxies always send the file from its start.
            position += len(chunk)
        if response.length or position < (size or 0):
            raise ConnectionError("the connection closed early")


def _first_byte(response: http.client.HTTPResponse) -> int:
    if response.status != HTTPStatus.PARTIAL_CONTENT:
        return 0
    if not (stated := _CONTENT_RANGE.match(response.headers.get("Content-Range", ""))):
        raise _NotTheFile
    return int(stated[1])


def _is_of_the_disk(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in _DISK_ERRORS


def _failure(repository: str, error: Exception) -> ModelError:
    cause, advice = str(error), f"Check the internet connection, and try again. {PROXY_ADVICE}"
    match error:
        case _NotTheFile():
            cause = "a web filter or a sign-in page seems to have answered in its place"
            advice = f"Sign in to the network, or have huggingface.co and hf.co allowed. {PROXY_ADVICE}"
        case urllib.error.HTTPError(code=HTTPStatus.TOO_MANY_REQUESTS | HTTPStatus.SERVICE_UNAVAILABLE):
            advice = f"The server is busy, so try again later. {PROXY_ADVICE}"
    return ModelError(
        f"{repository} could not be downloaded ({cause}). {advice} The download goes on from where it stopped. "
        "Or bring Quizwright's own models from another computer as a pack: choose Install from a file in the window, "
        "or run `quizwright models unpack`."
    )
