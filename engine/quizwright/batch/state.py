"""What a batch remembers between runs, in a hidden folder of the output folder.

Every fact is a small file of its own, written atomically, so a kill at any moment leaves a state that is true.
"""

import hashlib
import itertools
import json
import os
import shutil
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from quizwright.core.errors import InputError, OutputError
from quizwright.core.files import PARTIAL_SUFFIX, read_bytes, write_atomically
from quizwright.core.results import Result
from quizwright.core.saved_format import to_json
from quizwright.saved import load

STATE_FOLDER = ".quizwright-batch"
# Every fingerprint in an output folder was made with these, whatever their values.
_ALWAYS_NAMED = frozenset(
    (
        "count",
        "types",
        "focus",
        "seed",
        "query",
        "sentences",
        "rewrite",
        "length",
        "pronoun",
        "paper",
        "copy",
        "versions",
    )
)
OutputWriter = Callable[[Path], tuple[str, ...]]


def fingerprint(*parts: object) -> str:
    """A short name for plain values, the same on every run."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def choices(options: Any) -> dict[str, object]:
    """Options as a fingerprint takes them. Most count only if changed, so that a new option redoes no finished work."""
    defaults = asdict(type(options)())
    return {name: value for name, value in asdict(options).items() if name in _ALWAYS_NAMED or value != defaults[name]}


def digest(data: bytes) -> str:
    """A name for a file's contents."""
    return hashlib.sha256(data).hexdigest()


@dataclass(frozen=True)
class _OutputRecord:
    """An output as the batch wrote it. `replaced` is the digest of its older copy, which a kill may leave in place."""

    name: str
    recipe: str
    digest: str
    replaced: str | None
    notices: tuple[str, ...]


class BatchState:
    """The saved results, the names given out, and the outputs written, of one output folder."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self._results, self._names, self._records, self._staging = (
            out / STATE_FOLDER / part for part in ("results", "names", "outputs", "staging")
        )

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Create the folders, keep any other batch out of them, and clear away what a killed run left."""
        from filelock import FileLock, Timeout

        with ExitStack() as stack:
            try:
                for folder in (self._results, self._names, self._records):
                    folder.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(self.out / STATE_FOLDER / "lock", timeout=0))
                self._remove_leftovers()
                self._staging.mkdir(exist_ok=True)
            except Timeout as error:
                raise OutputError(
                    f"Another batch is writing to {self.out}. Wait for it to finish, or choose another folder."
                ) from error
            except OSError as error:
                raise OutputError(
                    f"{self.out} cannot be the output folder ({error.strerror}). Choose a folder that you may write to."
                ) from error
            yield

    def _remove_leftovers(self) -> None:
        shutil.rmtree(self._staging, ignore_errors=True)
        records = filter(None, map(_read_record, self._records.glob("*.json")))
        written_to = {(self.out / record.name).parent for record in records}
        for folder in {self.out, self._results, self._names, self._records, *written_to}:
            for partial in folder.glob(f".*{PARTIAL_SUFFIX}"):
                with suppress(OSError):
                    partial.unlink()

    def load_result(self, key: str) -> Result | None:
        """The result saved under `key`, unless it is missing or damaged."""
        try:
            return load(self._results / f"{key}.json")
        except InputError:
            return None

    def result_fingerprint(self, key: str) -> str:
        """A name for the saved result as it is on disk, which no later form of the saved format changes."""
        return fingerprint(read_bytes(self._results / f"{key}.json").decode("utf-8", "replace"))

    def save_result(self, key: str, result: Result) -> None:
        """Keep a result, so that no model need make it again."""
        write_atomically(self._results / f"{key}.json", to_json(result))

    def claim(self, wanted: str, owner: str) -> str:
        """`wanted`, with a number if another owner had it first. An owner keeps its name on every later run.

        Names are compared as Windows and macOS compare them, since outputs get copied to such disks.
        """
        names = (wanted if number == 1 else f"{wanted}-{number}" for number in itertools.count(1))
        while True:
            name = next(names)
            claim = self._names / fingerprint(unicodedata.normalize("NFC", name.casefold()))
            if not claim.exists():
                write_atomically(claim, owner.encode())
            if claim.read_bytes() == owner.encode():
                return name

    def may_write(self, name: str) -> bool:
        """Whether the output `name` is absent, or is as the batch left it."""
        record, found = self._look_up(name)
        return found is None or (record is not None and found in (record.digest, record.replaced))

    def publish(self, name: str, recipe: str, write: OutputWriter) -> tuple[bool, tuple[str, ...]]:
        """Bring the output `name` up to date with `recipe`. Returns whether it had to be written, and its notices."""
        record, found = self._look_up(name)
        if record and record.recipe == recipe and found == record.digest:
            return False, record.notices
        if self.may_write(name):
            return True, self._write(name, recipe, write, replaced=found)
        if record and record.recipe == recipe:
            return False, (f"{name} has been edited, and was left as it is.",)
        cause = "has been edited since the batch wrote it" if record else "is not a file that the batch wrote"
        raise OutputError(f"{name} {cause}, so it was not replaced. Rename or move it, and run the batch again.")

    def _write(self, name: str, recipe: str, write: OutputWriter, replaced: str | None) -> tuple[str, ...]:
        # The record must go first, or a kill between the two would make our own file look like the teacher's.
        # It holds the file's digest, so the file is made elsewhere beforehand.
        target = self.out / name
        staged = self._staging / target.name
        try:
            notices = tuple(notice.replace(str(staged), name) for notice in write(staged))
            data = staged.read_bytes()
            staged.unlink()
            target.parent.mkdir(parents=True, exist_ok=True)
        except (InputError, OutputError) as error:
            raise OutputError(str(error).replace(str(staged), name)) from error
        except OSError as error:
            raise OutputError(f"{target} could not be written ({error.strerror}). Choose another place.") from error
        record = _OutputRecord(name, recipe, digest(data), replaced, notices)
        write_atomically(self._record_path(name), json.dumps(asdict(record)).encode())
        write_atomically(target, data)
        return notices

    def _look_up(self, name: str) -> tuple[_OutputRecord | None, str | None]:
        """The record of an output, and the digest of what is there now: None if nothing, empty if unreadable."""
        target = self.out / name
        try:
            found: str | None = digest(target.read_bytes())
        except OSError:
            found = "" if os.path.lexists(target) else None
        return _read_record(self._record_path(name)), found

    def _record_path(self, name: str) -> Path:
        return self._records / f"{fingerprint(name)}.json"


def _read_record(path: Path) -> _OutputRecord | None:
    try:
        saved = json.loads(path.read_bytes())
        return _OutputRecord(**{**saved, "notices": tuple(saved["notices"])})
    except (OSError, ValueError, TypeError, KeyError):
        return None
