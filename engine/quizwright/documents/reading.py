"""The way in: a file or a text becomes a `Document`, or an error that says what to do."""

from pathlib import Path

from quizwright.core.errors import Cancelled, InputError, QuizwrightError
from quizwright.core.files import StrPath, read_bytes
from quizwright.core.monitor import SILENT, Monitor
from quizwright.documents.blocks import InputFile
from quizwright.documents.document import Document
from quizwright.documents.readers.formats import format_for
from quizwright.documents.readers.plain import read_plain
from quizwright.documents.selection import select
from quizwright.documents.structure.outline import build_document


def read_document(
    path: StrPath,
    *,
    password: str | None = None,
    pages: str | None = None,
    notes: bool = False,
    monitor: Monitor = SILENT,
) -> Document:
    """Read a file whose name ends in one of `SUFFIXES`, or only its `pages` ("3-9,12", counted from the first).

    `notes` lets tasks use the speaker notes of slides.
    Raises `PasswordError` if it is a PDF that `password` does not open, and `InputError` if it cannot be used.
    """
    path = Path(path)
    pages = (pages or "").strip() or None
    file = InputFile(data=read_bytes(path), name=str(path), password=password, pages=pages, monitor=monitor)
    format = format_for(path.suffix.lower(), file)
    try:
        document = build_document(format.read(file), file, name=path.name, default_title=path.stem)
    except (QuizwrightError, Cancelled, ImportError, MemoryError):
        raise
    except Exception as error:  # Parsers meet damage with errors of every type.
        raise InputError(f"{path} is damaged, or is not {format.label}. Save or download it again.") from error
    return select(document, pages=pages, notes=notes)


def read_text(text: str, *, name: str = "The text") -> Document:
    """Read pasted text or standard input. `name` is what messages call it."""
    if not text.strip():
        raise InputError(f"{name} is empty. Paste some text, or choose a file.")
    return build_document(read_plain(text, name), InputFile(data=b"", name=name), name=name, default_title="")
