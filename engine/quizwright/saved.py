"""Opens and saves a result, with the documents or infobox that it was made from.

A result that was opened carries its file's sources as they stood, among its `other_keys`, so no later save loses them.
"""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path, PureWindowsPath
from typing import Any, TypeVar

from quizwright.biography import Infobox
from quizwright.core.files import StrPath, read_bytes, write_atomically
from quizwright.core.results import Result
from quizwright.core.saved_format import from_json, to_json
from quizwright.documents import Document

SavedSource = Document | Infobox
R = TypeVar("R", bound=Result)
_FIRST, _OTHERS = "source", "other_sources"


def load(path: StrPath) -> Result:
    """Open a quiz, summary, glossary or biography that was saved as JSON."""
    return from_json(read_bytes(Path(path)), str(path))


def load_with_sources(path: StrPath) -> tuple[Result, tuple[SavedSource, ...]]:
    """As `load`, with its sources. A damaged one is passed over, since the result is of use without it."""
    result = load(path)
    return result, sources_of(result)


def load_with_source(path: StrPath) -> tuple[Result, SavedSource | None]:
    """As `load`, with the first source, or None."""
    result, sources = load_with_sources(path)
    return result, next(iter(sources), None)


def save(
    result: Result, path: StrPath, *, source: SavedSource | None = None, sources: Sequence[SavedSource] | None = None
) -> None:
    """Write the whole file or nothing. `source` or `sources` travel inside it, or else those it was opened with."""
    if sources is None and source is not None:
        opened_with = sources_of(result)
        # A caller that knows only of the first source does not mean to drop the rest.
        sources = opened_with if opened_with[:1] == (source,) else [source]
    write_atomically(Path(path), to_json(result if sources is None else with_sources(result, sources)))


def sources_of(result: Result) -> tuple[SavedSource, ...]:
    """The sources that the result carries."""
    return tuple(source for source in map(_read_source, _stored(result)) if source is not None)


def with_sources(result: R, sources: Sequence[SavedSource]) -> R:
    """The result, carrying these sources and no others. One that it already carries keeps its unknown keys."""
    carried = [(_read_source(data), data) for data in _stored(result)]
    stored = [next((data for old, data in carried if old == source), None) or _as_data(source) for source in sources]
    keys = {key: value for key, value in result.other_keys.items() if key not in (_FIRST, _OTHERS)}
    if stored:
        keys[_FIRST] = stored[0]
    if stored[1:]:
        keys[_OTHERS] = stored[1:]
    changed: Any = result
    return replace(changed, other_keys=keys)


def _stored(result: Result) -> list[Any]:
    others = result.other_keys.get(_OTHERS)
    return [result.other_keys.get(_FIRST), *(others if isinstance(others, list) else [])]


def _read_source(data: object) -> SavedSource | None:
    from pydantic import TypeAdapter, ValidationError

    if not isinstance(data, dict):
        return None
    cls: type[Any] = Document if "sections" in data else Infobox
    try:
        return TypeAdapter(cls).validate_python(data)
    except ValidationError:
        return None


def _as_data(source: SavedSource) -> dict[str, Any]:
    if isinstance(source, Document):
        # Saved files are passed to colleagues, and a path would show them the teacher's folders.
        source = replace(source, name=PureWindowsPath(source.name).name)
    return asdict(source)
