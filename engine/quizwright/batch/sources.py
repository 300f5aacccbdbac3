"""Finds the files of a folder that a batch should read."""

import stat
from collections.abc import Collection, Iterator
from pathlib import Path

from quizwright.batch.report import FileReport
from quizwright.batch.state import STATE_FOLDER
from quizwright.core.errors import InputError, OutputError

_SYSTEM_NAMES = {"thumbs.db", "desktop.ini", "__macosx"}


def find_sources(folder: Path, out: Path, suffixes: Collection[str]) -> list[str | FileReport]:
    """Each file to read, as a path within `folder`, and a report for each that cannot be read, in order of name."""
    try:
        _check_folders(folder, out)
        found = list(_walk(folder, folder, out.resolve(), suffixes))
    except OSError as error:
        raise InputError(_cannot_open(folder, error)) from error
    if not any(isinstance(entry, str) for entry in found):
        raise InputError(
            f"{folder} has no file that this task can read. "
            f"Choose a folder with files of these types: {', '.join(sorted(suffixes))}."
        )
    return found


def _check_folders(folder: Path, out: Path) -> None:
    if not folder.is_dir():
        cause = "is a file, not a folder" if folder.exists() else "does not exist"
        raise InputError(f"{folder} {cause}. Choose the folder that holds your documents.")
    inner, outer = folder.resolve(), out.resolve()
    if inner.is_relative_to(outer) and (inner / inner.relative_to(outer)).is_dir():
        raise OutputError(
            f"{out} cannot be the output folder: the results would land among the documents, "
            f"and be read as documents next time. Choose a folder of their own, such as {folder / 'Results'}."
        )


def _walk(folder: Path, top: Path, out: Path, suffixes: Collection[str]) -> Iterator[str | FileReport]:
    for path in sorted(folder.iterdir(), key=lambda path: (path.name.casefold(), path.name)):
        name = path.relative_to(top).as_posix()
        try:
            if _is_hidden(path) or (path.is_dir() and path.resolve() == out):
                continue
            if reason := _reason_to_skip(path, suffixes):
                yield FileReport(name, "skipped", messages=(reason,))
            elif path.is_dir():
                yield from _walk(path, top, out, suffixes)
            else:
                yield name
        except OSError as error:
            yield FileReport(name, "failed", messages=(_cannot_open(path, error),))


def _cannot_open(path: Path, error: OSError) -> str:
    return f"{path} could not be opened ({error.strerror}). Check that you may read it."


def _is_hidden(path: Path) -> bool:
    """Whether this is a hidden file, an office program's lock file, or the system's own."""
    if path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM_NAMES:
        return True
    return bool(getattr(path.lstat(), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN)


def _reason_to_skip(path: Path, suffixes: Collection[str]) -> str | None:
    if path.is_dir():
        if path.is_symlink():
            return "This is a link to a folder. Run a batch on that folder itself."
        return "This is the output folder of another batch." if (path / STATE_FOLDER).is_dir() else None
    if not path.is_file():
        return "This is a broken link, or not an ordinary file."
    return None if path.suffix.lower() in suffixes else "This task does not read this type of file."
