"""Our language model as a writer of replies, and as a reader whose states can be judged."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from quizwright.core.monitor import Monitor
from quizwright.models.chat import Begun, Chat
from quizwright.models.runtimes.decoder.network import Network
from quizwright.models.runtimes.decoder.prefixes import Mode, PrefixTree, Span, Tokens
from quizwright.models.runtimes.decoder.template import Template

# These bound memory: a token's keys and values take 160 kB.
_BYTES_KEPT = 250 * 2**20
_CHATS_AT_ONCE = 24
# A token that is under a twelfth as likely as the best is never drawn.
_MOST_LOGIT_GAP = 2.5


class Decoder:
    """A `ChatModel`. `threads` of 0 means one for each physical core."""

    def __init__(self, folder: Path, threads: int = 0) -> None:
        self._network, self._template = Network(folder, threads), Template(folder)
        self._tree, self._top = PrefixTree(self._network.shape), self._network.shape.layers

    def replies(self, chats: Sequence[Chat], max_tokens: int, monitor: Monitor) -> list[str]:
        prompts = [(prompt[:-1], prompt[-1:]) for prompt in map(self._template.prompt, chats)]
        return [text.strip() for text in self._write(prompts, Mode(self._top), max_tokens, monitor)]

    def continuations(
        self, begun: Sequence[Begun], adapter: Path, max_tokens: int, monitor: Monitor, temperature: float = 0
    ) -> list[str]:
        """The rest of each reply, under an adapter. It ends in a newline unless it was cut off.

        It is the likeliest text or, with a `temperature`, a draw that depends only on the prompt.
        """
        return self._write(self._prompts(begun), Mode(self._top, adapter), max_tokens, monitor, temperature)

    def chances(self, begun: Sequence[Begun], labels: Sequence[str], adapter: Path, monitor: Monitor) -> np.ndarray:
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

    def _prompts(self, begun: Sequence[Begun]) -> list[tuple[Tokens, Tokens]]:
        return [(self._template.prompt(each.chat), self._template.encode(each.reply)) for each in begun]

    def _write(
        self,
        prompts: list[tuple[Tokens, Tokens]],
        mode: Mode,
        max_tokens: int,
        monitor: Monitor,
        temperature: float = 0,
    ) -> list[str]:
        if len(prompts) > _CHATS_AT_ONCE:
            halves = prompts[: len(prompts) // 2], prompts[len(prompts) // 2 :]
            return [text for half in halves for text in self._write(half, mode, max_tokens, monitor, temperature)]
        writing = tips = self._tips(prompts, mode, own=1, spare=max_tokens)
        dice = {tip: np.random.default_rng(reply) for tip, (_, reply) in zip(tips, prompts, strict=True)}
        while writing:
            for tip, logits in zip(writing, self._next_logits(writing, monitor), strict=True):
                tip.tokens.append(_drawn(logits, temperature, dice[tip]))
            writing = [tip for tip in writing if tip.tokens[-1] != self._template.end and tip.length < max_tokens]
        return [self._template.decode(tip.tokens[1:]) + "\n" * (tip.tokens[-1] == self._template.end) for tip in tips]

    def _next_logits(self, tips: list[Span], monitor: Monitor) -> np.ndarray:
        return self._network.logits(np.stack([each[-1, 0] for each in self._network.read(tips, [self._top], monitor)]))

    def _tips(self, prompts: list[tuple[Tokens, Tokens]], mode: Mode, own: int, spare: int = 0) -> list[Span]:
        tips = self._tree.tips(prompts, mode, own, spare)
        self._tree.trim(_BYTES_KEPT)
        return tips


def _drawn(logits: np.ndarray, temperature: float, dice: np.random.Generator) -> int:
    likely = np.flatnonzero(logits >= logits.max() - _MOST_LOGIT_GAP)
    return int(likely[np.argmax(logits[likely] + temperature * dice.gumbel(size=len(likely)))])
