"""Finds and changes characters throughout a result, such as the control codes that text from a PDF brings."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from quizwright.core.results import Biography, Exportable, Glossary, Quiz, RevisionSheet

T = TypeVar("T")
_LINE_BREAK = re.compile(r"\r\n?|[\n\x85\u2028\u2029]")
_INDENT = re.compile(r"^[ \t]+")
_OTHER_SPACE = re.compile(r"[\t\v\f]")
_TAB_WIDTH = 4
# A colour code comes with text that was copied from a terminal.
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_MOST_LISTED = 12


def map_text(value: T, change: Callable[[str], str]) -> T:
    """A result, or any part of one, with every string changed."""
    part: Any = value
    if isinstance(value, str):
        part = change(value)
    elif isinstance(value, tuple | list):
        part = tuple(map_text(member, change) for member in value)
    elif is_dataclass(value):
        part = replace(part, **{field.name: map_text(getattr(part, field.name), change) for field in fields(part)})
    return part


def all_text(value: object) -> str:
    """Every string in a result, or in any part of one, a line each."""
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, tuple | list):
        return "\n".join(map(all_text, value))
    return value if isinstance(value, str) else ""


def found_by_item(result: Exportable, find: Callable[[str], Iterable[str]]) -> Iterator[tuple[str, list[str]]]:
    """The name of each part of the result in which `find` finds anything, with what it found there."""
    parts: dict[str, object] = {"The title": (result.title, getattr(result, "query", ""))}
    if isinstance(result, Quiz):
        parts["The instructions"] = result.instructions
        parts |= {f"Question {n}": replace(question, spares=()) for n, question in enumerate(result.questions, 1)}
    elif isinstance(result, Glossary):
        parts |= {f"Term {n}": entry for n, entry in enumerate(result.entries, 1)}
    elif isinstance(result, RevisionSheet):
        parts |= {"The summary": result.summaries, "The glossary": result.glossary, "The questions": result.quiz}
    else:
        parts |= {f"Sentence {n}": sentence for n, sentence in enumerate(result.sentences, 1)}
    if isinstance(result, Biography):
        parts["The key facts"] = result.key_facts
    for name, part in parts.items():
        if found := list(dict.fromkeys(find(all_text(part)))):
            yield name, found


def listed(characters: list[str]) -> str:
    """Characters as a notice names them: as themselves, or by code if they cannot be seen."""
    names = [text if text.isprintable() else f"U+{ord(text[0]):04X}" for text in characters]
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(names[:_MOST_LISTED]) + more


def cleaned(result: T) -> T:
    """The result without control codes, and with only spaces and line feeds between its words. Indents stay."""
    try:
        return map_text(result, lambda text: _tidy(_CONTROL.sub("", text)))
    except ValueError:
        # A stem or option was nothing but control codes, and may not be empty.
        return map_text(result, lambda text: _tidy(_CONTROL.sub("\ufffd", text)))


def cleaning_notices(result: Exportable) -> list[str]:
    """What `cleaned` takes out, by item."""
    return [
        f"{name}: invisible control characters were taken out ({listed(found)})."
        for name, found in found_by_item(result, _CONTROL.findall)
    ]


def _tidy(text: str) -> str:
    lines = (_INDENT.sub(lambda indent: indent[0].expandtabs(_TAB_WIDTH), line) for line in _LINE_BREAK.split(text))
    tidied = "\n".join(_OTHER_SPACE.sub(" ", line).rstrip() for line in lines).strip("\n")
    # One space before the first word is a slip, and more are an indent.
    return tidied if tidied.startswith("  ") else tidied.lstrip()
