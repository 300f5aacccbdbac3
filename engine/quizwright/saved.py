"""The saved JSON format.

Version 1 is the only one so far. Keys may be added to a version if they are optional on reading.
"""

import json
from dataclasses import asdict, replace
from pathlib import Path, PureWindowsPath
from typing import Any

from quizwright.biography import Infobox
from quizwright.core.errors import InputError
from quizwright.core.files import StrPath, read_bytes, write_atomically
from quizwright.core.results import Biography, Quiz, Result, Summary
from quizwright.documents import Document

FORMAT_VERSION = 1
_KINDS: dict[str, type[Result]] = {"quiz": Quiz, "summary": Summary, "biography": Biography}


def to_json(result: Result, source: Document | Infobox | None = None) -> bytes:
    """The result in the saved format, with what it was made from if that is given."""
    kind = next(name for name, cls in _KINDS.items() if isinstance(result, cls))
    saved = {"format_version": FORMAT_VERSION, "kind": kind, **asdict(result)}
    if isinstance(source, Document):
        # Saved files are passed to colleagues, and a path would show them the teacher's folders.
        source = replace(source, name=PureWindowsPath(source.name).name)
    if source is not None:
        saved["source"] = asdict(source)
    return (json.dumps(saved, ensure_ascii=False, indent=2) + "\n").encode("utf-8", "backslashreplace")


def from_json(data: bytes, name: str) -> Result:
    """The result that `data` holds. `name` is for messages."""
    from pydantic import TypeAdapter, ValidationError

    advice = "Choose a .json file that Quizwright saved, or correct this one."
    try:
        saved = json.loads(data, object_hook=_refuse_boolean_answer)
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 text. Save it again as UTF-8, or choose another file.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is damaged, or is not a saved Quizwright file ({error}). {advice}") from error
    if not isinstance(saved, dict) or type(version := saved.get("format_version")) is not int or version < 1:
        raise InputError(f"{name} is not a saved Quizwright file: it needs a whole number as format_version. {advice}")
    if version > FORMAT_VERSION:
        raise InputError(f"{name} was saved by a newer Quizwright (format {version}). Update Quizwright to open it.")
    if str(saved.get("kind")) not in _KINDS:
        raise InputError(f"{name} is damaged: its kind must be one of {', '.join(_KINDS)}. {advice}")
    if saved["kind"] == "summary" and saved.get("query", "") is None:
        saved["query"] = ""
    try:
        return TypeAdapter(_KINDS[saved["kind"]]).validate_python(saved)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(f"no. {part + 1}" if isinstance(part, int) else part for part in first["loc"])
        cause = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{name} is damaged at {place}: {cause}. {advice}") from error


def _refuse_boolean_answer(entry: dict[str, object]) -> dict[str, object]:
    # As a number, true is 1, which is the option "False".
    if isinstance(entry.get("answer"), bool):
        raise ValueError("an answer must be the number of an option, counting from 0, and not true or false")
    return entry


def load(path: StrPath) -> Result:
    """Open a quiz, summary or biography that was saved as JSON."""
    return from_json(read_bytes(Path(path)), str(path))


def save(result: Result, path: StrPath, *, source: Document | Infobox | None = None) -> None:
    """Write the whole file or nothing. `source`, the document or infobox, travels inside it."""
    write_atomically(Path(path), to_json(result, source))


def load_with_source(path: StrPath) -> tuple[Result, Document | Infobox | None]:
    """As `load`, with the source. That is None if it is absent or damaged, since the result is of use without it."""
    from pydantic import TypeAdapter, ValidationError

    data = read_bytes(Path(path))
    result = from_json(data, str(path))
    kind: type[Any] = Infobox if isinstance(result, Biography) else Document
    try:
        return result, TypeAdapter(kind).validate_python(json.loads(data).get("source"))
    except ValidationError:
        return result, None
