"""A result as plain text, for a terminal or the clipboard."""

from quizwright.core.results import Quiz, Result
from quizwright.export.characters import cleaned
from quizwright.export.sheets import Line, key_blocks, prose_sheet


def as_text(result: Result) -> str:
    """Questions with their options, keys, evidence and warnings, or a paragraph with what each sentence rests on."""
    result = cleaned(result)
    if isinstance(result, Quiz):
        blocks = key_blocks(result, with_options=True)
    else:
        blocks = prose_sheet(result, with_sources=True).blocks
    return "\n\n".join([result.title, *("\n".join(map(_line, block)) for block in blocks)]).strip()


def _line(line: Line) -> str:
    indent = "" if line.style in ("heading", "text", "stem") else "   "
    margin = f"{indent}{line.label} " if line.label else indent
    return margin + line.text.replace("\n", "\n" + " " * len(margin))
