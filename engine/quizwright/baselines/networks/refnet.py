"""RefNet (Nema and others, 2019): one decoder drafts a question, and a second rewrites it from passage and draft."""

from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn

from quizwright.baselines.networks.attention import Attention, Memory, padding_bias
from quizwright.baselines.networks.batch import LETTERS, Batch
from quizwright.baselines.networks.copying import Prediction
from quizwright.baselines.networks.encoder import BiEncoder, Tags, Words, take
from quizwright.baselines.networks.examples import INSIDE, PLACES
from quizwright.baselines.networks.network import Network
from quizwright.baselines.networks.search import Decoding, State, roll_out
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.text import SHAPES
from quizwright.baselines.networks.vocabulary import PAD, Vocabulary

_LETTER_SIZE, _FILTER_WIDTH = 20, 5
# In training, drafts are cut to this length to save time.
_DRAFT_TOKENS = 12


class Passage(NamedTuple):
    """The fused `states` (B, S, 2H), the `final` state (B, 2H) and the `answer`'s vector (B, 2H)."""

    states: Tensor
    final: Tensor
    answer: Tensor


class PassageEncoder(nn.Module):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        size, word = 2 * settings.hidden, settings.embedding + settings.filters
        self.answer_tokens = settings.side_tokens
        self.letters = nn.Embedding(LETTERS, _LETTER_SIZE)
        self.filters = nn.Linear(_FILTER_WIDTH * _LETTER_SIZE, settings.filters)
        self.tags = Tags((PLACES, SHAPES), settings.tag_size)
        self.passage = BiEncoder(nn.LSTM, word + settings.tag_size, settings.hidden, settings.layers)
        self.answer = BiEncoder(nn.LSTM, word + size, settings.hidden)
        self.project, self.fuse = nn.Linear(size, size), nn.Linear(3 * size, size)
        self.similar = nn.Linear(size, size) if settings.paragraph else None
        self.merge = nn.Linear(2 * size, 2 * size) if settings.paragraph else None
        self.drop = nn.Dropout(settings.dropout)

    def forward(self, batch: Batch, embedded: Tensor) -> Passage:
        letters, spelled = batch.spellings()
        spellings = self.filters(self.letters(letters).unfold(1, _FILTER_WIDTH, 1).flatten(2)).max(1).values
        words = self.drop(torch.cat([embedded, nn.functional.embedding(spelled, spellings)], 2))
        states, final = self.passage(torch.cat([words, self.tags(batch.tags)], 2), batch.mask)

        inside = batch.tags[:, :, 0] == INSIDE
        lengths = inside.sum(1, keepdim=True).clamp(max=self.answer_tokens)
        steps = torch.arange(int(lengths.max()), device=lengths.device)
        places = (inside.long().argmax(1, keepdim=True) + steps).clamp(max=inside.shape[1] - 1)
        answer = self.answer(torch.cat([take(words, places), take(states, places)], 2), steps < lengths)[1]

        projected = self.project(answer)[:, None].expand_as(states)
        states = self.fuse(torch.cat([states, projected, states * projected], 2)).tanh()
        if self.similar and self.merge:
            weights = (self.similar(states) @ states.mT + padding_bias(batch.mask)[:, None]).softmax(2)
            gate, update = self.merge(torch.cat([weights @ states, states], 2)).chunk(2, 2)
            states = torch.lerp(states, update.tanh(), gate.sigmoid())
            final = (states * batch.mask[:, :, None]).sum(1) / batch.mask.sum(1, keepdim=True)
        return Passage(states, final, answer)


