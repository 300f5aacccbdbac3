"""A guest in a GGUF file, run by llama.cpp.

Its Python binding is a server and always listens on a port. That port is on loopback, needs a secret that only this
process knows, and has no web page.
"""

import re
import secrets
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from quizwright.core.child import ChildError
from quizwright.core.errors import ModelError
from quizwright.core.monitor import Monitor
from quizwright.models.chat import Chat
from quizwright.models.device import Device
from quizwright.models.guests.address import Address
from quizwright.models.guests.completions import AT_ONCE, Completions
from quizwright.models.guests.connection import Connection
from quizwright.models.guests.in_child import ModelInChild
from quizwright.models.runtimes.threads import cpu_threads

_LOOPBACK = "127.0.0.1"
_MAGIC = b"GGUF"
_CONTEXT_TOKENS = 8192
_PROMPT_CACHE_MIB = 512
_WARNINGS_ONLY = 2
_PART = re.compile(r"-\d{5}-of-\d{5}(?=\.gguf$)", re.IGNORECASE)
# A repository holds one model in many precisions. Four bits lose little, and fit in most computers.
_PREFERRED = ("q4_k_m", "q4_0", "q4", "q5", "q6", "q8")


def files_among(names: Sequence[str], variant: str) -> list[str]:
    """The file, or its parts, that `variant` names, or else the one in the likeliest precision."""
    models = sorted(name for name in names if name.lower().endswith(".gguf") and "mmproj" not in name.lower())
    models = [name for name in models if variant.lower() in name.lower()]
    if not models:
        return []
    preferred = [name for precision in _PREFERRED for name in models if precision in name.lower()]
    chosen = min(models, key=len) if variant else (preferred or models)[0]
    return [name for name in models if _PART.sub("", name) == _PART.sub("", chosen)]


def is_gguf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC


class GgufGuest(ModelInChild):
    def __init__(self, name: str, files: Sequence[Path], device: Device) -> None:
        # Each build of llama.cpp finds the GPUs that it can use, if any.
        super().__init__(name, files[0], device != "cpu")
        self._secret = secrets.token_urlsafe()
        self._clients: dict[int, Completions] = {}

    def _replies(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        if self._on_gpu and not self._clients:
            self._on_gpu = self._child.call(monitor, _sees_gpu)
        port = self._child.call(monitor, _port, self._path, self._secret, self._on_gpu)
        if port not in self._clients:
            connection = Connection(Address(_LOOPBACK, port), self._secret, "llama.cpp")
            self._clients = {port: Completions(connection, self._path.name)}
        try:
            return self._clients[port].replies(chats, max_tokens, monitor)
        except ModelError as error:
            self._child.close()
            raise ChildError(str(error).partition(". ")[0]) from error


def _sees_gpu() -> bool:
    import xllamacpp

    return any("GPU" in device["type"].name for device in xllamacpp.get_device_info())


def _port(path: Path, secret: str, on_gpu: bool) -> int:
    return int(_server(path, secret, on_gpu).listening_address.rpartition(":")[2])


@cache
def _server(path: Path, secret: str, on_gpu: bool) -> Any:
    import xllamacpp

    settings = xllamacpp.CommonParams()
    settings.model.path = str(path)
    settings.hostnames, settings.port, settings.api_keys = [_LOOPBACK], 0, [secret]
    settings.ui = settings.endpoint_slots = False
    settings.offline = True
    settings.n_ctx, settings.cache_ram_mib = _CONTEXT_TOKENS, _PROMPT_CACHE_MIB
    settings.n_parallel, settings.kv_unified = AT_ONCE, True
    settings.cpuparams.n_threads = settings.cpuparams_batch.n_threads = cpu_threads()
    settings.verbosity = _WARNINGS_ONLY
    if not on_gpu:
        settings.n_gpu_layers = 0
    return xllamacpp.Server(settings)
