"""The pretrained BERTs that the networks start from. Both have the same uncased word pieces."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from quizwright.core.errors import ModelError
from quizwright.core.monitor import Monitor
from quizwright.models.catalogue import CATALOGUE, WEIGHTS, ModelSource
from quizwright.models.store import ModelStore
from quizwright.models.store.download import fetch
from quizwright.models.store.folder import default_folder, working_in
from quizwright.models.store.streams import Meter

_BASES = {
    # Not the MiniLM that gives sentence vectors: its training data holds SQuAD's questions.
    "minilm": CATALOGUE["relevance"],
    "bert-base": ModelSource(
        "google-bert/bert-base-uncased",
        "86b5e0934494bd15c9632b12f734a8a67f723594",
        {WEIGHTS: 440_449_768},
        {WEIGHTS: "68d45e234eb4a928074dfd868cead0219ab85354cc53d20e772753c6bb9169d3"},
    ),
}
_OLD_NAMES = {"gamma": "weight", "beta": "bias"}


def base_weights(base: str, monitor: Monitor) -> Mapping[str, Tensor]:
    """The weights by name, such as `embeddings.word_embeddings.weight`. They are fetched if they are not installed."""
    _fetched(_BASES["minilm"], "tokenizer.json", monitor)
    path = _fetched(_BASES[base], WEIGHTS, monitor)
    try:
        tensors = load_file(path)
    except (OSError, SafetensorError) as error:
        raise ModelError(f"{path} is damaged. Delete it and try again.") from error
    names = {name: name.removeprefix("bert.").rpartition(".") for name in tensors}
    return {f"{module}.{_OLD_NAMES.get(last, last)}": tensors[name] for name, (module, _, last) in names.items()}


@cache
def word_pieces() -> Tokenizer:
    """Call `base_weights` first, which fetches it."""
    tokenizer = ModelStore().tokenizer("relevance")
    tokenizer.no_truncation()
    return tokenizer


def _fetched(source: ModelSource, name: str, monitor: Monitor) -> Path:
    path = default_folder() / "original" / source.name / name
    if not path.is_file():
        with working_in(default_folder(), monitor):
            path.parent.mkdir(parents=True, exist_ok=True)
            size = source.weights.get(name)
            meter = Meter(monitor, f"Downloading {source.repository}", source.weights_bytes)
            fetch(source.repository, source.revision, path, meter, size=size, sha256=source.sha256[name])
    return path
