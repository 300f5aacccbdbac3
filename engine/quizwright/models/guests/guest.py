"""What every guest can do."""

from typing import Protocol

from quizwright.core.monitor import Monitor
from quizwright.models.chat import ChatModel
from quizwright.models.device import Device
from quizwright.models.store import ModelStatus

ROLE = "guest drafter"


class Guest(Protocol):
    name: str

    def status(self) -> ModelStatus:
        """This opens no connection."""
        ...

    def install(self, monitor: Monitor) -> None:
        """Fetch the model if it is absent. A model that cannot be had or reached is a `ModelError`."""
        ...

    def open(self, device: Device) -> ChatModel:
        """The model, which loads when it is first asked for a reply."""
        ...
