"""One pass over each stage's examples, one a step, resuming from a checkpoint."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Generic, Protocol, TypeVar

import torch
from safetensors.torch import save_file

from quizwright.core.files import replacing
from quizwright.core.monitor import Monitor
from quizwright.lab.adapters.frozen import Matrices, Weights

_FIRST_RATE, _LAST_RATE = 4e-4, 1e-5
_WARM_UP_STEPS, _STEPS_PER_CHECKPOINT = 8, 10
# Two examples on one core each are faster than one on two. Each gradient is then a fixed number of steps old.
_WORKERS, _IN_FLIGHT = 2, 3
Gradients = tuple[float, Sequence[torch.Tensor]]
Example = TypeVar("Example", contravariant=True)


class Network(Protocol[Example]):
    matrices: Matrices

    def loss(self, example: Example, adapter: Weights) -> torch.Tensor: ...


def train_adapter(
    network: Network[Example], stages: Sequence[Sequence[Example]], output: Path, seed: int, monitor: Monitor
) -> None:
    """Write the adapter to `output`. The checkpoint stands beside it. A later stage learns at a lower rate."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    trainer = _Trainer(network, output)
    examples = list(chain(*stages))
    rates = [_rate(step, len(stage)) / number for number, stage in enumerate(stages, 1) for step in range(len(stage))]
    flying: deque[Future[Gradients]] = deque()
    losses = []
    with ThreadPoolExecutor(_WORKERS) as workers:
        for step in range(trainer.resume(), len(examples)):
            monitor.check()
            while len(flying) < _IN_FLIGHT and step + len(flying) < len(examples):
                flying.append(workers.submit(trainer.gradients, examples[step + len(flying)], trainer.snapshot()))
            loss, gradients = flying.popleft().result()
            trainer.step(gradients, rates[step])
            losses.append(loss)
            if (step + 1) % _STEPS_PER_CHECKPOINT == 0 or step + 1 == len(examples):
                trainer.save(step + 1)
                monitor.progress(f"Training: loss {sum(losses) / len(losses):.3f}", (step + 1) / len(examples))
                losses.clear()


def _rate(step: int, steps: int) -> float:
    return (_FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * step / steps) * min(1, (step + 1) / _WARM_UP_STEPS)


class _Trainer(Generic[Example]):
    def __init__(self, network: Network[Example], output: Path) -> None:
        self._network = network
        self._output, self._checkpoint = output, output.with_suffix(".checkpoint")
        self._adapter = network.matrices.new_adapter()
        self._optimizer = torch.optim.AdamW(self._adapter.values(), betas=(0.9, 0.98), weight_decay=0.0)

    def resume(self) -> int:
        """How many steps are done."""
        if not self._checkpoint.exists():
            return 0
        state = torch.load(self._checkpoint)
        for name, weight in self._adapter.items():
            weight.copy_(state["adapter"][name])
        self._optimizer.load_state_dict(state["optimizer"])
        return state["steps"]

    def snapshot(self) -> dict[str, torch.Tensor]:
        return {name: weight.clone().requires_grad_() for name, weight in self._adapter.items()}

    def gradients(self, example: Example, adapter: dict[str, torch.Tensor]) -> Gradients:
        loss = self._network.loss(example, self._network.matrices.with_gains(adapter))
        return loss.item(), torch.autograd.grad(loss, list(adapter.values()))

    def step(self, gradients: Sequence[torch.Tensor], rate: float) -> None:
        for weight, gradient in zip(self._adapter.values(), gradients, strict=True):
            weight.grad = gradient
        torch.nn.utils.clip_grad_norm_(self._adapter.values(), 1.0)
        self._optimizer.param_groups[0]["lr"] = rate
        self._optimizer.step()

    def save(self, steps: int) -> None:
        state = {"adapter": self._adapter, "optimizer": self._optimizer.state_dict(), "steps": steps}
        with replacing(self._checkpoint) as partial:
            torch.save(state, partial)
        with replacing(self._output) as partial:
            weights = self._network.matrices.with_gains(self._adapter)
            save_file({name: each.half() for name, each in weights.items()}, partial)
