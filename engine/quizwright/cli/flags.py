"""The flags that several commands share, and the options that they stand for."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace, _SubParsersAction
from collections.abc import Callable
from typing import Any, get_args

from quizwright.cli.console import Console
from quizwright.core.errors import InputError
from quizwright.core.options import (
    BIOGRAPHY_LENGTHS,
    CHOICE_COUNTS,
    DEFAULT_METHOD,
    DEMANDS,
    GLOSSARY_ORDERS,
    QUIZ_METHODS,
    READING_LEVELS,
    SUMMARY_LAYOUTS,
    SUMMARY_METHODS,
    BiographyOptions,
    GlossaryOptions,
    QuizOptions,
    SummaryOptions,
)
from quizwright.core.results import QUESTION_TYPES
from quizwright.engine import Engine
from quizwright.export import ExportOptions
from quizwright.models.device import BackendName, Device

Commands = _SubParsersAction
Flags = Callable[[ArgumentParser], None]


def add_command(
    commands: Commands, name: str, summary: str, run: Callable[[Namespace, Console], int | None], *groups: Flags
) -> ArgumentParser:
    # An abbreviated flag in someone's script would break as soon as a later flag began the same way.
    parser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
    parser.set_defaults(run=run)
    for add in groups:
        add(parser)
    return parser


def comma_list(text: str) -> tuple[Any, ...]:
    return tuple(part.strip() for part in text.split(",") if part.strip())


def quiz_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("quiz").add_argument
    add("-n", "--count", type=int, default=QuizOptions.count, help="how many questions (default: %(default)s)")
    add("--types", type=comma_list, default=QuizOptions.types, help=f"any of {', '.join(QUESTION_TYPES)}, with commas")
    add("--focus", type=comma_list, default=(), metavar="TERMS", help="terms or topics, with commas")
    add("--objective", action="append", default=[], metavar="TEXT", help="a learning objective to focus on; may repeat")
    add("--demand", choices=DEMANDS, default=QuizOptions.demand, help="what to test (default: %(default)s)")
    add("--choices", type=int, choices=CHOICE_COUNTS, default=QuizOptions.choices, help="options (default: 4)")
    add("--seed", type=int, default=QuizOptions.seed, help="the same seed gives the same quiz (default: %(default)s)")


def quiz_options(arguments: Namespace) -> QuizOptions:
    return QuizOptions(
        count=arguments.count,
        types=arguments.types,
        focus=(*arguments.focus, *filter(None, map(str.strip, arguments.objective))),
        demand=arguments.demand,
        choices=arguments.choices,
        seed=arguments.seed,
        method=arguments.method,
    )


def summary_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("summary").add_argument
    add("--query", default="", metavar="TEXT", help="the question to answer (default: sum up the whole text)")
    add("--sentences", type=int, default=SummaryOptions.sentences, metavar="N", help="at most (default: %(default)s)")
    add("--layout", choices=SUMMARY_LAYOUTS, default=SummaryOptions.layout, help="default: %(default)s")
    add("--level", choices=READING_LEVELS, default=SummaryOptions.level, help="easy is reworded for weaker readers")
    add(
        "--rewrite",
        action=BooleanOptionalAction,
        default=SummaryOptions.rewrite,
        help="write the summary (default), or quote the source's own sentences",
    )


def summary_options(arguments: Namespace) -> SummaryOptions:
    return SummaryOptions(
        query=arguments.query,
        sentences=arguments.sentences,
        rewrite=arguments.rewrite,
        layout=arguments.layout,
        level=arguments.level,
        method=arguments.method,
    )


def glossary_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("glossary").add_argument
    add("--entries", type=int, default=GlossaryOptions.count, metavar="N", help="how many terms (default: %(default)s)")
    add("--terms", type=comma_list, default=(), help="your own terms, with commas; these come first")
    add("--order", choices=GLOSSARY_ORDERS, default=GlossaryOptions.order, help="default: %(default)s")


def glossary_options(arguments: Namespace) -> GlossaryOptions:
    if arguments.method != DEFAULT_METHOD:
        raise InputError(f"A glossary cannot be written by the method {arguments.method}. Leave out --method.")
    return GlossaryOptions(count=arguments.entries, terms=arguments.terms, order=arguments.order)


def biography_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("biography").add_argument
    add("--length", choices=BIOGRAPHY_LENGTHS, default=BiographyOptions.length, help="default: %(default)s")
    add("--pronoun", choices=("he", "she", "they"), help="default: he or she only if the infobox gives it")
    add("--fluent", action="store_true", help="let the language model join short sentences; slower")


def biography_options(arguments: Namespace) -> BiographyOptions:
    return BiographyOptions(
        length=arguments.length, pronoun=arguments.pronoun, fluent=arguments.fluent, method=arguments.method
    )


def export_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("PDF and Word").add_argument
    add("--paper", type=str.lower, choices=("a4", "letter"), default=ExportOptions.paper, help="default: %(default)s")
    add("--copy", choices=("both", "pupil", "teacher"), default=ExportOptions.copy, help="default: %(default)s")
    add("--versions", type=int, default=ExportOptions.versions, metavar="N", help="up to 4 shuffled versions")
    add("--large-print", action="store_true", help="18-point type")
    add("--word-bank", action="store_true", help="list the missing words of the blanks on the pupils' sheet")
    add = parser.add_argument_group("any format").add_argument
    add("--evidence", action="store_true", help="add what each sentence or definition rests on")
    add(
        "--leave-out",
        type=_statuses,
        default=(),
        metavar="WHICH",
        help="questions, sentences or definitions: doubt, unchecked or doubt,unchecked",
    )


def _statuses(text: str) -> tuple[Any, ...]:
    if not set(statuses := comma_list(text.lower())) <= {"doubt", "unchecked"}:
        raise ArgumentTypeError(f"{text!r} is not doubt, unchecked or doubt,unchecked")
    return statuses


def export_options(arguments: Namespace) -> ExportOptions:
    return ExportOptions(
        paper=arguments.paper,
        copy=arguments.copy,
        versions=arguments.versions,
        large_print=arguments.large_print,
        word_bank=arguments.word_bank,
        evidence=arguments.evidence,
    )


def engine_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("models").add_argument
    methods = f"a quiz: {', '.join(QUIZ_METHODS)}; a summary or biography: {', '.join(SUMMARY_METHODS)}"
    drafters = "another model to write questions: a GGUF file, a Hugging Face name or folder, or http://HOST:PORT#MODEL"
    add("--method", choices=QUIZ_METHODS, default=DEFAULT_METHOD, metavar="NAME", help=f"{methods} (default: eard)")
    add("--device", choices=get_args(Device), default="auto", help="default: a GPU if one works, else the CPU")
    add("--backend", choices=get_args(BackendName), default="auto", help="default: torch on a GPU, else ctranslate2")
    add("--drafter", metavar="MODEL", help=drafters)
    add("--allow-remote", action="store_true", help="let a --drafter on another computer be sent the document's text")


def engine(arguments: Namespace) -> Engine:
    return Engine(
        device=arguments.device,
        backend=arguments.backend,
        drafter=arguments.drafter,
        allow_remote=arguments.allow_remote,
    )
