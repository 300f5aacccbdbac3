"""The fast CPU path: CTranslate2 with int8 weights."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import ctranslate2
import numpy as np

from quizwright.models.backend import Decoding, Ids
from quizwright.models.catalogue import Role
from quizwright.models.runtimes.threads import cpu_threads
from quizwright.models.store import ModelStore


class CTranslate2Backend:
    description = "the CPU (CTranslate2, int8)"
    on_gpu = False
    batch_size = 16

    def __init__(self, store: ModelStore) -> None:
        self._store = store
        self._models: dict[Role, Any] = {}
        self._tokenizer = cache(store.tokenizer)

    def generate(
        self, role: Role, inputs: Sequence[Ids], prefix: Ids, decoding: Decoding
    ) -> list[list[tuple[Ids, float]]]:
        results = self._model(role, ctranslate2.Translator).translate_batch(
            self._tokens(role, inputs),
            target_prefix=self._tokens(role, [prefix] * len(inputs)) if prefix else None,
            beam_size=decoding.beams,
            num_hypotheses=decoding.beams,
            max_decoding_length=decoding.max_tokens,
            max_input_length=0,
            return_scores=True,
        )
        to_id = self._tokenizer(role).token_to_id
        return [
            [
                ([to_id(token) or 0 for token in tokens], score)
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
            ]
            for result in results
        ]

    def encode(self, role: Role, inputs: Sequence[Ids], segments: Sequence[Ids]) -> tuple[np.ndarray, np.ndarray]:
        output = self._model(role, ctranslate2.Encoder).forward_batch(list(inputs), token_type_ids=list(segments))
        return np.array(output.last_hidden_state), np.array(output.pooler_output)

    def _model(self, role: Role, kind: type) -> Any:
        if role not in self._models:
            self._models[role] = kind(
                str(self._store.converted(role)), compute_type="int8", intra_threads=cpu_threads()
            )
        return self._models[role]

    def _tokens(self, role: Role, rows: Sequence[Ids]) -> list[list[str]]:
        return [[self._tokenizer(role).id_to_token(token) or "<unk>" for token in row] for row in rows]
