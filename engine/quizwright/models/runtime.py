"""The interface that tasks use: text in, text and numbers out, whichever back end is running."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np
from safetensors import safe_open

from quizwright.core.errors import ModelError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.languages.current import current_language, is_english
from quizwright.models.backend import Backend, BatchMemoryError, Decoding, GpuError, GpuMemoryError, Ids
from quizwright.models.catalogue import WEIGHTS, Role, vectors_for
from quizwright.models.chat import ChatModel
from quizwright.models.device import BackendName, Device, choose_backend, cpu_backend, graph_gpu
from quizwright.models.guests import Guest
from quizwright.models.runtimes.failures import Explaining, explained
from quizwright.models.runtimes.threads import cpu_threads
from quizwright.models.store import ModelStore

if TYPE_CHECKING:
    from tokenizers import Tokenizer

    from quizwright.models.runtimes.decoder.model import Decoder
    from quizwright.models.runtimes.entailment.model import Entailment
    from quizwright.models.runtimes.graphs.processors import Processor

T = TypeVar("T")
Case = TypeVar("Case", bound=Hashable)
GREEDY = Decoding()
# Bounds a batch's memory, and how long Cancel waits.
_TOKENS_PER_ROW = 64
_RESULTS_KEPT = 8000
# These run as graphs of our own, each on a processor of its own, and not in the back end.
_GRAPH_ROLES: tuple[Role, ...] = ("writer", "checker")
_GRAPHS_ON_CPU, _GRAPHS_ON_GPU = "the CPU (ONNX Runtime, int8)", "the GPU (PyTorch, int8)"
_ENCODERS = ("vectors", "multilingual-vectors", "relevance")
# Puts the cosine of two multilingual vectors on the scale of the relevance model, which knows only English.
_EVEN_COSINE, _LOGITS_PER_COSINE, _SUREST_LOGIT = 0.42, 30.0, 11.0


@dataclass(frozen=True)
class Generated:
    """A model's output, and its mean log-probability per token."""

    text: str
    log_probability: float


