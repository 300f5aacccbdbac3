"""Our language model as a writer of replies, and as a reader whose states can be judged."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from quizwright.core.monitor import Monitor
from quizwright.models.chat import Begun, Chat, Style
from quizwright.models.runtimes.decoder.choosing import Chooser
from quizwright.models.runtimes.decoder.network import Network
from quizwright.models.runtimes.decoder.prefixes import Mode, PrefixTree, Span, Tokens
from quizwright.models.runtimes.decoder.template import Template
from quizwright.models.runtimes.graphs.on_cpu import OnnxProcessor
from quizwright.models.runtimes.graphs.processors import Processor

# These bound memory: a token's keys and values take 160 kB.
_BYTES_KEPT = 300 * 2**20
_CHATS_AT_ONCE = 36


class Decoder:
    """A `ChatModel`. With no `processor` it runs on the CPU, where `threads` of 0 means one for each physical core."""

    def __init__(self, folder: Path, threads: int = 0, processor: Processor | None = None) -> None:
        self._network, self._template = Network(folder, processor or OnnxProcessor(folder, threads)), Template(folder)
        self._tree, self._top = PrefixTree(self._network.shape), self._network.shape.layers

    def replies(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        begun = [Begun(chat, "") for chat in chats]
        return [text.strip() for text in self.continuations(begun, Style(max_tokens=max_tokens), monitor)]

    def continuations(self, begun: Sequence[Begun], style: Style, monitor: Monitor) -> list[str]:
        """The rest of each reply. It ends in a newline unless it was cut off."""
        if len(begun) > _CHATS_AT_ONCE:
            halves = begun[: len(begun) // 2], begun[len(begun) // 2 :]
            return [text for half in halves for text in self.continuations(half, style, monitor)]
        prompts, template = self._prompts(begun), self._template
        writing = tips = self._tips(prompts, Mode(self._top, style.adapter), 1, style.max_tokens)
        choosers = {
            tip: Chooser(style, each, template.encode, template.decode) for tip, each in zip(tips, begun, strict=True)
        }
        while writing:
            for tip, logits in zip(writing, self._next_logits(writing, monitor), strict=True):
                tip.tokens.append(choosers[tip].next(logits))
            writing = [tip for tip in writing if not self._is_finished(tip, style)]
        return list(map(self._text, tips))

    def chances(
        self, begun: Sequence[Begun], labels: Sequence[str], adapter: Path | None, monitor: Monitor
    ) -> np.ndarray:
        """The chance that each reply goes on with each label, as (replies, labels). Their first tokens must differ."""
        tips = self._tips(self._prompts(begun), Mode(self._top, adapter), own=1)
        logits = self._next_logits(tips, monitor)[:, [self._template.encode(label)[0] for label in labels]]
        weights = np.exp(logits - logits.max(axis=1, keepdims=True))
        return weights / weights.sum(axis=1, keepdims=True)

    def states(self, begun: Sequence[Begun], last: int, layers: Sequence[int], monitor: Monitor) -> np.ndarray:
        """The states at the `last` tokens of each reply so far, as (replies, last, layers, width).

        Layers count from 1, and a reply is not read by those above the highest.
        """
        return np.stack(self._network.read(self._tips(self._prompts(begun), Mode(max(layers)), last), layers, monitor))

    def forget(self) -> None:
        """Drop the prefixes that have been read."""
        self._tree = PrefixTree(self._network.shape)

    def _prompts(self, begun: Sequence[Begun]) -> list[tuple[Tokens, Tokens]]:
        """Each as the chat and the reply. An empty reply takes the chat's last token, to have one to go on from."""
        prompts = [(self._template.prompt(each.chat), self._template.encode(each.reply)) for each in begun]
        return [(chat, reply) if reply else (chat[:-1], chat[-1:]) for chat, reply in prompts]

    def _text(self, tip: Span) -> str:
        return self._template.decode(tip.tokens[1:]) + "\n" * (tip.tokens[-1] == self._template.end)

    def _is_finished(self, tip: Span, style: Style) -> bool:
        has_lines = style.lines is not None and self._text(tip).count("\n") >= style.lines
        return has_lines or tip.tokens[-1] == self._template.end or tip.length >= style.max_tokens

    def _next_logits(self, tips: list[Span], monitor: Monitor) -> np.ndarray:
        return self._network.logits(np.stack([each[-1, 0] for each in self._network.read(tips, [self._top], monitor)]))

    def _tips(self, prompts: list[tuple[Tokens, Tokens]], mode: Mode, own: int, spare: int = 0) -> list[Span]:
        tips = self._tree.tips(prompts, mode, own, spare)
        self._tree.trim(_BYTES_KEPT)
        return tips
