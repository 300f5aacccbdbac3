"""Carries characters that T5 has no token for (`ł`, `µ`, `x²`, `≥`) through a model and back."""

import re
import unicodedata

from anyascii import anyascii

_PUNCTUATION = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "—": " - ", "\u00ad": ""})
_SIGNS = {
    "<": "less than",
    ">": "greater than",
    "≤": "less than or equal to",
    "≥": "greater than or equal to",
    "≠": "not equal to",
    "≈": "approximately",
    "~": "roughly",
    "±": "plus or minus",
    "×": "multiplied by",
    "÷": "divided by",
    "→": "yields",
    "√": "square root of",
    "∞": "infinity",
    "^": "to the power",
    "{": "left brace",
    "}": "right brace",
    "\\": "backslash",
}
_KNOWN_TO_T5 = "°£€"
_PIECE = re.compile(r"\w+(?:[\u0300-\u036f⁺⁻–]\w*)*|[^\w\s]")


def _stand_in(piece: str) -> str:
    if piece in _SIGNS:
        return _SIGNS[piece]
    if piece.isascii() or piece in _KNOWN_TO_T5:
        return piece
    if len(piece) == 1 and (name := unicodedata.name(piece, "")).startswith("GREEK"):
        return name.split()[-1].lower()
    return anyascii(piece)


def for_model(text: str) -> str:
    """The text with a readable stand-in for whatever T5 would lose."""

    def replace(match: re.Match[str]) -> str:
        return f" {_SIGNS[match[0]]} " if match[0] in _SIGNS else _stand_in(match[0])

    return " ".join(_PIECE.sub(replace, text.translate(_PUNCTUATION)).split())


def restore(generated: str, source: str) -> str:
    """Put the source's own spelling back wherever the model wrote one of its stand-ins.

    A stand-in that the source also uses as it is ("x2" beside "x²") is restored only where a neighbouring word shows
    which one the model copied.
    """
    source = source.translate(_PUNCTUATION)
    pieces = _PIECE.findall(source)
    plain = " ".join(piece if _stand_in(piece) == piece else "|" for piece in pieces)
    originals: dict[str, set[str]] = {}
    for piece in pieces:
        if (stand_in := _stand_in(piece)) != piece and any(character.isalnum() for character in stand_in):
            originals.setdefault(stand_in, set()).add(piece)
    for stand_in in sorted(originals, key=len, reverse=True):
        pattern = rf"(?<!\w){re.escape(stand_in)}(?!\w)"
        for original in sorted(originals[stand_in]):
            if len(originals[stand_in]) == 1 and not re.search(pattern, plain):
                generated = re.sub(pattern, original.replace("\\", r"\\"), generated)
            else:
                generated = _restore_by_neighbour(generated, source, original)
    return generated


def _restore_by_neighbour(generated: str, source: str, original: str) -> str:
    for match in re.finditer(rf"(\w+\W{{0,2}})?{re.escape(original)}(\W{{0,2}}\w+)?", source):
        before, after = match[1] or "", match[2] or ""
        for phrase in (match[0], before + original, original + after):
            if phrase != original:
                pattern = rf"(?<!\w){re.escape(for_model(phrase))}(?!\w)"
                generated = re.sub(pattern, phrase.replace("\\", r"\\"), generated)
    return generated
