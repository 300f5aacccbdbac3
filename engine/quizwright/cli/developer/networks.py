"""`quizwright train` and `quizwright evaluate` for the published networks, which load only when one is run."""

import shutil
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import get_args

from quizwright.cli.console import Console
from quizwright.cli.developer.figures import Figures, add_data_command
from quizwright.cli.flags import Commands
from quizwright.core.errors import InputError, OutputError
from quizwright.core.files import check_writable
from quizwright.models.device import Device

NETWORKS = {
    "refnet": "RefNet, the quiz's eard-rnn",
    "summary-rnn": "the query summariser, the summary's eard-rnn",
    "biography-rnn": "the bifocal network, the biography's eard-rnn",
    "seq2seq": "the attention LSTM on a sentence",
    "seq2seq-paragraph": "the attention LSTM on a sentence and its paragraph",
    "bert-qg": "BERT-QG",
    "bert-sqg": "BERT-SQG",
}


def add_commands(train: Commands, evaluate: Commands) -> None:
    for name, title in NETWORKS.items():
        summary = f"Train {title}. A stopped run resumes."
        add = add_data_command(train, name, summary, partial(_train, name), _device_flag).add_argument
        add(
            "-o",
            "--output",
            type=Path,
            default=Path(f"{name}.safetensors"),
            metavar="FILE",
            help="default: %(default)s",
        )
        add("--install", action="store_true", help="use the result from now on, in place of the shipped weights")
        add("--published", action="store_true", help="the published full-size settings, which need a GPU")
        add("--start-from", type=Path, metavar="FILE", help="train these weights further, with their settings")
        add("--set", action="append", default=[], metavar="NAME=VALUE", help="change a setting; may be repeated")
        add("--seed", type=int, default=0, help="default: %(default)s")

        summary = f"BLEU, METEOR and ROUGE of {title}."
        add = add_data_command(evaluate, name, summary, partial(_evaluate, name), _device_flag).add_argument
        add("--weights", type=Path, metavar="FILE", help="default: the weights that the method uses")
        add("--beams", type=int, nargs="+", default=[1, 3, 5], metavar="N", help="default: 1 3 5")
        splits = ("valid", "test") if name.endswith("-rnn") else ("valid", "test", "dev")
        add("--split", choices=splits, default="dev" if name == "refnet" else "test", help="default: %(default)s")


def _device_flag(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--device", choices=get_args(Device), default="auto", help="default: a CUDA GPU if there is one, else the CPU")


def _train(name: str, arguments: Namespace, console: Console) -> Figures:
    from quizwright.baselines.networks.settings import PUBLISHED, SHIPPED
    from quizwright.baselines.networks.weights import load_network, own_path
    from quizwright.lab.training.networks import train_network

    if arguments.published and arguments.start_from:
        raise InputError("--start-from keeps its file's settings, so it cannot go with --published. Leave one out.")
    check_writable(arguments.output)
    start = load_network(name, console.monitor, arguments.start_from) if arguments.start_from else None
    settings = start.settings if start else (PUBLISHED if arguments.published else SHIPPED)[name]
    record = train_network(
        name,
        settings.changed(arguments.set),
        arguments.data,
        arguments.output,
        seed=arguments.seed,
        device=arguments.device,
        start=start,
        limit=arguments.limit,
        monitor=console.monitor,
    )
    console.say(f"Wrote {arguments.output}.")
    if arguments.install:
        _install(arguments.output, own_path(name))
        console.say(f"Installed it as {own_path(name)}. Delete that file to go back to the shipped weights.")
    return record


def _install(weights: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if weights.resolve() != target.resolve():
            shutil.copyfile(weights, target)
    except OSError as error:
        raise OutputError(f"{target} could not be written ({error.strerror}). Copy {weights} there.") from error


def _evaluate(name: str, arguments: Namespace, console: Console) -> Figures:
    from quizwright.baselines.networks.weights import load_network
    from quizwright.baselines.networks.writers import choose_device
    from quizwright.lab.evaluation.networks import evaluate_network

    network = load_network(name, console.monitor, arguments.weights).to(choose_device(arguments.device))
    return evaluate_network(
        name, network, arguments.data, arguments.split, arguments.beams, limit=arguments.limit, monitor=console.monitor
    )
