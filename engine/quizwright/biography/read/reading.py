"""Finds the people in a file or in pasted text, whichever form it has."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from quizwright.biography.infobox import ACCEPTED_FORMS, Infobox, tidy
from quizwright.biography.read.grid import csv_grid
from quizwright.biography.read.lines import read_lines
from quizwright.biography.read.records import read_json
from quizwright.biography.read.tables import Person, has_heading_row, read_grid
from quizwright.biography.read.templates import UNREAD
from quizwright.biography.read.workbook import excel_grids
from quizwright.biography.roles import role_of
from quizwright.core.errors import InputError
from quizwright.core.files import StrPath, decode_text, read_bytes

SUFFIXES = (".txt", ".wiki", ".wikitext", ".md", ".json", ".csv", ".tsv", ".xlsx")
_PERSONAL_ROLES = {
    *("birth_date", "birth_place", "birth_name", "death_date", "occupation", "nationality", "education", "spouse"),
    *("term_start", "reign", "position", "instrument", "service_years"),
}
# A terminal's colours, a chat window's code fence, and a comment line.
_WRAPPING = re.compile(r"(?m)\x1b\[[\d;]*m|\x00|^[ \t]*(?:```|// ).*")
_PERSONAL_KINDS = re.compile(
    r"(?i)person|biography|officeholder|royalty|writer|scientist|philosopher|player|artist"
    r"|leader|astronaut|saint"
)


def read_infoboxes(path: StrPath) -> list[Infobox]:
    """Each person in a file, in order. Raises `InputError` if there is none."""
    path = Path(path)
    name, data, suffix = str(path), read_bytes(path), path.suffix.casefold()
    if suffix == ".xlsx":
        return _in_workbook(data, name)
    if data.startswith((b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise InputError(f"{name} is not plain text or an .xlsx workbook. Copy the infobox out of it. {ACCEPTED_FORMS}")
    text = decode_text(data, name)
    notices: list[str] = []
    if suffix in (".csv", ".tsv") and (people := read_grid(csv_grid(text, name), notices)):
        return _named(people, name, notices)
    boxes = parse_infoboxes(text, name=name)
    return boxes if boxes[1:] else [_named_as_the_file(boxes[0], path.stem, text)]


def parse_infoboxes(text: str, *, name: str = "The text") -> list[Infobox]:
    """Each person in a text, in order. `name` is for the message of the `InputError` raised if there is none."""
    from quizwright.biography.read.wikitext import is_wikitext, read_wikitext

    text = _WRAPPING.sub("", text.lstrip("\ufeff"))
    if re.match(r'\s*(?:\{(?!\{|\|)|\[\s*[{"\]]|\[\s*\[\s*["\[])', text):
        return _named(read_json(text, name), name)
    if is_wikitext(text):
        return _named(_of_people(read_wikitext(text), name), name)
    grid = csv_grid(text[:100_000], name)
    people = [] if has_heading_row(grid) else read_lines(text)
    notices: list[str] = []
    if not any(tidy(person).name for person in people):
        people = read_grid(csv_grid(text, name), notices) or people
    return _named(people, name, notices)


def _named_as_the_file(box: Infobox, stem: str, text: str) -> Infobox:
    """Wikipedia may leave the name to the page's title. The file's name stands for that if a caption bears it out."""
    roles = {role_of(field) for field, _ in box.fields}
    words, given = re.split(r"[_ -]+", stem), box.name.casefold().split()
    if "kind" not in roles or roles & {"name", "known_name", "known_as", "article_title"} or len(words) < 2:
        return box
    is_regnal = re.fullmatch(r"(?i)[ivx]+", words[-1]) and words[0].casefold() in given
    phrases = re.findall(rf"(?i)\b{'[ -]'.join(map(re.escape, words))}\b", text)
    title = next((phrase for phrase in phrases if phrase[0].isupper()), "")
    if not title or title == box.name or not (is_regnal or words[-1].casefold() == given[-1]):
        return box
    notice = f"The infobox has no name field, so the file's name, “{title}”, is used. Add a Name field to change that."
    return Infobox((box.fields[0], ("article_title", title), *box.fields[1:]), (*box.notices, notice))


def _in_workbook(data: bytes, name: str) -> list[Infobox]:
    notices: list[str] = []
    people = []
    for grid in excel_grids(data, name, notices):
        found = read_grid(grid, notices)
        if grid.rows and grid.sheet and not found:
            notices.append(f"The sheet “{grid.sheet}” is left out, since it has no people under a Name heading.")
        people += found
    if notices and not people:
        raise InputError(f"{name} shows no people under a Name heading. {' '.join(notices)} {ACCEPTED_FORMS}")
    return _named(people, name, notices)


def _of_people(boxes: list[Person], name: str) -> list[Person]:
    """An article may also have the infobox of a place, a battle or a book."""
    people = [rows for rows in boxes if _is_a_person(rows)]
    if boxes and not people:
        raise InputError(f"{name} has an “Infobox {boxes[0][0][1]}”, which is not about a person. {ACCEPTED_FORMS}")
    return people


def _is_a_person(rows: list[tuple[str, str]]) -> bool:
    # A band has the same infobox as a singer.
    if any(re.fullmatch(r"(current|past)_members", field) and value.strip() for field, value in rows):
        return False
    return bool(
        _PERSONAL_KINDS.search(rows[0][1]) or _PERSONAL_ROLES & {role_of(field) for field, _ in tidy(rows).fields}
    )


def _named(people: list[Person], name: str, notices: Sequence[str] = ()) -> list[Infobox]:
    """`notices` are about the whole file, so every person has them."""
    boxes = [_infobox(person, tuple(notices)) for person in people]
    if not any(role_of(field) for box in boxes for field, _ in box.fields):
        raise InputError(f"{name} is not an infobox. {ACCEPTED_FORMS}")
    for number, box in enumerate(boxes, 1):
        if not box.name:
            which = f"Person {number} in {name}" if len(boxes) > 1 else name
            raise InputError(f"{which} has no name. Add a Name field. {ACCEPTED_FORMS}")
        for field, value in box.fields:
            if role_of(field) in ("birth_date", "death_date") and re.fullmatch(r"\d{5}", value):
                raise InputError(
                    f"In {name}, “{field}” for {box.name} is {value}, which is a spreadsheet's number for a date. "
                    "Format that column as dates and save it again, or type the date in words."
                )
    return boxes


def _infobox(person: Person, notices: tuple[str, ...]) -> Infobox:
    """An item with a template that is not known is left out, since the rest of it may say another thing."""
    rows = [(field, _without_markup(value)) for field, value in person]
    known = [(field, "\n".join(line for line in value.split("\n") if not UNREAD.search(line))) for field, value in rows]
    return replace(tidy(known), notices=notices + tuple(_unread(rows)))


def _unread(rows: Person) -> Iterator[str]:
    for field, value in rows:
        if (template := UNREAD.search(value)) and role_of(field) not in ("layout", "detail"):
            yield (
                f"In “{field}”, an item is left out because its template {{{{{template[1]}}}}} is not known. "
                "Type it in plain words to have it used."
            )


def _without_markup(value: str) -> str:
    """Scripts that save infoboxes as JSON or CSV often leave wikitext, HTML or Markdown in the values."""
    from quizwright.biography.read.wikitext import plain

    value = re.sub(r"(\*\*|`)(\S.*?)\1", r"\2", re.sub(r"\[([^\[\]]+)\]\(https?:[^\s)]*\)", r"\1", value))
    has_markup = re.search(r"\[\[.+\]\]|\{\{\s*[a-zA-Z]+[^{}]*\||<br\b|</[a-z]+>|&#?\w+;", value)
    return plain(value) if has_markup else value
