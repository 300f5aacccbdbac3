"""Trains one of the published networks, from the data folder to its weight file."""

import hashlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from quizwright.baselines.networks.batch import Batch, Example
from quizwright.baselines.networks.network import Network
from quizwright.baselines.networks.pretrained import base_weights, word_pieces
from quizwright.baselines.networks.refnet import RefNet
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.weights import build, save_network
from quizwright.baselines.networks.writers import choose_device
from quizwright.core.errors import InputError
from quizwright.core.monitor import Monitor
from quizwright.lab.datasets import Figures, read_rows
from quizwright.lab.training.corpora import item, split_rows
from quizwright.lab.training.lexicon import learn_vocabulary, word_vectors
from quizwright.lab.training.loop import Trainer
from quizwright.lab.training.reward import reward_function, rewarded_loss

_VALIDATION_ROWS = 400


def train_network(
    name: str,
    settings: Settings,
    data: Path,
    output: Path,
    *,
    seed: int = 0,
    device: str = "auto",
    start: Network | None = None,
    limit: int | None = None,
    monitor: Monitor,
) -> Figures:
    """Write the best weights to `output`. The same call after a stop goes on from a checkpoint beside that file.

    Training begins from the network `start`, if there is one, and uses at most `limit` rows.
    """
    if settings.reward != "none" and (name != "refnet" or start is None):
        raise InputError("A reward refines a trained RefNet. Train refnet first, then give its file to --start-from.")
    device = choose_device(device)
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)
    if name.startswith("bert"):
        base_weights(settings.base, monitor)
    monitor.progress("Reading the data", 0)
    rows = _examples(name, settings, data, "train", limit)
    validation = _examples(name, settings, data, "valid", min(limit or _VALIDATION_ROWS, _VALIDATION_ROWS))
    network = _continued(name, settings, start, monitor) if start else _fresh(name, settings, rows, data, monitor)

    began_from = start and [float(weight.detach().sum()) for weight in start.trained().values()]
    run = repr((name, settings, seed, len(rows), network.vocabulary, began_from)).encode()
    checkpoint = output.with_name(f"{output.stem}-{hashlib.sha256(run).hexdigest()[:8]}.checkpoint")
    trainer = Trainer(network.to(device), _loss(network), checkpoint, seed, monitor)
    trainer.train(rows, validation)
    record: Figures = {
        "Training rows": len(rows),
        "Seed": seed,
        "Steps": trainer.progress.step,
        "Best step": trainer.progress.best_step,
        "Validation loss": round(trainer.progress.best_loss, 3),
        "CPU minutes": round(trainer.progress.cpu_s / 60, 1),
        "Trained weights": sum(weight.numel() for weight in network.trained().values()),
    }
    save_network(name, network, output, record)
    checkpoint.unlink()
    return record


def _examples(name: str, settings: Settings, data: Path, split: str, limit: int | None) -> list[Example]:
    rows = split_rows(name, data, split)[:limit]
    examples = [item(name, row, settings).example for row in rows]
    kept = [example for example in examples if 0 < len(example.target) <= settings.target_tokens]
    if not kept:
        raise InputError(f"{data} has no {split} rows for {name}. Lay it out as docs/developers/networks.md describes.")
    return kept


def _fresh(name: str, settings: Settings, rows: Sequence[Example], data: Path, monitor: Monitor) -> Network:
    # WikiBio and Debatepedia are in lower case, so every network learns its capitals from SQuAD's paragraphs.
    paragraphs = sorted({row["context"] for row in read_rows(data / "squad", "train")})
    pieces = sorted(word_pieces().get_vocab()) if name.startswith("bert") else []
    network = build(name, settings, learn_vocabulary(rows, settings, paragraphs, pieces), monitor)
    if not pieces:
        vectors = word_vectors(network.vocabulary, settings.embedding, monitor)
        network.words.weight.data[:, : vectors.shape[1]] = vectors
    return network


def _continued(name: str, settings: Settings, start: Network, monitor: Monitor) -> Network:
    network = build(name, settings, start.vocabulary, monitor)
    try:
        network.load_state_dict(start.state_dict())
    except RuntimeError as error:
        raise InputError("A network's sizes cannot change once it is trained. Set only how it is trained.") from error
    return network


def _loss(network: Network) -> Callable[[Batch], Tensor]:
    if isinstance(network, RefNet) and network.settings.reward != "none":
        return partial(rewarded_loss, network, reward=reward_function(network.settings.reward))
    return network.loss
