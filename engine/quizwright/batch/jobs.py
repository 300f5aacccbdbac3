"""Turns a file into the results that it should give: one for a document, and one a person for infoboxes."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from quizwright.batch.options import TaskOptions, task_name
from quizwright.batch.state import choices, digest, fingerprint
from quizwright.biography import SUFFIXES as INFOBOX_SUFFIXES
from quizwright.biography import read_infoboxes
from quizwright.core.errors import InputError, PasswordError
from quizwright.core.files import read_bytes
from quizwright.core.monitor import Monitor
from quizwright.core.options import BiographyOptions, GlossaryOptions, QuizOptions, SummaryOptions
from quizwright.core.results import Result
from quizwright.documents import SUFFIXES as DOCUMENT_SUFFIXES
from quizwright.documents import read_document

if TYPE_CHECKING:
    from quizwright.engine import Engine

# Two such parts and the longest ending stay under the 255 bytes that disks allow a name.
_MAX_PART_BYTES = 100


@dataclass(frozen=True, kw_only=True)
class BatchJob:
    """One result to make. `key` changes with its input and options; `owner` stays the same while they change."""

    key: str
    owner: str
    stem: str
    person: str | None
    make: Callable[..., Result]
    file_notices: tuple[str, ...] = ()


def suffixes_for(task: TaskOptions) -> Collection[str]:
    """The types of file that the task reads."""
    return INFOBOX_SUFFIXES if isinstance(task, BiographyOptions) else DOCUMENT_SUFFIXES


def list_jobs(engine: "Engine", folder: Path, source: str, task: TaskOptions, notes: bool) -> list[BatchJob]:
    """The jobs of the file `source` in `folder`. No model runs until a job's `make(monitor=...)` is called."""
    path = folder / source

    def job(content: object, make: Callable[..., Result], person: str | None = None, namesake: int = 1) -> BatchJob:
        return BatchJob(
            key=fingerprint(source, content, task_name(task), choices(task)),
            owner=fingerprint(source, person, namesake),
            stem=_stem(PurePosixPath(source), person, task_name(task)),
            person=person,
            make=make,
        )

    if not isinstance(task, BiographyOptions):
        content = digest(read_bytes(path))
        return [job((content, "notes") if notes else content, partial(_from_document, engine, path, task, notes))]
    jobs, seen = [], Counter[str]()
    for infobox in read_infoboxes(path):
        seen[infobox.name] += 1
        # What was left out of the file is told once for all its people, and afresh on every run.
        make = partial(engine.biography, replace(infobox, notices=()), task)
        jobs.append(replace(job(infobox.fields, make, infobox.name, seen[infobox.name]), file_notices=infobox.notices))
    return jobs


def _from_document(
    engine: "Engine", path: Path, task: QuizOptions | SummaryOptions | GlossaryOptions, notes: bool, *, monitor: Monitor
) -> Result:
    try:
        document = read_document(path, notes=notes, monitor=monitor)
    except PasswordError as error:
        raise InputError(f"{path} is locked with a password. Open it on its own, or save an unlocked copy.") from error
    result: Result
    if isinstance(task, QuizOptions):
        result = engine.quiz(document, task, monitor=monitor)
    elif isinstance(task, GlossaryOptions):
        result = engine.glossary(document, task, monitor=monitor)
    else:
        result = engine.summary(document, task, monitor=monitor)
    return replace(result, notices=tuple(dict.fromkeys((*document.notices, *result.notices))))


def _stem(source: PurePosixPath, person: str | None, task: str) -> str:
    """The start of the outputs' names. It always holds the source's type, so adding a.pdf never renames a.docx's."""
    parts = (source.stem, source.suffix[1:].lower(), person, task)
    return (source.parent / "-".join(_safe(part) for part in parts if part)).as_posix()


def _safe(part: str) -> str:
    short = part.encode("utf-8", "replace")[:_MAX_PART_BYTES].decode("utf-8", "ignore")
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", short)
