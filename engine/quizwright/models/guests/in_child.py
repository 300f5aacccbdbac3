"""A guest's own process, where its runtime can neither clash with ours nor end the task's."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from quizwright.core.child import Child, ChildError
from quizwright.core.errors import ModelError
from quizwright.core.monitor import Monitor
from quizwright.models.chat import Chat


class ModelInChild(ABC):
    """A `ChatModel` that goes on with the CPU if the GPU fails."""

    def __init__(self, name: str, path: Path, on_gpu: bool) -> None:
        self._name, self._path, self._on_gpu = name, path, on_gpu
        self._child = Child()

    def replies(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        try:
            return self._replies(chats, max_tokens, monitor) if chats else []
        except ChildError as error:
            if not self._on_gpu:
                raise ModelError(
                    f"{self._name} cannot be the drafter ({error}). Choose a chat model that fits in this computer's "
                    f"memory. If it has worked before, {self._path} may be damaged: remove it and fetch it again."
                ) from error
            self._on_gpu = False
            monitor.notice(f"{self._name} could not run on the GPU ({error}), so it will run on the CPU.")
            return self.replies(chats, max_tokens, monitor)

    @abstractmethod
    def _replies(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        """Failure in the process is a `ChildError`."""
