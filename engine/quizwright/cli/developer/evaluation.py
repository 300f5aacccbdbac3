"""The commands of `quizwright evaluate` that measure the tasks."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path

from quizwright.cli import flags
from quizwright.cli.console import Console
from quizwright.cli.developer.figures import Figures, Measure, add_data_command, add_lab_command
from quizwright.cli.flags import Commands
from quizwright.core.errors import InputError
from quizwright.core.options import DEFAULT_METHOD

_SPEED_PARTS = ("more", "torch", "book", "scale")
_T5_METHODS = ("t5-neighbours", "t5-entities")


def add_commands(evaluations: Commands) -> None:
    def evaluation(name: str, summary: str, measure: Measure) -> ArgumentParser:
        return add_data_command(evaluations, name, summary, measure, flags.engine_flags)

    add = evaluation("quiz", "Yield, flaws, and an independent reader's agreement.", _quiz).add_argument
    add("-o", "--output", type=Path, metavar="FOLDER", help="keep the quizzes here, and reuse any that are there")
    add("--texts", choices=("test", "development"), default="test", help="default: %(default)s")
    add("--no-refine", action="store_true", help="leave out the pass that mends drafts")
    evaluation("distractors", "F1@3 against the distractors that people wrote for SciQ.", _distractors)
    evaluation("stems", "BLEU, METEOR, ROUGE and Q-BLEU of questions for given answers, on SQuAD dev.", _stems)
    evaluation("summary", "Queries answered and declined, ROUGE and repetition.", _summary)
    evaluation("biography", "WikiBio BLEU-4, invented words and core fields.", _biography)
    add = evaluation("speed", "Load time, time to the first question and to all, memory, ratios.", _speed).add_argument
    add("--parts", nargs="*", choices=_SPEED_PARTS, help="what else to time (default: all)")
    add("--stock", type=Path, metavar="GGUF", help="instead, compare our quiz with this model's in llama-server")
    add("--texts", type=Path, nargs="+", metavar="FILE", help="with --stock: the texts (default: a medium one)")
    add("-o", "--output", type=Path, metavar="FOLDER", help="with --stock: keep both sides' quizzes here")
    add = evaluation("batch", "Memory over a batch of the numbered texts.", _batch).add_argument
    add("--task", choices=("quiz", "summary"), default="quiz", help="default: %(default)s")
    _add_labelling(evaluations)


def _add_labelling(evaluations: Commands) -> None:
    summary = "Shuffle several systems' saved quizzes into a blind labelling sheet for each text, and write the key."
    add = add_lab_command(evaluations, "sheet", summary, _sheet).add_argument
    add("systems", nargs="+", metavar="[NAME=]FOLDER", help="a system's saved quizzes, each named for its text")
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="gets sheets/ and key.jsonl")
    add("--texts", type=Path, metavar="FOLDER", help="the texts (default: the sources saved in the quizzes)")
    add("--seed", type=int, default=0, help="default: %(default)s")
    add = add_lab_command(evaluations, "labels", "Each system's figures, from labelled sheets.", _labels).add_argument
    add("key", type=Path, metavar="KEY", help="the key.jsonl that was written with the sheets")
    add("labels", type=Path, nargs="+", metavar="LABELS", help="files of labels, or folders of them")


def _sheet(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.blind import write_sheets

    systems: dict[str, Path] = {}
    for system in arguments.systems:
        name, _, folder = system.partition("=") if "=" in system else (Path(system).resolve().name, "", system)
        if name in systems:
            raise InputError(f"Two systems are called {name}. Name each, as in old=FOLDER new=FOLDER.")
        systems[name] = Path(folder)
    return write_sheets(systems, arguments.output, texts=arguments.texts, seed=arguments.seed)


def _labels(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.blind import score_labels

    return _in_columns(score_labels(arguments.key, arguments.labels))


def _in_columns(systems: Mapping[str, Figures]) -> Figures:
    columns = [{"System": system, **figures} for system, figures in systems.items()]
    width = max(len(str(value)) for column in columns for value in column.values())
    return {name: "  ".join(f"{column[name]:>{width}}" for column in columns) for name in columns[0]}


def _quiz(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.quiz import evaluate_quizzes, make_quizzes

    made = make_quizzes(
        arguments.data,
        flags.engine(arguments),
        arguments.output,
        texts=arguments.texts,
        limit=arguments.limit,
        method=arguments.method,
        refine=not arguments.no_refine,
        monitor=console.monitor,
    )
    return evaluate_quizzes(made)


def _distractors(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.distractors import evaluate_distractors

    _require_default_method(arguments)
    return evaluate_distractors(arguments.data, flags.engine(arguments)._models(console.monitor), limit=arguments.limit)


def _stems(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.stems import evaluate_stems, t5_stems, writers_stems

    if arguments.method in _T5_METHODS:
        models, write = flags.engine(arguments)._models(console.monitor, "t5-baseline"), t5_stems
    elif arguments.method == DEFAULT_METHOD:
        models, write = flags.engine(arguments)._models(console.monitor, "writer"), writers_stems
    else:
        raise InputError(
            f"This evaluation measures only the methods {', '.join((DEFAULT_METHOD, *_T5_METHODS))}, not "
            f"{arguments.method}. `quizwright evaluate --help` lists the others."
        )
    return evaluate_stems(arguments.data, models, write, limit=arguments.limit)


def _summary(arguments: Namespace, console: Console) -> Figures:
    from quizwright.lab.evaluation.summary import evaluate_summary

    _require_default_method(arguments)
    models = flags.engine(arguments)._models(console.monitor)
    return evaluate_summary(arguments.data, models, limit=arguments.limit)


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
    from quizwright.lab.evaluation.side_by_side import compare_with_stock
    from quizwright.lab.evaluation.speed import MEDIUM, evaluate_speed

    _require_default_method(arguments)
    engine = {name: getattr(arguments, name) for name in ("device", "backend", "drafter", "allow_remote")}
    count, monitor = arguments.limit or 10, console.monitor
    if not arguments.stock:
        if arguments.texts or arguments.output:
            raise InputError("--texts and --output belong to the comparison with llama-server. Add --stock GGUF.")
        parts = _SPEED_PARTS if arguments.parts is None else arguments.parts
        return evaluate_speed(arguments.data, engine, parts, count, monitor)
    if arguments.parts:
        raise InputError("--stock times only quizzes. Leave out --parts, or time those in a run of their own.")
    texts = arguments.texts or [arguments.data / "texts" / MEDIUM]
    return _in_columns(compare_with_stock(texts, engine, arguments.stock, count, arguments.output, monitor))


def _require_default_method(arguments: Namespace) -> None:
    if arguments.method != DEFAULT_METHOD:
        raise InputError(
            f"This evaluation measures only the method {DEFAULT_METHOD}, not {arguments.method}. "
            "`quizwright evaluate --help` lists the others."
        )
