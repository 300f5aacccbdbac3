"""Runs the networks and spaCy in a child process. Both load PyTorch, which must stay apart from CTranslate2."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from quizwright.core.child import Child, ChildError
from quizwright.core.errors import ModelError, QuizwrightError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.models.device import Device, will_try_gpu
from quizwright.models.libraries import require_torch

if TYPE_CHECKING:
    from quizwright.baselines.classic.parsing import Parse


class MethodProcess:
    """The process starts with the first call, and keeps the last network loaded."""

    def __init__(self, device: Device) -> None:
        self._device, self._child = device, Child()

    def parse(self, monitor: Monitor, sentences: list[str]) -> "list[Parse]":
        from quizwright.baselines.classic.parsing import parse

        try:
            return self._child.call(monitor, parse, sentences)
        except ChildError as error:
            raise ModelError(
                f"spaCy could not read the text ({error}). Install it and its English pipeline again, as "
                "docs/developers/methods.md describes, or choose the method eard."
            ) from error

    def questions(self, method: str, monitor: Monitor, cases: Sequence[tuple[str, str, str]]) -> list[str]:
        """A question for each (paragraph, sentence, answer)."""
        return self._write("quiz", method, cases, monitor)

    def summaries(self, monitor: Monitor, cases: Sequence[tuple[str, str]]) -> list[str]:
        """A sentence for each (query, passage)."""
        return self._write("summary", "eard-rnn", cases, monitor)

    def biographies(self, monitor: Monitor, infoboxes: Sequence[Sequence[tuple[str, str]]]) -> list[str]:
        """A first sentence for each infobox."""
        return self._write("biography", "eard-rnn", infoboxes, monitor)

    def _write(self, task: str, method: str, cases: Sequence[Any], monitor: Monitor) -> list[str]:
        if not cases:
            return []
        require_torch(f"The method {method}", "choose the method eard")
        try:
            written = self._child.call(monitor, _write_in_child, task, method, self._device, list(cases))
        except ChildError as error:
            if self._device != "auto":
                raise ModelError(
                    f"The {method} network could not be run ({error}). Close other programs and try again, or choose "
                    "the method eard."
                ) from error
            if will_try_gpu("auto", "torch"):
                monitor.notice(f"The {method} network could not run on the GPU ({error}), so it will run on the CPU.")
            self._device = "cpu"
            return self._write(task, method, cases, monitor)
        if isinstance(written, QuizwrightError):
            raise written
        return written


def _write_in_child(task: str, method: str, device: Device, cases: list[Any]) -> list[str] | QuizwrightError:
    """An error of ours is returned, so that it reaches the teacher whole."""
    try:
        return _writer(task, method, device).write(cases)
    except QuizwrightError as error:
        return error


@lru_cache(maxsize=1)
def _writer(task: str, method: str, device: Device) -> Any:
    from quizwright.baselines.networks.writers import BiographyWriter, QuestionWriter, SummaryWriter

    if task == "quiz":
        return QuestionWriter(method, device, SILENT)
    return (SummaryWriter if task == "summary" else BiographyWriter)(device, SILENT)
