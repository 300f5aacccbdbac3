"""Keeps the keys and values of what the model has read as a tree, so that a shared prefix is read and held once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from quizwright.models.runtimes.decoder.shape import Shape

Tokens = tuple[int, ...]


@dataclass(frozen=True)
class Mode:
    """How tokens are read: through how many layers, and with which adapter."""

    layers: int
    adapter: Path | None = None


class Span:
    """Tokens that follow those of `parent`. The first `length` have been read, and have keys and values."""

    def __init__(self, parent: "Span | None", tokens: Sequence[int], mode: Mode, memory: np.ndarray) -> None:
        self.parent, self.tokens, self.mode = parent, list(tokens), mode
        self.start: int = parent.start + len(parent.tokens) if parent else 0
        self.memory = memory  # (layers, keys or values, key heads, room for tokens, head size)
        self.length = 0
        self.children: dict[tuple[Mode, int], Span] = {}
        self.last_used = 0

    @property
    def branch(self) -> tuple[Mode, int]:
        """What tells it from its siblings."""
        return self.mode, self.tokens[0]

    def lineage(self) -> list["Span"]:
        """The spans that this one attends to: the root's child first, and itself last."""
        return [*self.parent.lineage(), self] if self.parent else []

    def descendants(self) -> Iterator["Span"]:
        for child in self.children.values():
            yield child
            yield from child.descendants()


class PrefixTree:
    def __init__(self, shape: Shape) -> None:
        self._shape, self._plain = shape, Mode(shape.layers)
        self._root = self._span(None, [], self._plain)
        self._clock = 0

    def tips(self, prompts: Sequence[tuple[Tokens, Tokens]], mode: Mode, own: int, spare: int = 0) -> list[Span]:
        """For each prompt, a span outside the tree with its last `own` tokens, and room for `spare` more.

        A prompt is two runs of tokens: the first is read plainly, and the second in `mode`.
        """
        self._clock += 1
        heads = self._place(self._root, {head for head, _ in prompts}, self._plain)
        ends = {
            head: self._place(span, {tail[:-own] for other, tail in prompts if other == head}, mode)
            for head, span in heads.items()
        }
        return [self._span(ends[head][tail[:-own]], tail[-own:], mode, spare) for head, tail in prompts]

    def trim(self, most_bytes: int) -> None:
        """Forget the ends of branches until the tree is small enough. What the latest prompts need stays."""
        spans = list(self._root.descendants())
        held = sum(span.memory.nbytes for span in spans)
        # Plain spans are passages, which the next step is likeliest to want again.
        for span in sorted(spans, key=lambda span: (span.mode == self._plain, span.last_used, -span.start)):
            if span.parent and span.last_used < self._clock and (held > most_bytes or span.mode != self._plain):
                del span.parent.children[span.branch]
                held -= span.memory.nbytes

    def _place(self, parent: Span, runs: set[Tokens], mode: Mode) -> dict[Tokens, Span]:
        """The span in which each run of tokens ends, when it follows `parent`."""
        ends = {run: parent for run in runs if not run}
        branches: dict[int, list[Tokens]] = defaultdict(list)
        for run in sorted(runs - ends.keys()):
            branches[run[0]].append(run)
        for branch in branches.values():
            child = self._child(parent, _shared(branch[0], branch[-1]), mode)
            child.last_used = self._clock
            rests = self._place(child, {run[len(child.tokens) :] for run in branch}, mode)
            ends |= {run: rests[run[len(child.tokens) :]] for run in branch}
        return ends

    def _child(self, parent: Span, tokens: Sequence[int], mode: Mode) -> Span:
        """The child that holds as many of the tokens as are known, or else a new one with all of them."""
        child = parent.children.get((mode, tokens[0])) or self._span(parent, tokens, mode)
        if (count := len(_shared(child.tokens, tokens))) < len(child.tokens):
            child = _split_off(child, count)
        parent.children[child.branch] = child
        return child

    def _span(self, parent: Span | None, tokens: Sequence[int], mode: Mode, spare: int = 0) -> Span:
        size = (mode.layers, 2, self._shape.key_heads, len(tokens) + spare, self._shape.head_size)
        return Span(parent, tokens, mode, np.empty(size, np.float32))


def _shared(first: Sequence[int], second: Sequence[int]) -> Sequence[int]:
    """The tokens that both begin with."""
    differing = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return first[: next(differing, len(second))]


def _split_off(span: Span, count: int) -> Span:
    """Move a span's first tokens to a new parent."""
    head = Span(span.parent, span.tokens[:count], span.mode, span.memory[..., :count, :].copy())
    head.length = min(span.length, count)
    span.parent, span.start, span.length = head, span.start + count, span.length - head.length
    span.tokens, span.memory = span.tokens[count:], span.memory[..., count:, :].copy()
    head.children[span.branch] = span
    return head
