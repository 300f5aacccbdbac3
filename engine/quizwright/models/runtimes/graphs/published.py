"""A model as its publisher stores it."""

import json
from pathlib import Path

import numpy as np
from safetensors import safe_open

from quizwright.models.runtimes.graphs.layout import CONFIG


class Published:
    """The weights are read as they are needed."""

    def __init__(self, folder: Path) -> None:
        self.config = json.loads((folder / CONFIG).read_bytes())
        self.layers: int = self.config["num_hidden_layers"]
        self._files: dict[str, Path] = {}
        for path in folder.glob("*.safetensors"):
            with safe_open(path, "numpy") as tensors:
                self._files |= dict.fromkeys(tensors.keys(), path)

    def tensor(self, name: str) -> np.ndarray:
        # NumPy knows bfloat16 because onnx has imported ml_dtypes. The file is closed again to free its pages.
        with safe_open(self._files[name], "numpy") as tensors:
            return tensors.get_tensor(name).astype(np.float32)
