"""Finds out which libraries this computer lacks, before any download and without loading PyTorch."""

import ctypes
import sys
from importlib.util import find_spec
from pathlib import Path

from quizwright.core.errors import ModelError

_VISUAL_CPP = ("msvcp140.dll", "msvcp140_1.dll", "vcruntime140_1.dll")
_TORCH_CUDA = ("torch_cuda.dll", "libtorch_cuda.so")


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def require_visual_cpp() -> None:
    """On Windows, every model runtime needs it and none brings it. The packaged app has its own copy."""
    if sys.platform == "win32" and not getattr(sys, "frozen", False) and not all(map(can_load, _VISUAL_CPP)):
        raise ModelError(
            "The models need the Microsoft Visual C++ runtime, which this computer lacks. Install it from "
            "https://aka.ms/vs/17/release/vc_redist.x64.exe, then try again."
        )


def has_torch() -> bool:
    return bool(find_spec("torch") and find_spec("transformers"))


def require_torch(purpose: str, otherwise: str) -> None:
    """The message reads "`purpose` needs PyTorch", and ends with "Or `otherwise`"."""
    if not has_torch():
        raise ModelError(
            f"{purpose} needs PyTorch, which is not installed. In Quizwright's folder, run `python3 run.py add torch` "
            f"(with pip, install Quizwright's extra `torch`). Or {otherwise}."
        )


def torch_has_cuda() -> bool:
    """Whether PyTorch is installed, and in a build for NVIDIA's GPUs."""
    torch = find_spec("torch")
    if not (torch and torch.origin and find_spec("transformers")):
        return False
    return any((Path(torch.origin).parent / "lib" / name).exists() for name in _TORCH_CUDA)
