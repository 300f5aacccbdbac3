"""Questions on the clipboard: whole for another quiz, and as text for any other program."""

from PySide6.QtCore import QMimeData

import quizwright
from quizwright import Question, Quiz
from quizwright.core.saved_format import from_json, to_json

_MIME_TYPE = "application/x-quizwright+json"


def as_mime_data(quiz: Quiz) -> QMimeData:
    data = QMimeData()
    data.setData(_MIME_TYPE, to_json(quiz))
    data.setText(quizwright.as_text(quiz))
    return data


def has_questions(data: QMimeData) -> bool:
    return data.hasFormat(_MIME_TYPE)


def questions_in(data: QMimeData, name: str) -> tuple[Question, ...]:
    """Raises `InputError`, which calls the data `name`."""
    result = from_json(bytes(data.data(_MIME_TYPE).data()), name)
    return result.questions if isinstance(result, Quiz) else ()
