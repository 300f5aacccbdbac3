"""Chooses the back end."""

from typing import Literal

from quizwright.errors import ModelError
from quizwright.models.backend import Backend, Decoding
from quizwright.models.store import ModelStore
from quizwright.monitor import Monitor

Device = Literal["auto", "cpu", "cuda"]
BackendName = Literal["auto", "ctranslate2", "torch"]


def choose_backend(store: ModelStore, device: Device, name: BackendName, monitor: Monitor) -> Backend:
    """CUDA if it is allowed and a real inference on it succeeds, else the CPU."""
    if device == "cuda" or (device == "auto" and name != "ctranslate2" and _driver_sees_gpu()):
        try:
            return _proven_cuda(store)
        except Exception as error:  # Drivers, missing kernels and CPU-only builds each fail in their own way.
            cause = str(error).strip().partition("\n")[0] or "it has too little memory"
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
    # Asking CTranslate2 spares computers with no GPU the seconds that importing torch takes.
    import ctranslate2

    return ctranslate2.get_cuda_device_count() > 0


def _proven_cuda(store: ModelStore) -> Backend:
    from quizwright.models.torch_backend import TorchBackend

    backend = TorchBackend(store, "cuda")
    backend.generate("drafter", [store.tokenizer("drafter").encode("Hello").ids], [], Decoding(max_tokens=2))
    return backend