class Decoder(nn.Module):
    """The draft decoder, or with `refines` the one that also attends to a draft."""

    def __init__(self, settings: Settings, *, refines: bool) -> None:
        super().__init__()
        size, word, state = 2 * settings.hidden, settings.embedding, settings.decoder
        self.context_size = 2 * size if refines else size
        self.first = nn.Linear(size, state)
        self.entry = nn.Linear(word + self.context_size + size, word)
        self.cell = nn.LSTMCell(word, state)
        self.attend = nn.ModuleList(
            Attention(state + size, values, settings.attention, coverage=True) for values in (size, word)[: 1 + refines]
        )
        self.mix = nn.ModuleList([nn.Linear(size, size), nn.Linear(word, size)]) if refines else None
        self.combine = nn.Linear(state + self.context_size + refines * size, state)
        self.gate = nn.Linear(state + self.context_size + size + word, 1)

    def begin(self, passage: Passage, memories: tuple[Memory, ...]) -> State:
        first = self.first(passage.final)
        context = first.new_zeros(len(first), self.context_size)
        return first, first, context, *(torch.zeros_like(memory.bias) for memory in memories)

    def step(self, memories: tuple[Memory, ...], answer: Tensor, state: State, word: Tensor) -> tuple[State, State]:
        """The next state, and the weights on the passage and on any draft."""
        hidden, cell, context, *covered = state
        hidden, cell = self.cell(self.entry(torch.cat([word, context, answer], 1)), (hidden, cell))
        query = torch.cat([hidden, answer], 1)
        weights, contexts = zip(
            *(attend(query, *seen) for attend, *seen in zip(self.attend, memories, covered, strict=True)), strict=True
        )
        context = contexts[0]
        if self.mix:
            context = torch.cat([mix(part) for mix, part in zip(self.mix, contexts, strict=True)], 1).tanh()
        return (hidden, cell, context, *map(torch.add, covered, weights)), weights

    def forward(
        self, memories: tuple[Memory, ...], answer: Tensor, state: State, words: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, State]:
        """Before the output layer: its input, the gate and the attention at each step; and the last state."""
        steps = []
        for word in words.unbind(1):
            state, weights = self.step(memories, answer, state, word)
            steps.append((state[0], state[2], weights[0]))
        hidden, context, attention = (torch.stack(column, 1) for column in zip(*steps, strict=True))
        features = torch.cat([hidden, context, answer[:, None].expand(-1, len(steps), -1), words], 2)
        combined = self.combine(features[:, :, : self.combine.in_features]).tanh()
        return combined, self.gate(features).sigmoid(), attention, state


class RefNet(Network):
    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__(settings, vocabulary)
        self.words = Words(vocabulary, settings)
        self.encoder = PassageEncoder(settings)
        self.drafter, self.refiner = Decoder(settings, refines=False), Decoder(settings, refines=True)
        self.output = nn.Linear(settings.decoder, vocabulary.written)

    def encode(self, batch: Batch) -> Passage:
        return self.encoder(batch, self.words(batch.source))

    def decoding(self, batch: Batch, passage: Passage, draft: Tensor | None = None) -> Decoding:
        """The draft decoder, or given a `draft`'s choices (B, T) the refinement decoder."""
        decoder = self.drafter if draft is None else self.refiner
        memories: tuple[Memory, ...] = (decoder.attend[0].remember(passage.states, batch.mask),)
        if draft is not None:
            memories += (decoder.attend[1].remember(self.words(batch.read(draft)), draft != PAD),)
        return Decoding(partial(self._run, decoder), (memories, passage.answer), decoder.begin(passage, memories))

    def start(self, batch: Batch) -> Decoding:
        return self.decoding(batch, self.encode(batch))

    def passes(self, batch: Batch) -> tuple[Decoding, Tensor, Decoding]:
        """The draft decoder, its greedy draft, and the refinement decoder on that draft.

        The authors' code takes the draft from the teacher-forced pass. That draft has seen the gold question, so the
        second decoder would learn to trust drafts better than any that it meets in use.
        """
        passage = self.encode(batch)
        drafting = self.decoding(batch, passage)
        draft = roll_out(drafting, batch, min(_DRAFT_TOKENS, self.settings.target_tokens))
        return drafting, draft, self.decoding(batch, passage, draft)

    def loss(self, batch: Batch) -> Tensor:
        drafting, _, refining = self.passes(batch)
        return -(drafting.log_likelihood(batch) + refining.log_likelihood(batch)).mean()

    def write(self, batch: Batch, beams: int) -> Tensor:
        passage = self.encode(batch)
        draft = self.search(self.decoding(batch, passage), batch, beams)
        return self.search(self.decoding(batch, passage, draft), batch, beams)

    def _run(
        self, decoder: Decoder, memory: tuple[tuple[Memory, ...], Tensor], state: State, previous: Tensor
    ) -> tuple[Prediction, State]:
        combined, gate, attention, state = decoder(*memory, state, self.drop(self.words(previous)))
        return Prediction(self.output(self.drop(combined)), gate, attention), state
