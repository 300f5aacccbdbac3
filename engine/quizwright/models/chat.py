"""What a task needs of a language model, whichever runtime serves it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from quizwright.core.monitor import Monitor


@dataclass(frozen=True)
class Chat:
    """Instructions, worked examples as (request, reply), and the request to answer. All of it is plain text."""

    system: str
    examples: tuple[tuple[str, str], ...]
    request: str

    def messages(self) -> list[dict[str, str]]:
        turns = [("system", self.system)]
        for request, reply in self.examples:
            turns += [("user", request), ("assistant", reply)]
        return [{"role": role, "content": content} for role, content in [*turns, ("user", self.request)]]


@dataclass(frozen=True)
class Begun:
    """A chat, and the first words of its reply."""

    chat: Chat
    reply: str


class ChatModel(Protocol):
    """Each runtime owns its tokenizer and chat template, and keeps the text of a chat from acting as a role marker."""

    def replies(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        """The likeliest reply to each chat, cut off at about `max_tokens`. Failure is a `ModelError`."""
        ...
