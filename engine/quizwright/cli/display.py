"""The command that puts people on a sheet for the classroom wall."""

import re
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from anyascii import anyascii

from quizwright.biography import write_biography
from quizwright.cli import flags, inputs
from quizwright.cli.console import Console
from quizwright.cli.keeping import write_keeping
from quizwright.cli.outputs import refuse_if_read
from quizwright.core.errors import InputError
from quizwright.core.options import BIOGRAPHY_LENGTHS, BiographyOptions
from quizwright.core.results import Biography
from quizwright.export import PICTURE_SUFFIXES, DisplayCard, ExportOptions, format_for, render_display
from quizwright.export.paper.display import PER_PAGE, length_for


def add_commands(commands: flags.Commands) -> None:
    summary = "Put people on a sheet for the wall, with key facts and pictures."
    add = flags.add_command(commands, "display", summary, _display).add_argument
    add("files", nargs="+", metavar="FILE", help="infoboxes, tables of people or saved biographies")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="the PDF to write")
    add("--per-page", type=int, choices=PER_PAGE, help="how many people on a page (default: 1 if alone, else 2)")
    add(
        "--picture",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a picture, or a folder of them; may repeat. With several people, each file is named after its person",
    )
    add("--length", choices=BIOGRAPHY_LENGTHS, help="default: short, or sentence with 4 on a page")
    add("--pronoun", choices=("he", "she", "they"), help="for everyone (default: as each infobox gives it)")
    add("--paper", type=str.lower, choices=("a4", "letter"), default=ExportOptions.paper, help="default: %(default)s")


def _display(arguments: Namespace, console: Console) -> None:
    path = arguments.output
    format_for(path, "display", Biography)
    refuse_if_read(path, [*arguments.files, *arguments.picture])
    options = BiographyOptions(length=arguments.length or length_for(arguments.per_page), pronoun=arguments.pronoun)
    people = [person for name in arguments.files for person in _people(name, options)]
    pictures = _pictures(arguments.picture, people)
    cards = [DisplayCard(person, picture) for person, picture in zip(people, pictures, strict=True)]
    data, notices = render_display(cards, arguments.per_page, ExportOptions(paper=arguments.paper))
    for notice in dict.fromkeys((*(notice for person in people for notice in person.notices), *notices)):
        console.say(notice)
    if arguments.picture and (without := [card.biography.title for card in cards if not card.picture]):
        console.say(f"No picture is named after {', '.join(without)}.")
    if kept := write_keeping(path, data, replaceable=True):
        console.say(f"{path} held other work, which is kept as {kept}")
    console.say(f"Wrote {path}")


def _people(name: str, options: BiographyOptions) -> list[Biography]:
    if saved := inputs.saved_biography(name):
        return [saved]
    return [write_biography(infobox, options) for infobox in inputs.infoboxes(name)]


def _pictures(paths: Sequence[Path], people: Sequence[Biography]) -> list[Path | None]:
    """Each person's picture. None is guessed, since a wrong face on a wall is worse than no face."""
    if len(paths) == len(people) == 1 and not paths[0].is_dir():
        return [paths[0]]
    names = [_letters(person.title) for person in people]
    found: dict[str, Path] = {}
    for path in paths:
        if not path.is_dir() and _letters(path.stem) not in names:
            raise InputError(
                f"{path} is no folder, and is named after none of these people. "
                f"Name each picture after its person, such as “{people[0].title}.jpg”."
            )
        for file in _files(path):
            name = _letters(file.stem)
            if name in names and (names.count(name) > 1 or found.setdefault(name, file) != file):
                raise InputError(f"Two people or two pictures have the name of {file}. Rename one of them.")
    return [found.get(name) for name in names]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.glob("*") if file.suffix.lower() in PICTURE_SUFFIXES)


def _letters(name: str) -> str:
    """ "Zoë Brontë" and `zoe_bronte` are the same name."""
    return re.sub(r"[\W_]", "", anyascii(name).casefold())
