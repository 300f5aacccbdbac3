"""All the slow work. These functions run in the worker process."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import quizwright
from quizwright import (
    BatchOptions,
    BatchReport,
    Biography,
    BiographyOptions,
    BiographySentence,
    DisplayCard,
    Document,
    Evidence,
    ExportOptions,
    Glossary,
    GlossaryEntry,
    GlossaryOptions,
    Infobox,
    Match,
    ModelStatus,
    Question,
    Quiz,
    QuizOptions,
    Result,
    Summary,
    SummaryOptions,
)
from quizwright.core.results import Exportable
from quizwright.export.paper.display import length_for
from quizwright_desktop.session.items import SentenceItem
from quizwright_desktop.worker.messages import JobContext


@dataclass(frozen=True)
class SavedWork:
    result: Result
    sources: tuple[Document | Infobox, ...]


@dataclass(frozen=True)
class People:
    infoboxes: list[Infobox]


@dataclass(frozen=True)
class Bank:
    quiz: Quiz


Opened = Document | People | SavedWork | Bank


def open_file(
    context: JobContext, *, path: Path, for_biography: bool, pages: str | None, password: str | None
) -> Opened:
    """Read whatever the file holds. Where a suffix could mean two things, the task in view decides."""
    suffix = path.suffix.lower()
    if suffix == ".json" and (not for_biography or _is_saved(path)):
        return SavedWork(*quizwright.load_with_sources(path))
    if not for_biography and (bank := _as_bank(path)):
        return Bank(bank)
    is_document, is_infobox = suffix in quizwright.DOCUMENT_SUFFIXES, suffix in quizwright.INFOBOX_SUFFIXES
    if for_biography if is_document == is_infobox else is_infobox:
        return People(quizwright.read_infoboxes(path))
    return quizwright.read_document(path, password=password, pages=pages, monitor=context.monitor)


def open_text(context: JobContext, *, text: str, name: str, for_biography: bool) -> Opened:
    if for_biography:
        return People(quizwright.parse_infoboxes(text, name=name))
    return quizwright.read_text(text, name=name)


def read_article(context: JobContext, *, path: Path, password: str | None) -> Document:
    return quizwright.read_document(path, password=password, monitor=context.monitor)


def read_documents(context: JobContext, *, paths: list[Path]) -> list[Document]:
    return [quizwright.read_document(path, monitor=context.monitor) for path in paths]


def read_questions(context: JobContext, *, path: Path) -> Quiz:
    return quizwright.read_questions(path)


def saved_questions(context: JobContext, *, places: list[Path]) -> list[Match]:
    """Every question in these files and folders. One that has gone since it was last used is passed over."""
    return quizwright.search_quizzes([place for place in places if place.exists()], "", monitor=context.monitor)


def bytes_to_install(context: JobContext, *, languages: tuple[str, ...] = ()) -> int | None:
    """None if the models are ready. Zero if they are downloaded but not yet prepared."""
    return None if context.engine.is_installed(languages) else context.engine.missing_download_bytes(languages)


def install(context: JobContext, *, languages: tuple[str, ...] = ()) -> None:
    context.engine.install(context.monitor, languages)


def list_models(context: JobContext) -> tuple[Path, list[ModelStatus]]:
    return context.engine.model_folder, context.engine.installed_models()


def server_models(context: JobContext, *, address: str, allow_remote: bool) -> list[str]:
    return quizwright.server_models(address, allow_remote=allow_remote, monitor=context.monitor)


def repair_models(context: JobContext) -> None:
    context.engine.repair_models(context.monitor)


def move_models(context: JobContext, *, folder: Path) -> None:
    context.engine.move_models(folder, context.monitor)


def pack_models(context: JobContext, *, path: Path) -> None:
    context.engine.pack_models(path, context.monitor)


def unpack_models(context: JobContext, *, path: Path) -> None:
    context.engine.unpack_models(path, context.monitor)


def prepare(context: JobContext, *, document: Document) -> None:
    context.engine.prepare(document, context.monitor)


def make_quiz(
    context: JobContext, *, documents: tuple[Document, ...], options: QuizOptions, besides: tuple[Question, ...] = ()
) -> Quiz:
    asked_of = documents[0] if len(documents) == 1 else documents
    return context.engine.quiz(asked_of, options, monitor=context.monitor, on_question=context.send, besides=besides)


def ask_about(
    context: JobContext, *, document: Document, words: str, within: str, besides: tuple[Question, ...]
) -> Question | None:
    return context.engine.ask_about(document, words, within=within, besides=besides, monitor=context.monitor)


def own_questions(context: JobContext, *, document: Document) -> Quiz:
    return context.engine.own_questions(document, monitor=context.monitor)


def check(context: JobContext, *, documents: tuple[Document, ...], question: Question) -> Question | None:
    """The verdict by the first document that bears the question out, or else by the first.

    None if the models are not installed: an edit must not start a download that nobody agreed to.
    """
    if not context.engine.is_installed([document.language for document in documents]):
        return None
    verdicts = []
    for document in documents:
        verdicts.append(context.engine.check(document, question, monitor=context.monitor))
        if verdicts[-1].status == "ready":
            return verdicts[-1]
    return verdicts[0]


def check_elsewhere(context: JobContext, *, documents: tuple[Document, ...], question: Question) -> Question | None:
    """As `check`, for a question whose evidence none of the documents has. It keeps that unless one bears it out."""
    pairs = tuple(replace(pair, evidence=Evidence("")) for pair in question.pairs)
    verdict = check(context, documents=documents, question=replace(question, evidence=Evidence(""), pairs=pairs))
    if verdict and verdict.status != "ready":
        return replace(verdict, evidence=question.evidence, pairs=question.pairs)
    return verdict


def check_sentence(
    context: JobContext, *, source: Document | Infobox, sentence: SentenceItem | GlossaryEntry
) -> SentenceItem | GlossaryEntry | None:
    """None if it needs the models and they are not installed."""
    if isinstance(sentence, BiographySentence):
        assert isinstance(source, Infobox)
        return context.engine.check_sentence(source, sentence, monitor=context.monitor)
    assert isinstance(source, Document)
    if not context.engine.is_installed([source.language]):
        return None
    if isinstance(sentence, GlossaryEntry):
        return context.engine.check_entry(source, sentence, monitor=context.monitor)
    return context.engine.check_sentence(source, sentence, monitor=context.monitor)


def more_options(context: JobContext, *, documents: tuple[Document, ...], question: Question) -> tuple[str, ...] | None:
    """From the first document that gives any. None if the models are not installed."""
    if not context.engine.is_installed([document.language for document in documents]):
        return None
    found = (context.engine.more_options(document, question, monitor=context.monitor) for document in documents)
    return next(filter(None, found), ())


def make_summary(context: JobContext, *, document: Document, options: SummaryOptions) -> Summary:
    return context.engine.summary(document, options, monitor=context.monitor)


def make_glossary(context: JobContext, *, document: Document, options: GlossaryOptions) -> Glossary:
    return context.engine.glossary(document, options, monitor=context.monitor)


def make_biography(
    context: JobContext, *, infobox: Infobox, options: BiographyOptions, article: Document | None
) -> Biography:
    return context.engine.biography(infobox, options, article=article, monitor=context.monitor)


def export_display(
    context: JobContext,
    *,
    people: list[tuple[Biography | Infobox, Path | None]],
    per_page: int,
    path: Path,
    options: ExportOptions,
) -> tuple[str, ...]:
    """Each person comes with their picture. Fields get a plain biography, of a length that suits the cards."""
    wanted, cards, notices = BiographyOptions(length=length_for(per_page)), [], list[str]()
    for person, picture in people:
        if isinstance(person, Biography):
            cards.append(DisplayCard(person, picture))
        else:
            cards.append(DisplayCard(context.engine.biography(person, wanted, monitor=context.monitor), picture))
            notices += cards[-1].biography.notices
    return tuple(dict.fromkeys((*notices, *quizwright.export_display(cards, path, per_page=per_page, options=options))))


def export(
    context: JobContext, *, result: Exportable, path: Path, format: str, options: ExportOptions
) -> tuple[str, ...]:
    return quizwright.export(result, path, format=format, options=options)


def make_pdf(context: JobContext, *, result: Exportable, options: ExportOptions) -> tuple[bytes, tuple[str, ...]]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "preview.pdf"
        notices = quizwright.export(result, path, options=options)
        return path.read_bytes(), notices


def run_batch(context: JobContext, *, folder: Path, out: Path, options: BatchOptions) -> BatchReport:
    return quizwright.run_batch(context.engine, folder, out, options, monitor=context.monitor)


def _as_bank(path: Path) -> Quiz | None:
    """A file that could be a document too, such as a .txt, is opened as one. Import reads it as a bank."""
    suffix = path.suffix.lower()
    is_bank = suffix in quizwright.BANK_SUFFIXES and suffix not in quizwright.DOCUMENT_SUFFIXES
    return quizwright.read_questions(path) if is_bank else None


def _is_saved(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return b'"format_version"' in file.read(1 << 20)
    return False
