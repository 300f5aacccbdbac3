"""The command that lists a document's key terms."""

from argparse import Namespace
from dataclasses import replace

from quizwright.cli import flags, inputs
from quizwright.cli.console import Console
from quizwright.cli.outputs import Outputs, output_flags
from quizwright.core.errors import InputError
from quizwright.core.results import Glossary, Quiz, kind_name
from quizwright.glossary.matching import matching_quiz


def add_commands(commands: flags.Commands) -> None:
    groups = (inputs.part_flags, flags.glossary_flags, output_flags, flags.engine_flags)
    add = flags.add_command(
        commands, "glossary", "List a text's key terms, with definitions.", _glossary, *groups
    ).add_argument
    add("file", metavar="FILE", help="a document, a saved glossary, or - for standard input")
    add("--matching", action="store_true", help="write the terms as a quiz of matching questions")


def _glossary(arguments: Namespace, console: Console) -> None:
    options = flags.glossary_options(arguments)
    outputs = Outputs(arguments, Quiz if arguments.matching else Glossary, [arguments.file])
    glossary = saved = inputs.saved_result(arguments.file)
    if glossary is None:
        document = inputs.document(arguments.file, arguments, console)
        glossary = flags.engine(arguments).glossary(document, options, monitor=console.monitor)
    if not isinstance(glossary, Glossary):
        raise InputError(
            f"{arguments.file} holds a {kind_name(type(glossary))}. Choose a document or a saved glossary."
        )
    if arguments.matching:
        quiz = matching_quiz(glossary)
        outputs.deliver(replace(quiz, notices=(*glossary.notices, *quiz.notices)), console)
    else:
        outputs.deliver(glossary, console, is_saved=saved is not None)
