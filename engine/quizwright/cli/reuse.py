"""The commands for questions that already exist: in saved files, in banks and in a document."""

from argparse import Namespace
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from quizwright.banks import OwnQuestion, merge_quizzes, own_questions
from quizwright.banks.checking import checked_keeping_doubt
from quizwright.cli import flags, inputs
from quizwright.cli.console import Console
from quizwright.cli.flags import Commands, add_command, engine_flags
from quizwright.cli.outputs import Outputs, output_flags
from quizwright.core.errors import InputError
from quizwright.core.results import Quiz, Result


def add_commands(commands: Commands) -> None:
    summary = "Write a saved result in another format, or merge quizzes and question banks."
    add = add_command(commands, "export", summary, _export, output_flags, inputs.part_flags, engine_flags).add_argument
    add("files", nargs="+", metavar="FILE", help="saved JSON, Moodle XML, GIFT or Aiken, or - for standard input")
    add("--check-against", metavar="DOCUMENT", help="check every question against this document")

    summary = "Make a quiz of the questions that a document itself sets."
    groups = (inputs.document_flags, output_flags, engine_flags)
    add = add_command(commands, "questions", summary, _questions, *groups).add_argument
    add("--list", action="store_true", help="print them as they stand, with no model and no checking")


def _export(arguments: Namespace, console: Console) -> None:
    if not arguments.check_against and (arguments.pages or arguments.sections):
        raise InputError("--pages and --sections choose a part of a document. Name it with --check-against.")
    result: Result
    if arguments.files[1:] or arguments.check_against:
        result = merge_quizzes([inputs.questions(name) for name in arguments.files])
    else:
        result = inputs.result(arguments.files[0])
    outputs = Outputs(arguments, type(result), [*arguments.files, *filter(None, [arguments.check_against])])
    if arguments.check_against and isinstance(result, Quiz):
        result = _checked(result, arguments, console)
    outputs.deliver(result, console, is_saved=True)


def _checked(quiz: Quiz, arguments: Namespace, console: Console) -> Quiz:
    document, engine = inputs.document(arguments.check_against, arguments, console), flags.engine(arguments)
    questions = []
    for done, question in enumerate(quiz.questions):
        console.monitor.progress("Checking the questions", done / len(quiz.questions))
        questions.append(checked_keeping_doubt(question, partial(engine.check, document, monitor=console.monitor)))
    return replace(quiz, questions=tuple(questions))


def _questions(arguments: Namespace, console: Console) -> None:
    if arguments.list and arguments.output:
        raise InputError("--list only prints. To write the questions to a file, leave it out.")
    outputs = Outputs(arguments, Quiz, [arguments.file])
    document = inputs.document(arguments.file, arguments, console)
    if not arguments.list:
        outputs.deliver(flags.engine(arguments).own_questions(document, monitor=console.monitor), console)
        return
    found = own_questions(document)
    console.clear()
    console.say(f"Questions that {document.name} sets: {len(found)}.")
    for number, question in enumerate(found, 1):
        print(_listed(number, question, with_key=arguments.copy != "pupil"), end="\n\n")


def _listed(number: int, question: OwnQuestion, *, with_key: bool) -> str:
    lines = [f"{number}. {question.stem}" + (f" (page {question.page})" if question.page else "")]
    lines += [f"   {letter}. {option}" for letter, option in zip(ascii_uppercase, question.options, strict=False)]
    return "\n".join(lines + [f"   Answer: {question.key}"] * bool(with_key and question.key))
