"""All the slow work. These functions run in the worker process."""

from contextlib import suppress
from pathlib import Path

import quizwright
from quizwright import (
    BatchOptions,
    BatchReport,
    Biography,
    BiographyOptions,
    Document,
    ExportOptions,
    Infobox,
    Quiz,
    QuizOptions,
    Result,
    Summary,
    SummaryOptions,
)
from quizwright_desktop.process import Context

Opened = Document | list[Infobox] | Result


def open_file(context: Context, *, path: Path, for_biography: bool, pages: str | None, password: str | None) -> Opened:
    """Read whatever the file holds. Where a suffix could mean two things, the task in view decides."""
    suffix = path.suffix.lower()
    if suffix == ".json" and (not for_biography or _is_saved(path)):
        return quizwright.load(path)
    is_document, is_infobox = suffix in quizwright.DOCUMENT_SUFFIXES, suffix in quizwright.INFOBOX_SUFFIXES
    if for_biography if is_document == is_infobox else is_infobox:
        return quizwright.read_infoboxes(path)
    return quizwright.read_document(path, password=password, pages=pages, monitor=context.monitor)


def open_text(context: Context, *, text: str, name: str, for_biography: bool) -> Opened:
    return quizwright.parse_infoboxes(text, name=name) if for_biography else quizwright.read_text(text, name=name)


def bytes_to_install(context: Context) -> int | None:
    """None if the models are ready. Zero if they are downloaded but not yet prepared."""
    return None if context.engine.is_installed() else context.engine.missing_download_bytes()


def install(context: Context) -> None:
    context.engine.install(context.monitor)


def make_quiz(context: Context, *, source: Document, options: QuizOptions) -> Quiz:
    return context.engine.quiz(source, options, monitor=context.monitor, on_question=context.send)


def make_summary(context: Context, *, source: Document, options: SummaryOptions) -> Summary:
    return context.engine.summary(source, options, monitor=context.monitor)


def make_biography(context: Context, *, source: Infobox, options: BiographyOptions) -> Biography:
    return context.engine.biography(source, options, monitor=context.monitor)


def export(context: Context, *, result: Result, path: Path, format: str, options: ExportOptions) -> tuple[str, ...]:
    return quizwright.export(result, path, format=format, options=options)


def run_batch(context: Context, *, folder: Path, out: Path, options: BatchOptions) -> BatchReport:
    return quizwright.run_batch(context.engine, folder, out, options, monitor=context.monitor)


def _is_saved(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return b'"format_version"' in file.read(1 << 20)
    return False
