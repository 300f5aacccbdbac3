"""The field codes of Word and RTF that show something without keeping it as text."""

import re

from quizwright.documents.runs import UNREAD_EQUATION, Look, Run, fraction
from quizwright.documents.symbols import symbol_font

_SYMBOL = re.compile(r'\s*SYMBOL +(\d{1,4})\b(?:.*\\f +"([^"]*)")?', re.IGNORECASE)
_FRACTION = re.compile(r"\s*EQ +\\f ?\(([^\\,;]*)[,;]([^\\,;]*)\)\s*", re.IGNORECASE)
_PHONETIC_GUIDE = re.compile(r"\s*EQ .*\\o\\a\w\(\\s\\up ?\d+\([^()]*\)[,;]([^()]*)\)", re.IGNORECASE)


def field_run(code: str) -> Run | None:
    """What a field shows, or None for one whose result is in the text."""
    if symbol := _SYMBOL.match(code):
        return Run(chr(int(symbol[1])), Look(font=symbol_font(symbol[2] or "")))
    if parts := _FRACTION.fullmatch(code):
        return Run(fraction(parts[1], parts[2]), Look(equation=True))
    if guide := _PHONETIC_GUIDE.match(code):
        return Run(guide[1])
    return Run(UNREAD_EQUATION) if re.match(r"\s*EQ\b", code, re.IGNORECASE) else None
