"""Converts a downloaded model to CTranslate2 int8. This loads PyTorch, so it runs in a child process."""

from pathlib import Path
from typing import Any

from ctranslate2.converters import TransformersConverter

from quizwright.models.runtimes.adapter import merge_adapter


class _MergingConverter(TransformersConverter):
    def __init__(self, source: Path, adapter: Path | None) -> None:
        # Half precision keeps Flan-T5-large's conversion under 6 GB of memory.
        super().__init__(str(source), load_as_float16=True, low_cpu_mem_usage=True)
        self._adapter = adapter

    def load_model(self, model_class: Any, model_name_or_path: str, **kwargs: Any) -> Any:
        model = super().load_model(model_class, model_name_or_path, **kwargs)
        if self._adapter:
            merge_adapter(model, self._adapter)
        return model


def convert(source: Path, target: Path, adapter: Path | None) -> None:
    """Write the int8 form of the model in `source`, with `adapter` merged in, to `target`."""
    _MergingConverter(source, adapter).convert(str(target), quantization="int8_float32", force=True)
