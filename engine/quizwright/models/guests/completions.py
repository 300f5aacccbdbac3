"""The chat interface that Ollama, LM Studio and llama.cpp share. The server applies the model's own template."""

from collections.abc import Mapping, Sequence

from quizwright.core.errors import ModelError
from quizwright.core.monitor import Monitor
from quizwright.models.chat import Chat
from quizwright.models.guests import text
from quizwright.models.guests.connection import Connection, Refused

# A large model on a CPU may have to load, and then to think.
_REPLY_TIMEOUT_S = 1800
# Ollama and LM Studio read the first, and llama.cpp the second.
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False, "thinking": False}}


class Completions:
    """A `ChatModel`. What it learns of the server and the model from one chat, it keeps for the next."""

    def __init__(self, connection: Connection, model: str) -> None:
        self._connection, self._model = connection, model
        self._is_plain = False
        self._thinking_tokens = 0

    def replies(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        return [self._reply(chat, max_tokens, monitor) for chat in chats]

    def _reply(self, chat: Chat, max_tokens: int, monitor: Monitor) -> str:
        written, ran_out = self._read(self._ask(chat, max_tokens + self._thinking_tokens, monitor))
        reply = text.reply_in(written)
        if ran_out and not self._thinking_tokens:
            self._thinking_tokens = text.THINKING_TOKENS
            monitor.notice(f"{self._model} thinks before each reply, and cannot be told not to. It will be slow.")
            return self._reply(chat, max_tokens, monitor)
        if ran_out and not reply:
            raise ModelError(f"{self._model} was still thinking when its reply was due. Choose an instruct model.")
        return reply

    def _ask(self, chat: Chat, max_tokens: int, monitor: Monitor) -> object:
        def post(messages: list[dict[str, str]], extras: Mapping[str, object]) -> object:
            body = {"model": self._model, "messages": messages, "max_tokens": max_tokens, "temperature": 0, **extras}
            return self._connection.ask("chat/completions", body, _REPLY_TIMEOUT_S, monitor)

        messages = text.inert_messages(chat)
        if not self._is_plain:
            try:
                return post(messages, _NO_THINKING)
            except Refused:  # A server may refuse fields that it does not know, and a template the system role.
                pass
        reply = post(text.without_system(messages), {})
        self._is_plain = True
        return reply

    def _read(self, reply: object) -> tuple[str, bool]:
        """What the model wrote, and whether thoughts took tokens that the reply needed."""
        match reply:
            case {"choices": [{"message": {"content": str() | None as content} as message} as choice, *_]}:
                written = content or ""
                thought = message.get("reasoning_content") or message.get("reasoning") or text.has_thoughts(written)
                return written, bool(thought) and choice.get("finish_reason") == "length"
        raise self._connection.malformed()
