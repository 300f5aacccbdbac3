"""Keeps the keys and values of what the model has read as a tree, so that a shared prefix is read and held once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from os.path import commonprefix

import numpy as np

from quizwright.models.decoder.layout import Shape

Tokens = tuple[int, ...]


class Span:
    """Tokens that follow those of `parent`. The first `length` have been read, and have keys and values."""

    def __init__(self, parent: "Span | None", tokens: Sequence[int], memory: np.ndarray) -> None:
        self.parent, self.tokens = parent, list(tokens)
        self.start: int = parent.start + len(parent.tokens) if parent else 0
        self.memory = memory  # (layers, keys or values, key heads, room for tokens, head size)
        self.length = 0
        self.children: dict[int, Span] = {}
        self.last_used = 0

    def lineage(self) -> list["Span"]:
        """The spans that this one attends to: the root's child first, and itself last."""
        return [*self.parent.lineage(), self] if self.parent else []

    def descendants(self) -> Iterator["Span"]:
        for child in self.children.values():
            yield child
            yield from child.descendants()


class PrefixTree:
    """For the first `layers` layers of a model."""

    def __init__(self, shape: Shape, layers: int) -> None:
        self._shape, self.layers = shape, layers
        self._root = Span(None, [], self._room(0))
        self._clock = 0

    def tips(self, prompts: Sequence[Tokens], own: int, spare: int = 0) -> list[Span]:
        """For each prompt, a span outside the tree with its last `own` tokens, and room for `spare` more."""
        self._clock += 1
        ends = self._place(self._root, {prompt[:-own] for prompt in prompts})
        return [Span(ends[prompt[:-own]], prompt[-own:], self._room(own + spare)) for prompt in prompts]

    def trim(self, most_tokens: int) -> None:
        """Forget the ends of branches, the longest unused first, until the tree is small enough."""
        spans = sorted(self._root.descendants(), key=lambda span: (span.last_used, -span.start))
        held = sum(len(span.tokens) for span in spans)
        for span in spans:
            if held > most_tokens and span.parent and span.last_used < self._clock:
                del span.parent.children[span.tokens[0]]
                held -= len(span.tokens)

    def forget_unused(self, most_tokens: int) -> None:
        """As `trim`, where even the latest prompts may go."""
        self._clock += 1
        self.trim(most_tokens)

    def _place(self, parent: Span, prefixes: set[Tokens]) -> dict[Tokens, Span]:
        """The span in which each prefix ends. All of them begin with the tokens up to the end of `parent`."""
        offset = parent.start + len(parent.tokens)
        ends = {prefix: parent for prefix in prefixes if len(prefix) == offset}
        branches: dict[int, set[Tokens]] = defaultdict(set)
        for prefix in sorted(prefixes - ends.keys()):
            branches[prefix[offset]].add(prefix)
        for branch in branches.values():
            child = self._child(parent, commonprefix([prefix[offset:] for prefix in branch]))
            child.last_used = self._clock
            ends |= self._place(child, branch)
        return ends

    def _child(self, parent: Span, tokens: Sequence[int]) -> Span:
        """The child that holds as many of the tokens as are known, or else a new one with all of them."""
        known = parent.children.get(tokens[0])
        if known is None:
            parent.children[tokens[0]] = Span(parent, tokens, self._room(len(tokens)))
        elif (shared := len(commonprefix([known.tokens, list(tokens)]))) < len(known.tokens):
            parent.children[tokens[0]] = _split_off(known, shared)
        return parent.children[tokens[0]]

    def _room(self, tokens: int) -> np.ndarray:
        return np.empty((self.layers, 2, self._shape.key_heads, tokens, self._shape.head_size), np.float32)


def _split_off(span: Span, count: int) -> Span:
    """Move a span's first tokens to a new parent."""
    head = Span(span.parent, span.tokens[:count], span.memory[..., :count, :].copy())
    head.length, head.children = min(span.length, count), {span.tokens[count]: span}
    span.parent, span.start, span.length = head, span.start + count, span.length - head.length
    span.tokens, span.memory = span.tokens[count:], span.memory[..., count:, :].copy()
    return head
