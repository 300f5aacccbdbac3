"""Our language model as a writer of replies, and as a reader whose states can be judged."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from quizwright.core.monitor import Monitor
from quizwright.models.chat import Chat
from quizwright.models.decoder import layout
from quizwright.models.decoder.network import Network
from quizwright.models.decoder.prefixes import PrefixTree, Span, Tokens

# These bound memory: a token's keys and values take 4 kB in each layer.
_TOKENS_KEPT = 2000
_CHATS_AT_ONCE = 24


class Decoder:
    """A `ChatModel`. `threads` of 0 means one for each physical core."""

    def __init__(self, folder: Path, threads: int = 0) -> None:
        self._network = Network(folder, threads)
        self._tokenizer = Tokenizer.from_file(str(folder / layout.TOKENIZER))
        self._start_role, self._end_role, self._end = (
            self._tokenizer.token_to_id(f"<|{name}|>") for name in ("start_of_role", "end_of_role", "end_of_text")
        )
        # A marker that stands in a document is read as its letters.
        self._tokenizer.encode_special_tokens = True
        self._trees: dict[int, PrefixTree] = {}

    def replies(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        prompts = [self.prompt(chat) for chat in chats]
        batches = np.array_split(np.arange(len(prompts)), -(-len(prompts) // _CHATS_AT_ONCE)) if prompts else []
        return [text for rows in batches for text in self._write([prompts[row] for row in rows], max_tokens, monitor)]

    def states(
        self, chats: Sequence[Chat], starts: Sequence[str], last: int, layers: Sequence[int], monitor: Monitor
    ) -> np.ndarray:
        """The states at the `last` tokens of each chat's reply, as (chats, last, layers, width).

        `starts` has the replies so far. Layers count from 1, and those above the highest are not run.
        """
        prompts = [(*self.prompt(chat), *self._encoded(start)) for chat, start in zip(chats, starts, strict=True)]
        return np.stack(self._network.read(self._tips(prompts, max(layers), last), layers, monitor))

    def prompt(self, chat: Chat) -> Tokens:
        """The tokens that Granite's chat template gives."""
        tokens: list[int] = []
        for message in chat.messages():
            tokens += [*self._role(message["role"]), *self._encoded(message["content"]), self._end]
            tokens += self._encoded("\n")
        return (*tokens, *self._role("assistant"))

    def _write(self, prompts: list[Tokens], max_tokens: int, monitor: Monitor) -> list[str]:
        top = self._network.shape.layers
        writing = tips = self._tips(prompts, top, own=1, spare=max_tokens)
        for _ in range(max_tokens):
            states = np.stack([each[-1, 0] for each in self._network.read(writing, [top], monitor)])
            for tip, token in zip(writing, self._network.logits(states).argmax(axis=1), strict=True):
                tip.tokens.append(int(token))
            if not (writing := [tip for tip in writing if tip.tokens[-1] != self._end]):
                break
        return [self._tokenizer.decode(tip.tokens[1:]).strip() for tip in tips]

    def _tips(self, prompts: list[Tokens], layers: int, own: int, spare: int = 0) -> list[Span]:
        tree = self._trees.setdefault(layers, PrefixTree(self._network.shape, layers))
        tips = tree.tips(prompts, own, spare)
        tree.trim(_TOKENS_KEPT)
        return tips

    def _role(self, name: str) -> list[int]:
        return [self._start_role, *self._encoded(name), self._end_role]

    def _encoded(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids
