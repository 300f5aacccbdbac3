"""Examples as tokens, and batches of them as tensors.

Shapes are written with B for rows, S for source tokens, T for target tokens and V for the words that can be written.
A *choice* is what a decoder picks: a word's id if that is below V, or else V plus the place of a source token to copy.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from quizwright.baselines.networks.text import fold
from quizwright.baselines.networks.vocabulary import END, PAD, START, UNKNOWN, Vocabulary

LETTERS = 128
_WORD_LETTERS = 12


@dataclass(frozen=True)
class Example:
    """`source` can be copied from, and has a tuple of `tags` for each token. `side` is a query, paragraph or fields."""

    source: Sequence[str]
    tags: Sequence[tuple[int, ...]]
    side: Sequence[str] = ()
    target: Sequence[str] = ()


class Batch:
    def __init__(self, examples: Sequence[Example], vocabulary: Vocabulary, device: str = "cpu") -> None:
        self.examples, self.vocabulary, self.device = examples, vocabulary, device
        look_up = vocabulary.look_up
        self.source = self._padded([list(map(look_up, example.source)) for example in examples])  # (B, S)
        self.mask = self.source != PAD
        self.tags = self._padded([example.tags for example in examples])  # (B, S, tags)
        self.side = self._padded([list(map(look_up, example.side)) or [UNKNOWN] for example in examples])
        self.previous = self._padded([[START, *map(look_up, example.target)] for example in examples])  # (B, T)
        copies, targets = zip(*map(self._choices, examples), strict=True)
        self.copies = self._padded(copies)  # (B, S): the choice that copying each token amounts to
        self.target = self._padded(targets)  # (B, T) choices, closed by END

    def read(self, choices: Tensor) -> Tensor:
        """The word ids of choices (B * n, T), where each row of the batch has n rows of choices in turn."""
        rows = choices.reshape(len(self.source), -1)
        places = rows - self.vocabulary.written
        return torch.where(places < 0, rows, self.source.gather(1, places.clamp(min=0))).view_as(choices)

    def tokens(self, choices: Tensor) -> list[list[str]]:
        """The tokens that choices (B, T) stand for."""
        words, written = self.vocabulary.words, self.vocabulary.written
        return [
            [words[choice] if choice < written else example.source[choice - written] for choice in row if choice > END]
            for example, row in zip(self.examples, choices.tolist(), strict=True)
        ]

    def absent_names(self) -> Tensor:
        """Which choices (B, V + S) would write a capitalised word that the row's source lacks."""
        names = [word != word.lower() for word in self.vocabulary.words[: self.vocabulary.written]]
        barred = torch.tensor(names + [False] * self.source.shape[1], device=self.device)
        return barred.repeat(len(self.source), 1).scatter_(1, self.copies, False)

    def spellings(self) -> tuple[Tensor, Tensor]:
        """The letters (words, letters) of each distinct source token, and each token's row in them (B, S)."""
        rows = {" " * _WORD_LETTERS: 0}
        places = [[rows.setdefault(token, len(rows)) for token in example.source] for example in self.examples]
        letters = [[min(ord(letter), LETTERS - 1) for letter in token[-_WORD_LETTERS:]] for token in rows]
        return self._padded(letters), self._padded(places)

    def _choices(self, example: Example) -> tuple[list[int], list[int]]:
        ids, written = self.vocabulary.ids, self.vocabulary.written
        spare: dict[str, int] = {}
        copies = [
            ids[key] if ids.get(key, written) < written else spare.setdefault(key, written + place)
            for place, key in enumerate(map(fold, example.source))
        ]
        target = [
            ids[key] if ids.get(key, written) < written else spare.get(key, UNKNOWN)
            for key in map(fold, example.target)
        ]
        return copies, [*target, END]

    def _padded(self, rows: Sequence[Sequence[int] | Sequence[tuple[int, ...]]]) -> Tensor:
        padded = np.zeros((len(rows), max(map(len, rows)), *np.shape(rows[0])[1:]), np.int64)
        for index, row in enumerate(rows):
            padded[index, : len(row)] = row
        return torch.from_numpy(padded).to(self.device)
