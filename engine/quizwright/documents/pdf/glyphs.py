"""The characters of a PDF page, each with its place and style, and the stretches of them that are set alike."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from ctypes import c_double, c_int, c_void_p, cast, create_string_buffer
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from quizwright.documents.symbols import in_font, symbol_font

_LINE_END_HYPHENS = (0x2, 0xFFFE)  # PDFium's own marks.
_STRESSED = re.compile(r"(?i)bold|black|heavy|demi|-medi\b|ital|oblique|-it\b|cmbx|cmti|sfbx|sfsx")
_MONOSPACED = re.compile(r"(?i)mono(?!type)|courier|consol|cmtt|sftt|menlo|nimbusmon")
_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_SHADOW_OFFSET = 0.2  # In type sizes.
_TILE_POINTS = 16


@dataclass(frozen=True)
class Style:
    """`quarter_turns` is -1 for slanted text, and `font` is one of `symbols.symbol_font`'s."""

    size: float
    quarter_turns: int
    stressed: bool = False
    monospaced: bool = False
    font: str = ""


@dataclass(slots=True)
class Stretch:
    """One character or several in one style, placed as if they were upright. A blank before them is in `text`."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style

    @property
    def middle(self) -> float:
        """The place half way along."""
        return (self.left + self.right) / 2


def turned(x: float, y: float, quarter_turns: int) -> tuple[float, float]:
    """A point's distance along and down text that is turned so far."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[quarter_turns]


def read_glyphs(text: Any) -> list[Stretch]:
    """The characters of a pypdfium2 text page, once each, with loose accents on their letters."""
    return _accented(_drawn_once(_glyphs(text)))


def stretches(glyphs: Iterable[Stretch]) -> list[Stretch]:
    """Neighbours in one style, joined."""
    found: list[Stretch] = []
    for glyph in glyphs:
        last = found[-1] if found else None
        beside = last and abs(glyph.baseline - last.baseline) < 0.5 and abs(glyph.left - last.right) < last.style.size
        if last and beside and (last.style is glyph.style or last.style == glyph.style):
            spaced = glyph.left - last.right > 0.5 * last.style.size and glyph.text[0] != " "
            last.text, last.right = last.text + " " * spaced + glyph.text, max(glyph.right, last.right)
        else:
            found.append(Stretch(glyph.text, glyph.left, glyph.right, glyph.baseline, glyph.style))
    return found


def _glyphs(text: Any) -> Iterator[Stretch]:
    import pypdfium2.raw as pdfium

    handle, box, x, y = text.raw, pdfium.FS_RECTF(), c_double(), c_double()
    styles: dict[int | None, Style] = {}
    space = ""
    for index in range(text.count_chars()):
        code = pdfium.FPDFText_GetUnicode(handle, index)
        character = "-" if code in _LINE_END_HYPHENS else chr(code) if 0 < code < 0x110000 else "\ufffd"
        if character.isspace():
            space = " " if character not in "\r\n" else space
            continue
        owner = cast(pdfium.FPDFText_GetTextObject(handle, index), c_void_p).value
        style = styles.get(owner) or styles.setdefault(owner, _style(text, index))
        # A Symbol font that names its signs gives them as themselves, and some of those are among Latin-1's.
        if style.font and (style.font != "symbol" or not 0x7F < code < 0xF000):
            character = in_font(character, style.font)
        pdfium.FPDFText_GetLooseCharBox(handle, index, box)
        pdfium.FPDFText_GetCharOrigin(handle, index, x, y)
        turns = style.quarter_turns % 4
        left, baseline = turned(x.value, y.value, turns)
        right = (box.right, box.top, -box.left, -box.bottom)[turns]
        if "0" <= character <= "9" and not turns and (lift := _lift(text, index, y.value, style.size)):
            style, baseline = replace(style, size=0.7 * style.size), baseline - lift
        yield Stretch(space + character, left, right, baseline, style)
        space = ""


def _lift(text: Any, index: int, baseline: float, size: float) -> float:
    """How far a digit is drawn above its line. A font's own superscripts and subscripts claim to be on it."""
    _, bottom, _, top = text.get_charbox(index)
    low, high = (bottom - baseline) / size, (top - baseline) / size
    is_small = 0.25 < high - low < 0.52
    return low * size if is_small and (0.2 < low < 0.6 or -0.35 < low < -0.06) else 0.0


def _style(text: Any, index: int) -> Style:
    import pypdfium2.raw as pdfium

    matrix, name = pdfium.FS_MATRIX(), create_string_buffer(128)
    pdfium.FPDFText_GetMatrix(text.raw, index, matrix)
    pdfium.FPDFText_GetFontInfo(text.raw, index, name, len(name), c_int())
    font = name.value.decode("latin-1")
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    size = abs(pdfium.FPDFText_GetFontSize(text.raw, index)) * math.hypot(matrix.c, matrix.d)
    if size < 2:  # Bitmap fonts state no true size.
        _, bottom, _, top = text.get_charbox(index, loose=True)
        size = max(top - bottom, 2)
    slanted = abs(turns - round(turns)) > 0.15  # A watermark.
    stressed, monospaced = bool(_STRESSED.search(font)), bool(_MONOSPACED.search(font))
    return Style(round(size, 1), -1 if slanted else round(turns) % 4, stressed, monospaced, symbol_font(font))


def _drawn_once(glyphs: Iterable[Stretch]) -> Iterator[Stretch]:
    """Without the second copy of text that is drawn again a little to one side, for false bold or a shadow."""
    seen: dict[tuple[str, int, int], list[Stretch]] = defaultdict(list)
    for glyph in glyphs:
        character, reach = glyph.text[-1], min(_SHADOW_OFFSET * glyph.style.size, _TILE_POINTS / 2)
        columns = {int((glyph.left + step) // _TILE_POINTS) for step in (-reach, reach)}
        rows = {int((glyph.baseline + step) // _TILE_POINTS) for step in (-reach, reach)}
        near = (other for tile in product((character,), columns, rows) for other in seen.get(tile, ()))
        if not any(_is_copy(glyph, other, reach) for other in near):
            seen[character, int(glyph.left // _TILE_POINTS), int(glyph.baseline // _TILE_POINTS)].append(glyph)
            yield glyph


def _is_copy(glyph: Stretch, other: Stretch, reach: float) -> bool:
    # The letters of a ligature share one place, and one style object, since they are drawn together.
    if glyph.style is other.style or glyph.style.size != other.style.size:
        return False
    along = min(reach, 0.75 * (glyph.right - glyph.left))
    return abs(glyph.left - other.left) < along and abs(glyph.baseline - other.baseline) < reach


def _accented(glyphs: Iterable[Stretch]) -> list[Stretch]:
    """TeX draws an accent as a character of its own, before or after the letter that it stands on."""
    found: list[Stretch] = []
    for glyph in glyphs:
        if found and (glyph.text[-1] in _ACCENTS or found[-1].text[-1] in _ACCENTS):
            accent, letter = (glyph, found[-1]) if glyph.text[-1] in _ACCENTS else (found[-1], glyph)
            near = abs(accent.baseline - letter.baseline) < 0.6 * letter.style.size
            if near and letter.text[-1].isalpha() and letter.left < accent.middle < letter.right:
                joined = unicodedata.normalize("NFC", letter.text[-1].replace("ı", "i") + _ACCENTS[accent.text[-1]])
                found[-1] = replace(letter, text=" " * found[-1].text.startswith(" ") + joined)
                continue
        found.append(glyph)
    return found
