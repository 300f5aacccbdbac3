"""The table of formats. A new one is a module with a `write` function, and a row here."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, Literal

from quizwright.core.errors import OutputError
from quizwright.core.files import StrPath, check_writable
from quizwright.core.results import Biography, Exportable, Glossary, Quiz, Result, RevisionSheet, Summary, kind_name
from quizwright.core.saved_format import to_json
from quizwright.export import practice
from quizwright.export.job import ExportJob
from quizwright.export.lms import aiken, anki, blackboard, brightspace, canvas, gift, kahoot, moodle
from quizwright.export.paper import display, flashcards, pdf, word

QuizPart = Literal["evidence", "explanations", "marks", "instructions", "section headings"]


@dataclass(frozen=True)
class ExportFormat:
    """A destination's name, the suffix of its files, the kinds of result that it takes, and its writer.

    `owns_suffix`: a name with that suffix means this format. `has_copies`: it has a pupil's copy without the answers.
    `is_exact`: it takes the result just as it is, even an empty one. `lacks`: what it has no place for.
    """

    label: str
    suffix: str
    kinds: tuple[type[Exportable], ...]
    write: Callable[[ExportJob[Any]], bytes]
    _: KW_ONLY
    owns_suffix: bool = False
    has_copies: bool = False
    is_exact: bool = False
    lacks: tuple[QuizPart, ...] = ()


def _write_json(job: ExportJob[Result]) -> bytes:
    return to_json(job.result)


_ANY, _QUIZ, _CARDS = (Quiz, Summary, Biography, Glossary), (Quiz,), (Quiz, Glossary)
_PRINTED = (*_ANY, RevisionSheet)
_HEADINGS: tuple[QuizPart, ...] = ("instructions", "section headings")
_ALL_BUT_QUESTIONS: tuple[QuizPart, ...] = ("evidence", "explanations", "marks", *_HEADINGS)
FORMATS: dict[str, ExportFormat] = {
    "pdf": ExportFormat("PDF", ".pdf", _PRINTED, pdf.write, owns_suffix=True, has_copies=True),
    "moodle": ExportFormat("Moodle XML", ".xml", _ANY, moodle.write, owns_suffix=True),
    "json": ExportFormat("Quizwright JSON", ".json", _ANY, _write_json, owns_suffix=True, is_exact=True),
    "docx": ExportFormat("Word", ".docx", _PRINTED, word.write, owns_suffix=True, has_copies=True),
    "html": ExportFormat("Self-marking web page", ".html", _QUIZ, practice.write, owns_suffix=True),
    "flashcards": ExportFormat("Printable flashcards", ".pdf", _CARDS, flashcards.write),
    "display": ExportFormat("Display sheet", ".pdf", (Biography,), display.write),
    "gift": ExportFormat("GIFT", ".txt", _QUIZ, gift.write, lacks=("marks", "section headings")),
    "aiken": ExportFormat("Aiken", ".txt", _QUIZ, aiken.write, lacks=_ALL_BUT_QUESTIONS),
    "canvas": ExportFormat("Canvas", ".zip", _QUIZ, canvas.write, lacks=("section headings",)),
    "blackboard": ExportFormat("Blackboard", ".txt", _QUIZ, blackboard.write, lacks=_ALL_BUT_QUESTIONS),
    "brightspace": ExportFormat("Brightspace", ".csv", _QUIZ, brightspace.write, lacks=_HEADINGS),
    "kahoot": ExportFormat("Kahoot", ".xlsx", _QUIZ, kahoot.write, lacks=_ALL_BUT_QUESTIONS),
    "anki": ExportFormat("Anki", ".txt", _CARDS, anki.write),
}
FORMAT_OF_SUFFIX = {format.suffix: name for name, format in FORMATS.items() if format.owns_suffix}


def format_for(path: StrPath, format: str | None, kind: type[Exportable]) -> str:
    """The key in `FORMATS` that `format`, or else the file's name, stands for.

    Raises `OutputError` if a result of that `kind` could not be written so, or not to that place.
    """
    path = Path(path)
    check_writable(path)
    named = FORMAT_OF_SUFFIX.get(path.suffix.lower())
    chosen = format or named
    if chosen not in FORMATS:
        cause = f"there is no format called {format!r}" if format else "its name does not say which format you want"
        raise OutputError(
            f"{path} cannot be written: {cause}. End the name in one of {', '.join(FORMAT_OF_SUFFIX)}, "
            f"or choose a format: {', '.join(FORMATS)}."
        )
    wanted = FORMATS[chosen]
    if named and path.suffix.lower() != wanted.suffix:
        raise OutputError(
            f"{path} cannot be written for {wanted.label}: its name stands for {FORMATS[named].label}. "
            f"End the name in {wanted.suffix}."
        )
    if kind not in wanted.kinds:
        able = ", ".join(known.label for known in FORMATS.values() if kind in known.kinds)
        raise OutputError(
            f"{path} cannot be written: {wanted.label} does not take a {kind_name(kind)}. Choose one of {able}."
        )
    return chosen
