"""The table of formats, and the calls that write a file in one of them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quizwright.core.errors import OutputError
from quizwright.core.files import StrPath, check_writable, write_atomically
from quizwright.core.results import Biography, Quiz, Result, Summary
from quizwright.core.saved_format import to_json
from quizwright.export import aiken, anki, blackboard, brightspace, canvas, gift, kahoot, moodle, pdf, word
from quizwright.export.characters import cleaned, cleaning_notices
from quizwright.export.job import ExportOptions, Job, Unfit
from quizwright.export.wording import prose


@dataclass(frozen=True)
class Format:
    """A destination's name, the suffix of its files, and the kinds of result that it takes."""

    label: str
    suffix: str
    kinds: tuple[type[Result], ...]


_ANY = (Quiz, Summary, Biography)
FORMATS: dict[str, Format] = {
    "pdf": Format("PDF", ".pdf", _ANY),
    "moodle": Format("Moodle XML", ".xml", _ANY),
    "json": Format("Quizwright JSON", ".json", _ANY),
    "docx": Format("Word", ".docx", _ANY),
    "gift": Format("GIFT", ".txt", (Quiz,)),
    "aiken": Format("Aiken", ".txt", (Quiz,)),
    "canvas": Format("Canvas", ".zip", (Quiz,)),
    "blackboard": Format("Blackboard", ".txt", (Quiz,)),
    "brightspace": Format("Brightspace", ".csv", (Quiz,)),
    "kahoot": Format("Kahoot", ".xlsx", (Quiz,)),
    "anki": Format("Anki", ".txt", (Quiz,)),
}
_WRITERS: dict[str, Callable[[Job[Any]], bytes]] = {
    "pdf": pdf.write,
    "moodle": moodle.write,
    "docx": word.write,
    "gift": gift.write,
    "aiken": aiken.write,
    "canvas": canvas.write,
    "blackboard": blackboard.write,
    "brightspace": brightspace.write,
    "kahoot": kahoot.write,
    "anki": anki.write,
}
_NAMED_BY_SUFFIX = {FORMATS[name].suffix: name for name in ("pdf", "moodle", "json", "docx")}
_DEFAULTS = ExportOptions()


def format_for(path: StrPath, format: str | None, kind: type[Result]) -> str:
    """The key in `FORMATS` that `format`, or else the file's name, stands for.

    Raises `OutputError` if a result of that `kind` could not be written so, or not to that place.
    """
    path = Path(path)
    check_writable(path)
    named = _NAMED_BY_SUFFIX.get(path.suffix.lower())
    chosen = format or named
    if chosen not in FORMATS:
        cause = f"there is no format called {format!r}" if format else "its name does not say which format you want"
        raise OutputError(
            f"{path} cannot be written: {cause}. End the name in .pdf, .xml (Moodle), .json or .docx, "
            f"or choose a format: {', '.join(FORMATS)}."
        )
    wanted = FORMATS[chosen]
    if named not in (None, chosen):
        raise OutputError(
            f"{path} cannot be written for {wanted.label}: its name stands for {FORMATS[named].label}. "
            f"End the name in {wanted.suffix}."
        )
    if kind not in wanted.kinds:
        able = ", ".join(known.label for known in FORMATS.values() if kind in known.kinds)
        raise OutputError(
            f"{path} cannot be written: {wanted.label} does not take a {kind.__name__.lower()}. Choose one of {able}."
        )
    return chosen


def export(
    result: Result, path: StrPath, *, format: str | None = None, options: ExportOptions = _DEFAULTS
) -> tuple[str, ...]:
    """Write the whole file or nothing. Returns notices, by item, of whatever the format could not hold."""
    name = format_for(path, format, type(result))
    if name == "json":
        write_atomically(Path(path), to_json(result))
        return ()
    if _is_empty(result):
        raise OutputError(
            f"{path} was not written: there is nothing in this {type(result).__name__.lower()} to export."
        )
    job = Job(cleaned(result), options, cleaning_notices(result))
    try:
        data = _WRITERS[name](job)
    except Unfit:
        raise OutputError(
            f"{path} was not written: {FORMATS[name].label} can hold none of these questions. "
            f"Change them, or choose another format. {' '.join(job.notices[:3])}"
        ) from None
    write_atomically(Path(path), data)
    return tuple(job.notices)


def export_bank(results_by_category: Mapping[str, Sequence[Result]], path: StrPath) -> tuple[str, ...]:
    """Write one Moodle XML file with a category for each key, in which `/` separates levels. Returns notices."""
    entries, notices = [], []
    for category, results in results_by_category.items():
        held, found = [], []
        for result in results:
            found += cleaning_notices(result)
            if _is_empty(result):
                found.append(f"The {type(result).__name__.lower()} is empty, and was left out.")
                continue
            with suppress(Unfit):
                held += moodle.entries(cleaned(result), found)
        if held:
            entries += [moodle.category(cleaned(category).split("/")), *held]
        notices += [f"{category}: {notice}" for notice in found]
    if not entries:
        raise OutputError(
            f"{path} was not written: there is nothing that Moodle can hold. {' '.join(notices[:3])}".strip()
        )
    write_atomically(Path(path), moodle.document(entries))
    return tuple(notices)


def _is_empty(result: Result) -> bool:
    return not (result.questions if isinstance(result, Quiz) else prose(result))
