"""What training, evaluation and the writers ask of every network."""

from abc import ABC, abstractmethod

from torch import Tensor, nn

from quizwright.baselines.networks.batch import Batch
from quizwright.baselines.networks.search import Decoding, beam_search
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.vocabulary import Vocabulary


class Network(nn.Module, ABC):
    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.settings, self.vocabulary = settings, vocabulary
        self.drop = nn.Dropout(settings.dropout)

    @abstractmethod
    def start(self, batch: Batch) -> Decoding:
        """Encode the batch, ready to decode."""

    def loss(self, batch: Batch) -> Tensor:
        """Token cross-entropy, averaged over each target and then over the batch."""
        return -self.start(batch).log_likelihood(batch).mean()

    def write(self, batch: Batch, beams: int) -> Tensor:
        """The choices (B, T) of each row's output."""
        return self.search(self.start(batch), batch, beams)

    def search(self, decoding: Decoding, batch: Batch, beams: int) -> Tensor:
        settings = self.settings
        barred = None if settings.invent_names else batch.absent_names()
        return beam_search(
            decoding, batch, beams, settings.target_tokens, block_repeats=settings.block_repeats, barred=barred
        )

    def trained(self) -> dict[str, nn.Parameter]:
        """The weights that training changes, which are all that a weight file holds."""
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}
