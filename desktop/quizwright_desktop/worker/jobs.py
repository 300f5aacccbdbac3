"""All the slow work. These functions run in the worker process."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import quizwright
from quizwright import (
    BatchOptions,
    BatchReport,
    Biography,
    BiographyOptions,
    Document,
    ExportOptions,
    Infobox,
    ModelStatus,
    Question,
    Quiz,
    QuizOptions,
    Result,
    Summary,
    SummaryOptions,
)
from quizwright_desktop.worker.messages import JobContext

Saved = tuple[Result, Document | Infobox | None]
Opened = Document | list[Infobox] | Saved


def open_file(
    context: JobContext, *, path: Path, for_biography: bool, pages: str | None, password: str | None
) -> Opened:
    """Read whatever the file holds. Where a suffix could mean two things, the task in view decides."""
    suffix = path.suffix.lower()
    if suffix == ".json" and (not for_biography or _is_saved(path)):
        return quizwright.load_with_source(path)
    is_document, is_infobox = suffix in quizwright.DOCUMENT_SUFFIXES, suffix in quizwright.INFOBOX_SUFFIXES
    if for_biography if is_document == is_infobox else is_infobox:
        return quizwright.read_infoboxes(path)
    return quizwright.read_document(path, password=password, pages=pages, monitor=context.monitor)


def open_text(context: JobContext, *, text: str, name: str, for_biography: bool) -> Opened:
    return quizwright.parse_infoboxes(text, name=name) if for_biography else quizwright.read_text(text, name=name)


def bytes_to_install(context: JobContext) -> int | None:
    """None if the models are ready. Zero if they are downloaded but not yet prepared."""
    return None if context.engine.is_installed() else context.engine.missing_download_bytes()


def install(context: JobContext) -> None:
    context.engine.install(context.monitor)


def list_models(context: JobContext) -> tuple[Path, list[ModelStatus]]:
    return context.engine.model_folder, context.engine.installed_models()


def repair_models(context: JobContext) -> None:
    context.engine.repair_models(context.monitor)


def move_models(context: JobContext, *, folder: Path) -> None:
    context.engine.move_models(folder, context.monitor)


def pack_models(context: JobContext, *, path: Path) -> None:
    context.engine.pack_models(path, context.monitor)


def unpack_models(context: JobContext, *, path: Path) -> None:
    context.engine.unpack_models(path, context.monitor)


def prepare(context: JobContext, *, source: Document) -> None:
    context.engine.prepare(source, context.monitor)


def make_quiz(
    context: JobContext, *, source: Document, options: QuizOptions, besides: tuple[Question, ...] = ()
) -> Quiz:
    return context.engine.quiz(source, options, monitor=context.monitor, on_question=context.send, besides=besides)


def ask_about(
    context: JobContext, *, source: Document, words: str, within: str, besides: tuple[Question, ...]
) -> Question | None:
    return context.engine.ask_about(source, words, within=within, besides=besides, monitor=context.monitor)


def check(context: JobContext, *, source: Document, question: Question) -> Question | None:
    """None if the models are not installed: an edit must not start a download that nobody agreed to."""
    return context.engine.check(source, question, monitor=context.monitor) if context.engine.is_installed() else None


def make_summary(context: JobContext, *, source: Document, options: SummaryOptions) -> Summary:
    return context.engine.summary(source, options, monitor=context.monitor)


def make_biography(context: JobContext, *, source: Infobox, options: BiographyOptions) -> Biography:
    return context.engine.biography(source, options, monitor=context.monitor)


def export(context: JobContext, *, result: Result, path: Path, format: str, options: ExportOptions) -> tuple[str, ...]:
    return quizwright.export(result, path, format=format, options=options)


def make_pdf(context: JobContext, *, result: Result, options: ExportOptions) -> tuple[bytes, tuple[str, ...]]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "preview.pdf"
        notices = quizwright.export(result, path, options=options)
        return path.read_bytes(), notices


def run_batch(context: JobContext, *, folder: Path, out: Path, options: BatchOptions) -> BatchReport:
    return quizwright.run_batch(context.engine, folder, out, options, monitor=context.monitor)


def _is_saved(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return b'"format_version"' in file.read(1 << 20)
    return False
