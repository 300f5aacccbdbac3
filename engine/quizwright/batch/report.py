"""What a batch did with each file."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

Status = Literal["done", "unchanged", "failed", "skipped"]


@dataclass(frozen=True)
class FileReport:
    """One file's outcome. `source` is relative to the batch's folder, and `outputs` to the output folder.

    `unchanged` means that an earlier run had done it all. A `failed` file may have some of its outputs.
    """

    source: str
    status: Status
    outputs: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()


@dataclass(frozen=True)
class BatchReport:
    """Every file's outcome, and the combined bank if there is one. `notices` are about the batch as a whole."""

    files: tuple[FileReport, ...]
    bank: Path | None = None
    notices: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The report as plain text: the totals, then each file."""
        counts = Counter(file.status for file in self.files)
        totals = ", ".join(f"{counts[status]} {status}" for status in get_args(Status) if counts[status])
        lines = [f"Files: {totals or 'none'}."]
        if self.bank:
            lines.append(f"Moodle bank: {self.bank.name}")
        lines += self.notices
        for file in self.files:
            lines += ["", f"{file.source}: {file.status}"]
            lines += [f"  -> {output}" for output in file.outputs]
            lines += [f"  {message}" for message in file.messages]
        # A file name that is not valid Unicode could be neither printed nor saved.
        return "\n".join(lines).encode("utf-8", "replace").decode()
