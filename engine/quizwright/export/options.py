"""The teacher's choices for an export."""

from dataclasses import dataclass
from typing import Literal

from quizwright.core.errors import InputError

VERSION_NAMES = "ABCD"
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".bmp", ".tif", ".tiff")


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    """Choices for the printed forms. `versions` after the first are shuffled, each with its own key.

    `word_bank` lists the missing words of the blanks on the pupils' sheet. `evidence` adds to a summary or biography,
    in any format, what each sentence rests on: the teacher's copy always has that, and the pupil's never.
    `picture` is the file of the picture on a biography's display sheet.
    """

    paper: Literal["a4", "letter"] = "a4"
    copy: Literal["both", "pupil", "teacher"] = "both"
    versions: int = 1
    large_print: bool = False
    word_bank: bool = False
    evidence: bool = False
    picture: str = ""

    def __post_init__(self) -> None:
        if self.paper not in ("a4", "letter"):
            raise InputError(f"The paper must be a4 or letter, not {self.paper!r}.")
        if self.copy not in ("both", "pupil", "teacher"):
            raise InputError(f"The copy must be both, pupil or teacher, not {self.copy!r}.")
        if not isinstance(self.versions, int) or not 1 <= self.versions <= len(VERSION_NAMES):
            raise InputError(f"A quiz cannot have {self.versions!r} versions. Ask for 1 to {len(VERSION_NAMES)}.")

    @property
    def cites_prose(self) -> bool:
        """Whether a summary or biography is followed by its evidence."""
        return self.copy == "teacher" or (self.evidence and self.copy != "pupil")


DEFAULT_OPTIONS = ExportOptions()
