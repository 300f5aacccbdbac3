"""BERT-QG and BERT-SQG (Chan and Fan, 2019), with part-of-speech, entity and answer tags, LoRA and copying."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from quizwright.baselines.networks import tags
from quizwright.baselines.networks.attention import Memory, padding_bias
from quizwright.baselines.networks.batch import Batch, Example
from quizwright.baselines.networks.bert_layers import BertLayer, pretrained_norm
from quizwright.baselines.networks.copying import Prediction
from quizwright.baselines.networks.encoder import Tags, take
from quizwright.baselines.networks.examples import INSIDE, PLACES
from quizwright.baselines.networks.network import Network
from quizwright.baselines.networks.search import Decoding, State
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.text import fold
from quizwright.baselines.networks.vocabulary import SPECIALS, Vocabulary

_SPECIAL_PIECES = dict(zip(SPECIALS, ("[PAD]", "[UNK]", "[SEP]", "[SEP]"), strict=True))
_MARK = (PLACES, tags.PARTS_OF_SPEECH, tags.ENTITIES)
_POINTER_SIZE = 128


def pieces(words: Sequence[str], tokenizer: Tokenizer) -> list[tuple[int, str]]:
    """Each word piece as the text writes it, after the number of its word."""
    found = tokenizer.encode(list(words), is_pretokenized=True, add_special_tokens=False)
    return [
        (number, "##" * piece.startswith("##") + words[number][start:end])
        for number, piece, (start, end) in zip(found.word_ids, found.tokens, found.offsets, strict=True)
        if number is not None
    ]


def bert_example(window: Example, tokenizer: Tokenizer, settings: Settings) -> Example:
    """`[CLS] context [SEP] answer` in word pieces, tagged (place by the answer, part of speech, entity, segment)."""
    entities = tags.entities(window.source)
    context = [
        (piece, (window.tags[number][0], tags.part_of_speech(window.source[number]), entities[number], 0))
        for number, piece in pieces(window.source, tokenizer)[: settings.source_tokens * 3 // 2]
    ]
    answer = [(piece, (*tagged[:3], 1)) for piece, tagged in context if tagged[0] == INSIDE][: settings.side_tokens]
    source, tagged = zip(("[CLS]", (*_MARK, 0)), *context, ("[SEP]", (*_MARK, 0)), *answer, strict=True)
    return replace(window, source=source, tags=tagged, target=[piece for _, piece in pieces(window.target, tokenizer)])


class _Bert(Network):
    """The embeddings, the layers and the output layer, which is tied to the word embeddings."""

    def __init__(
        self, settings: Settings, vocabulary: Vocabulary, base: Mapping[str, Tensor], piece_ids: Mapping[str, int]
    ) -> None:
        super().__init__(settings, vocabulary)
        table = base["embeddings.word_embeddings.weight"]
        size = table.shape[1]
        order = [
            piece_ids.get(_SPECIAL_PIECES.get(word, word)) or piece_ids.get(fold(word), 0) for word in vocabulary.words
        ]
        self.register_buffer("words", table[order])
        self.register_buffer("places", base["embeddings.position_embeddings.weight"])
        self.register_buffer("segments", base["embeddings.token_type_embeddings.weight"])
        self.blank = nn.Parameter(table[piece_ids["[MASK]"]].clone())
        self.tags = Tags([count + 1 for count in _MARK], size)
        for weight in self.tags.parameters():
            nn.init.normal_(weight, std=0.005)
        self.norm = pretrained_norm(base, "embeddings.LayerNorm")
        depth = sum(name.endswith("intermediate.dense.bias") for name in base)
        self.layers = nn.ModuleList(BertLayer(base, number, settings) for number in range(min(depth, settings.layers)))
        self.pointer, self.pointed = nn.Linear(size, _POINTER_SIZE), nn.Linear(size, _POINTER_SIZE)
        self.transform = nn.Sequential(nn.Linear(2 * size, size), nn.GELU(), nn.LayerNorm(size), nn.Linear(size, size))
        self.word_bias = nn.Parameter(torch.zeros(vocabulary.written))
        self.gate = nn.Linear(2 * size, 1)

    def embed(self, batch: Batch) -> Tensor:
        tokens = self.words[batch.source] + self.segments[batch.tags[:, :, 3]] + self.tags(batch.tags[:, :, :3])
        return self.drop(self.norm(tokens + self.places[: tokens.shape[1]]))

    def remember(self, states: Tensor, batch: Batch) -> Memory:
        copyable = batch.mask & (batch.tags[:, :, 0] != PLACES)
        return Memory(states, self.pointed(states) / _POINTER_SIZE**0.5, padding_bias(copyable))

    def predict(self, states: Tensor, memory: Memory) -> Prediction:
        attention = (self.pointer(states) @ memory.keys.mT + memory.bias[:, None]).softmax(2)
        features = torch.cat([states, attention @ memory.values], 2)
        logits = nn.functional.linear(self.transform(features), self.words[: len(self.word_bias)], self.word_bias)
        return Prediction(logits, self.gate(features).sigmoid(), attention)


class BertQG(_Bert):
    """Reads once, and predicts the question's nth token from the state at place n. No prediction sees another."""

    def start(self, batch: Batch) -> Decoding:
        states = self.embed(batch)
        for layer in self.layers:
            states = layer(states, layer.offer(states), batch.mask[:, None])
        last = batch.mask.sum(1, keepdim=True) - 1
        return Decoding(self._run, (self.remember(states, batch), last), (torch.zeros_like(last),))

    def _run(self, memory: tuple[Memory, Tensor], state: State, previous: Tensor) -> tuple[Prediction, State]:
        passage, last = memory
        places = state[0] + torch.arange(previous.shape[1], device=previous.device)
        return self.predict(take(passage.values, places.minimum(last)), passage), (places[:, -1:] + 1,)


