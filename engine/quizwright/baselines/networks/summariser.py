"""The query summariser with diversity-driven attention (Nema, Khapra, Laha and Ravindran, 2017)."""

import torch
from torch import Tensor, nn

from quizwright.baselines.networks.attention import Attention, Memory, weighted_sum
from quizwright.baselines.networks.batch import Batch
from quizwright.baselines.networks.copying import Prediction
from quizwright.baselines.networks.encoder import BiEncoder, Tags, Words
from quizwright.baselines.networks.network import Network
from quizwright.baselines.networks.refine import Pointer, refiner
from quizwright.baselines.networks.search import Decoding, State
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.text import SHAPES
from quizwright.baselines.networks.vocabulary import PAD, Vocabulary


class Summariser(Network):
    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__(settings, vocabulary)
        size, word, state = 2 * settings.hidden, settings.embedding, settings.decoder
        self.words, self.tags = Words(vocabulary, settings), Tags((SHAPES, 2), settings.tag_size)
        self.document = BiEncoder(nn.GRU, word + settings.tag_size, settings.hidden, settings.layers)
        self.query = BiEncoder(nn.GRU, word, settings.hidden, settings.layers)
        self.first, self.entry = nn.Linear(size, state), nn.Linear(word + size, word)
        self.cell = nn.GRUCell(word, state)
        self.attend_query = Attention(state, size, settings.attention)
        self.attend_document = Attention(state + size, size, settings.attention)
        self.combine, self.output = nn.Linear(state + size, state), nn.Linear(state, vocabulary.written)
        self.gate = nn.Linear(state + size, 1)
        self.refiner = refiner(settings.refine, size, state)
        self.pointer = Pointer(state) if settings.refine_copying else None

    def start(self, batch: Batch) -> Decoding:
        tokens = torch.cat([self.drop(self.words(batch.source)), self.tags(batch.tags)], 2)
        document, final = self.document(tokens, batch.mask)
        asked = batch.side != PAD
        query = self.query(self.drop(self.words(batch.side)), asked)[0]
        memory = (self.attend_query.remember(query, asked), self.attend_document.remember(document, batch.mask))
        nothing = torch.zeros_like(memory[1].bias)
        state = (self.first(final), nothing, nothing, torch.zeros_like(final), *self.refiner.start(final))
        return Decoding(self._run, (*memory, batch.source), state)

    def _run(self, memory: tuple[Memory, Memory, Tensor], state: State, previous: Tensor) -> tuple[Prediction, State]:
        (asked, document, source), (hidden, written, weights, refined, *carried) = memory, state
        steps = []
        for word, last in zip(self.drop(self.words(previous)).unbind(1), previous.unbind(1), strict=True):
            hidden = self.cell(self.entry(torch.cat([word, refined], 1)), hidden)
            query = self.attend_query(hidden, asked)[1]
            scores = self.attend_document.scores(torch.cat([hidden, query], 1), document)
            carried = self.refiner(weighted_sum(scores.softmax(1), document.values), carried, hidden)
            refined = carried[1]
            if self.pointer:
                written, weights = self.pointer(scores, source, last, (written, weights), hidden)
            else:
                weights = scores.softmax(1)
            steps.append((torch.cat([hidden, refined], 1), weights))
        features, attention = (torch.stack(column, 1) for column in zip(*steps, strict=True))
        logits = self.output(self.combine(self.drop(features)))
        return Prediction(logits, self.gate(features).sigmoid(), attention), (
            hidden,
            written,
            weights,
            refined,
            *carried,
        )
