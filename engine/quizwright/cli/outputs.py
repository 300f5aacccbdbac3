"""Where a command's result goes: the files named with -o, or else standard output."""

import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from quizwright.cli import flags
from quizwright.cli.console import Console
from quizwright.cli.keeping import write_keeping
from quizwright.core.doubts import screened
from quizwright.core.errors import OutputError, QuizwrightError
from quizwright.core.results import Exportable, Result, RevisionSheet, items_in, kind_name
from quizwright.core.saved_format import to_json
from quizwright.export import FORMAT_OF_SUFFIX, FORMATS, as_text, format_for, render

_SAVED_FORMAT = "json"


def output_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add(
        "-o",
        "--output",
        type=Path,
        action="append",
        default=[],
        metavar="OUT",
        help=f"a file to write; may repeat. {', '.join(FORMAT_OF_SUFFIX)} name the format (default: print)",
    )
    add("--format", type=str.lower, choices=FORMATS, help="the format of an OUT whose name does not say it")
    flags.export_flags(parser)


class Outputs:
    """Refuses a wrong output when it is made, so that no long work is wasted. `inputs` are the files being read."""

    def __init__(self, arguments: Namespace, kind: type[Exportable], inputs: Sequence[str]) -> None:
        paths: list[Path] = arguments.output
        if arguments.format and not paths:
            suffix = FORMATS[arguments.format].suffix
            raise OutputError(f"--format {arguments.format} needs a file to write. Add -o NAME{suffix}.")
        meant = _meant_by_format(paths, arguments.format)
        self._formats = {path: format_for(path, arguments.format if path in meant else None, kind) for path in paths}
        self._options = flags.export_options(arguments)
        self._leave_out = arguments.leave_out
        for path in paths:
            refuse_if_read(path, inputs)

    def deliver(self, result: Result, console: Console, *, is_saved: bool = False) -> None:
        """Write every output that can be written. If one fails, a result that is not yet saved is kept as JSON."""
        shown = self._screened(result, console)
        self._publish(shown, console, is_empty=not items_in(shown), is_saved=is_saved, to_rescue=[result])

    def deliver_sheet(
        self, parts: Sequence[Result], join: Callable[[Sequence[Result]], RevisionSheet], console: Console
    ) -> None:
        """As `deliver`, for the sheet that `join` makes of the parts."""
        sheet = join([self._screened(part, console) for part in parts])
        self._publish(sheet, console, is_empty=not sheet.parts, is_saved=False, to_rescue=parts)

    @contextmanager
    def rescuing(self, console: Console) -> Iterator[list[Result]]:
        """A list for what is finished so far. If the rest of the work fails or is stopped, that is kept as JSON."""
        finished: list[Result] = []
        try:
            yield finished
        except (QuizwrightError, KeyboardInterrupt):
            for result in finished:
                console.say(self._rescue(result, f"The {kind_name(type(result))}, as far as it got,"))
            raise

    def _screened(self, result: Result, console: Console) -> Result:
        console.clear()
        shown, doubts = screened(result, self._leave_out, with_reasons=self._options.copy != "pupil")
        for notice in (*result.notices, *doubts):
            console.say(notice)
        return shown

    def _publish(
        self, shown: Exportable, console: Console, *, is_empty: bool, is_saved: bool, to_rescue: Sequence[Result]
    ) -> None:
        if not self._formats and not is_empty:
            print(as_text(shown, self._options))
        failures, written = [], []
        for path, format in self._formats.items():
            if is_empty and format != _SAVED_FORMAT:
                console.say(f"{path} was not written: there is nothing to put in it.")
                continue
            try:
                # A saved file that is made from another may hold the teacher's review, so nothing may replace it.
                self._write(shown, path, console, replaceable=not (is_saved and format == _SAVED_FORMAT))
                written.append(format)
            except OutputError as error:
                failures.append(str(error))
        if failures and not is_saved and _SAVED_FORMAT not in written:
            failures += map(self._rescue, to_rescue)
        if failures:
            raise OutputError("\n".join(failures))

    def _write(self, result: Exportable, path: Path, console: Console, *, replaceable: bool) -> None:
        data, notices = render(result, path, format=self._formats[path], options=self._options)
        for notice in notices:
            console.say(f"{path}: {notice}")
        if kept := write_keeping(path, data, replaceable=replaceable):
            console.say(f"{path} held other work, which is kept as {kept}")
        console.say(f"Wrote {path}")

    def _rescue(self, result: Result, name: str = "The result") -> str:
        try:
            with tempfile.NamedTemporaryFile(prefix="quizwright-", suffix=".json", delete=False) as file:
                file.write(to_json(result))
        except OSError:
            print(as_text(result, self._options))
            return f"{name} could not be saved elsewhere either, so it has been printed."
        return f"{name} is kept in {file.name}. Write it with: quizwright export {file.name} -o OUT"


def refuse_if_read(path: Path, inputs: Sequence[str | Path]) -> None:
    if path.exists() and any(Path(name).exists() and path.samefile(name) for name in inputs):
        raise OutputError(f"{path} is a file being read, and would be lost. Choose another name for -o.")


def _meant_by_format(paths: list[Path], format: str | None) -> list[Path]:
    """The outputs that --format is for: those whose names say no format, or else those with its suffix, or else all."""
    unnamed = [path for path in paths if path.suffix.lower() not in FORMAT_OF_SUFFIX]
    fitting = [path for path in paths if format and path.suffix.lower() == FORMATS[format].suffix]
    return unnamed or fitting or paths
