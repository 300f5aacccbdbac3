"""What a batch did with each file."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

FileStatus = Literal["done", "unchanged", "failed", "skipped"]


@dataclass(frozen=True)
class FileReport:
    """One file's outcome. `source` is relative to the batch's folder, and `outputs` to the output folder.

    `unchanged` means that an earlier run had done it all. A `failed` file may have some of its outputs.
    `to_review` counts the questions in its outputs that are in doubt or unchecked, and `messages` names them.
    """

    source: str
    status: FileStatus
    outputs: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()
    to_review: int = 0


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
        totals = ", ".join(f"{counts[status]} {status}" for status in get_args(FileStatus) if counts[status])
        lines = [f"Files: {totals or 'none'}."]
        if to_review := sum(file.to_review for file in self.files):
            lines.append(f"Questions in doubt or unchecked: {to_review}. Look at them before you hand them out.")
        if self.bank:
            lines.append(f"Moodle bank: {self.bank.name}")
        lines += self.notices
        for file in self.files:
            lines += ["", f"{file.source}: {file.status}"]
            lines += [f"  -> {output}" for output in file.outputs]
            lines += [f"  {message}" for message in file.messages]
        # A file name that is not valid Unicode could be neither printed nor saved.
        return "\n".join(lines).encode("utf-8", "replace").decode()
