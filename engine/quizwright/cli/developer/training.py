"""The commands of `quizwright train` that rebuild the default's weights and the T5 baseline's."""

import shutil
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from quizwright.cli.console import Console
from quizwright.cli.developer.figures import Figures, add_lab_command
from quizwright.cli.flags import Commands
from quizwright.core.errors import InputError
from quizwright.core.files import check_writable
from quizwright.engine import Engine
from quizwright.models.catalogue import CATALOGUE, Role
from quizwright.models.store import ModelStore

_LESSONS, _PAIRS, _LABELS = "writer/lessons.txt", "checker/pairs.txt", "judge/labels.jsonl"


def add_commands(train: Commands) -> None:
    _add_lessons(_add_adapter_command(train, "writer", "the writer's", _writer))
    parser = _add_adapter_command(train, "checker", "the checker's", _checker)
    _add_lessons(parser)
    parser.add_argument("--pairs", type=Path, metavar="FILE", help=f"default: assets/{_PAIRS}")
    _add_labels(parser)

    parser = add_lab_command(train, "judge", "Fit the judge's heads to labelled drafts and options.", _judge)
    _add_labels(parser)
    _add_output(parser, "heads.safetensors")

    parser = _add_adapter_command(train, "drafter", "the T5 baselines'", _drafter)
    _add_data(parser)
    parser.add_argument("--share", type=float, default=1.0, help="train on this share of the rows (default: 1)")


def _add_adapter_command(
    train: Commands, name: str, whose: str, run: Callable[[Namespace, Console], Figures]
) -> ArgumentParser:
    parser = add_lab_command(train, name, f"Train {whose} adapter. A stopped run resumes.", run)
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    _add_output(parser, "adapter.safetensors")
    return parser


def _add_lessons(parser: ArgumentParser) -> None:
    parser.add_argument("--lessons", type=Path, metavar="FILE", help=f"default: assets/{_LESSONS}")


def _add_data(parser: ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, required=True, metavar="FOLDER", help="the public data")


def _add_labels(parser: ArgumentParser) -> None:
    _add_data(parser)
    parser.add_argument("--labels", type=Path, metavar="FILE", help=f"default: assets/{_LABELS}")


def _add_output(parser: ArgumentParser, name: str) -> None:
    parser.add_argument("-o", "--output", type=Path, default=Path(name), metavar="FILE", help="default: %(default)s")


def _writer(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.adapters.training import train_adapter
    from quizwright.lab.writer.lessons import read_lessons
    from quizwright.lab.writer.network import Network

    check_writable(arguments.output)
    lessons = read_lessons(_given_or_ours(arguments.lessons, _LESSONS))
    train_adapter(Network(_published("writer", console)), [lessons], arguments.output, arguments.seed, console.monitor)
    console.say(f"Wrote {arguments.output}.")
    return {"Lessons": len(lessons), "Items": sum(len(lesson.replies) for lesson in lessons)}


def _checker(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.adapters.training import train_adapter
    from quizwright.lab.checker.claims import in_steps, read_labelled, read_pairs
    from quizwright.lab.checker.network import Network
    from quizwright.lab.writer.lessons import read_lessons

    check_writable(arguments.output)
    lessons = read_lessons(_given_or_ours(arguments.lessons, _LESSONS))
    pairs = read_pairs(_given_or_ours(arguments.pairs, _PAIRS), lessons)
    drafts = read_labelled(_given_or_ours(arguments.labels, _LABELS), arguments.data / "texts")
    stages = [in_steps(claims, arguments.seed) for claims in (pairs, drafts)]
    train_adapter(Network(_published("checker", console)), stages, arguments.output, arguments.seed, console.monitor)
    console.say(f"Wrote {arguments.output}.")
    return {"Pairs": len(pairs) // 2, "Labelled drafts": len(drafts)}


def _judge(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.judge.fitting import fit_judge

    check_writable(arguments.output)
    labels = _given_or_ours(arguments.labels, _LABELS)
    figures = fit_judge(labels, arguments.data / "texts", arguments.output, Engine()._models(console.monitor))
    console.say(f"Wrote {arguments.output}.")
    return figures


def _drafter(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.training.drafter import train_drafter

    if not 0 < arguments.share <= 1:
        raise InputError(f"--share must be above 0 and at most 1, not {arguments.share}.")
    check_writable(arguments.output)
    store = ModelStore(for_torch=True)
    store.install(console.monitor, ["t5-baseline"])
    work = arguments.output.with_name(f"{arguments.output.stem}-seed{arguments.seed}-share{arguments.share:g}")
    adapter = train_drafter(
        store.original("t5-baseline"),
        arguments.data,
        work,
        seed=arguments.seed,
        share=arguments.share,
        monitor=console.monitor,
    )
    shutil.copyfile(adapter, arguments.output)
    console.say(f"Wrote {arguments.output}. The checkpoint is in {work}.")
    return {}


def _published(role: Role, console: Console) -> Path:
    """An ordinary install deletes the published weights once it has converted them."""
    store = ModelStore(sources=CATALOGUE | {role: replace(CATALOGUE[role], keeps_weights=True)})
    store.install(console.monitor, [role])
    return store.original(role)


def _given_or_ours(given: Path | None, name: str) -> Path:
    from quizwright.lab.datasets import lab_file

    path = given or lab_file(name)
    if not path.is_file():
        raise InputError(f"{path} is not a file. Check its name and folder.")
    return path
