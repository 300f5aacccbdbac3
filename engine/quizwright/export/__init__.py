"""Writes a result in the form that a printer, a browser or a learning system takes."""

from quizwright.export.formats import FORMAT_OF_SUFFIX, FORMATS, ExportFormat, format_for
from quizwright.export.options import PICTURE_SUFFIXES, ExportOptions
from quizwright.export.paper.display import DisplayCard
from quizwright.export.paper.plain import as_text
from quizwright.export.writing import export, export_bank, export_display, render, render_display

__all__ = [
    "FORMATS",
    "FORMAT_OF_SUFFIX",
    "PICTURE_SUFFIXES",
    "DisplayCard",
    "ExportFormat",
    "ExportOptions",
    "as_text",
    "export",
    "export_bank",
    "export_display",
    "format_for",
    "render",
    "render_display",
]
