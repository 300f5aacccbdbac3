"""The fast CPU path: CTranslate2 with int8 weights."""

import math
import os
from collections.abc import Sequence
from functools import cache
from typing import Any

import ctranslate2
import numpy as np
import psutil
from tokenizers import Tokenizer

from quizwright.models.backend import Decoding, Ids
from quizwright.models.catalogue import Role
from quizwright.models.store import ModelStore


class CTranslate2Backend:
    description = "the CPU (CTranslate2, int8)"
    on_gpu = False
    batch_size = 16

    def __init__(self, store: ModelStore) -> None:
        self._store = store
        self._models: dict[Role, Any] = {}
        self._tokenizers: dict[Role, Tokenizer] = {}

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
            max_batch_size=_share(role, len(inputs)),
            return_scores=True,
        )
        to_id = self._tokenizers[role].token_to_id
        return [
            [
                ([to_id(token) or 0 for token in tokens], score)
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
            ]
            for result in results
        ]

    def score(self, role: Role, inputs: Sequence[Ids], targets: Sequence[Ids]) -> list[list[float]]:
        # CTranslate2 appends the end token itself.
        results = self._model(role, ctranslate2.Translator).score_batch(
            self._tokens(role, inputs),
            self._tokens(role, [target[:-1] for target in targets]),
            max_input_length=0,
            max_batch_size=_share(role, len(inputs)),
        )
        return [result.log_probs for result in results]

    def encode(self, role: Role, inputs: Sequence[Ids], segments: Sequence[Ids]) -> tuple[np.ndarray, np.ndarray]:
        output = self._model(role, ctranslate2.Encoder).forward_batch(list(inputs), token_type_ids=list(segments))
        return np.array(output.last_hidden_state), np.array(output.pooler_output)

    def _model(self, role: Role, kind: type) -> Any:
        if role not in self._models:
            path, workers = str(self._store.converted(role)), _workers(role)
            self._models[role] = kind(
                path, compute_type="int8", inter_threads=workers, intra_threads=_threads() // workers
            )
            self._tokenizers[role] = self._store.tokenizer(role)
        return self._models[role]

    def _tokens(self, role: Role, rows: Sequence[Ids]) -> list[list[str]]:
        return [[self._tokenizers[role].id_to_token(token) or "<unk>" for token in row] for row in rows]


def _workers(role: Role) -> int:
    """Decoding makes poor use of many threads, so two workers share the drafter's batches and its weights."""
    return 2 if role == "drafter" and _threads() and _threads() % 2 == 0 else 1


def _share(role: Role, rows: int) -> int:
    return math.ceil(rows / _workers(role))


@cache
def _threads() -> int:
    """One thread for each physical core that this process may use. 0 leaves the choice to OMP_NUM_THREADS."""
    if "OMP_NUM_THREADS" in os.environ:
        return 0
    cores = psutil.cpu_count(logical=False) or 1
    return min(cores, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else cores
