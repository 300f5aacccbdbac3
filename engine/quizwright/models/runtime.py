"""The interface that tasks use: text in, text and numbers out, whichever back end is running."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from statistics import fmean
from typing import Any, TypeVar

import numpy as np
from safetensors import safe_open

from quizwright.core.errors import ModelError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.models.backend import Backend, Decoding, GpuMemoryError, Ids
from quizwright.models.catalogue import WEIGHTS, Role
from quizwright.models.device import BackendName, Device, choose_backend, cpu_backend
from quizwright.models.guest import Guest
from quizwright.models.guest_files import GuestFiles
from quizwright.models.store import REPAIR, ModelStore

T = TypeVar("T")
Case = TypeVar("Case", bound=Hashable)
GREEDY = Decoding()
# Bounds a batch's memory, and how long Cancel waits.
_TOKENS_PER_ROW = 64
_RESULTS_KEPT = 8000
_WRITERS = ("drafter", "checker", "screener")


@dataclass(frozen=True)
class Generated:
    """A model's output, and its mean log-probability per token."""

    text: str
    log_probability: float


class Models:
    """Installed models on one back end. `monitor` belongs to the task in hand, and is checked between batches.

    A `guest` writes in the drafter's place. The drafter still scores, since the ranker was fitted to its scores.
    """

    def __init__(
        self,
        store: ModelStore,
        device: Device = "auto",
        backend: BackendName = "auto",
        monitor: Monitor = SILENT,
        guest: GuestFiles | None = None,
    ) -> None:
        self.monitor = monitor
        self.roles, self._store = store.roles, store
        self._guest = Guest(guest) if guest else None
        self._tokenizer = cache(store.tokenizer)
        self._results: dict[tuple[Hashable, Hashable], Any] = {}
        self.backend = choose_backend(store, device, backend, monitor)

    def load(self) -> None:
        """Bring every model into memory now, by giving it a word to read.

        A model takes twice its size while it loads, so the largest goes first, when there is most room.
        """
        for role in sorted(self.roles, key=lambda role: -self._store.sources[role].weights_bytes):
            if role in _WRITERS:
                self.score(role, ["a"], ["a"])
            else:
                self.token_states(role, ["a"])

    def generate(
        self, role: Role, prompts: Sequence[str], decoding: Decoding = GREEDY, prefix: str = ""
    ) -> list[list[Generated]]:
        """For each prompt, one output per beam, best first. Each begins with `prefix`."""
        return self.remembered((role, decoding, prefix), prompts, partial(self._generate, role, decoding, prefix))

    def _generate(self, role: Role, decoding: Decoding, prefix: str, prompts: list[str]) -> list[list[Generated]]:
        if role == "drafter" and self._guest:
            texts = self._guest.generate(prompts, prefix, decoding.max_tokens, self.monitor, on_gpu=self.backend.on_gpu)
            # Beam search would multiply a large model's cost, so its one output stands for every beam.
            scores = map(fmean, self.score(role, prompts, texts))
            return [[Generated(text, score)] * decoding.beams for text, score in zip(texts, scores, strict=True)]
        tokenizer = self._tokenizer(role)
        inputs, start = self._ids(role, prompts), tokenizer.encode(prefix, add_special_tokens=False).ids
        outputs = self._batched(inputs, lambda b, rows: b.generate(role, [inputs[i] for i in rows], start, decoding))
        return [
            [Generated(tokenizer.decode(ids, skip_special_tokens=False).strip(), score) for ids, score in beams]
            for beams in outputs
        ]

    def score(self, role: Role, prompts: Sequence[str], targets: Sequence[str]) -> list[list[float]]:
        """The log-probability of each token of each target, the end token last."""
        return self.remembered(role, list(zip(prompts, targets, strict=True)), partial(self._score, role))

    def _score(self, role: Role, cases: list[tuple[str, str]]) -> list[list[float]]:
        inputs, outputs = (self._ids(role, texts) for texts in zip(*cases, strict=True))
        return self._batched(
            inputs, lambda b, rows: b.score(role, [inputs[i] for i in rows], [outputs[i] for i in rows])
        )

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for the meaning of each text."""
        means = partial(self._encode, "vectors", read=lambda _, states, __: states.mean(axis=0))
        vectors = np.array(self.remembered("vectors", texts, means))
        return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True) if len(texts) else np.empty((0, 0))

    def relevance(self, query: str, texts: Sequence[str]) -> np.ndarray:
        """How well each text answers the query, as a logit from about -11 to 11."""
        weight, bias = self._relevance_head
        logits = partial(self._encode, "relevance", read=lambda _, __, pooled: float(pooled @ weight + bias))
        return np.array(self.remembered("relevance", [(query, text) for text in texts], logits))

    def token_states(self, role: Role, texts: Sequence[str]) -> list[tuple[list[str], np.ndarray]]:
        """Each text's tokens, and an encoder's state at each."""
        return self._encode(role, texts, lambda tokens, states, _: (tokens, states))

    def remembered(self, job: Hashable, cases: Sequence[Case], run: Callable[[list[Case]], list[T]]) -> list[T]:
        """What `run` gives for each case. The latest results are kept, so more work on a document repeats none."""
        known = {case: self._results.pop((job, case)) for case in cases if (job, case) in self._results}
        if fresh := [case for case in dict.fromkeys(cases) if case not in known]:
            known.update(zip(fresh, run(fresh), strict=True))
        self._results.update(((job, case), result) for case, result in known.items())
        while len(self._results) > _RESULTS_KEPT:
            del self._results[next(iter(self._results))]
        return [known[case] for case in cases]

    @cached_property
    def _relevance_head(self) -> tuple[np.ndarray, float]:
        with safe_open(self._store.original("relevance") / WEIGHTS, "numpy") as tensors:
            return tensors.get_tensor("classifier.weight")[0], tensors.get_tensor("classifier.bias")[0]

    def _ids(self, role: Role, texts: Sequence[str]) -> list[Ids]:
        return [encoding.ids for encoding in self._tokenizer(role).encode_batch(list(texts))]

    def _encode(
        self, role: Role, texts: Sequence[str | tuple[str, str]], read: Callable[[list[str], np.ndarray, np.ndarray], T]
    ) -> list[T]:
        """What `read` makes of each text's tokens, their states and the pooled state."""
        encodings = self._tokenizer(role).encode_batch(list(texts))
        inputs, segments = [encoding.ids for encoding in encodings], [encoding.type_ids for encoding in encodings]

        def run(backend: Backend, rows: list[int]) -> list[T]:
            states, pooled = backend.encode(role, [inputs[i] for i in rows], [segments[i] for i in rows])
            return [read(encodings[i].tokens, states[n, : len(inputs[i])], pooled[n]) for n, i in enumerate(rows)]

        return self._batched(inputs, run)

    def _batched(self, inputs: Sequence[Ids], run: Callable[[Backend, list[int]], list[T]]) -> list[T]:
        """Run rows of like length together, and return the results in the order of `inputs`."""
        waiting = sorted(range(len(inputs)), key=lambda row: -len(inputs[row]))
        results: dict[int, T] = {}
        while waiting:
            self.monitor.check()
            size = self.backend.batch_size * _TOKENS_PER_ROW // max(_TOKENS_PER_ROW // 2, len(inputs[waiting[0]]))
            rows = waiting[: max(1, size)]
            try:
                results.update(zip(rows, run(self.backend, rows), strict=True))
                del waiting[: len(rows)]
            except GpuMemoryError:
                if len(rows) > 1:
                    self.backend.batch_size //= 2
                    continue
                self.backend = cpu_backend(self._store, "auto")
                self.monitor.notice(f"The GPU ran out of memory, so the work goes on with {self.backend.description}.")
            except (RuntimeError, OSError, MemoryError) as error:
                raise ModelError(
                    f"A model could not be run ({error}). Close other programs and try again. "
                    f"If that does not help: {REPAIR}"
                ) from error
        return [results[row] for row in range(len(inputs))]
