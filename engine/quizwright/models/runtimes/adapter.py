"""Merges a LoRA adapter into a loaded PyTorch model."""

from pathlib import Path

import torch
from safetensors.torch import load_file


def merge_adapter(model: torch.nn.Module, path: Path) -> None:
    """Add B @ A to the weight of every module that the adapter names."""
    tensors = load_file(path)
    for module in {name.rpartition(".")[0] for name in tensors}:
        weight = model.get_submodule(module).weight
        change = tensors[f"{module}.lora_B"].float() @ tensors[f"{module}.lora_A"].float()
        weight.data = (weight.data.float() + change.to(weight.device)).to(weight.dtype)
