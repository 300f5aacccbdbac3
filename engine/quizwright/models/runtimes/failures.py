"""Puts a runtime's failure in words that a teacher can act on."""

import inspect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from quizwright.core.errors import Cancelled, ModelError, QuizwrightError
from quizwright.models.store import REPAIR


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (Cancelled, QuizwrightError):
        raise
    except Exception as error:  # The errors of ONNX Runtime and of tokenizers have no narrower base.
        raise ModelError(
            f"A model could not be run ({cause_of(error)}). Close other programs and try again. "
            f"If that does not help: {REPAIR}"
        ) from error


class Explaining:
    """Stands in for a model, and runs each of its methods as `explained`."""

    def __init__(self, model: object) -> None:
        self._model = model

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._model, name)
        return explained()(member) if inspect.ismethod(member) else member


def cause_of(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
