"""Models that a teacher names to write questions in place of ours."""

from quizwright.models.guests.address import is_address, is_remote, tidied
from quizwright.models.guests.files import FileGuest
from quizwright.models.guests.guest import Guest
from quizwright.models.guests.server import ServerGuest, server_models
from quizwright.models.store import ModelStore

__all__ = ["Guest", "find_guest", "is_remote", "server_models"]


def find_guest(name: str, store: ModelStore, *, allow_remote: bool) -> Guest:
    """The guest that a teacher means by `name`. This opens no connection."""
    name = tidied(name)
    return ServerGuest(name, allow_remote=allow_remote) if is_address(name) else FileGuest(name, store)
