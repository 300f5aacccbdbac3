"""What the characters of the Symbol and Wingdings fonts mean. Those fonts draw signs in the places of letters."""

import re

# Programs store such a character either at its place in the font, or at that place counted from U+F000.
_PRIVATE_START = 0xF000
_BULLET = "•"


def _from(start: int, signs: str) -> dict[int, str]:
    return dict(enumerate(signs, start))


_SYMBOL = {
    **_from(0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"),
    **_from(0xA1, "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪"),
    **_from(0xF1, "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"),
}
_WINGDINGS_SIGNS = _from(0xDF, "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇐⇒⇑⇓⇔⇕") | _from(0xFB, "✗✓☒☑")
# The rest of these fonts are small pictures, which are used as bullets.
_PICTURE_FONTS = {
    "wingdings": _WINGDINGS_SIGNS | _from(0x4A, "☺😐☹") | _from(0x81, "①②③④⑤⑥⑦⑧⑨⑩") | {0x6F: "☐", 0xA8: "☐"},
    "wingdings2": _from(0x4F, "✗✓☒☑☒☒"),
    "wingdings3": _from(0x21, "←→↑↓") | _from(0x44, "⇄") | _from(0x66, "←→↑↓"),
    "webdings": {0x61: "✓", 0x72: "✗"},
}
_FONT_NAME = re.compile(r"(?:[a-z]{6}\+)?(symbol|wingdings[23]?|webdings)(?:mt)?(?:-?regular)?(?:,.*)?")
_PRIVATE = re.compile("(?<![\uf021-\uf0ff])[\uf020-\uf0ff]{1,3}(?![\uf021-\uf0ff])")
_PRIVATE_BULLET = re.compile("^(?:[\uf06c\uf06e\uf06f\uf071\uf075-\uf077](?=\\s|$)|[\uf09f\uf0a7\uf0a8\uf0d8])")
# Where no font is named, the codes of Symbol's bracket pieces are far more often the arrows and ticks of Wingdings.
_EITHER_FONT = _SYMBOL | {code: sign for code, sign in _WINGDINGS_SIGNS.items() if code not in (0xE5, 0xF2)}


def symbol_font(name: str) -> str:
    """The font of signs that a name stands for, or "" for a font of letters."""
    found = _FONT_NAME.fullmatch(re.sub(r"[\s'\"]", "", name.lower()))
    return found[1] if found else ""


def in_font(text: str, font: str) -> str:
    """The signs that the text shows in a font that `symbol_font` gave."""
    signs = "".join(_sign(character, font) for character in text)
    # The font is often left on for the letter after a degree sign.
    return signs.replace("°Χ", "°C").replace("°Φ", "°F")


def without_private_codes(text: str) -> str:
    """The signs for codes that have lost their font, as in text pasted from Word. Whole words of them are left."""

    def signs(found: re.Match[str]) -> str:
        return "".join(_EITHER_FONT.get(ord(code) - _PRIVATE_START, code) for code in found[0])

    return text if text.isascii() else _PRIVATE.sub(signs, _PRIVATE_BULLET.sub(_BULLET, text))


def _sign(character: str, font: str) -> str:
    code = ord(character)
    code -= _PRIVATE_START if code >> 8 == _PRIVATE_START >> 8 else 0
    if code > 0xFF:
        return character
    if chr(code).isspace() and code != 0x85:
        return " "
    return _SYMBOL.get(code, character) if font == "symbol" else _PICTURE_FONTS[font].get(code, _BULLET)
