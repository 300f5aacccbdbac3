"""Keeps a file that an output would replace, unless it is an earlier output that nobody has changed since."""

import hashlib
import itertools
import os
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

from quizwright.core.errors import OutputError
from quizwright.core.files import replacing, write_atomically


def write_keeping(path: Path, data: bytes, *, replaceable: bool) -> Path | None:
    """Write the file. Returns where its older contents were kept, if they had to be.

    A later output may take the place of a `replaceable` one, as long as it stays as it is written now.
    """
    kept = _keep(path) if _is_worth_keeping(path, data) else None
    try:
        write_atomically(path, data)
    except OutputError:
        if kept:
            kept.unlink()
        raise
    # Without its note, a file is kept the next time. That is the safe way to fail.
    with suppress(OSError):
        note = _note_of(path)
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_bytes(hashlib.sha256(data).digest() if replaceable else b"")
    return kept


def _is_worth_keeping(path: Path, data: bytes) -> bool:
    try:
        with path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").digest()
    except FileNotFoundError:
        return False
    except OSError:
        return True
    harmless = {hashlib.sha256(data).digest(), hashlib.sha256(b"").digest()}
    with suppress(OSError):
        harmless.add(_note_of(path).read_bytes())
    return found not in harmless


def _keep(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-old{f'-{number}' if number > 1 else ''}") for number in itertools.count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    try:
        with replacing(kept) as partial:
            shutil.copy2(path, partial)
    except OSError as error:
        raise OutputError(
            f"{path} was not replaced, as no copy of it could be kept ({error.strerror}). Choose another name for -o."
        ) from error
    return kept


def _note_of(path: Path) -> Path:
    """Where the digest of an output is noted. Neither the note's name nor its contents say anything of the file."""
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()
    return platformdirs.user_cache_path("Quizwright", False) / "outputs" / name
