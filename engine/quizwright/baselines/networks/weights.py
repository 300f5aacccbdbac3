"""Weight files. Each holds a network's trained weights in half precision, with its settings and its vocabulary."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

import platformdirs
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from quizwright.baselines.networks.bert import BertQG, BertSQG
from quizwright.baselines.networks.biographer import Biographer
from quizwright.baselines.networks.network import Network
from quizwright.baselines.networks.pretrained import base_weights, word_pieces
from quizwright.baselines.networks.refnet import RefNet
from quizwright.baselines.networks.seq2seq import Seq2Seq
from quizwright.baselines.networks.settings import Settings
from quizwright.baselines.networks.summariser import Summariser
from quizwright.baselines.networks.vocabulary import Vocabulary
from quizwright.core.assets import asset_path
from quizwright.core.errors import InputError, ModelError
from quizwright.core.files import write_atomically
from quizwright.core.monitor import Monitor

VARIABLE = "QUIZWRIGHT_NETWORKS"
_RECURRENT: dict[str, type[Network]] = {
    "refnet": RefNet,
    "summary-rnn": Summariser,
    "biography-rnn": Biographer,
    "seq2seq": Seq2Seq,
    "seq2seq-paragraph": Seq2Seq,
}


def build(name: str, settings: Settings, vocabulary: Vocabulary, monitor: Monitor) -> Network:
    """The network before any training of ours."""
    if name in _RECURRENT:
        return _RECURRENT[name](settings, vocabulary)
    base = base_weights(settings.base, monitor)
    return (BertQG if name == "bert-qg" else BertSQG)(settings, vocabulary, base, word_pieces().get_vocab())


def own_path(name: str) -> Path:
    """Where a user's own weights go. They are used in place of the shipped ones."""
    folder = os.environ.get(VARIABLE) or platformdirs.user_data_path("Quizwright", False) / "networks"
    return Path(folder) / f"{name}.safetensors"


def save_network(name: str, network: Network, path: Path, record: Mapping[str, float | int | str]) -> None:
    """`record` says how it was trained."""
    tensors = {key: weight.detach().half().cpu().contiguous() for key, weight in network.trained().items()}
    about = {"name": name, "settings": asdict(network.settings), "record": record, **asdict(network.vocabulary)}
    write_atomically(path, save(tensors, {"quizwright": json.dumps(about, ensure_ascii=False, separators=(",", ":"))}))


def load_network(name: str, monitor: Monitor, path: Path | None = None) -> Network:
    """The network in `path`, or else the user's own, or else the shipped one; on the CPU and ready to write."""
    advice = f"Train it with `quizwright train {name} --data FOLDER --install`."
    path = path or next(filter(Path.is_file, (own_path(name), asset_path(f"networks/{name}.safetensors"))), None)
    if path is None or not path.is_file():
        raise ModelError(f"The {name} network has no weights at {path or own_path(name)}. {advice}")
    try:
        with safe_open(path, "pt") as file:
            about = json.loads(file.metadata()["quizwright"])
            tensors = file.get_tensors()
        if about["name"] != name:
            raise ModelError(f"{path} holds the {about['name']} network, not {name}. {advice}")
        network = build(
            name, Settings(**about["settings"]), Vocabulary(tuple(about["words"]), about["written"]), monitor
        )
        with torch.no_grad():
            for key, weight in network.trained().items():
                weight.copy_(tensors[key].view_as(weight))
    except (OSError, SafetensorError, KeyError, TypeError, ValueError, RuntimeError, InputError) as error:
        raise ModelError(f"{path} is damaged, or is not a weight file of this version. {advice}") from error
    return network.eval()
