"""The training loop of the published networks: seeded, resumable, and keeping the best weights."""

import io
import math
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor

from quizwright.baselines.networks.batch import Batch, Example
from quizwright.baselines.networks.network import Network
from quizwright.core.errors import Cancelled, ModelError
from quizwright.core.files import write_atomically
from quizwright.core.monitor import Monitor
from quizwright.lab.training.optimizers import optimizers

_LEAST_VALIDATIONS = 8
_CHECKPOINT_EVERY_S = 60
_WARM_UP_SHARE = 0.04
_HALVING_FROM_EPOCH = 8


@dataclass
class Progress:
    step: int = 0
    best_step: int = 0
    best_loss: float = math.inf
    cpu_s: float = 0.0


def batches_of(examples: Sequence[Example], size: int, rng: random.Random) -> list[list[Example]]:
    """Shuffled batches of rows of like length, which waste little work on padding."""
    ordered = sorted(examples, key=lambda row: (len(row.source) // 12, len(row.target) + 3 * rng.random()))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


class Trainer:
    """A run that is stopped and resumed from `checkpoint` ends with the same weights as one that is not."""

    def __init__(
        self, network: Network, loss: Callable[[Batch], Tensor], checkpoint: Path, seed: int, monitor: Monitor
    ) -> None:
        self._network, self._loss, self._checkpoint, self._seed, self._monitor = (
            network,
            loss,
            checkpoint,
            seed,
            monitor,
        )
        self._settings, self._weights = network.settings, network.trained()
        self._device = str(next(network.parameters()).device)
        self._optimizers = optimizers(network)
        self._best = self._snapshot()
        self.progress = Progress()
        if checkpoint.exists():
            self._resume()

    def train(self, rows: Sequence[Example], validation: Sequence[Example]) -> None:
        """Train to the end of the schedule, and leave the network with the weights of lowest validation loss."""
        progress, per_epoch = self.progress, math.ceil(len(rows) / self._settings.batch)
        steps = math.ceil(self._settings.epochs * per_epoch)
        interval = min(per_epoch, math.ceil(steps / _LEAST_VALIDATIONS))
        batches: list[list[Example]] = []
        saved = time.monotonic()
        while progress.step < steps:
            if self._monitor.should_stop():
                self._save()
                raise Cancelled
            began = time.process_time()
            epoch, index = divmod(progress.step, per_epoch)
            if not batches or not index:
                batches = batches_of(rows, self._settings.batch, random.Random(f"{self._seed} {epoch}"))
            self._monitor.progress(f"Epoch {epoch + 1}", progress.step / steps)
            self._step(batches[index], self._rate(steps, epoch))
            progress.step += 1
            if is_due := progress.step % interval == 0 or progress.step == steps:
                self._validate(validation, steps)
            progress.cpu_s += time.process_time() - began
            if is_due or time.monotonic() - saved > _CHECKPOINT_EVERY_S:
                self._save()
                saved = time.monotonic()
        self._network.load_state_dict(self._best, strict=False)
        self._network.eval()

    def _rate(self, steps: int, epoch: int) -> float:
        rate, share = self._settings.rate, (self.progress.step + 0.5) / steps
        if self._settings.schedule == "linear":
            return rate * min(share / _WARM_UP_SHARE, (1 - share) / (1 - _WARM_UP_SHARE))
        return rate / 2 ** max(0, epoch + 2 - _HALVING_FROM_EPOCH) if self._settings.schedule == "halving" else rate

    def _step(self, rows: Sequence[Example], rate: float) -> None:
        torch.manual_seed(random.Random(f"{self._seed} step {self.progress.step}").getrandbits(63))
        self._network.train()
        self._network.zero_grad()
        self._loss(Batch(rows, self._network.vocabulary, self._device)).backward()
        if not torch.nn.utils.clip_grad_norm_(self._weights.values(), self._settings.clip).isfinite():
            raise ModelError(f"Training diverged at step {self.progress.step}. Try a lower rate, with --set rate=N.")
        for optimizer in self._optimizers:
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()

    @torch.no_grad()
    def _validate(self, rows: Sequence[Example], steps: int) -> None:
        self._network.eval()
        torch.manual_seed(self._seed)
        batches = batches_of(rows, self._settings.batch, random.Random(0))
        total = sum(
            len(part) * self._loss(Batch(part, self._network.vocabulary, self._device)).item() for part in batches
        )
        loss, progress = total / len(rows), self.progress
        if loss < progress.best_loss:
            self._best, progress.best_loss, progress.best_step = self._snapshot(), loss, progress.step
        self._monitor.notice(
            f"Step {progress.step} of {steps}: validation loss {loss:.3f}, after {progress.cpu_s / 60:.1f} CPU minutes."
        )

    def _snapshot(self) -> dict[str, Tensor]:
        return {name: weight.detach().clone() for name, weight in self._weights.items()}

    def _save(self) -> None:
        state = {"weights": self._weights, "best": self._best, "progress": asdict(self.progress)}
        torch.save(state | {"optimizers": [each.state_dict() for each in self._optimizers]}, buffer := io.BytesIO())
        write_atomically(self._checkpoint, buffer.getvalue())

    def _resume(self) -> None:
        try:
            state = torch.load(self._checkpoint, map_location=self._device)
            self._network.load_state_dict(state["weights"], strict=False)
            for optimizer, saved in zip(self._optimizers, state["optimizers"], strict=True):
                optimizer.load_state_dict(saved)
            self._best, self.progress = state["best"], Progress(**state["progress"])
        except Exception as error:  # Unpickling raises whatever it meets.
            raise ModelError(f"{self._checkpoint} is damaged. Delete it to train from the start.") from error
        self._monitor.notice(f"Going on from step {self.progress.step} in {self._checkpoint}.")
