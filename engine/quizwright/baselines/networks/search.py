"""Beam search and sampling, over any of the decoders."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor

from quizwright.baselines.networks.batch import Batch
from quizwright.baselines.networks.copying import Prediction
from quizwright.baselines.networks.vocabulary import END, PAD, START, UNKNOWN

State = tuple[Tensor, ...]
_NEVER = -1e9


class Decoding(NamedTuple):
    """A decoder ready to start. `run(memory, state, previous)` predicts what follows each word id of `previous` (B, T).

    `memory` stays as it is and `state` moves on. Both are tuples, perhaps nested, of tensors that have a row each.
    """

    run: Callable[[Any, State, Tensor], tuple[Prediction, State]]
    memory: Any
    state: State

    def log_likelihood(self, batch: Batch, choices: Tensor | None = None) -> Tensor:
        """Each row's mean log-probability of `choices`, or of its target."""
        if choices is None:
            return self.run(self.memory, self.state, batch.previous)[0].log_likelihood(batch.target, batch.copies)
        previous = torch.cat([batch.previous[:, :1], batch.read(choices[:, :-1])], 1)
        return self.run(self.memory, self.state, previous)[0].log_likelihood(choices, batch.copies)


@torch.no_grad()
def roll_out(decoding: Decoding, batch: Batch, steps: int, *, sample: bool = False) -> Tensor:
    """Choices (B, T), the likeliest at each step or else sampled, with padding after END."""
    state, previous = decoding.state, batch.previous[:, :1]
    ended = torch.zeros_like(previous, dtype=torch.bool)
    chosen = []
    for _ in range(steps):
        prediction, state = decoding.run(decoding.memory, state, previous)
        chances = prediction.distribution(batch.copies)[:, 0]
        chances[:, [PAD, START]] = 0
        # A sample may be the unknown word. Otherwise REINFORCE would gain by moving probability to it.
        if not sample:
            chances[:, UNKNOWN] = 0
        choice = chances.multinomial(1) if sample else chances.max(1, keepdim=True).indices
        chosen.append(choice.masked_fill(ended, PAD))
        ended = ended | (choice == END)
        if ended.all():
            break
        previous = batch.read(choice)
    return torch.cat(chosen, 1)


@torch.no_grad()
def beam_search(
    decoding: Decoding,
    batch: Batch,
    beams: int,
    steps: int,
    *,
    block_repeats: bool = False,
    barred: Tensor | None = None,
) -> Tensor:
    """For each row, the choices (B, steps + 1) of highest mean log-probability, closed by END and then padded.

    `block_repeats` allows no three choices to recur. `barred` (B, V + S) marks the choices that a row may not make.
    """
    size, device = len(batch.source), batch.source.device
    rows = torch.arange(size, device=device)
    memory, state, copies = _take((decoding.memory, decoding.state, batch.copies), rows.repeat_interleave(beams))
    history = torch.full((size * beams, 1), START, device=device)
    totals = torch.full((size, beams), _NEVER, device=device).index_fill(1, rows[:1], 0)
    best = torch.full((size, steps + 1), PAD, device=device)
    best_means = torch.full((size,), -torch.inf, device=device)
    ended = torch.zeros_like(rows)
    for step in range(steps + 1):
        prediction, state = decoding.run(memory, state, batch.read(history[:, -1:]))
        scores = prediction.distribution(copies)[:, 0].log_().clamp_(min=_NEVER)
        scores[:, : END + (step == 0)] = _NEVER
        if block_repeats and step > 2:
            repeats = (history[:, :-2] == history[:, -2:-1]) & (history[:, 1:-1] == history[:, -1:])
            scores.scatter_add_(1, history[:, 2:], repeats * _NEVER)
        scores = scores.view(size, beams, -1) + totals[:, :, None]
        if barred is not None:
            scores.masked_fill_(barred[:, None], _NEVER)

        closing = scores[:, :, END].clone()
        scores[:, :, END] = -torch.inf
        totals, picks = scores.flatten(1).topk(beams)
        # A hypothesis ends if ending ranks among the row's best continuations, or if it is out of steps.
        cut = torch.cat([totals, closing], 1).topk(beams).values[:, -1:]
        ends = ((closing >= cut) & (closing > _NEVER / 2) | (step == steps)) & (ended < beams)[:, None]
        means, winners = (closing / (step + 1)).masked_fill(~ends, -torch.inf).max(1)
        better = means > best_means
        best[better, :step], best[better, step] = history[(rows * beams + winners)[better], 1:], END
        best_means, ended = torch.maximum(means, best_means), ended + ends.sum(1)
        if (ended >= beams).all():
            break

        parents = (rows[:, None] * beams + picks // scores.shape[2]).flatten()
        history = torch.cat([history[parents], (picks % scores.shape[2]).view(-1, 1)], 1)
        state = _take(state, parents)
    return best


def _take(nested: Any, rows: Tensor) -> Any:
    if isinstance(nested, Tensor):
        return nested[rows]
    parts = [_take(part, rows) for part in nested]
    return nested._make(parts) if hasattr(nested, "_make") else tuple(parts)
