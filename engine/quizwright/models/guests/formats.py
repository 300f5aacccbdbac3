"""The forms in which a guest's files can come. The first that fits is taken."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from quizwright.models.chat import ChatModel
from quizwright.models.device import Device
from quizwright.models.guests import gguf_file, transformers_weights


@dataclass(frozen=True)
class Format:
    """`files_among` picks the model's files from a folder's names and the variant asked for, or gives none.

    `require` is given the guest's name, and refuses it if the library that runs the format is absent.
    """

    files_among: Callable[[Sequence[str], str], list[str]]
    open: Callable[[str, Sequence[Path], Device], ChatModel]
    require: Callable[[str], None] = lambda name: None


GGUF = Format(gguf_file.files_among, gguf_file.GgufGuest)
SAFETENSORS = Format(
    transformers_weights.files_among, transformers_weights.TransformersGuest, transformers_weights.require
)
FORMATS = (GGUF, SAFETENSORS)


def recognise(names: Sequence[str], variant: str = "") -> tuple[Format, list[str]] | None:
    return next(((each, files) for each in FORMATS if (files := each.files_among(names, variant))), None)
