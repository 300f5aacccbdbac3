"""Infobox to first sentence, by bifocal attention and gated orthogonalization (Nema and others, 2018)."""

import torch
from torch import Tensor, nn

from quizwright.baselines.networks.attention import Attention, Memory, fuse, weighted_sum
from quizwright.baselines.networks.batch import Batch
from quizwright.baselines.networks.copying import Prediction
from quizwright.baselines.networks.encoder import BiEncoder, Tags, Words, final_states, take
from quizwright.baselines.networks.network import Network
from quizwright.baselines.networks.refine import refiner
from quizwright.baselines.networks.search import Decoding, State
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.text import SHAPES
from quizwright.baselines.networks.vocabulary import PAD, Vocabulary


class Biographer(Network):
    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__(settings, vocabulary)
        size, word, state = 2 * settings.hidden, settings.embedding, settings.decoder
        self.words = Words(vocabulary, settings)
        self.tags = Tags((settings.field_tokens, settings.field_tokens, SHAPES), settings.tag_size)
        self.values = BiEncoder(nn.GRU, 2 * word + settings.tag_size, settings.hidden, settings.layers)
        self.fields = BiEncoder(nn.GRU, size + word, settings.hidden, settings.layers)
        self.first, self.entry = nn.Linear(size, state), nn.Linear(word + 2 * size, word)
        self.cell = nn.GRUCell(word, state)
        self.macro, self.micro = (Attention(state, size, settings.attention) for _ in range(2))
        self.combine, self.output = nn.Linear(state + 2 * size, state), nn.Linear(state, vocabulary.written)
        self.gate = nn.Linear(state + 2 * size, 1)
        self.refiner = refiner(settings.refine, size, state)

    def start(self, batch: Batch) -> Decoding:
        field_of, from_start, from_end, _ = batch.tags.unbind(2)  # each (B, S)
        names, named = self.words(batch.side), batch.side != PAD
        # A value's words are mostly unknown, so its field's name and its place in the field stand in for them.
        tokens = torch.cat([self.words(batch.source), take(names, field_of), self.tags(batch.tags[:, :, 1:])], 2)
        # Both directions take the fields in turn; the backward one reads each field from its end.
        places = torch.arange(field_of.shape[1], device=field_of.device)
        values = self.values.states(self.drop(tokens), places + from_end - from_start)

        lengths = torch.zeros_like(batch.side).scatter_add_(1, field_of, batch.mask.long())  # (B, fields)
        last = lengths.cumsum(1) - 1
        summaries = final_states(values, last - (lengths - 1).clamp(min=0), last)
        fields, final = self.fields(self.drop(torch.cat([summaries, names], 2)), named)

        memory = (self.macro.remember(fields, named), self.micro.remember(values, batch.mask), field_of)
        nothing = torch.zeros_like(final)
        return Decoding(self._run, memory, (self.first(final), nothing, nothing, *self.refiner.start(final)))

    def _run(self, memory: tuple[Memory, Memory, Tensor], state: State, previous: Tensor) -> tuple[Prediction, State]:
        fields, values, field_of = memory
        hidden, value, refined, *carried = state
        steps = []
        for word in self.drop(self.words(previous)).unbind(1):
            hidden = self.cell(self.entry(torch.cat([word, value, refined], 1)), hidden)
            field_scores = self.macro.scores(hidden, fields)
            weights = fuse(self.micro.scores(hidden, values), field_scores, field_of)
            value = weighted_sum(weights, values.values)
            carried = self.refiner(weighted_sum(field_scores.softmax(1), fields.values), carried, hidden)
            refined = carried[1]
            steps.append((torch.cat([hidden, value, refined], 1), weights))
        features, attention = (torch.stack(column, 1) for column in zip(*steps, strict=True))
        logits = self.output(self.combine(self.drop(features)))
        return Prediction(logits, self.gate(features).sigmoid(), attention), (hidden, value, refined, *carried)
