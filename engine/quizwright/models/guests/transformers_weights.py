"""A guest in the form that transformers reads: a chat or seq2seq model with safetensors weights."""

import re
from collections.abc import Sequence
from pathlib import Path

from quizwright.core.monitor import Monitor
from quizwright.models.chat import Chat
from quizwright.models.device import Device, will_try_gpu
from quizwright.models.guests.in_child import ModelInChild
from quizwright.models.libraries import require_torch

# Settings, tokenizer and safetensors weights. Never code, and never pickled weights, which can hold code.
_WANTED = re.compile(r"\w[\w.-]*\.(?:json|jinja|txt|model|spm)|model[\w.-]*\.safetensors", re.ASCII)


def files_among(names: Sequence[str], variant: str) -> list[str]:
    wanted = list(filter(_WANTED.fullmatch, names))
    is_whole = "config.json" in wanted and any(name.endswith(".safetensors") for name in wanted)
    return wanted if is_whole and not variant else []


def require(name: str) -> None:
    require_torch(name, "choose a model in a GGUF file or on a server, which needs nothing more")


class TransformersGuest(ModelInChild):
    def __init__(self, name: str, files: Sequence[Path], device: Device) -> None:
        super().__init__(name, files[0].parent, will_try_gpu(device, "auto"))

    def _replies(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        device = "cuda" if self._on_gpu else "cpu"
        return self._child.call(monitor, _replies_in_child, self._path, device, list(chats), max_tokens)


def _replies_in_child(folder: Path, device: str, chats: list[Chat], max_tokens: int) -> list[str]:
    from quizwright.models.guests.transformers_model import load

    return load(folder, device).replies(chats, max_tokens)