class BertSQG(_Bert):
    """Predicts a [MASK] after the question so far.

    The passage does not see the question, and a question token sees none after it. So the passage is read once, and
    one pass with a [MASK] for every step gives what decoding step by step would.
    """

    def start(self, batch: Batch) -> Decoding:
        states = self.embed(batch)
        offered = [self.layers[0].offer(states)]
        for layer, following in zip(self.layers, self.layers[1:], strict=False):
            states = layer(states, offered[-1], batch.mask[:, None])
            offered.append(following.offer(states))
        memory = (self.remember(states, batch), batch.mask, tuple(offered))
        return Decoding(self._run, memory, tuple(part[:, :0] for part in offered))

    def _run(self, memory: tuple[Memory, Tensor, State], state: State, previous: Tensor) -> tuple[Prediction, State]:
        """`state` holds each layer's keys and values for the question so far."""
        passage, mask, offered = memory
        rows, steps, done = len(previous), previous.shape[1], state[0].shape[1]
        order = torch.arange(done + steps, device=previous.device)
        places = (mask.sum(1, keepdim=True) + order[done:]).clamp(max=len(self.places) - 2)
        tokens = torch.cat([self.words[previous] + self.places[places], self.blank + self.places[places + 1]], 1)
        states = self.drop(self.norm(tokens + self.segments[1]))  # (B, words then masks, size)

        earlier = (order[done:, None] >= order).repeat(2, 1)
        itself = torch.eye(2 * steps, dtype=torch.bool, device=previous.device)[:, steps:]
        question = torch.cat([earlier, itself], 1).expand(rows, -1, -1)
        visible = torch.cat([mask[:, None].expand(-1, 2 * steps, -1), question], 2)
        kept = []
        for layer, from_passage, from_question in zip(self.layers, offered, state, strict=True):
            seen = torch.cat([from_passage, from_question, layer.offer(states)], 1)
            kept.append(seen[:, mask.shape[1] : -steps])
            if layer is self.layers[-1]:
                states, visible = states[:, steps:], visible[:, steps:]
            states = layer(states, seen, visible)
        return self.predict(states, passage), tuple(kept)
