"""EARD's refine step: cells that turn a context vector away from the earlier ones (Nema and others, 2017 and 2018).

Every cell carries a pair of vectors, a memory and its last output, and maps a context to the next pair.
"""

import torch
from torch import Tensor, nn

from quizwright.baselines.networks.vocabulary import UNKNOWN

Pair = tuple[Tensor, Tensor]
_EPSILON = 1e-8
_FIRST_STRENGTH = 3


def orthogonalise(vector: Tensor, reference: Tensor, gate: Tensor | float = 1.0) -> Tensor:
    """`vector` less `gate` times its projection on `reference`, row by row."""
    wide = reference.float()
    share = (vector.float() * wide).sum(-1, keepdim=True) / ((wide * wide).sum(-1, keepdim=True) + _EPSILON)
    return vector - gate * (share * wide).to(vector.dtype)


class Refiner(nn.Module):
    """No refinement: the context passes through."""

    def start(self, final: Tensor) -> Pair:
        """The first pair, given the encoder's final state."""
        return torch.zeros_like(final), torch.zeros_like(final)

    def forward(self, context: Tensor, carried: Pair, decoder: Tensor) -> Pair:
        return carried[0], context


class PreviousContext(Refiner):
    """D1, and with `soft` SD1: away from the last refined context."""

    def __init__(self, size: int, *, soft: bool) -> None:
        super().__init__()
        self.gate = nn.Linear(size, size) if soft else None

    def forward(self, context: Tensor, carried: Pair, decoder: Tensor) -> Pair:
        memory, last = carried
        return memory, orthogonalise(context, last, self.gate(last).sigmoid() if self.gate else 1.0)


class History(Refiner):
    """An LSTM whose cell is turned away from its last value: wholly (D2), by a gate (SD2) or as it forgets (gated)."""

    def __init__(self, size: int, kind: str) -> None:
        super().__init__()
        self.kind = kind
        self.gates = nn.Linear(2 * size, (5 if kind == "SD2" else 4) * size)

    def start(self, final: Tensor) -> Pair:
        return final, final

    def cells(self, context: Tensor, carried: Pair) -> tuple[Tensor, Tensor, Tensor]:
        """The new cell, the same turned away from the old one, and the output gate."""
        old, last = carried
        entry, forget, output, update, *diversity = self.gates(torch.cat([context, last], 1)).split(old.shape[1], 1)
        cell = (forget + 1).sigmoid() * old + entry.sigmoid() * update.tanh()
        gate = diversity[0].sigmoid() if diversity else 1.0 if self.kind == "D2" else 1 - forget.sigmoid()
        return cell, orthogonalise(cell, old, gate), output.sigmoid()

    def forward(self, context: Tensor, carried: Pair, decoder: Tensor) -> Pair:
        cell, diverse, output = self.cells(context, carried)
        return cell, output * diverse.tanh()


class StayOn(Refiner):
    """The 2018 paper's form: keep the last context by a gate, or move to one turned away from all that went before."""

    def __init__(self, size: int, decoder: int) -> None:
        super().__init__()
        self.stay, self.strength = nn.Linear(decoder + size, size), nn.Linear(decoder + size, size)
        self.history = nn.GRUCell(size, size)

    def forward(self, context: Tensor, carried: Pair, decoder: Tensor) -> Pair:
        past, last = carried
        both = torch.cat([decoder, last], 1)
        refined = torch.lerp(
            orthogonalise(context, past, self.strength(both).sigmoid()), last, self.stay(both).sigmoid()
        )
        return self.history(refined, past), refined


class Pointer(nn.Module):
    """Copying goes round the refined context, so this turns the copy weights away from what is already written."""

    def __init__(self, decoder: int) -> None:
        super().__init__()
        self.strength = nn.Linear(decoder, 1)

    def forward(self, scores: Tensor, source: Tensor, previous: Tensor, carried: Pair, decoder: Tensor) -> Pair:
        """How far each token (B, S) is written, and the copy weights, from attention `scores` and the last word (B)."""
        written, last = carried
        # All unknown words have one id, so the last weights tell which of them was copied.
        just = (source == previous[:, None]) * torch.where(previous[:, None] == UNKNOWN, last.detach(), 1)
        written = torch.maximum(written, just)
        return written, (scores - written * nn.functional.softplus(self.strength(decoder) + _FIRST_STRENGTH)).softmax(1)


def refiner(kind: str, size: int, decoder: int) -> Refiner:
    if kind == "none":
        return Refiner()
    if kind == "stay-on":
        return StayOn(size, decoder)
    return PreviousContext(size, soft=kind == "SD1") if kind in ("D1", "SD1") else History(size, kind)
