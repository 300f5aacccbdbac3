"""Gives a document its language, and tells the teacher if Quizwright cannot write in it."""

from dataclasses import replace

from quizwright.core.errors import InputError
from quizwright.documents.document import Document
from quizwright.languages.current import SUPPORTED
from quizwright.languages.detection import language_of
from quizwright.languages.naming import language_name


def with_language(document: Document) -> Document:
    """The document, in the language of its teaching text, and with a notice if that is not supported."""
    taught = (p.text for section in document.sections for p in section.paragraphs if document.teaches(section, p))
    language = language_of(" ".join(taught) or document.text)
    notices = [notice for notice in document.notices if notice != _notice(document.language)]
    if language not in SUPPORTED:
        notices.insert(0, _notice(language))
    return replace(document, language=language, notices=tuple(notices))


def require_supported(document: Document) -> None:
    """Raise `InputError` if no task can write in the document's language."""
    if document.language not in SUPPORTED:
        raise InputError(_unsupported(document.name, document.language))


def _unsupported(name: str, language: str) -> str:
    """Why nothing can be written on the text with this name, and what to do."""
    *others, last = map(language_name, SUPPORTED)
    return (
        f"{name} seems to be in {language_name(language)}. Quizwright writes only on texts in {', '.join(others)} or "
        f"{last}. Choose another text, or the pages of this one that are in one of those languages."
    )


def _notice(language: str) -> str:
    return _unsupported("This text", language)
