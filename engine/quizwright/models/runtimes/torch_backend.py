"""PyTorch: the CUDA path, and on the CPU the reference that the fast path is compared with."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from statistics import fmean
from typing import Any

import numpy as np
import torch
import transformers
from torch.nn.utils.rnn import pad_sequence

from quizwright.models.backend import BatchMemoryError, Decoding, GpuError, GpuMemoryError, Ids
from quizwright.models.catalogue import Role
from quizwright.models.runtimes.adapter import merge_adapter
from quizwright.models.runtimes.cuda_memory import require_room
from quizwright.models.runtimes.failures import cause_of
from quizwright.models.store import ModelStore

_PAD, _T5_END = 0, 1


class TorchBackend:
    def __init__(self, store: ModelStore, device: str) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._store, self._device = store, device
        self._models: dict[Role, Any] = {}
        self.on_gpu = on_gpu = device == "cuda"
        # Never fp16: T5's activations overflow it.
        in_bf16 = on_gpu and torch.cuda.is_bf16_supported(including_emulation=False)
        self._dtype = torch.bfloat16 if in_bf16 else torch.float32
        place = f"the GPU {torch.cuda.get_device_name()}" if on_gpu else "the CPU"
        self.description = f"{place} (PyTorch, {'bf16' if in_bf16 else 'fp32'})"
        self.batch_size = 64 if on_gpu else 16

    def generate(
        self, role: Role, inputs: Sequence[Ids], prefix: Ids, decoding: Decoding
    ) -> list[list[tuple[Ids, float]]]:
        beams = decoding.beams
        with self._running():
            model = self._model(role, transformers.AutoModelForSeq2SeqLM)
            found = model.generate(
                **self._batch(inputs),
                decoder_input_ids=self._padded([[_PAD, *prefix]] * len(inputs)),
                num_beams=beams,
                num_return_sequences=beams,
                max_new_tokens=decoding.max_tokens - len(prefix),
                do_sample=False,
                output_scores=True,
                return_dict_in_generate=True,
            )
            steps = model.compute_transition_scores(
                found.sequences, found.scores, found.get("beam_indices"), normalize_logits=beams == 1
            )
            sequences, scores = found.sequences.tolist(), steps.tolist()
        outputs = [row[1 : row.index(_T5_END) if _T5_END in row else None] for row in sequences]
        scored = [(row, fmean(score[: len(row) - len(prefix) + 1])) for row, score in zip(outputs, scores, strict=True)]
        return [scored[start : start + beams] for start in range(0, len(scored), beams)]

    def encode(self, role: Role, inputs: Sequence[Ids], segments: Sequence[Ids]) -> tuple[np.ndarray, np.ndarray]:
        with self._running():
            model = self._model(role, transformers.AutoModel)
            output = model(**self._batch(inputs), token_type_ids=self._padded(segments))
            return output.last_hidden_state.float().cpu().numpy(), output.pooler_output.float().cpu().numpy()

    def _model(self, role: Role, kind: Any) -> Any:
        if role not in self._models:
            model = kind.from_pretrained(self._store.original(role), dtype=self._dtype, local_files_only=True)
            if adapter := self._store.adapter(role):
                merge_adapter(model, adapter)
            self._models[role] = self._placed(model).eval()
        return self._models[role]

    def _placed(self, model: Any) -> Any:
        if self.on_gpu:
            require_room(model.get_memory_footprint())
        try:
            return model.to(self._device)
        except torch.OutOfMemoryError as error:
            raise GpuMemoryError("it has too little memory") from error

    def _padded(self, rows: Sequence[Ids]) -> torch.Tensor:
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=_PAD).to(self._device)

    def _batch(self, rows: Sequence[Ids]) -> dict[str, torch.Tensor]:
        return {"input_ids": self._padded(rows), "attention_mask": self._padded([[1] * len(row) for row in rows])}

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            with torch.no_grad():
                yield
        except GpuError:
            raise
        except torch.OutOfMemoryError as error:
            raise BatchMemoryError("it has too little memory") from error
        except Exception as error:  # cuBLAS, cuDNN and the driver each report in their own way.
            if not self.on_gpu:
                raise
            self._models.clear()
            raise GpuError(cause_of(error)) from error
