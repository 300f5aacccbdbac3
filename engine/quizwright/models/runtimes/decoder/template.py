"""Turns chats into tokens, as Granite's chat template does."""

from pathlib import Path
from typing import cast

from tokenizers import Tokenizer

from quizwright.models.chat import Chat
from quizwright.models.runtimes.decoder.prefixes import Tokens
from quizwright.models.runtimes.graphs import layout


class Template:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / layout.TOKENIZER))
        self._start_role, self._end_role, self.end = (
            cast(int, self._tokenizer.token_to_id(f"<|{name}|>"))
            for name in ("start_of_role", "end_of_role", "end_of_text")
        )
        # A marker that stands in a document is read as its letters.
        self._tokenizer.encode_special_tokens = True

    def prompt(self, chat: Chat) -> Tokens:
        """Up to where the reply begins."""
        tokens: list[int] = []
        for message in chat.messages():
            tokens += [*self._role(message["role"]), *self.encode(message["content"]), self.end, *self.encode("\n")]
        return (*tokens, *self._role("assistant"))

    def encode(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def decode(self, tokens: list[int]) -> str:
        return self._tokenizer.decode(tokens)

    def _role(self, name: str) -> Tokens:
        return (self._start_role, *self.encode(name), self._end_role)
