"""One file that carries the models to a computer with no internet.

It is an uncompressed ZIP of what the fast CPU path reads, laid out as in the model folder. Without the published
weights it fits on a FAT32 stick. A pack holds the default models, and any optional one that was installed.
"""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath

from quizwright.core.errors import InputError, ModelError, OutputError
from quizwright.core.files import check_writable, replacing
from quizwright.core.monitor import Monitor
from quizwright.models.catalogue import Role
from quizwright.models.store import streams
from quizwright.models.store.folder import discard, partial_path, require_space, working_in
from quizwright.models.store.installed import CHECKSUMS, REPAIR, ModelStore

Members = dict[str, zipfile.ZipInfo]
# Raise the version whenever the default models or their files change.
VERSION = b"3"
_VERSION_FILE = "pack-version.txt"
_MAX_LISTING_BYTES = 100_000
_SAME_VERSION = "Write one with `quizwright models pack`, in the same version of Quizwright."
_MAKE_AGAIN = "Copy it again, or write a new one with `quizwright models pack`."


def pack(store: ModelStore, path: Path, monitor: Monitor) -> None:
    """Write the whole pack or nothing. Files are checked on the way, so a damaged model is not passed on."""
    check_writable(path)
    files = _installed_files(store)
    total = sum(file.stat().st_size for file in files)
    meter, partial = streams.Meter(monitor, "Packing the models", total), partial_path(path)
    try:
        partial.unlink(missing_ok=True)
        require_space(path.parent, total, "Free some space there, or choose another place.")
        with replacing(path, partial=partial), zipfile.ZipFile(partial, "x") as archive:
            archive.writestr(_VERSION_FILE, VERSION)
            for file, digest in files.items():
                with archive.open(_member(store, file), "w", force_zip64=True) as member:
                    if streams.sha256(streams.chunks_of(file), meter, member.write) != digest:
                        raise ModelError(f"{file} is damaged, so no pack was written. {REPAIR}")
    except OSError as error:
        raise OutputError(f"{path} could not be written ({error.strerror}). Choose another place.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def unpack(store: ModelStore, path: Path, monitor: Monitor) -> None:
    """Install from a pack. Nothing changes until every file has passed its check.

    The store decides which files are taken and where they go, so no name in the pack can lead out of the folder.
    """
    with _reading(path):
        archive = zipfile.ZipFile(path)
    with archive:
        members = _members(archive)
        _require_version(archive, path)
        roles = [role for role in store.sources if role in store.default_roles or _listing(store, role) in members]
        listed = (_packed_files(store, role, archive, members, path) for role in roles)
        files = {file: digest for each in listed for file, digest in each}
        with _reading(path):
            total = sum(members[_member(store, file)].file_size for file in files)
        meter, staging = streams.Meter(monitor, "Unpacking the models", total), store.folder / "unpacking"
        with working_in(store.folder, monitor):
            discard(staging)
            require_space(store.folder, total)
            try:
                for file, digest in files.items():
                    name = _member(store, file)
                    if streams.save(_chunks(archive, members[name], path), staging / name, meter) != digest:
                        raise InputError(f"{path} is damaged ({name} fails its checksum). {_MAKE_AGAIN}")
                for role in roles:
                    _put_in_place(store, role, staging)
            finally:
                discard(staging)
            store.discard_outdated()


def _installed_files(store: ModelStore) -> dict[Path, str]:
    if not all(map(store.is_installed, store.default_roles)):
        raise ModelError(f"The models are not installed in {store.folder}. Install them, then pack them.")
    files: dict[Path, str] = {}
    for role in store.roles:
        with suppress(OSError, ValueError):
            found = store.fast_path_files(role, (store.converted(role) / CHECKSUMS).read_bytes())
            if all(map(Path.is_file, found)):
                files |= found
                continue
        raise ModelError(f"{store.converted(role)} is damaged, so no pack was written. {REPAIR}")
    return files


def _require_version(archive: zipfile.ZipFile, path: Path) -> None:
    stated = [entry for entry in archive.infolist() if PureWindowsPath(entry.filename).name == _VERSION_FILE]
    if not stated or next(_chunks(archive, stated[0], path), b"") != VERSION:
        raise InputError(f"{path} is not a pack for this version of Quizwright. {_SAME_VERSION}")


def _members(archive: zipfile.ZipFile) -> Members:
    """By the last three parts of their names. A pack that was opened and zipped again has a folder around its own."""
    return {"/".join(PureWindowsPath(member.filename).parts[-3:]): member for member in archive.infolist()}


def _packed_files(
    store: ModelStore, role: Role, archive: zipfile.ZipFile, members: Members, path: Path
) -> list[tuple[Path, str]]:
    name = _listing(store, role)
    if name not in members:
        raise InputError(f"{path} lacks the {role} model. {_SAME_VERSION}")
    with _reading(path), archive.open(members[name]) as member:
        return list(store.fast_path_files(role, member.read(_MAX_LISTING_BYTES)).items())


def _put_in_place(store: ModelStore, role: Role, staging: Path) -> None:
    original, converted = store.original(role), store.converted(role)
    original.mkdir(parents=True, exist_ok=True)
    for file in (staging / _member(store, original)).iterdir():
        file.replace(original / file.name)
    discard(converted)
    converted.parent.mkdir(exist_ok=True)
    (staging / _member(store, converted)).replace(converted)


def _listing(store: ModelStore, role: Role) -> str:
    return _member(store, store.converted(role) / CHECKSUMS)


def _member(store: ModelStore, file: Path) -> str:
    return file.relative_to(store.folder).as_posix()


def _chunks(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: Path) -> Iterator[bytes]:
    with _reading(path), archive.open(entry) as member:
        while chunk := member.read(streams.CHUNK_BYTES):
            yield chunk


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(f"{path} does not exist. Check its name and folder.") from error
    except OSError as error:
        raise InputError(f"{path} could not be read ({error.strerror or error}). {_MAKE_AGAIN}") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError) as error:
        raise InputError(f"{path} is damaged, cut short, or not a pack of models. {_MAKE_AGAIN}") from error
