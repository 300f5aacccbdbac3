"""What a task needs of a language model, whichever runtime serves it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from quizwright.core.monitor import Monitor
from quizwright.languages.current import is_english

# The model spells other languages in smaller pieces.
_TOKENS_ELSEWHERE = 1.5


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
    """A chat, the first words of its reply, and a text whose words the rest should lean to.

    With a `temperature` it is drawn by chance, but the same each time for that temperature.
    """

    chat: Chat
    reply: str
    favoured: str = ""
    temperature: float = 0


@dataclass(frozen=True, kw_only=True)
class Style:
    """How a reply goes on: for so many `lines`, and under which adapter.

    `favour` is added to the logit of a favoured word, and `repeat_penalty` is taken off for each use that the reply
    has made of a word.
    """

    max_tokens: int
    lines: int | None = None
    adapter: Path | None = None
    favour: float = 0
    repeat_penalty: float = 0


def token_limit(in_english: int) -> int:
    """The tokens that as long a reply takes in the current language."""
    return in_english if is_english() else round(_TOKENS_ELSEWHERE * in_english)


class ChatModel(Protocol):
    """Each runtime owns its tokenizer and chat template, and keeps the text of a chat from acting as a role marker."""

    def replies(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        """The likeliest reply to each chat, cut off at about `max_tokens`. Failure is a `ModelError`."""
        ...
