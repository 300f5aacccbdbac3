"""Shows whether memory stays flat over a long batch."""

import re
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from quizwright.batch import BatchOptions, run_batch
from quizwright.core.errors import InputError
from quizwright.core.monitor import SILENT, Monitor
from quizwright.core.options import DEFAULT_METHOD, QuizOptions, SummaryOptions

if TYPE_CHECKING:
    from quizwright.engine import Engine

_QUERY = "What are the causes and effects?"
_CHECKPOINTS = (5, 15, 25, 35, 45)


def evaluate_batch(
    data: Path,
    engine: "Engine",
    *,
    task: str = "quiz",
    limit: int | None = None,
    method: str = DEFAULT_METHOD,
    monitor: Monitor = SILENT,
) -> dict[str, float | int | str]:
    """Resident memory in MB after every tenth file from the fifth, and the last. A quiz has one question."""
    # Ordered by number, short, medium and long texts alternate, so that a text's length cannot pass for a trend.
    texts = sorted((data / "texts").glob("*_[0-9][0-9]_*.txt"), key=lambda path: (path.name.split("_")[1], path.name))
    texts = texts[:limit]
    if not texts:
        raise InputError(
            f"{data / 'texts'} has no numbered texts. Give a data folder as docs/developers/evaluation.md describes."
        )
    resident_mb: dict[int, float] = {}

    def sample(files_done: int) -> None:
        resident_mb.setdefault(files_done, round(psutil.Process().memory_info().rss / 1e6, 1))

    def progress(step: str, share: float) -> None:
        # Each copy's name starts with the number of files before it, and a file's first step starts with its name.
        if started := re.match(r"(\d+) ", step):
            sample(int(started[1]))
        monitor.progress(step, share)

    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "texts"), Path(scratch, "out")
        folder.mkdir()
        for index, text in enumerate(texts):
            shutil.copyfile(text, folder / f"{index:03} {text.name}")
        options = BatchOptions(
            task=QuizOptions(count=1, method=method) if task == "quiz" else SummaryOptions(query=_QUERY, method=method)
        )
        report = run_batch(engine, folder, out, options, monitor=replace(monitor, progress=progress))
        sample(len(texts))
    return {
        "files": len(texts),
        "failed": sum(file.status == "failed" for file in report.files),
        **{f"resident_mb_after_{n}": mb for n, mb in resident_mb.items() if n in (*_CHECKPOINTS, len(texts))},
    }
