"""The teacher's commands."""

from argparse import Namespace
from collections.abc import Callable

from quizwright.batch import BatchOptions, run_batch
from quizwright.batch.options import TaskOptions
from quizwright.cli import flags, inputs
from quizwright.cli.console import Console
from quizwright.cli.flags import Commands, add_command, engine_flags
from quizwright.cli.inputs import document_flags, documents_flags
from quizwright.cli.outputs import Outputs, output_flags
from quizwright.core.monitor import SILENT
from quizwright.core.results import Biography, Question, Quiz, Summary
from quizwright.documents import read_document
from quizwright.export import FORMATS

_BATCH_TASKS: dict[str, Callable[[Namespace], TaskOptions]] = {
    "quiz": flags.quiz_options,
    "summary": flags.summary_options,
    "glossary": flags.glossary_options,
    "bio": flags.biography_options,
}


def add_commands(commands: Commands) -> None:
    shared = (output_flags, engine_flags)
    add_command(commands, "quiz", "Write a checked quiz.", _quiz, documents_flags, flags.quiz_flags, *shared)
    add_command(
        commands, "summary", "Answer a query, or sum up a text.", _summary, document_flags, flags.summary_flags, *shared
    )

    add = add_command(commands, "bio", "Write a biography.", _biography, flags.biography_flags, *shared).add_argument
    add("file", metavar="FILE", help="an infobox or a table of people, or - for standard input")
    add("--person", help="a number from 1, or a name, if the file has several people")
    add("--article", metavar="DOCUMENT", help="a text about the person, whose own sentences may be added")

    add = add_command(commands, "text", "Print a document's text as it was read.", _text, document_flags).add_argument
    add("--list-sections", action="store_true", help="print the headings, numbered for --sections")

    groups = (
        flags.quiz_flags,
        flags.summary_flags,
        flags.glossary_flags,
        flags.biography_flags,
        flags.export_flags,
        engine_flags,
    )
    add = add_command(commands, "batch", "Run a task on every file in a folder.", _batch, *groups).add_argument
    add("folder", metavar="FOLDER", help="the documents; subfolders are included")
    add("-o", "--output", required=True, metavar="FOLDER", help="where the results go")
    add("--task", choices=_BATCH_TASKS, default="quiz", help="default: %(default)s")
    add("--format", type=flags.comma_list, default="moodle,pdf", help=f"any of {', '.join(FORMATS)}, with commas")
    add("--bank", action="store_true", help="also write one Moodle file, with a category for each document")
    add("--notes", action="store_true", help="use the speaker notes of slides too")


def _quiz(arguments: Namespace, console: Console) -> None:
    options, outputs = flags.quiz_options(arguments), Outputs(arguments, Quiz, arguments.files)
    documents = inputs.documents(arguments, console)
    written: list[Question] = []
    with outputs.rescuing(console) as finished:

        def keep(question: Question) -> None:
            written.append(question)
            finished[:] = [Quiz(title=documents[0].title, questions=tuple(written), language=documents[0].language)]
            console.say(f"Written: {question.stem}")

        asked_of = documents if documents[1:] else documents[0]
        quiz = flags.engine(arguments).quiz(asked_of, options, monitor=console.monitor, on_question=keep)
    outputs.deliver(quiz, console)


def _summary(arguments: Namespace, console: Console) -> None:
    options, outputs = flags.summary_options(arguments), Outputs(arguments, Summary, [arguments.file])
    document = inputs.document(arguments.file, arguments, console)
    outputs.deliver(flags.engine(arguments).summary(document, options, monitor=console.monitor), console)


def _biography(arguments: Namespace, console: Console) -> None:
    sources = [name for name in (arguments.file, arguments.article) if name]
    options, outputs = flags.biography_options(arguments), Outputs(arguments, Biography, sources)
    infobox = inputs.infobox(arguments)
    article = read_document(arguments.article, monitor=console.monitor) if arguments.article else None
    # The patterns alone are too quick to report on.
    monitor = console.monitor if options.fluent else SILENT
    outputs.deliver(flags.engine(arguments).biography(infobox, options, article=article, monitor=monitor), console)


def _text(arguments: Namespace, console: Console) -> None:
    document = inputs.document(arguments.file, arguments, console)
    for notice in document.notices:
        console.say(notice)
    console.clear()
    if not arguments.list_sections:
        print(document.text)
        return
    for number, section in zip(
        sorted(set(arguments.sections or range(len(document.sections)))), document.sections, strict=True
    ):
        page = next((f", page {paragraph.page}" for paragraph in section.paragraphs if paragraph.page), "")
        use = "" if section.teaching else " (not used unless chosen alone)"
        print(f"{number:4} {'  ' * (section.level - 1)}{section.heading or '(no heading)'}{page}{use}")


def _batch(arguments: Namespace, console: Console) -> int:
    formats = tuple(name.lower() for name in arguments.format)
    options = BatchOptions(
        task=_BATCH_TASKS[arguments.task](arguments),
        formats=formats,
        export=flags.export_options(arguments),
        bank=arguments.bank,
        leave_out=arguments.leave_out,
        notes=arguments.notes,
    )
    report = run_batch(flags.engine(arguments), arguments.folder, arguments.output, options, monitor=console.monitor)
    console.clear()
    print(report.text)
    return int(any(file.status == "failed" for file in report.files))
