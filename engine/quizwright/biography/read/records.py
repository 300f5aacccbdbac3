"""Reads people from JSON, flat or nested."""

import json
import re
from collections.abc import Iterator
from typing import Any

from quizwright.biography.roles import NAME_ROLES, role_of
from quizwright.biography.values import date_in_words
from quizwright.core.errors import InputError

Rows = list[tuple[str, str]]
_STARTS, _ENDS = ("start", "from", "since", "begin", "married"), ("end", "to", "until", "divorced")
_MAIN_KEYS = ("text", "value", "name", "title", "label", "office", "institution", "school", "award")
_PLACE_KEYS = {"city", "town", "village", "county", "state", "region", "country"}


class _Object(list[tuple[str, Any]]):
    """A JSON object as its pairs, so that a repeated key loses nothing."""


def read_json(text: str, name: str) -> list[Rows]:
    """The rows of each person in a JSON value, or in several that follow one another."""
    decoder = json.JSONDecoder(
        object_pairs_hook=_Object, parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False
    )
    people, position = [], 0
    try:
        while start := re.compile(r"\S").search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            people += _people(value)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}). "
            "Look there for a missing or extra comma, bracket or quotation mark."
        ) from error
    except RecursionError as error:
        raise InputError(f"{name} is nested too deeply to read. Give a flat list of fields.") from error
    return people


def _people(value: Any, key: str = "") -> list[Rows]:
    value = _as_object(value)
    if not isinstance(value, _Object):
        return [person for item in value for person in _people(item)] if isinstance(value, list) else []
    lists = [item for label, item in value if isinstance(item, list) and role_of(label) in ("", "name", "fields")]
    rows = list(_rows(value))
    if any(role_of(label) in NAME_ROLES and (isinstance(item, str) or _is_name(item)) for label, item in value):
        return [rows]
    inner = [person for label, item in value if any(item is each for each in lists) for person in _people(item, label)]
    if len(inner) > 1 or (inner and len(value) == 1):
        return inner
    if any(role_of(label) in NAME_ROLES for label, _ in rows):
        return [rows]
    # {"Ada Lovelace": {"born": ...}}
    is_name = key[:1].isupper() and not role_of(key) and any(role_of(label) for label, _ in rows)
    return [[("name", key), *rows]] if is_name else inner or ([] if key else [rows])


def _is_name(value: Any) -> bool:
    return isinstance(value, _Object) and all(
        key.casefold() in (*_MAIN_KEYS, "first", "middle", "last") for key, _ in value
    )


def _as_object(value: Any) -> Any:
    """Lists of [field, value] or of {"field": ..., "value": ...} are objects too."""
    if isinstance(value, _Object) or not isinstance(value, list) or not value:
        return value
    if all(isinstance(item, _Object) and [key.casefold() for key, _ in item][1:] == ["value"] for item in value):
        return _Object((str(item[0][1]), item[1][1]) for item in value)
    if all(type(item) is list and len(item) == 2 and isinstance(item[0], str) for item in value):
        return _Object(map(tuple, value))
    return value


def _rows(record: _Object, parent: str = "") -> Iterator[tuple[str, str]]:
    for key, raw in record:
        if key.startswith("@"):
            continue
        value = _as_object(raw)
        joined = f"{parent} {key}".strip()
        label = joined if role_of(joined) or not role_of(key) else key
        keys = [inner for inner, _ in value] if isinstance(value, _Object) else []
        if _is_name(value) and role_of(key) == "name":
            yield label, " ".join(_text(part) for _, part in value)
        elif keys and _is_a_section(key, keys):
            yield from _rows(value, key if role_of(key) != "name" else "")
        else:
            yield label, _text(value)


def _is_a_section(key: str, keys: list[str]) -> bool:
    """Whether an object holds fields of its own, as "birth" holds "date" and "place", or is one value."""
    role = role_of(key)
    if {inner.casefold() for inner in keys} <= _PLACE_KEYS:
        return False
    if role in ("", "name", "fields", "parents") or key.casefold() == "career":
        return True
    has_parts = any(role_of(f"{key} {inner}") not in ("", role) or inner.casefold() == "date" for inner in keys)
    return has_parts and role in ("birth_date", "death_date", "term", "reign")


def _text(value: Any) -> str:
    if isinstance(value, _Object):
        return _object_text({key.casefold(): text for key, item in value if (text := _text(item))})
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    return "" if value is None else ("yes" if value else "no") if isinstance(value, bool) else value


def _object_text(parts: dict[str, str]) -> str:
    """One item: its name, and the rest in brackets."""
    if "year" in parts and set(parts) <= {"year", "month", "day"}:
        if all(part.isdecimal() for part in parts.values()):
            return date_in_words(*(int(parts.get(key, 0)) for key in ("year", "month", "day")))
        return " ".join(parts[key] for key in ("day", "month", "year") if key in parts)
    if set(parts) <= _PLACE_KEYS:
        return ", ".join(parts.values())
    start, end = (
        next((parts.pop(key) for key in list(parts) if set(re.split(r"[\W_]|(?=year|date)", key)) & set(words)), "")
        for words in (_STARTS, _ENDS)
    )
    period = f"{start} – {end}" if start and end else f"from {start}" if start else f"until {end}" if end else ""
    main = next((parts.pop(key) for key in (*_MAIN_KEYS, *parts) if key in parts), "")
    note = ", ".join(filter(None, [*parts.values(), period])).replace("\n", ", ")
    return f"{main} ({note})" if main and note else main or note
