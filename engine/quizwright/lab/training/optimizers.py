"""The optimisers of the published networks, and Muon, which needs far fewer steps than they do."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from quizwright.baselines.networks.network import Network

# Jordan and others (2024) tuned this quintic to push every singular value towards 1 in five steps.
_QUINTIC = (3.4445, -4.7750, 2.0315)
_MOMENTUM = 0.9


class Muon(torch.optim.Optimizer):
    """Momentum, orthogonalised and scaled to the size of Adam's updates.

    PyTorch's own Muon multiplies in bfloat16, which most CPUs only emulate.
    """

    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        group = self.param_groups[0]
        for matrix in (matrix for matrix in group["params"] if matrix.grad is not None):
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            update = _orthogonal(matrix.grad.lerp(momentum.lerp_(matrix.grad, 1 - _MOMENTUM), _MOMENTUM))
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.sub_(update, alpha=group["lr"] * 0.2 * max(matrix.shape) ** 0.5)


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=_QUINTIC[1], alpha=_QUINTIC[2]), matrix, beta=_QUINTIC[0])
    return matrix


def optimizers(network: Network) -> list[torch.optim.Optimizer]:
    """Muon takes only the hidden matrices. Adam takes the embeddings, the output layer and the vectors."""
    settings, weights = network.settings, network.trained()
    if settings.optimizer != "muon":
        kind = torch.optim.SGD if settings.optimizer == "sgd" else torch.optim.AdamW
        return [kind(weights.values(), weight_decay=settings.weight_decay, fused=True)]
    tables = {f"{name}.weight" for name, module in network.named_modules() if isinstance(module, nn.Embedding)}
    hidden = [name for name, weight in weights.items() if weight.dim() == 2 and len(weight) > 1]
    hidden = [name for name in hidden if name not in tables and name != "output.weight"]
    others = [weight for name, weight in weights.items() if name not in hidden]
    return [
        Muon([weights[name] for name in hidden], settings.weight_decay),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=settings.weight_decay, fused=True),
    ]
