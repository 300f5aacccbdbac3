"""The chat interface that Ollama, LM Studio and llama.cpp share. The server applies the model's own template."""

from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from threading import Event

from quizwright.core.errors import ModelError
from quizwright.core.monitor import Monitor
from quizwright.models.chat import Chat
from quizwright.models.guests import text
from quizwright.models.guests.connection import POLL_S, Connection, Refused

# A step of writing reads all the weights, so it costs little more for this many replies than for one.
AT_ONCE = 4
# A large model on a CPU may have to load, and then to think.
_REPLY_TIMEOUT_S = 1800
# Ollama and LM Studio read the first, and llama.cpp the second.
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False, "thinking": False}}


class Completions:
    """A `ChatModel`. What it learns of the server and the model from one chat, it keeps for the next."""

    def __init__(self, connection: Connection, model: str) -> None:
        self._connection, self._model = connection, model
        self._has_replied = self._is_plain = self._has_warned = False
        self._thinking_tokens = 0

    def replies(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        """The very first chat goes alone, so that the others need not each learn what it finds out."""
        first = [] if self._has_replied else self._together(chats[:1], max_tokens, monitor)
        return first + self._together(chats[len(first) :], max_tokens, monitor)

    def _together(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        """Only the caller's thread uses its monitor. A cancel or a failure hangs up on all the chats."""
        monitor.check()
        given_up = Event()
        with ThreadPoolExecutor(AT_ONCE) as workers:
            each_monitor = Monitor(should_stop=given_up.is_set)
            replies = [workers.submit(self._reply, chat, max_tokens, each_monitor) for chat in chats]
            try:
                while (waited := wait(replies, POLL_S, FIRST_EXCEPTION)).not_done:
                    monitor.check()
                    self._warn_of_thinking(monitor)
                    for reply in waited.done:
                        reply.result()
            finally:
                given_up.set()
        self._warn_of_thinking(monitor)
        return [reply.result() for reply in replies]

    def _warn_of_thinking(self, monitor: Monitor) -> None:
        if self._thinking_tokens and not self._has_warned:
            self._has_warned = True
            monitor.notice(f"{self._model} thinks before each reply, and cannot be told not to. It will be slow.")

    def _reply(self, chat: Chat, max_tokens: int, monitor: Monitor) -> str:
        thinking_tokens = self._thinking_tokens
        written, ran_out = self._read(self._ask(chat, max_tokens + thinking_tokens, monitor))
        reply, self._has_replied = text.reply_in(written), True
        if ran_out and not thinking_tokens:
            self._thinking_tokens = text.THINKING_TOKENS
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
