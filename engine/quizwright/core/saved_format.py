"""A result as JSON. Keys may be added to a version if they are optional on reading.

Version 2 added essays, marks, sections, instructions, explanations, `checked`, `language` and several sources.
"""

import json
from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import Any, get_args, get_type_hints

from quizwright.core.errors import InputError
from quizwright.core.results import Biography, Glossary, Quiz, Record, Result, Summary, are_marks

FORMAT_VERSION = 2
_KINDS: dict[str, type[Result]] = {"quiz": Quiz, "summary": Summary, "biography": Biography, "glossary": Glossary}
_OTHER_KEYS = "other_keys"
_ADVICE = "Choose a .json file that Quizwright saved, or correct this one."


def _is_text(value: object) -> bool:
    return isinstance(value, str)


# The keys that version 1 ignored, and what each must now hold.
_ADDED_IN_VERSION_2: dict[str, Callable[[object], bool]] = {
    "checked": lambda value: isinstance(value, bool),
    "marks": are_marks,
    **dict.fromkeys(
        ("warning", "explanation", "section", "instructions", "language", "document", "printed_page"), _is_text
    ),
}


def to_json(result: Result) -> bytes:
    """The result in the saved format."""
    kind = next(name for name, cls in _KINDS.items() if isinstance(result, cls))
    saved = {"format_version": FORMAT_VERSION, "kind": kind, **_as_data(result)}
    return (json.dumps(saved, ensure_ascii=False, indent=2) + "\n").encode("utf-8", "backslashreplace")


def from_json(data: bytes, name: str) -> Result:
    """The result that `data` holds. `name` is for messages."""
    from pydantic import TypeAdapter, ValidationError

    saved = _parse(data, name)
    version, cls = saved.pop("format_version"), _KINDS[saved.pop("kind")]
    if cls is Summary and saved.get("query", "") is None:
        saved["query"] = ""
    notices: list[str] = []
    saved = _sorted_keys(saved, cls, version, notices)
    if notices and isinstance(saved.setdefault("notices", []), list):
        saved["notices"] += dict.fromkeys(notices)
    try:
        return TypeAdapter(cls).validate_python(saved)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(f"no. {part + 1}" if isinstance(part, int) else part for part in first["loc"])
        cause = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{name} is damaged at {place}: {cause}. {_ADVICE}") from error


def _parse(data: bytes, name: str) -> dict[str, Any]:
    try:
        saved = json.loads(data)
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 text. Save it again as UTF-8, or choose another file.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is damaged, or is not a saved Quizwright file ({error}). {_ADVICE}") from error
    if not isinstance(saved, dict) or type(version := saved.get("format_version")) is not int or version < 1:
        raise InputError(f"{name} is not a saved Quizwright file: it needs a whole number as format_version. {_ADVICE}")
    if version > FORMAT_VERSION:
        raise InputError(f"{name} was saved by a newer Quizwright (format {version}). Update Quizwright to open it.")
    if str(saved.get("kind")) not in _KINDS:
        raise InputError(f"{name} is damaged: its kind must be one of {', '.join(_KINDS)}. {_ADVICE}")
    questions = saved.get("questions")
    for number, question in enumerate(questions if isinstance(questions, list) else [], 1):
        if cause := _boolean_for_number(question, version):
            raise InputError(f"{name} is damaged at questions no. {number}: {cause}, not true or false. {_ADVICE}")
    return saved


def _boolean_for_number(question: object, version: int) -> str | None:
    # As a number, true is 1, which is the option "False".
    if not isinstance(question, dict):
        return None
    if isinstance(question.get("answer"), bool):
        return "the answer must be the number of an option, counting from 0"
    return "the marks must be a number" if version > 1 and isinstance(question.get("marks"), bool) else None


def _sorted_keys(data: Any, cls: type, version: int, notices: list[str]) -> Any:
    """The data for one record or a list of them, in today's version, with what `cls` does not know in `other_keys`."""
    if isinstance(data, list):
        return [_sorted_keys(each, cls, version, notices) if isinstance(each, dict) else each for each in data]
    if not isinstance(data, dict):
        return data
    known = _parts(cls)
    data = {
        key: value for key, value in data.items() if not (value is None and key in _ADDED_IN_VERSION_2 and key in known)
    }
    if version == 1:
        data = _from_version_1(data, cls, notices)
    record = {_OTHER_KEYS: {key: value for key, value in data.items() if key not in known}}
    for key, part in known.items():
        if key in data:
            record[key] = _sorted_keys(data[key], part, version, notices) if part else data[key]
    return record


def _from_version_1(data: dict[str, Any], cls: type, notices: list[str]) -> dict[str, Any]:
    data = dict(data)
    for key, fits in _ADDED_IN_VERSION_2.items():
        if key in _parts(cls) and key in data and not fits(data[key]):
            data[f"own_{key}"] = data.pop(key)
            notices.append(f"Quizwright cannot use a value of “{key}” in this file, and keeps it as “own_{key}”.")
    if "confidence" in _parts(cls):
        # Only an item that had passed the checks got a confidence, and any edit took it away.
        data.setdefault("checked", data.get("confidence") is not None)
    return data


@cache
def _parts(cls: type) -> dict[str, type[Record] | None]:
    """The keys that a record knows, each with the kind of record that it holds, if any."""
    return {key: _record_in(hint) for key, hint in get_type_hints(cls).items() if key != _OTHER_KEYS}


def _record_in(hint: Any) -> type[Record] | None:
    found = (each for each in (hint, *get_args(hint)) if isinstance(each, type) and issubclass(each, Record))
    return next(found, None)


def _as_data(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [_as_data(member) for member in value]
    if not isinstance(value, Record):
        return value
    known = {field.name: _as_data(getattr(value, field.name)) for field in fields(value) if field.name != _OTHER_KEYS}
    return known | {key: held for key, held in value.other_keys.items() if key not in known}
