"""What an open editor holds. It need not make a question yet, so the saved format cannot carry it."""

from dataclasses import asdict, dataclass
from json import dumps, loads
from pathlib import Path

from PySide6.QtCore import QSaveFile

from quizwright import QuestionType


@dataclass(frozen=True, kw_only=True)
class Draft:
    """`rows` are each an option and its term. `key` is the row that is marked, and `truth` is 0 for True."""

    question_type: QuestionType
    stem: str
    rows: tuple[tuple[str, str], ...]
    key: int | None
    truth: int
    spares: tuple[str, ...]
    model_answer: str = ""
    explanation: str = ""
    marks: float = 1
    section: str = ""


@dataclass(frozen=True)
class PlacedDraft:
    """`place` is where the question that is being edited stands in the quiz, or None for a new one."""

    draft: Draft
    place: int | None


def save_draft(placed: PlacedDraft, path: Path) -> None:
    """Write the whole file or nothing. Raises `OSError`."""
    file = QSaveFile(str(path))
    if not (
        file.open(QSaveFile.OpenModeFlag.WriteOnly) and file.write(dumps(asdict(placed)).encode()) and file.commit()
    ):
        raise OSError(f"{path}: {file.errorString()}")


def load_draft(path: Path) -> PlacedDraft:
    """Raises `OSError`, or `ValueError` for a damaged file."""
    from pydantic import TypeAdapter

    return TypeAdapter(PlacedDraft).validate_python(loads(path.read_bytes(), object_hook=_with_present_names))


def _with_present_names(record: dict[str, object]) -> dict[str, object]:
    return {"question_type" if name == "kind" else name: value for name, value in record.items()}
