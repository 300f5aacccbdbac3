"""Distils the checker: trains an adapter that makes the base model give the large one's verdicts on options."""

import math
from collections.abc import Sequence
from pathlib import Path

import torch

from quizwright.core.monitor import Monitor
from quizwright.lab.datasets import Figures, percent
from quizwright.lab.training.lora import LoraTrainer
from quizwright.lab.training.verdicts import Case, ask_checker, cases
from quizwright.languages.en.stand_ins import for_model
from quizwright.models.store import ModelStore
from quizwright.quiz.ranker import logit

_RATES = ((6e-4, 3e-4), (3e-4, 0.0))
# Training is quicker by a quarter if no gradient has to reach these layers of the encoder.
_FROZEN_LAYERS = 6
# In log-odds from a doubt's bar. How far beyond this a verdict lies does not matter.
_REACH = 3.0
# The checker misses about half of the options that are labelled right, so the labels move its verdicts a little.
_IF_RIGHT, _IF_WRONG = 0.8, -0.1
_ROWS_A_BATCH = 16


class _Student(LoraTrainer):
    """Learns the log-odds of "yes". `targets` has, for each prompt, the wanted value and that of its bar."""

    def __init__(
        self, base: Path, checkpoint: Path, seed: int, monitor: Monitor, targets: dict[str, tuple[float, float]]
    ) -> None:
        super().__init__(base, checkpoint, seed, monitor, frozen_layers=_FROZEN_LAYERS)
        self._targets, self._yes = targets, self._tokenizer.encode("yes")[0]

    def _loss(self, batch: Sequence[tuple[str, str]]) -> torch.Tensor:
        found = self._logits([prompt for prompt, _ in batch])
        wanted, bars = torch.tensor([self._targets[prompt] for prompt, _ in batch], device=found.device).T
        wanted = (wanted - bars).clamp(-_REACH, _REACH)
        errors = found - bars - wanted
        overshoots = (wanted.abs() == _REACH) & (errors * wanted > 0)
        return torch.nn.functional.smooth_l1_loss(errors.masked_fill(overshoots, 0), torch.zeros_like(errors))

    def _logits(self, prompts: Sequence[str]) -> torch.Tensor:
        start = torch.zeros(len(prompts), 1, dtype=torch.long, device=self._device)
        logits = self._model(**self._encoded(prompts), decoder_input_ids=start, use_cache=False).logits[:, 0]
        others = logits.index_fill(1, torch.tensor([self._yes], device=self._device), -math.inf)
        return logits[:, self._yes] - others.logsumexp(1)

    @torch.no_grad()
    def chances(self, prompts: Sequence[str]) -> dict[str, float]:
        ordered = sorted(prompts, key=len)
        batches = [ordered[start : start + _ROWS_A_BATCH] for start in range(0, len(ordered), _ROWS_A_BATCH)]
        found = torch.cat([self._logits(batch) for batch in batches]).sigmoid()
        return dict(zip(ordered, found.tolist(), strict=True))


def train_screener(store: ModelStore, data: Path, output: Path, rows: int, seed: int, monitor: Monitor) -> Figures:
    """Write `adapter.safetensors` in `output`. A stopped run goes on from the verdicts and the checkpoint there."""
    output.mkdir(parents=True, exist_ok=True)
    monitor.progress("Reading the data", 0)
    taught, held_out = cases(data, rows, seed)
    verdicts = ask_checker(store, [case.doubt.prompt for case in taught + held_out], output / "verdicts.json", monitor)
    targets = {
        for_model(case.doubt.prompt): (logit(verdicts[case.doubt.prompt]) + _nudge(case), logit(case.doubt.bar))
        for case in taught
    }
    student = _Student(store.original("drafter"), output / f"{rows}-seed{seed}.checkpoint", seed, monitor, targets)
    for epoch, rates in enumerate(_RATES, 1):
        student.train(f"Epoch {epoch}", [(prompt, "") for prompt in targets], rates)
        student.save_adapter(output / "adapter.safetensors")
    return _figures(held_out, verdicts, student.chances([for_model(case.doubt.prompt) for case in held_out]))


def _nudge(case: Case) -> float:
    """A label does not say which sentence makes an option right, so only the evidence's own doubt is raised."""
    return _IF_RIGHT * case.is_own if case.is_right else _IF_WRONG


def _figures(held_out: list[Case], verdicts: dict[str, float], guesses: dict[str, float]) -> Figures:
    guessed = [(case.doubt, guesses[for_model(case.doubt.prompt)]) for case in held_out]
    agrees = [(verdicts[doubt.prompt] > doubt.bar) == (guess > doubt.bar) for doubt, guess in guessed]
    clear = [doubt.is_clear(guess) for doubt, guess in guessed]
    return {
        "Held-out cases": len(held_out),
        "Verdicts that the screener alone gets (%)": percent(sum(agrees), len(agrees)),
        "Cases that it settles (%)": percent(sum(clear), len(clear)),
        "Verdicts that the cascade keeps (%)": percent(
            sum(same or not settled for same, settled in zip(agrees, clear, strict=True)), len(agrees)
        ),
    }
