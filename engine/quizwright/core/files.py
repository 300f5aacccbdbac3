"""Reads and writes whole files, with errors that a teacher can act on."""

import codecs
import os
import re
import shutil
import stat
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from quizwright.core.errors import InputError, OutputError

StrPath = str | os.PathLike[str]
MAX_FILE_BYTES = 200_000_000
_UNICODE_FORMS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
PARTIAL_SUFFIX = ".quizwright-partial"


def read_bytes(path: Path) -> bytes:
    """The contents of an input file, which must be neither empty nor over `MAX_FILE_BYTES`."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Choose a file in it, or run the whole folder as a batch.")
        if (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise InputError(
                f"{path} is {size / 1e6:,.0f} MB, over the limit of {MAX_FILE_BYTES / 1e6:,.0f} MB. "
                "Save the chapters that you need as a smaller file."
            )
        data = path.read_bytes()
    except FileNotFoundError as error:
        raise InputError(f"{path} does not exist. Check its name and folder.") from error
    except OSError as error:
        raise InputError(f"{path} could not be opened ({error.strerror}). Check that you may read it.") from error
    if not data:
        raise InputError(f"{path} is empty. Choose a file that has text in it.")
    return data


def decode_text(data: bytes, name: str) -> str:
    """The text of a file in Unicode or Windows-1252, or in a mixture of the two. `name` is for the message."""
    import chardet

    # Among code pages, a detector's choice for a short file is little better than chance, so it is offered none.
    found = chardet.detect(
        data, include_encodings=_UNICODE_FORMS, no_match_encoding="utf-8-sig", max_bytes=MAX_FILE_BYTES
    )
    if found["encoding"] is None:
        raise InputError(f"{name} is not a text file, or is damaged. Save it again as plain text (UTF-8).")
    try:
        return data.decode(found["encoding"], errors="windows-1252")
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is in an old encoding that cannot be read. Save it again as UTF-8.") from error


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """A byte that is not Unicode. Five in a row are a word of another alphabet, and not an accent."""
    if not isinstance(error, UnicodeDecodeError) or re.match(
        rb"[\xc0-\xff]{5}", error.object[error.start : error.start + 5]
    ):
        raise error
    return error.object[error.start : error.end].decode("cp1252"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def check_writable(path: Path) -> None:
    """Raise `OutputError` now, before any long work, if `path` plainly cannot be written."""
    try:
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        mode = None
    except OSError as error:
        raise OutputError(f"{path} cannot be written ({error.strerror}). Choose another name or place.") from error
    if mode is not None and not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
        raise OutputError(f"{path} is {kind}. Give the name of a file to write.")
    if not path.parent.is_dir():
        raise OutputError(f"{path} cannot be written: there is no folder {path.parent}. Create it, or choose another.")
    if not os.access(path.parent, os.W_OK) or (mode is not None and not os.access(path, os.W_OK)):
        raise OutputError(f"{path} cannot be written: it or its folder is read-only. Choose another place.")


def write_atomically(path: Path, data: bytes) -> None:
    """Write the whole file or nothing: a failure or a power cut leaves any older file as it was."""
    check_writable(path)
    try:
        with replacing(path) as partial:
            partial.write_bytes(data)
    except OSError as error:
        raise OutputError(
            f"{path} could not be written ({error.strerror}). "
            "Close it if it is open in another program, or choose another place."
        ) from error


@contextmanager
def replacing(path: Path, *, partial: Path | None = None) -> Iterator[Path]:
    """Gives a place to make a file or a folder, which becomes `path` only if the block ends well.

    What a failure leaves there is deleted, unless the caller names the place as `partial` so as to resume from it.
    A folder can only take the place of an empty one, or of nothing.
    """
    target = path.resolve()
    made = partial or target.with_name(f".{uuid.uuid4().hex[:12]}{PARTIAL_SUFFIX}")
    try:
        yield made
        _sync(made)
        if target.is_file():
            shutil.copymode(target, made)
        made.replace(target)
    finally:
        if partial is None:
            shutil.rmtree(made, ignore_errors=True)
            with suppress(OSError):
                made.unlink()


def _sync(path: Path) -> None:
    for each in filter(Path.is_file, path.rglob("*") if path.is_dir() else [path]):
        # A read-only file here is a link to one that is on the disk already.
        if os.access(each, os.W_OK):
            with each.open("r+b") as file:
                os.fsync(file.fileno())
