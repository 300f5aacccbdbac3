"""Chooses where the writer and the checker run, and the back end of the other models."""

import ctypes
import platform
import sys
from typing import Literal

from quizwright.core.child import call_once
from quizwright.core.errors import Cancelled, ModelError
from quizwright.core.monitor import Monitor
from quizwright.models.backend import Backend
from quizwright.models.libraries import has_torch, require_torch, torch_has_cuda
from quizwright.models.runtimes.failures import cause_of
from quizwright.models.store import ModelStore

Device = Literal["auto", "cpu", "cuda"]
BackendName = Literal["auto", "ctranslate2", "torch"]


def will_try_gpu(device: Device, name: BackendName) -> bool:
    return device == "cuda" or (device == "auto" and name != "ctranslate2" and torch_has_cuda() and _driver_sees_gpu())


def require_libraries(device: Device, name: BackendName) -> None:
    """Refuse a choice that cannot work, before its models are downloaded."""
    if device == "cuda":
        require_torch("The device cuda", "choose the device cpu or auto")
        if not torch_has_cuda():
            raise ModelError(
                "The GPU cannot be used (this build of PyTorch has no CUDA). Choose the device cpu or auto. "
                "With an NVIDIA card and its driver, `python3 run.py add torch` installs a build that has."
            )
    elif name == "torch":
        require_torch("The torch back end", "choose the back end auto")


def choose_backend(store: ModelStore, device: Device, name: BackendName, monitor: Monitor) -> Backend:
    """CUDA if it is allowed and a trial on it succeeds, else the CPU."""
    if will_try_gpu(device, name):
        try:
            return _proven_cuda(store, monitor)
        except Cancelled:
            raise
        except Exception as error:  # Drivers, missing kernels and CPU-only builds each fail in their own way.
            cause = cause_of(error)
            if device == "cuda":
                raise ModelError(f"The GPU cannot be used ({cause}). Choose the device cpu or auto.") from error
            monitor.notice(f"The GPU cannot be used ({cause}), so the CPU will do the work.")
    return cpu_backend(store, name)


def graph_gpu(device: Device, name: BackendName, backend: Backend) -> str | None:
    """PyTorch's name for the GPU that the writer and the checker try: one that `backend` has proven, or a Mac's."""
    if backend.on_gpu:
        return "cuda"
    is_apple_silicon = (sys.platform, platform.machine()) == ("darwin", "arm64")
    return "mps" if device == "auto" and name != "ctranslate2" and is_apple_silicon and has_torch() else None


def cpu_backend(store: ModelStore, name: BackendName) -> Backend:
    """CTranslate2, unless PyTorch is asked for by name."""
    if name == "torch":
        from quizwright.models.runtimes.torch_backend import TorchBackend

        return TorchBackend(store, "cpu")
    from quizwright.models.runtimes.ct2_backend import CTranslate2Backend

    return CTranslate2Backend(store)


def _driver_sees_gpu() -> bool:
    # Asking the driver itself loads neither runtime, so the process gets only the one that it goes on to use.
    try:
        return ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1").cuInit(0) == 0
    except OSError:
        return False


def _proven_cuda(store: ModelStore, monitor: Monitor) -> Backend:
    needed = [role for role in store.default_roles if store.sources[role].runs_in_torch and store.is_installed(role)]
    if not all(map(store.has_weights, needed)):
        raise ModelError("only the CPU's models are installed; choose the device cuda once to download the rest")
    # A missing or mismatched CUDA library can end the process that calls it.
    call_once(monitor, _try_cuda)
    from quizwright.models.runtimes.torch_backend import TorchBackend

    return TorchBackend(store, "cuda")


def _try_cuda() -> None:
    import torch

    square = torch.ones(64, 64, device="cuda")
    (square @ square).softmax(-1).cpu()
