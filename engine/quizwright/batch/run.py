"""The batch itself: each file in turn, then the bank and the report."""

import itertools
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from quizwright.batch.jobs import BatchJob, list_jobs, suffixes_for
from quizwright.batch.options import BatchOptions, task_name
from quizwright.batch.progress import BatchProgress
from quizwright.batch.report import BatchReport, FileReport, FileStatus
from quizwright.batch.sources import find_sources
from quizwright.batch.state import BatchState, OutputWriter, choices, fingerprint
from quizwright.core.doubts import screened
from quizwright.core.errors import Cancelled, ModelError, OutputError, QuizwrightError
from quizwright.core.files import StrPath, write_atomically
from quizwright.core.monitor import SILENT, Monitor
from quizwright.core.results import QuestionStatus, Result, items_in
from quizwright.export import FORMATS, ExportOptions, export, export_bank

if TYPE_CHECKING:
    from quizwright.engine import Engine

_DEFAULTS = BatchOptions()
_log = logging.getLogger(__name__)


def run_batch(
    engine: "Engine", folder: StrPath, out: StrPath, options: BatchOptions = _DEFAULTS, *, monitor: Monitor = SILENT
) -> BatchReport:
    """Run one task on every file in `folder` and its subfolders, and write the results and a report in `out`.

    A bad file is reported and the rest go on; `ModelError` and `Cancelled` end the run. After any stop, the same call
    finishes the rest. No file is replaced unless the batch wrote it and nobody has changed it since.
    """
    found = find_sources(Path(folder), Path(out), suffixes_for(options.task))
    state = BatchState(Path(out))
    with state.opened():
        return _Batch(engine, Path(folder), state, options, monitor).run(found)


@dataclass
class _Outcome:
    """A file's report while it is being gathered."""

    source: str
    outputs: list[str] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)
    to_review: int = 0
    changed: bool = False
    failed: bool = False

    @contextmanager
    def catching(self, person: str | None = None) -> Iterator[None]:
        """Report an error in the block as this file's, unless it would strike every other file too."""
        try:
            yield
        except (Cancelled, ModelError):
            raise
        except QuizwrightError as error:
            self.failed = True
            self.say(str(error), person)
        except Exception as error:
            _log.info("%s failed in a batch", self.source, exc_info=True)
            self.failed = True
            self.say(f"Quizwright met an unexpected error ({error!r}). Try the file in another format.", person)

    def say(self, message: str, person: str | None = None) -> None:
        self.messages.append(f"{person}: {message}" if person else message)

    def publish(self, state: BatchState, name: str, recipe: str, write: OutputWriter) -> None:
        with self.catching():
            written, notices = state.publish(name, recipe, write)
            self.changed |= written
            self.outputs.append(name)
            self.messages += notices

    def report(self) -> FileReport:
        status: FileStatus = "failed" if self.failed else "done" if self.changed else "unchanged"
        return FileReport(self.source, status, tuple(self.outputs), tuple(dict.fromkeys(self.messages)), self.to_review)


class _SavedResults(Mapping[str, Sequence[Result]]):
    """Each document's results, read from disk only when the bank's writer reaches them."""

    def __init__(
        self, state: BatchState, keys: Mapping[str, Sequence[str]], leave_out: Sequence[QuestionStatus]
    ) -> None:
        self._state, self._keys, self._leave_out = state, keys, leave_out

    def __getitem__(self, source: str) -> Sequence[Result]:
        results = filter(None, map(self._state.load_result, self._keys[source]))
        return [screened(result, self._leave_out, with_reasons=False)[0] for result in results]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


