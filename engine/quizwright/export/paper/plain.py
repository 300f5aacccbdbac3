"""A result as plain text, for a terminal or the clipboard."""

from collections.abc import Iterator
from dataclasses import replace

from quizwright.core.results import Exportable, Quiz
from quizwright.export.characters import cleaned
from quizwright.export.job import ExportJob
from quizwright.export.options import DEFAULT_OPTIONS, ExportOptions
from quizwright.export.paper.page import Columns, Sheet, SheetBlock, SheetLine
from quizwright.export.paper.sheets import sheets

_GAP = "_" * 12
_RULED_LINE = "_" * 60
_AT_THE_MARGIN = ("fields", "heading", "text", "point", "hint", "box", "entry", "stem")


def as_text(result: Exportable, options: ExportOptions = DEFAULT_OPTIONS) -> str:
    """The text as it is printed, except that a quiz has each answer under its question.

    The pupil's copy of a quiz has no answers.
    """
    result = cleaned(result)
    if not isinstance(result, Quiz) or options.copy == "pupil":
        printed = sheets(ExportJob(result, options))
    else:
        keys = sheets(ExportJob(result, replace(options, copy="teacher")))
        # On a screen, the instructions are of more use at the top than a line to mark papers by.
        top: list[SheetBlock] = [[SheetLine("text", result.instructions)]] if result.instructions else []
        printed = [Sheet(key.title, key.subtitle if keys[1:] else "", [*top, *key.blocks[1:]]) for key in keys]
    return "\n\n\n".join(map(_sheet, printed))


def _sheet(sheet: Sheet) -> str:
    printed = [f"{sheet.title}\n{sheet.subtitle}".strip()]
    for block in sheet.blocks:
        lines = list(_in_one_column(block))
        printed += [] if lines[0].style == "writing" else [""]
        printed += map(_line, lines)
    return "\n".join(printed).strip()


def _in_one_column(block: SheetBlock) -> Iterator[SheetLine]:
    for part in block:
        if isinstance(part, Columns):
            lines = [line for row in part.rows for line in row if line]
            yield from sorted(lines, key=lambda line: line.style == "term")
        else:
            yield part


def _line(line: SheetLine) -> str:
    text = line.text
    if line.style == "fields":
        text = "  ".join(f"{label} {_GAP}" for label in text.split("\t"))
    elif line.style == "writing":
        text = _RULED_LINE
    elif line.style == "entry":
        return f"{line.label}: {text} {line.note}".rstrip()
    indent = "" if line.style in _AT_THE_MARGIN else "   "
    margin = f"{indent}{line.label} " if line.label else indent
    first, *rest = text.split("\n")
    first += f"  {line.note}" if line.note else ""
    return margin + ("\n" + " " * len(margin)).join([first, *rest])
