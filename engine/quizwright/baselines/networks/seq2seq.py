"""The attention LSTM of Du, Shao and Cardie (2017), with copying. It is not told the answer."""

import torch
from torch import Tensor, nn

from quizwright.baselines.networks.attention import Memory, padding_bias
from quizwright.baselines.networks.batch import Batch
from quizwright.baselines.networks.copying import Prediction
from quizwright.baselines.networks.encoder import BiEncoder, Tags, Words
from quizwright.baselines.networks.network import Network
from quizwright.baselines.networks.search import Decoding, State
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.text import SHAPES
from quizwright.baselines.networks.vocabulary import PAD, Vocabulary


class Seq2Seq(Network):
    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__(settings, vocabulary)
        size, word, state, layers = 2 * settings.hidden, settings.embedding, settings.decoder, settings.layers
        self.words, self.tags = Words(vocabulary, settings), Tags((SHAPES,), settings.tag_size)
        self.sentence = BiEncoder(nn.LSTM, word + settings.tag_size, settings.hidden, layers)
        self.paragraph = BiEncoder(nn.LSTM, word, settings.hidden) if settings.paragraph else None
        self.first = nn.Linear(size * (1 + settings.paragraph), layers * state)
        self.decoder = nn.LSTM(word, state, layers, batch_first=True)
        self.bilinear = nn.Linear(size, state, bias=False)
        self.combine, self.output = nn.Linear(state + size, state), nn.Linear(state, vocabulary.written)
        self.gate = nn.Linear(state + size, 1)

    def start(self, batch: Batch) -> Decoding:
        tokens = torch.cat([self.drop(self.words(batch.source)), self.tags(batch.tags)], 2)
        states, final = self.sentence(tokens, batch.mask)
        if self.paragraph:
            final = torch.cat([final, self.paragraph(self.drop(self.words(batch.side)), batch.side != PAD)[1]], 1)
        first = self.first(final).unflatten(1, (self.settings.layers, -1))  # (B, layers, decoder)
        return Decoding(
            self._run, Memory(states, self.bilinear(states), padding_bias(batch.mask)), (first.tanh(), first)
        )

    def _run(self, memory: Memory, state: State, previous: Tensor) -> tuple[Prediction, State]:
        by_layer = tuple(part.transpose(0, 1).contiguous() for part in state)
        hidden, by_layer = self.decoder(self.drop(self.words(previous)), by_layer)
        attention = (hidden @ memory.keys.mT + memory.bias[:, None]).softmax(2)
        features = torch.cat([hidden, attention @ memory.values], 2)
        logits = self.output(self.drop(self.combine(features).tanh()))
        prediction = Prediction(logits, self.gate(features).sigmoid(), attention)
        return prediction, tuple(part.transpose(0, 1) for part in by_layer)
