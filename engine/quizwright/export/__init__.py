"""Writes a quiz, summary or biography in the form that a printer or a learning system takes."""

from quizwright.export.formats import FORMATS, Format, export, export_bank, format_for
from quizwright.export.job import ExportOptions
from quizwright.export.plain import as_text

__all__ = ["FORMATS", "ExportOptions", "Format", "as_text", "export", "export_bank", "format_for"]
