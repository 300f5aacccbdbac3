"""The calls that write a result in one of the formats."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from quizwright.core.errors import OutputError
from quizwright.core.files import StrPath, write_atomically
from quizwright.core.results import Biography, Exportable, Glossary, Quiz, Result, RevisionSheet, items_in, kind_name
from quizwright.export.characters import cleaned, cleaning_notices
from quizwright.export.formats import FORMATS, ExportFormat, QuizPart, format_for
from quizwright.export.job import ExportJob, Unfit
from quizwright.export.labels import labels_for
from quizwright.export.lms import moodle
from quizwright.export.options import DEFAULT_OPTIONS, ExportOptions
from quizwright.export.paper.display import DisplayCard, display_pdf
from quizwright.export.wording import prose

_REASONS_GIVEN = 3


class Rendered(NamedTuple):
    """A file's contents, and notices of whatever its format could not hold."""

    data: bytes
    notices: tuple[str, ...]


def export(
    result: Exportable, path: StrPath, *, format: str | None = None, options: ExportOptions = DEFAULT_OPTIONS
) -> tuple[str, ...]:
    """Write the whole file or nothing. Returns notices, by item, of whatever the format could not hold."""
    data, notices = render(result, path, format=format, options=options)
    write_atomically(Path(path), data)
    return notices


def render(result: Exportable, path: StrPath, *, format: str | None, options: ExportOptions) -> Rendered:
    """What `export` would write to `path`."""
    chosen = FORMATS[format_for(path, format, type(result))]
    if chosen.is_exact:
        return Rendered(chosen.write(ExportJob(result)), _copy_notices(result, chosen, options))
    if _is_empty(result):
        raise OutputError(f"{path} was not written: there is nothing in this {kind_name(type(result))} to export.")
    job = ExportJob(cleaned(result), options, cleaning_notices(result))
    try:
        data = chosen.write(job)
    except Unfit:
        items = "terms" if isinstance(result, Glossary) else "questions"
        raise OutputError(
            f"{path} was not written: {chosen.label} can hold none of these {items}. "
            f"Change them, or choose another format. {' '.join(job.notices[:_REASONS_GIVEN])}"
        ) from None
    return Rendered(data, (*job.notices, *_copy_notices(result, chosen, options), *_lack_notices(result, chosen)))


def export_bank(
    results_by_category: Mapping[str, Sequence[Result]], path: StrPath, *, options: ExportOptions = DEFAULT_OPTIONS
) -> tuple[str, ...]:
    """Write one Moodle XML file with a category for each key, in which `/` separates levels. Returns notices."""
    entries, notices = [], []
    for category, results in results_by_category.items():
        held, found = [], []
        for result in results:
            found += cleaning_notices(result)
            if _is_empty(result):
                found.append(f"The {kind_name(type(result))} is empty, and was left out.")
                continue
            with suppress(Unfit):
                held += moodle.entries(ExportJob(cleaned(result), options, found))
        if held:
            entries += [moodle.category(cleaned(category).split("/")), *held]
        notices += [f"{category}: {notice}" for notice in found]
    if not entries:
        reasons = " ".join(notices[:_REASONS_GIVEN])
        raise OutputError(f"{path} was not written: there is nothing that Moodle can hold. {reasons}".strip())
    write_atomically(Path(path), moodle.document(entries))
    return tuple(notices)


def export_display(
    cards: Sequence[DisplayCard],
    path: StrPath,
    *,
    per_page: int | None = None,
    options: ExportOptions = DEFAULT_OPTIONS,
) -> tuple[str, ...]:
    """Write a PDF for the wall, with 1, 2 or 4 people on a page: by default 2, or 1 who is alone. Returns notices."""
    format_for(path, "display", Biography)
    data, notices = render_display(cards, per_page, options)
    write_atomically(Path(path), data)
    return notices


def render_display(cards: Sequence[DisplayCard], per_page: int | None, options: ExportOptions) -> Rendered:
    """What `export_display` would write."""
    notices: list[str] = []
    data = display_pdf(cards, min(2, len(cards) or 1) if per_page is None else per_page, options, notices)
    return Rendered(data, tuple(notices))


def _is_empty(result: Exportable) -> bool:
    match result:
        case RevisionSheet():
            return not result.parts
        case Quiz() | Glossary():
            return not items_in(result)
        case _:
            return not prose(result, labels_for(result.language))


def _copy_notices(result: Exportable, format: ExportFormat, options: ExportOptions) -> tuple[str, ...]:
    if isinstance(result, Quiz) and options.copy == "pupil" and not format.has_copies:
        with_copies = " and ".join(known.label for known in FORMATS.values() if known.has_copies)
        return (f"The {format.label} file holds the answers. Only {with_copies} have a pupil's copy without them.",)
    return ()


def _lack_notices(result: Exportable, format: ExportFormat) -> tuple[str, ...]:
    if not isinstance(result, Quiz):
        return ()
    present: dict[QuizPart, bool] = {
        "evidence": any(question.evidence.text for question in result.questions),
        "explanations": any(question.explanation for question in result.questions),
        "marks": any(question.marks != 1 for question in result.questions),
        "instructions": bool(result.instructions),
        "section headings": any(question.section for question in result.questions),
    }
    lost = [part for part in format.lacks if present[part]]
    if not lost:
        return ()
    return (f"{format.label} has no place for the {', '.join(lost)}. PDF, Word and Moodle XML have one.",)
