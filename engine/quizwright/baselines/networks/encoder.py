"""Word embeddings and the two-way recurrent encoder."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.vocabulary import END, UNKNOWN, Vocabulary


class Words(nn.Embedding):
    """In training, it takes some words for unknown ones, so that the network learns to copy by context."""

    def __init__(self, vocabulary: Vocabulary, settings: Settings) -> None:
        super().__init__(len(vocabulary.words), settings.embedding)
        self.word_dropout = settings.word_dropout

    def forward(self, ids: Tensor) -> Tensor:
        if self.training and self.word_dropout:
            ids = ids.masked_fill((torch.rand(ids.shape, device=ids.device) < self.word_dropout) & (ids > END), UNKNOWN)
        return super().forward(ids)


class Tags(nn.ModuleList):
    """The sum of one embedding for each of a token's tags, given how many values each can take."""

    def __init__(self, counts: Sequence[int], size: int) -> None:
        super().__init__(nn.Embedding(count, size) for count in counts)

    def forward(self, tags: Tensor) -> Tensor:
        return sum(table(column) for table, column in zip(self, tags.unbind(2), strict=True))


def take(states: Tensor, places: Tensor) -> Tensor:
    """The rows `places` (B, N) of `states` (B, S, size)."""
    offsets = torch.arange(len(states), device=states.device)[:, None] * states.shape[1]
    return states.flatten(0, 1).index_select(0, (places + offsets).flatten()).view(*places.shape, -1)


class BiEncoder(nn.Module):
    """A BiLSTM or BiGRU on which padding has no effect. Reversing each row is far quicker on a CPU than packing."""

    def __init__(self, kind: type[nn.RNNBase], inputs: int, hidden: int, layers: int = 1) -> None:
        super().__init__()
        sizes = [inputs] + [2 * hidden] * (layers - 1)
        self.ahead = nn.ModuleList(kind(size, hidden, batch_first=True) for size in sizes)
        self.behind = nn.ModuleList(kind(size, hidden, batch_first=True) for size in sizes)

    def forward(self, states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        """Each token's state (B, S, 2 * hidden), and the two directions' final states joined (B, 2 * hidden)."""
        places = torch.arange(mask.shape[1], device=mask.device)
        last = mask.sum(1, keepdim=True) - 1
        states = self.states(states, torch.where(mask, last - places, places))
        return states, final_states(states, torch.zeros_like(last), last)[:, 0]

    def states(self, states: Tensor, mirror: Tensor) -> Tensor:
        """Each token's state, where the backward pass reads in the order `mirror` (B, S), which is its own inverse."""
        for ahead, behind in zip(self.ahead, self.behind, strict=True):
            states = torch.cat([ahead(states)[0], take(behind(take(states, mirror))[0], mirror)], 2)
        return states


def final_states(states: Tensor, first: Tensor, last: Tensor) -> Tensor:
    """For spans from `first` to `last` (B, N), the forward state at the end joined to the backward one at the start."""
    half = states.shape[2] // 2
    return torch.cat([take(states, last)[:, :, :half], take(states, first)[:, :, half:]], 2)
