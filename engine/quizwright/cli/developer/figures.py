"""What the commands of `train` and `evaluate` share. Each imports its part of `quizwright.lab` only when it runs."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from quizwright.cli.console import Console
from quizwright.cli.flags import Commands, Flags, add_command
from quizwright.core.errors import InputError, QuizwrightError

Figures = Mapping[str, float | int | str]
Measure = Callable[[Namespace, Console], Figures]


def add_lab_command(commands: Commands, name: str, summary: str, measure: Measure, *groups: Flags) -> ArgumentParser:
    """A command that prints the figures that `measure` gives."""
    return add_command(commands, name, summary, partial(_print_figures, measure), *groups)


def add_data_command(commands: Commands, name: str, summary: str, measure: Measure, *groups: Flags) -> ArgumentParser:
    """A lab command that reads the folder of public data, which it gets as `data`."""
    return add_lab_command(commands, name, summary, partial(_with_data, measure), _data_flags, *groups)


def _data_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, nargs="?", metavar="FOLDER", help="the public data")
    add("--data", type=Path, metavar="FOLDER", help="another way to give FOLDER")
    add("--limit", type=int, metavar="N", help="use at most N texts or rows of each set")


def _with_data(measure: Measure, arguments: Namespace, console: Console) -> Figures:
    arguments.data = arguments.data or arguments.folder
    if not arguments.data or not arguments.data.is_dir():
        raise InputError(
            f"{arguments.data or 'FOLDER'} is not a folder. Give the data that docs/developers/evaluation.md describes."
        )
    if arguments.limit is not None and arguments.limit < 1:
        raise InputError(f"--limit must be 1 or more, not {arguments.limit}.")
    return measure(arguments, console)


def _print_figures(measure: Measure, arguments: Namespace, console: Console) -> None:
    if getattr(sys, "frozen", False):
        raise QuizwrightError("Training and evaluation are not part of the packaged app. Run them from the source.")
    try:
        figures = measure(arguments, console)
    except ModuleNotFoundError as error:
        raise QuizwrightError(
            f"This command needs {error.name}. Install the `evaluate` extra: pip install 'quizwright[evaluate]'"
        ) from error
    console.clear()
    width = max(map(len, figures), default=0)
    for name, value in figures.items():
        print(f"{name:{width}}  {value}")
