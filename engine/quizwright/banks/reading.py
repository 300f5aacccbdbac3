"""Opens a file of questions, going by what it holds and not by its name."""

import re
from pathlib import Path

from quizwright.banks import aiken, gift, moodle
from quizwright.core.errors import InputError
from quizwright.core.files import StrPath, decode_text, read_bytes
from quizwright.core.results import Quiz
from quizwright.core.saved_format import from_json

SUFFIXES = (".xml", ".gift", ".aiken", ".txt")
MAX_BANK_BYTES = 50_000_000
_SAVED = re.compile(r'\s*\{\s*"')
_XML = re.compile(r"\s*<(?:\?xml|!DOCTYPE quiz|!--|quiz\b)")
_ADVICE = "Choose a quiz that Quizwright saved, or a question bank in Moodle XML, GIFT or Aiken."


def read_questions(path: StrPath) -> Quiz:
    """The questions of a saved quiz or of a bank. `notices` name each entry that is left out or loses something."""
    return parse_questions(read_bytes(Path(path)), name=str(path))


def parse_questions(data: bytes, *, name: str = "The text") -> Quiz:
    """As `read_questions`, for a file's contents. `name` is for messages."""
    if is_saved(data, name):
        result = from_json(data, name)
        if not isinstance(result, Quiz):
            raise InputError(f"{name} holds a {type(result).__name__.lower()}, which has no questions. {_ADVICE}")
        return result
    if len(data) > MAX_BANK_BYTES:
        raise InputError(
            f"{name} is {len(data) / 1e6:,.0f} MB, over the limit of {MAX_BANK_BYTES / 1e6:,.0f} MB for a question "
            "bank. Export one category at a time."
        )
    if data.startswith((b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise InputError(f"{name} is a document or an archive, not a question bank. {_ADVICE}")
    text = _text(data, name)
    if _XML.match(text):
        return moodle.read(text, name)
    if aiken.is_aiken(text):
        return aiken.read(text, name)
    if gift.is_gift(text) or name.casefold().endswith(".gift"):
        return gift.read(text, name)
    raise InputError(f"{name} is not a question bank that can be read. {_ADVICE}")


def is_saved(data: bytes, name: str) -> bool:
    """Whether a file starts as a saved result does, or is named as one and is not XML."""
    start = data[:100].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    text = start.decode("latin-1")
    return bool(_SAVED.match(text)) or (name.casefold().endswith(".json") and not _XML.match(text))


def _text(data: bytes, name: str) -> str:
    return decode_text(data, name).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
