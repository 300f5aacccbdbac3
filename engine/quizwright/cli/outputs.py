"""Where a command's result goes: the files named with -o, or else standard output."""

import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from quizwright.cli import flags
from quizwright.cli.console import Console
from quizwright.core.errors import OutputError
from quizwright.core.results import Quiz, Result
from quizwright.core.saved_format import to_json
from quizwright.export import FORMATS, as_text, export, format_for

_SELF_NAMING = (".pdf", ".xml", ".json", ".docx")


def output_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add(
        "-o",
        "--output",
        type=Path,
        action="append",
        default=[],
        metavar="OUT",
        help="a file to write; may repeat. .pdf, .xml (Moodle), .json and .docx name the format (default: print)",
    )
    add("--format", type=str.lower, choices=FORMATS, help="the format of an OUT whose name does not say it")
    flags.print_flags(parser)


class Outputs:
    """Refuses a wrong output when it is made, so that no long work is wasted."""

    def __init__(self, arguments: Namespace, kind: type[Result]) -> None:
        paths: list[Path] = arguments.output
        if arguments.format and not paths:
            suffix = FORMATS[arguments.format].suffix
            raise OutputError(f"--format {arguments.format} needs a file to write. Add -o NAME{suffix}.")
        unnamed = [path for path in paths if path.suffix.lower() not in _SELF_NAMING] or paths
        self._formats = {path: format_for(path, arguments.format if path in unnamed else None, kind) for path in paths}
        self._options = flags.export_options(arguments)
        source = Path(arguments.file)
        for path in paths:
            if path.exists() and source.exists() and path.samefile(source):
                raise OutputError(f"{path} is the file being read, and would be lost. Choose another name for -o.")

    def deliver(self, result: Result, console: Console, *, is_saved: bool = False) -> None:
        """Write every output that can be written. If one fails, a result that is not yet saved is kept as JSON."""
        for notice in result.notices:
            console.say(notice)
        is_empty = not (result.questions if isinstance(result, Quiz) else result.sentences)
        if not self._formats and not is_empty:
            console.clear()
            print(as_text(result))
        failures = []
        for path, format in self._formats.items():
            if is_empty and format != "json":
                console.say(f"{path} was not written: there is nothing to put in it.")
                continue
            try:
                for notice in export(result, path, format=format, options=self._options):
                    console.say(f"{path}: {notice}")
                console.say(f"Wrote {path}")
                is_saved |= format == "json"
            except OutputError as error:
                failures.append(str(error))
        if failures:
            raise OutputError("\n".join(failures + ([] if is_saved else [_rescue(result)])))


def _rescue(result: Result) -> str:
    try:
        with tempfile.NamedTemporaryFile(prefix="quizwright-", suffix=".json", delete=False) as file:
            file.write(to_json(result))
    except OSError:
        print(as_text(result))
        return "The result could not be saved elsewhere either, so it has been printed."
    return f"The result is kept in {file.name}. Write it with: quizwright export {file.name} -o OUT"
