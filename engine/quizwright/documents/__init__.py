"""Turns a teacher's file or pasted text into a `Document`."""

from quizwright.documents.document import Document
from quizwright.documents.readers.formats import SUFFIXES
from quizwright.documents.reading import read_document, read_text
from quizwright.documents.selection import select

__all__ = ["SUFFIXES", "Document", "read_document", "read_text", "select"]