class Models:
    """The installed models. Each loads when it is first used, so a task pays only for those that it needs.

    `monitor` belongs to the task in hand, and is checked between batches.
    """

    def __init__(
        self,
        store: ModelStore,
        device: Device = "auto",
        backend: BackendName = "auto",
        monitor: Monitor = SILENT,
        guest: Guest | None = None,
    ) -> None:
        self.monitor = monitor
        self._store, self._device, self._guest = store, device, guest
        self._tokenizer = cache(store.tokenizer)
        self._results: dict[tuple[Hashable, Hashable], Any] = {}
        self.backend = choose_backend(store, device, backend, monitor)
        self._gpu_of: dict[Role, str | None] = dict.fromkeys(_GRAPH_ROLES, graph_gpu(device, backend, self.backend))

    @property
    def description(self) -> str:
        """Where the models run, in words that follow "Running on"."""
        writer, checker = (_GRAPHS_ON_GPU if self._gpu_of[role] else _GRAPHS_ON_CPU for role in _GRAPH_ROLES)
        checker_place = "" if checker == writer else f" on {checker}"
        ours = f"{self.backend.description}, with the checker{checker_place} and the writer on {writer}"
        return f"{ours}; {self._guest.name} drafts the questions" if self._guest else ours

    @property
    def has_guest(self) -> bool:
        return self._guest is not None

    @cached_property
    def decoder(self) -> "Decoder":
        """Our own language model, whoever writes."""
        with explained():
            from quizwright.models.runtimes.decoder.model import Decoder

            folder = self._store.converted("writer")
            return cast(Decoder, Explaining(Decoder(folder, processor=self._processor("writer"))))

    @cached_property
    def _checker(self) -> "Entailment":
        from quizwright.models.runtimes.entailment.model import Entailment

        return Entailment(self._store.converted("checker"), self._processor("checker"))

    @cached_property
    def _checker_tokenizer(self) -> "Tokenizer":
        from quizwright.models.runtimes.entailment.tokens import with_markers_as_text

        return with_markers_as_text(self._store.tokenizer("checker"))

    def _processor(self, role: Role) -> "Processor":
        from quizwright.models.runtimes.graphs.on_cpu import OnnxProcessor
        from quizwright.models.runtimes.graphs.processors import FallingBack
        from quizwright.models.runtimes.graphs.trial import proven_gpu

        folder = self._store.converted(role)
        open_cpu = partial(OnnxProcessor, folder, cpu_threads())
        if not (gpu := self._gpu_of[role]):
            return open_cpu()
        open_gpu = partial(proven_gpu, folder, gpu, self.monitor)
        return FallingBack(open_gpu, open_cpu, partial(self._move_to_cpu, role))

    @cached_property
    def writer(self) -> ChatModel:
        """The guest if one was named, or else the decoder."""
        return self._guest.open(self._device) if self._guest else self.decoder

    def require(self, *roles: Role) -> None:
        """Install these models if they are absent. Call this before using an optional one."""
        self._store.install(self.monitor, roles)

    def load(self, *roles: Role) -> None:
        """Bring these models into memory now, ahead of a task.

        A model takes twice its size while it loads, so the largest goes first, when there is most room.
        """
        for role in sorted(roles, key=lambda role: -self._store.sources[role].weights_bytes):
            if role == "writer":
                _ = self.decoder
            elif role in _ENCODERS:
                self.token_states(role, ["a"])
            else:
                self.entailment([("a", "a")])

    def generate(
        self, role: Role, prompts: Sequence[str], decoding: Decoding = GREEDY, prefix: str = ""
    ) -> list[list[Generated]]:
        """For each prompt, one output per beam, best first. Each begins with `prefix`."""
        return self.remembered((role, decoding, prefix), prompts, partial(self._generate, role, decoding, prefix))

    def _generate(self, role: Role, decoding: Decoding, prefix: str, prompts: list[str]) -> list[list[Generated]]:
        tokenizer = self._tokenizer(role)
        inputs, start = self._ids(role, prompts), tokenizer.encode(prefix, add_special_tokens=False).ids
        outputs = self._batched(inputs, lambda b, rows: b.generate(role, [inputs[i] for i in rows], start, decoding))
        return [
            [Generated(tokenizer.decode(ids, skip_special_tokens=False).strip(), score) for ids, score in beams]
            for beams in outputs
        ]

    def entailment(self, cases: Sequence[tuple[str, str]], adapter: Path | None = None) -> list[float]:
        """For each (text, claim), the checker's chance that the text implies the claim.

        A pair that is too long for the checker loses the end of its longer part.
        """

        def run(fresh: list[tuple[str, str]]) -> list[float]:
            pairs = [encoding.ids for encoding in self._checker_tokenizer.encode_batch(fresh)]
            with explained():
                return self._checker.chances(pairs, self.monitor, adapter)

        return self.remembered(("checker", adapter), cases, run)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for the meaning of each text, by the model that knows the current language."""
        role = vectors_for(current_language())
        if not is_english():
            self.require(role)
        means = partial(self._encode, role, read=lambda _, states, __: states.mean(axis=0))
        vectors = np.array(self.remembered(role, texts, means))
        return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True) if len(texts) else np.empty((0, 0))

    def relevance(self, query: str, texts: Sequence[str]) -> np.ndarray:
        """How well each text answers the query, as a logit from about -11 to 11."""
        if not is_english():
            vectors = self.embed([query, *texts])
            logits_by_cosine = _LOGITS_PER_COSINE * (vectors[1:] @ vectors[0] - _EVEN_COSINE)
            return logits_by_cosine.clip(-_SUREST_LOGIT, _SUREST_LOGIT)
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

    def forget(self) -> None:
        """Go on as if nothing had been read. What was read before changes a result's last digits, and so some words."""
        self._results.clear()
        if "decoder" in vars(self):
            self.decoder.forget()

    @cached_property
    def _relevance_head(self) -> tuple[np.ndarray, float]:
        with explained(), safe_open(self._store.original("relevance") / WEIGHTS, "numpy") as tensors:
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
            with explained():
                try:
                    results.update(zip(rows, run(self.backend, rows), strict=True))
                    del waiting[: len(rows)]
                except GpuError as error:
                    self._recover(error, len(rows))
        return [results[row] for row in range(len(inputs))]

    def _recover(self, error: GpuError, rows: int) -> None:
        """Go on with smaller batches if that may help, or else on the CPU."""
        if isinstance(error, BatchMemoryError) and rows > 1:
            self.backend.batch_size //= 2
            return
        failure = self._failure_to_bear(error)
        self.backend = cpu_backend(self._store, "auto")
        moved = "every model but the writer and the checker" if any(self._gpu_of.values()) else "the work"
        self.monitor.notice(f"{failure}, so {moved} goes on with {self.backend.description}.")

    def _move_to_cpu(self, role: Role, error: GpuError) -> None:
        failure = self._failure_to_bear(error)
        self._gpu_of[role] = None
        self.monitor.notice(f"{failure}, so the {role} goes on with {_GRAPHS_ON_CPU}.")

    def _failure_to_bear(self, error: GpuError) -> str:
        """What happened, in words. If the GPU was asked for by name, only a lack of memory is borne."""
        if isinstance(error, GpuMemoryError):
            return "The GPU ran out of memory"
        if self._device == "cuda":
            raise ModelError(f"The GPU failed ({error}). Choose the device cpu or auto.") from error
        return f"The GPU failed ({error})"
