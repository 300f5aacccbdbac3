"""The command that joins summaries, a glossary and a few questions in one hand-out."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from quizwright.banks import merge_quizzes
from quizwright.cli import flags, inputs
from quizwright.cli.console import Console
from quizwright.cli.keeping import write_keeping
from quizwright.cli.outputs import Outputs, output_flags
from quizwright.core.errors import InputError, OutputError
from quizwright.core.results import Biography, Glossary, Quiz, Result, RevisionSheet, Summary, kind_name
from quizwright.core.saved_format import to_json
from quizwright.documents import Document
from quizwright.saved import with_sources

_QUESTIONS = 5
_PARTS = ("summary", "glossary", "quiz")


def add_commands(commands: flags.Commands) -> None:
    summary = "Join summaries, a glossary and a few questions in one hand-out."
    groups = (
        inputs.part_flags,
        _summary_flags,
        flags.glossary_flags,
        flags.quiz_flags,
        output_flags,
        flags.engine_flags,
    )
    parser = flags.add_command(commands, "revision", summary, _revision, *groups)
    parser.set_defaults(count=_QUESTIONS)
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="saved summaries, glossaries and quizzes, and a document for the rest")
    add("--title", help="default: the first part's")
    add("--without", type=_parts, default=(), metavar="PARTS", help=f"any of {', '.join(_PARTS)}, with commas")
    add("--keep", type=Path, metavar="FOLDER", help="save each new part there, to review it in the window")


def _summary_flags(parser: ArgumentParser) -> None:
    flags.summary_flags(parser)
    parser.conflict_handler = "resolve"
    help = "a question to answer; may repeat (default: sum up the whole text)"
    parser.add_argument_group().add_argument("--query", action="append", metavar="TEXT", help=help)


def _parts(text: str) -> tuple[str, ...]:
    if not set(parts := flags.comma_list(text.lower())) <= set(_PARTS):
        raise ArgumentTypeError(f"{text!r} is not a list of {', '.join(_PARTS)}")
    return parts


def _revision(arguments: Namespace, console: Console) -> None:
    outputs = Outputs(arguments, RevisionSheet, arguments.files)
    saved = {name: inputs.saved_result(name) for name in arguments.files}
    documents = [name for name, result in saved.items() if result is None]
    parts = [result for result in saved.values() if result and kind_name(type(result)) not in arguments.without]
    if documents[1:] or any(isinstance(part, Biography) for part in parts):
        raise InputError(
            "A revision sheet takes one document, and any number of saved summaries, glossaries and quizzes."
        )
    if arguments.query and not documents:
        raise InputError("--query needs a document to answer from. Name one.")
    if documents:
        document = inputs.document(documents[0], arguments, console)
        tasks = list(_tasks(document, parts, arguments, console))
        _make_folder(arguments.keep)
        with outputs.rescuing(console) as finished:
            for name, task in tasks:
                parts.append(part := task())
                if arguments.keep:
                    _keep(with_sources(part, [document]), arguments.keep / f"{name}.json", console)
                else:
                    finished.append(part)
    outputs.deliver_sheet(parts, partial(_joined, title=arguments.title), console)


def _tasks(
    document: Document, saved: Sequence[Result], arguments: Namespace, console: Console
) -> Iterator[tuple[str, Callable[[], Result]]]:
    """A name and a task for each part that is wanted and was not given. A query always gets its summary."""
    engine, monitor = flags.engine(arguments), console.monitor
    wanted = set(_PARTS) - {*arguments.without, *(kind_name(type(part)) for part in saved)}
    for number, query in enumerate(arguments.query or ([""] if "summary" in wanted else []), 1):
        options = flags.summary_options(Namespace(**vars(arguments) | {"query": query}))
        yield f"summary-{number}", partial(engine.summary, document, options, monitor=monitor)
    if "glossary" in wanted:
        yield "glossary", partial(engine.glossary, document, flags.glossary_options(arguments), monitor=monitor)
    if "quiz" in wanted:
        yield "quiz", partial(engine.quiz, document, flags.quiz_options(arguments), monitor=monitor)


def _make_folder(folder: Path | None) -> None:
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{folder} cannot be made ({error.strerror}). Choose another folder for --keep.") from error


def _keep(part: Result, path: Path, console: Console) -> None:
    """A part that cannot be kept still goes on the sheet."""
    try:
        if kept := write_keeping(path, to_json(part), replaceable=True):
            console.say(f"{path} held other work, which is kept as {kept}")
        console.say(f"Wrote {path}")
    except OutputError as error:
        console.say(str(error))


def _joined(parts: Sequence[Result], *, title: str | None) -> RevisionSheet:
    glossaries = [part for part in parts if isinstance(part, Glossary)]
    quizzes = [part for part in parts if isinstance(part, Quiz)]
    entries = {(each.term, each.definition): each for glossary in glossaries for each in glossary.entries}
    return RevisionSheet(
        title=title or next((part.title for part in parts), ""),
        summaries=tuple(part for part in parts if isinstance(part, Summary)),
        glossary=replace(glossaries[0], entries=tuple(entries.values())) if glossaries else None,
        quiz=merge_quizzes(quizzes) if quizzes else None,
    )
