"""Chooses the back end."""

import ctypes
import sys
from typing import Literal

from quizwright.core.child import call_once
from quizwright.core.errors import Cancelled, ModelError
from quizwright.core.monitor import Monitor
from quizwright.models.backend import Backend, Decoding
from quizwright.models.store import ModelStore

Device = Literal["auto", "cpu", "cuda"]
BackendName = Literal["auto", "ctranslate2", "torch"]


def choose_backend(store: ModelStore, device: Device, name: BackendName, monitor: Monitor) -> Backend:
    """CUDA if it is allowed and a real inference on it succeeds, else the CPU."""
    if device == "cuda" or (device == "auto" and name != "ctranslate2" and _driver_sees_gpu()):
        try:
            return _proven_cuda(store, monitor)
        except Cancelled:
            raise
        except Exception as error:  # Drivers, missing kernels and CPU-only builds each fail in their own way.
            cause = str(error).strip().partition("\n")[0]
            if device == "cuda":
                raise ModelError(f"The GPU cannot be used ({cause}). Choose the device cpu or auto.") from error
            monitor.notice(f"The GPU cannot be used ({cause}), so the CPU will do the work.")
    return cpu_backend(store, name)


def cpu_backend(store: ModelStore, name: BackendName) -> Backend:
    """CTranslate2, unless PyTorch is asked for by name."""
    if name == "torch":
        from quizwright.models.torch_backend import TorchBackend

        return TorchBackend(store, "cpu")
    from quizwright.models.ct2_backend import CTranslate2Backend

    return CTranslate2Backend(store)


def _driver_sees_gpu() -> bool:
    # Asking the driver itself loads neither runtime, so the process gets only the one that it goes on to use.
    try:
        return ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1").cuInit(0) == 0
    except OSError:
        return False


def _proven_cuda(store: ModelStore, monitor: Monitor) -> Backend:
    if not all(map(store.has_weights, store.sources)):
        raise ModelError("a pack holds only the CPU's models; choose the device cuda once to download the rest")
    # A missing or mismatched CUDA library can end the process that calls it.
    call_once(monitor, _try_cuda, store)
    from quizwright.models.torch_backend import TorchBackend

    return TorchBackend(store, "cuda")


def _try_cuda(store: ModelStore) -> None:
    from quizwright.models.torch_backend import TorchBackend

    hello = store.tokenizer("drafter").encode("Hello").ids
    TorchBackend(store, "cuda").generate("drafter", [hello], [], Decoding(max_tokens=2))
