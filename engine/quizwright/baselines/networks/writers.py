"""The trained networks as the tasks use them: text in, text out."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import torch
from torch import Tensor

from quizwright.baselines.networks import examples
from quizwright.baselines.networks.batch import Batch, Example
from quizwright.baselines.networks.examples import Case, Fields
from quizwright.baselines.networks.network import Network
from quizwright.baselines.networks.questions import question_input
from quizwright.baselines.networks.text import restore
from quizwright.baselines.networks.weights import load_network
from quizwright.core.errors import InputError, ModelError
from quizwright.core.monitor import Monitor

_SAME_NAME = ("seq2seq", "seq2seq-paragraph", "bert-qg", "bert-sqg")
QUESTION_NETWORKS = {"eard-rnn": "refnet"} | {name: name for name in _SAME_NAME}
_BATCH_ROWS = 32


def choose_device(device: str) -> str:
    if device == "cuda" and not torch.cuda.is_available():
        raise ModelError("The GPU cannot be used (PyTorch finds none). Choose the device cpu or auto.")
    return "cuda" if device != "cpu" and torch.cuda.is_available() else "cpu"


@torch.no_grad()
def write_texts(
    network: Network,
    inputs: Sequence[tuple[Example, str]],
    ending: str,
    beams: int,
    monitor: Monitor,
    write: Callable[[Batch, int], Tensor] | None = None,
) -> list[str]:
    """A sentence for each example, in the case and spacing of the text beside it. `write` replaces the network's."""
    if beams < 1:
        raise InputError(f"The number of beams must be 1 or more, not {beams}.")
    device = str(next(network.parameters()).device)
    order = sorted(range(len(inputs)), key=lambda index: len(inputs[index][0].source))
    texts = [""] * len(inputs)
    for start in range(0, len(order), _BATCH_ROWS):
        monitor.check()
        monitor.progress("Writing", start / len(order))
        rows = order[start : start + _BATCH_ROWS]
        batch = Batch([inputs[row][0] for row in rows], network.vocabulary, device)
        for row, tokens in zip(rows, batch.tokens((write or network.write)(batch, beams)), strict=True):
            texts[row] = restore(tokens, inputs[row][1], network.vocabulary.cased, ending)
    return texts


class _Writer:
    def __init__(self, name: str, device: str, monitor: Monitor) -> None:
        self._name, self._network = name, load_network(name, monitor).to(choose_device(device))
        # The task that calls a writer reports the progress of its whole job.
        self._monitor = replace(monitor, progress=lambda step, share: None)


class QuestionWriter(_Writer):
    def __init__(self, method: str, device: str, monitor: Monitor) -> None:
        if method not in QUESTION_NETWORKS:
            raise InputError(f"{method} is not a trained question writer. Choose from {', '.join(QUESTION_NETWORKS)}.")
        super().__init__(QUESTION_NETWORKS[method], device, monitor)

    def write(self, cases: Sequence[Case], beams: int = 3) -> list[str]:
        """A question for each (paragraph, sentence, answer)."""
        inputs = [(question_input(self._name, case, self._network.settings), f"{case[0]} {case[1]}") for case in cases]
        return write_texts(self._network, inputs, "?", beams, self._monitor)


class SummaryWriter(_Writer):
    def __init__(self, device: str, monitor: Monitor) -> None:
        super().__init__("summary-rnn", device, monitor)

    def write(self, cases: Sequence[tuple[str, str]], beams: int = 3) -> list[str]:
        """A sentence for each (query, passage). The shipped network reads a passage's first 60 tokens."""
        inputs = [(examples.summary_example(query, text, self._network.settings), text) for query, text in cases]
        return write_texts(self._network, inputs, ".", beams, self._monitor)


class BiographyWriter(_Writer):
    def __init__(self, device: str, monitor: Monitor) -> None:
        super().__init__("biography-rnn", device, monitor)

    def write(self, infoboxes: Sequence[Fields], beams: int = 3) -> list[str]:
        """A first sentence for each list of (field name, value)."""
        settings, known = self._network.settings, self._network.vocabulary.ids
        inputs = [
            (
                examples.biography_example(examples.wikibio_fields(fields, known), settings),
                " ".join(f"| {value}" for _, value in fields),
            )
            for fields in infoboxes
        ]
        return write_texts(self._network, inputs, ".", beams, self._monitor)
