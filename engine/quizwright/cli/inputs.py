"""Reads a command's FILE, which may be `-` for standard input."""

import getpass
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from quizwright.banks.reading import is_saved, parse_questions
from quizwright.biography import Infobox, parse_infoboxes, read_infoboxes
from quizwright.cli.console import Console
from quizwright.cli.flags import comma_list
from quizwright.core.errors import InputError, PasswordError
from quizwright.core.files import MAX_FILE_BYTES, decode_text, read_bytes
from quizwright.core.results import Biography, Quiz, Result
from quizwright.core.saved_format import from_json
from quizwright.documents import Document, read_document, read_text, select

_STDIN = "Standard input"


def document_flags(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a document, or - for standard input")
    part_flags(parser)


def documents_flags(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="one or more documents, or - for standard input")
    part_flags(parser)


def part_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("document").add_argument
    add("--pages", help="such as 3-9,12, counted from the file's first page")
    add("--sections", type=_numbers, metavar="NUMBERS", help="such as 2,4-6, as `text --list-sections` numbers them")
    add("--password", help="for a locked PDF (default: ask)")
    add("--notes", action="store_true", help="use the speaker notes of slides too")


def documents(arguments: Namespace, console: Console) -> list[Document]:
    """Each different document that the command names, in order."""
    names = list({name if name == "-" else os.path.realpath(name): name for name in arguments.files}.values())
    if names[1:] and (arguments.pages or arguments.sections):
        raise InputError(
            "--pages and --sections choose a part of one document, and there are several. Make a quiz of each part "
            "with -o NAME.json, and join them with `quizwright export A.json B.json -o OUT`."
        )
    return [document(name, arguments, console) for name in names]


def document(name: str, arguments: Namespace, console: Console) -> Document:
    """The part of the document that the flags choose. A locked PDF asks for its password if there is someone to ask."""
    if name == "-":
        whole = select(read_text(decode_text(_stdin(), _STDIN), name=_STDIN), pages=arguments.pages)
        return select(whole, sections=arguments.sections)
    password = arguments.password
    while True:
        try:
            whole = read_document(name, password=password, pages=arguments.pages, monitor=console.monitor)
            return select(whole, sections=arguments.sections, notes=arguments.notes)
        except PasswordError as error:
            if password is not None:
                raise
            if not sys.stdin.isatty():
                raise PasswordError(f"{error} Give it with --password.") from error
            password = getpass.getpass(f"Password for {name}: ")


def infoboxes(name: str) -> list[Infobox]:
    """Everyone in the file."""
    return parse_infoboxes(decode_text(_stdin(), _STDIN), name=_STDIN) if name == "-" else read_infoboxes(name)


def saved_result(name: str) -> Result | None:
    """What Quizwright saved in the file, or None if it is not a saved file."""
    data = read_bytes(Path(name)) if name.lower().endswith(".json") else b""
    return from_json(data, name) if b'"format_version"' in data else None


def saved_biography(name: str) -> Biography | None:
    """As `saved_result`, where only a biography will do."""
    saved = saved_result(name)
    if saved is not None and not isinstance(saved, Biography):
        raise InputError(f"{name} holds a {type(saved).__name__.lower()}. Choose an infobox or a saved biography.")
    return saved


def infobox(arguments: Namespace) -> Infobox:
    """The only person in the file, or the one that `--person` names or numbers."""
    name = _STDIN if arguments.file == "-" else arguments.file
    boxes = infoboxes(arguments.file)
    if arguments.person is not None:
        wanted = arguments.person.casefold()
        chosen = [box for number, box in enumerate(boxes, 1) if wanted in (str(number), box.name.casefold())]
    else:
        chosen = boxes
    if len(chosen) != 1:
        people = ", ".join(f"{number} {box.name}" for number, box in enumerate(boxes[:20], 1))
        raise InputError(
            f"{name} holds: {people}{' and more' if len(boxes) > 20 else ''}. "
            + "".join(f"{notice} " for notice in boxes[0].notices)
            + "Choose one by number or name with --person, or write them all with `quizwright batch --task bio`."
        )
    return chosen[0]


def result(name: str) -> Result:
    """A saved result of any kind, or a bank's questions."""
    data, shown = _contents(name)
    return from_json(data, shown) if is_saved(data, shown) else parse_questions(data, name=shown)


def questions(name: str) -> Quiz:
    """The questions of a saved quiz or of a bank."""
    data, shown = _contents(name)
    return parse_questions(data, name=shown)


def _contents(name: str) -> tuple[bytes, str]:
    return (_stdin(), _STDIN) if name == "-" else (read_bytes(Path(name)), name)


def _stdin() -> bytes:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if not data:
        raise InputError(f"{_STDIN} is empty. Pipe some text in, or name a file.")
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{_STDIN} is over the limit of {MAX_FILE_BYTES / 1e6:,.0f} MB. Give a part of it.")
    return data


def _numbers(text: str) -> list[int]:
    ranges = [part.split("-") for part in comma_list(text)]
    if not all(len(ends) <= 2 and all(end.strip().isdecimal() and len(end) < 7 for end in ends) for ends in ranges):
        raise ArgumentTypeError(f"{text!r} is not a list of numbers such as 2,4-6")
    return [number for ends in ranges for number in range(int(ends[0]), int(ends[-1]) + 1)]