class _Batch:
    def __init__(
        self, engine: "Engine", folder: Path, state: BatchState, options: BatchOptions, monitor: Monitor
    ) -> None:
        self._state, self._options, self._monitor = state, options, monitor
        self._task = task_name(options.task)
        self._list_jobs = partial(list_jobs, engine, folder, task=options.task, notes=options.notes)
        self._bank_keys: dict[str, list[str]] = {}
        self._bank_recipe = ""

    def run(self, found: list[str | FileReport]) -> BatchReport:
        progress = BatchProgress(
            self._monitor, {entry: self._count_pending(entry) for entry in found if isinstance(entry, str)}
        )
        files: list[FileReport] = []
        try:
            for entry in found:
                files.append(self._run_file(entry, progress) if isinstance(entry, str) else entry)
        except (Cancelled, ModelError, KeyboardInterrupt):
            notice = f"The batch stopped after {len(files)} of {len(found)} files. Run it again to finish the rest."
            self._save_report(BatchReport(tuple(files), notices=(notice,)))
            raise
        report = self._add_bank(tuple(files)) if self._options.bank else BatchReport(tuple(files))
        self._save_report(report)
        self._monitor.progress("Finished", 1.0)
        return report

    def _count_pending(self, source: str) -> int:
        self._monitor.check()
        self._monitor.progress(f"Checking {source}", 0.0)
        with suppress(Exception):  # The same error comes again, and is reported, in the file's turn.
            return sum(self._state.load_result(job.key) is None for job in self._list_jobs(source))
        return 0

    def _run_file(self, source: str, progress: BatchProgress) -> FileReport:
        outcome = _Outcome(source)
        progress.start_file(source)
        with outcome.catching():
            jobs = self._list_jobs(source)
            for index, job in enumerate(jobs):
                progress.start_job(index, len(jobs))
                outcome.messages += job.file_notices
                with outcome.catching(job.person):
                    self._run_job(job, outcome, progress)
        return outcome.report()

    def _run_job(self, job: BatchJob, outcome: _Outcome, progress: BatchProgress) -> None:
        result = self._state.load_result(job.key)
        if result is None:
            with progress.timed() as monitor:
                result = job.make(monitor=monitor)
            self._state.save_result(job.key, result)
            outcome.changed = True
        layout, leave_out = self._options.export, self._options.leave_out
        result, doubts = screened(result, leave_out, with_reasons=layout.copy != "pupil")
        outcome.to_review += sum(question.status != "ready" for question in getattr(result, "questions", ()))
        for notice in (*result.notices, *doubts):
            outcome.say(notice, job.person)
        if not items_in(result):
            outcome.say(f"The {self._task} came out empty, so no file was written for it.", job.person)
            return
        content = self._state.result_fingerprint(job.key) + "".join(sorted(leave_out))
        self._bank_keys.setdefault(outcome.source, []).append(job.key)
        self._bank_recipe = fingerprint(self._bank_recipe, outcome.source, content)
        stem = self._state.claim(job.stem, job.owner)
        for format in dict.fromkeys(self._options.formats):
            write = partial(export, result, format=format, options=layout)
            outcome.publish(self._state, stem + _ending(format, layout), fingerprint(content, choices(layout)), write)

    def _add_bank(self, files: tuple[FileReport, ...]) -> BatchReport:
        if not self._bank_keys:
            return BatchReport(files, notices=("No bank was written, because no file gave a result.",))
        name = f"{self._task}-bank.xml"
        outcome = _Outcome(name)
        layout = self._options.export
        write = partial(
            export_bank, _SavedResults(self._state, self._bank_keys, self._options.leave_out), options=layout
        )
        outcome.publish(self._state, name, self._bank_recipe + ("cited" if layout.cites_prose else ""), write)
        if outcome.failed:
            return BatchReport((*files, outcome.report()))
        return BatchReport(files, self._state.out / name, tuple(outcome.messages))

    def _save_report(self, report: BatchReport) -> None:
        def write(path: Path) -> tuple[str, ...]:
            write_atomically(path, f"{report.text}\n".encode())
            return ()

        stem = f"{self._task}-report"
        names = itertools.chain([f"{stem}.txt"], (f"{stem}-{number}.txt" for number in itertools.count(2)))
        try:
            self._state.publish(next(filter(self._state.may_write, names)), fingerprint(report.text), write)
        except OutputError as error:
            self._monitor.notice(str(error))


def _ending(format: str, layout: ExportOptions) -> str:
    """The end of an output's name. It names the format unless the suffix does, and the copy unless it is both."""
    suffix = FORMATS[format].suffix
    copy = f"-{layout.copy}" if FORMATS[format].has_copies and layout.copy != "both" else ""
    return copy + (suffix if suffix == f".{format}" else f"-{format}{suffix}")
