"""`quizwright train` and `quizwright evaluate`. Their modules load late: they need torch or the `evaluate` extra."""

import shutil
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from quizwright.cli import flags, networks
from quizwright.cli.console import Console
from quizwright.cli.flags import Commands, add_command
from quizwright.core.errors import InputError, QuizwrightError
from quizwright.core.files import check_writable
from quizwright.core.options import DEFAULT_METHOD
from quizwright.models.store import ModelStore

Figures = Mapping[str, float | int | str]
_SPEED_PARTS = ("more", "torch", "peers", "book", "scale")


def add_commands(commands: Commands) -> None:
    names = commands.add_parser("train", help="Rebuild a shipped weight file.").add_subparsers(required=True)

    def adapter(name: str, summary: str, run: Callable[[Namespace, Console], None], output: Path) -> ArgumentParser:
        parser = add_command(names, name, f"{summary} A stopped run resumes.", run)
        parser.add_argument("--data", type=Path, required=True, metavar="FOLDER", help="the public data")
        kind = "FILE" if output.suffix else "FOLDER"
        parser.add_argument("-o", "--output", type=Path, default=output, metavar=kind, help="default: %(default)s")
        parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
        return parser

    add = adapter("drafter", "Train the drafter's adapter.", _drafter, Path("adapter.safetensors")).add_argument
    add("--share", type=float, default=1.0, help="train on this share of the rows, for a trial (default: 1)")
    adapter("judge", "Train the judge's adapter.", partial(_print, _judge), Path("judge"))
    add = adapter("screener", "Distil the checker.", partial(_print, _screener), Path("screener")).add_argument
    add("--rows", type=int, default=2800, metavar="N", help="how many verdicts to learn from (default: %(default)s)")
    add = add_command(names, "ranker", "Fit the ranker to the project's labels.", _ranker).add_argument
    add("-o", "--output", type=Path, default=Path("weights.json"), metavar="FILE", help="default: %(default)s")

    evaluations = commands.add_parser("evaluate", help="Measure a task on public data.").add_subparsers(required=True)

    def evaluation(name: str, summary: str, measure: Callable[[Namespace, Console], Figures]) -> ArgumentParser:
        parser = add_command(evaluations, name, summary, partial(_report, measure), flags.engine_flags)
        parser.add_argument("folder", type=Path, nargs="?", metavar="FOLDER", help="the public data")
        parser.add_argument("--data", type=Path, metavar="FOLDER", help="another way to give FOLDER")
        parser.add_argument("--limit", type=int, metavar="N", help="use at most N texts or rows of each set")
        return parser

    add = evaluation("quiz", "Yield, flaws, an independent reader's agreement, and SciQ F1@3.", _quiz).add_argument
    add("-o", "--output", type=Path, metavar="FOLDER", help="keep the quizzes here, and reuse any that are there")
    add("--texts", choices=("test", "development"), default="test", help="default: %(default)s")
    add("--no-refine", action="store_true", help="leave out the drafter's second pass")
    evaluation("stems", "BLEU, METEOR, ROUGE and Q-BLEU on SQuAD dev, before and after refining.", _stems)
    evaluation("summary", "Queries answered and declined, ROUGE and repetition.", _summary)
    evaluation("biography", "WikiBio BLEU-4, invented words and core fields.", _biography)
    add = evaluation("speed", "Load time, time to the first question and to all, memory, ratios.", _speed).add_argument
    add("--parts", nargs="*", choices=_SPEED_PARTS, default=_SPEED_PARTS, help="what else to time (default: all)")
    add = evaluation("batch", "Memory over a batch of the numbered texts.", _batch).add_argument
    add("--task", choices=("quiz", "summary"), default="quiz", help="default: %(default)s")
    networks.add_commands(names, evaluations, _report)


def _drafter(arguments: Namespace, console: Console) -> None:
    from quizwright.lab.training.drafter import train_drafter

    if not 0 < arguments.share <= 1:
        raise InputError(f"--share must be above 0 and at most 1, not {arguments.share}.")
    check_writable(arguments.output)
    store = _installed_store(console)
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


