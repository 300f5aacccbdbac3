"""A guest that a server runs: Ollama, LM Studio, llama.cpp, or any other with their interface."""

import os

from quizwright.core.errors import InputError, ModelError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.models.chat import ChatModel
from quizwright.models.device import Device
from quizwright.models.guests.address import Address, is_cloud_model
from quizwright.models.guests.completions import Completions
from quizwright.models.guests.connection import KEY_VARIABLE, Connection
from quizwright.models.guests.guest import ROLE
from quizwright.models.store import ModelStatus

_LISTING_TIMEOUT_S = 15


class ServerGuest:
    def __init__(self, name: str, *, allow_remote: bool) -> None:
        self.name, self._allow_remote = name, allow_remote
        self._address = Address.parse(name)
        self._connection = _connection(self._address, allow_remote)
        self._model = ""

    def status(self) -> ModelStatus:
        return ModelStatus(ROLE, self.name, 0, installed=True)

    def install(self, monitor: Monitor) -> None:
        """There is nothing to fetch, but a server that is off or lacks the model is found before any long work."""
        self._model = self._model or self._chosen_from(_listing(self._connection, monitor))

    def open(self, device: Device) -> ChatModel:
        self.install(SILENT)
        return Completions(self._connection, self._model)

    def _chosen_from(self, models: list[str]) -> str:
        wanted = self._address.model
        if not models:
            raise ModelError(f"{self._connection.name} has no model. Download or load one there, and try again.")
        matches = [model for model in models if model in (wanted, f"{wanted}:latest")] if wanted else models
        if not matches or (not wanted and len(matches) > 1):
            problem = f"has no model called {wanted}" if wanted else "has several models"
            raise ModelError(
                f"{self._connection.name} {problem}. Name one of {', '.join(models)}, as in {self._address}#{models[0]}"
            )
        if is_cloud_model(matches[0]) and not self._allow_remote:
            raise _needs_consent(matches[0])
        return matches[0]


def server_models(address: str, *, allow_remote: bool = False, monitor: Monitor = SILENT) -> list[str]:
    """The names of a server's chat models. Give one as the drafter in the form `address#name`."""
    return _listing(_connection(Address.parse(address), allow_remote), monitor)


def _connection(address: Address, allow_remote: bool) -> Connection:
    if address.is_remote and not allow_remote:
        raise _needs_consent(address.model if address.loopbacks else str(address))
    return Connection(address, os.environ.get(KEY_VARIABLE, ""), f"The server at {address}")


def _needs_consent(name: str) -> InputError:
    return InputError(
        f"{name} is on another computer, which would be sent the text of your documents. "
        "To allow that, agree to it on the Models page, or add --allow-remote."
    )


def _listing(connection: Connection, monitor: Monitor) -> list[str]:
    match connection.ask("models", None, _LISTING_TIMEOUT_S, monitor):
        case {"data": None}:  # Ollama's, before it has any model.
            return []
        case {"data": list(rows)} if all(isinstance(row, dict) and isinstance(row.get("id"), str) for row in rows):
            # LM Studio comes with a model for embeddings, which cannot chat.
            return [row["id"] for row in rows if "embed" not in row["id"].lower()]
    raise connection.malformed()
