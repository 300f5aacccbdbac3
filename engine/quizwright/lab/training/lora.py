"""Trains a LoRA adapter on a T5 model in named stages, resuming from a checkpoint."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import save_file
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, BatchEncoding

from quizwright.core.files import replacing
from quizwright.core.monitor import Monitor
from quizwright.lab.training.examples import Example
from quizwright.lab.training.layers import add_lora

BATCH_ROWS = 8
_GENERATED_ROWS = 32
_WARM_UP_STEPS = 10
_STEPS_PER_CHECKPOINT = 20


class LoraTrainer:
    """Holds the model, the optimiser and how far each stage has come."""

    def __init__(self, base: Path, checkpoint: Path, seed: int, monitor: Monitor) -> None:
        torch.manual_seed(seed)
        self._seed, self._checkpoint, self._monitor = seed, checkpoint, monitor
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self._tokenizer = AutoTokenizer.from_pretrained(base)
        # Dropout stays off (eval mode): it slows a CPU, and no row is seen more than twice.
        self._model = AutoModelForSeq2SeqLM.from_pretrained(base).eval()
        add_lora(self._model, in_int8=self._device == "cpu")
        self._model.to(self._device)
        self._weights = {name: weight for name, weight in self._model.named_parameters() if weight.requires_grad}
        self._optimizer = torch.optim.AdamW(self._weights.values(), weight_decay=0.0, fused=True)
        self._steps_done: dict[str, int] = {}
        if checkpoint.exists():
            state = torch.load(checkpoint, map_location=self._device)
            self._model.load_state_dict(state["weights"], strict=False)
            self._optimizer.load_state_dict(state["optimizer"])
            self._steps_done = state["steps_done"]

    def train(self, stage: str, examples: Sequence[Example], rates: tuple[float, float]) -> None:
        """One pass over the examples, with a learning rate that falls from the first of `rates` to the second."""
        batches = self._batches(examples, random.Random(f"{self._seed} {stage}"))
        losses: list[float] = []
        for step in range(self._steps_done.get(stage, 0), len(batches)):
            self._monitor.check()
            rate = rates[0] + (rates[1] - rates[0]) * step / len(batches)
            losses.append(self._step(batches[step], rate * min(1, (step + 1) / _WARM_UP_STEPS)))
            self._steps_done[stage] = step + 1
            if (step + 1) % _STEPS_PER_CHECKPOINT == 0 or step + 1 == len(batches):
                self._save_checkpoint()
                self._monitor.progress(f"{stage}: loss {sum(losses) / len(losses):.3f}", (step + 1) / len(batches))
                losses.clear()

    def generate(self, prompts: Sequence[str]) -> list[str]:
        """The model's greedy output for each prompt, as trained so far."""
        outputs: dict[str, str] = {}
        by_length = sorted(prompts, key=len)
        for start in range(0, len(by_length), _GENERATED_ROWS):
            self._monitor.check()
            self._monitor.progress("drafting", start / len(by_length))
            batch = by_length[start : start + _GENERATED_ROWS]
            ids = self._model.generate(**self._encoded(batch), max_new_tokens=32, do_sample=False)
            outputs.update(zip(batch, self._tokenizer.batch_decode(ids, skip_special_tokens=True), strict=True))
        return [outputs[prompt] for prompt in prompts]

    def save_adapter(self, path: Path) -> None:
        """Write `<module>.lora_A` and `<module>.lora_B` for each adapted module, in half precision."""
        tensors = {name: weight.detach().half().cpu() for name, weight in self._weights.items()}
        with replacing(path) as partial:
            save_file(tensors, partial)

    def _batches(self, examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
        by_length = sorted(examples, key=lambda example: len(self._tokenizer.encode(example[0])) + rng.random())
        batches = [by_length[start : start + BATCH_ROWS] for start in range(0, len(by_length), BATCH_ROWS)]
        rng.shuffle(batches)
        return batches

    def _encoded(self, texts: Sequence[str]) -> BatchEncoding:
        return self._tokenizer(list(texts), padding=True, return_tensors="pt").to(self._device)

    def _loss(self, batch: Sequence[Example]) -> torch.Tensor:
        inputs, targets = map(self._encoded, zip(*batch, strict=True))
        labels = targets.input_ids.masked_fill(targets.attention_mask == 0, -100)
        return self._model(**inputs, labels=labels, use_cache=False).loss

    def _step(self, batch: Sequence[Example], rate: float) -> float:
        loss = self._loss(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._weights.values(), 1.0)
        self._optimizer.param_groups[0]["lr"] = rate
        self._optimizer.step()
        self._optimizer.zero_grad()
        return loss.item()

    def _save_checkpoint(self) -> None:
        state = {"weights": self._weights, "optimizer": self._optimizer.state_dict(), "steps_done": self._steps_done}
        with replacing(self._checkpoint) as partial:
            torch.save(state, partial)