def _judge(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.training.judge import train_judge

    store = _installed_store(console)
    return train_judge(store, arguments.data, arguments.output, seed=arguments.seed, monitor=console.monitor)


def _screener(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.training.screener import train_screener

    store = _installed_store(console)
    return train_screener(store, arguments.data, arguments.output, arguments.rows, arguments.seed, console.monitor)


def _installed_store(console: Console) -> ModelStore:
    store = ModelStore(for_torch=True)
    store.install(console.monitor, ["t5-baseline"])
    return store


def _ranker(arguments: Namespace, console: Console) -> None:
    def fit(arguments: Namespace, console: Console) -> Figures:
        from quizwright.lab.training.ranker import train_ranker

        return train_ranker(arguments.output)

    _print(fit, arguments, console)


def _report(measure: Callable[[Namespace, Console], Figures], arguments: Namespace, console: Console) -> None:
    arguments.data = arguments.data or arguments.folder
    if not arguments.data or not arguments.data.is_dir():
        raise InputError(
            f"{arguments.data or 'FOLDER'} is not a folder. Give the data that docs/evaluation.md describes."
        )
    if arguments.limit is not None and arguments.limit < 1:
        raise InputError(f"--limit must be 1 or more, not {arguments.limit}.")
    _print(measure, arguments, console)


def _print(measure: Callable[[Namespace, Console], Figures], arguments: Namespace, console: Console) -> None:
    try:
        figures = measure(arguments, console)
    except ModuleNotFoundError as error:
        raise QuizwrightError(
            f"This command needs {error.name}. Install the `evaluate` extra: pip install 'quizwright[evaluate]'"
        ) from error
    console.clear()
    width = max(map(len, figures))
    for name, value in figures.items():
        print(f"{name:{width}}  {value}")


def _quiz(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.distractors import evaluate_distractors
    from quizwright.lab.evaluation.quiz import evaluate_quizzes, make_quizzes

    engine = flags.engine(arguments)
    made = make_quizzes(
        arguments.data,
        engine,
        arguments.output,
        texts=arguments.texts,
        limit=arguments.limit,
        method=arguments.method,
        refine=not arguments.no_refine,
        monitor=console.monitor,
    )
    if arguments.method != DEFAULT_METHOD:
        return evaluate_quizzes(made)
    models = engine._models(console.monitor)
    return evaluate_quizzes(made) | evaluate_distractors(arguments.data, models, limit=arguments.limit)


def _stems(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.stems import evaluate_stems

    _require_default_method(arguments)
    return evaluate_stems(arguments.data, flags.engine(arguments)._models(console.monitor), limit=arguments.limit)


def _summary(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.summary import evaluate_summary

    _require_default_method(arguments)
    return evaluate_summary(arguments.data, flags.engine(arguments)._models(console.monitor), limit=arguments.limit)


def _biography(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.biography import evaluate_biography

    _require_default_method(arguments)
    return evaluate_biography(arguments.data, limit=arguments.limit, monitor=console.monitor)


def _batch(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.batch import evaluate_batch

    engine = flags.engine(arguments)
    return evaluate_batch(
        arguments.data,
        engine,
        task=arguments.task,
        limit=arguments.limit,
        method=arguments.method,
        monitor=console.monitor,
    )


def _speed(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.speed import evaluate_speed

    _require_default_method(arguments)
    engine = {name: getattr(arguments, name) for name in ("device", "backend", "drafter", "allow_remote")}
    return evaluate_speed(arguments.data, engine, arguments.parts, arguments.limit or 10, console.monitor)


def _require_default_method(arguments: Namespace) -> None:
    if arguments.method != DEFAULT_METHOD:
        raise InputError(
            f"This evaluation measures only the method {DEFAULT_METHOD}, not {arguments.method}. "
            "`quizwright evaluate --help` lists the others."
        )
