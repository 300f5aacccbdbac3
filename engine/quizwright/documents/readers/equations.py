"""Writes Word's equations, MathML and TeX on one line, so that they leave no hole in their sentence."""

import re
import unicodedata

from quizwright.documents.readers.archive import Element, attribute, tag_of
from quizwright.documents.runs import GAP, UNREAD_EQUATION, fraction, grouped, spaced, subscript, superscript

# Between single dollars, as Pandoc reads them, so that "$5 and $10" is two prices.
TEX = re.compile(
    r"\$\$([^$]{1,2000})\$\$|\\\((.{1,500}?)\\\)|\\\[((?=[^\]]{0,200}[=^_]|[^\]]{0,200}\\[a-z]).{1,2000}?)\\\]"
    r"|(?<![\\\d])\$([^\s$,.;)](?:[^$]{0,500}[^\s$\\(])?)\$(?!\d)",
    re.DOTALL,
)
_SPACED_SIGNS = ("=", "<", ">", "≤", "≥", "≈", "≠", "→", "⇌", "⇒", "×", "÷")
_FUNCTIONS = re.compile(r"(?:arc)?(?:sin|cos|tan)h?|log|ln|exp|lim")
_ACCENTS = {"¯": "\u0304", "‾": "\u0304", "―": "\u0304", "^": "\u0302", "→": "\u20d7", "˙": "\u0307", "~": "\u0303"}
_STYLED_LETTER = re.compile("[\U0001d400-\U0001d7ffℎ]")


def omml_text(element: Element) -> str:
    """An Office equation."""
    return _finished(_omml(element))


def mathml_text(element: Element) -> str:
    """A MathML formula."""
    return _finished(_mathml(element))


def tex_text(tex: str) -> str:
    """A formula in TeX, without its delimiters, or `UNREAD_EQUATION`."""
    from latex2mathml.converter import convert_to_element

    tex = re.sub(r"\\ce\{((?:[^{}]|\{[^{}]*\})*)\}", lambda found: _chemical(found[1]), tex)
    tex = re.sub(r"\\(?:degree|textdegree)\b", "°", tex).replace("{,}", ",")
    try:
        text = mathml_text(convert_to_element(tex))
    except Exception:  # The converter's errors share no base class.
        return UNREAD_EQUATION
    return UNREAD_EQUATION if re.search(r"\\[A-Za-z]", text) else text


def with_tex_read(text: str) -> str:
    """The text with its TeX formulas written out. In a format that has no TeX, dollars alone do not make one."""

    def written(found: re.Match[str]) -> str:
        tex = found[found.lastindex or 0]
        return tex_text(tex) if found[0][0] == "\\" or re.search(r"\\[A-Za-z]{2}|\^|_[\d{]", tex) else found[0]

    return TEX.sub(written, text) if "$" in text or "\\" in text else text


def root(base: str, degree: str = "") -> str:
    """A square or higher root."""
    return f"{GAP * bool(degree)}{superscript(degree)}√{grouped(base)}{GAP}"


def _finished(text: str) -> str:
    plain = _STYLED_LETTER.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return " ".join(spaced(plain).split())


def _chemical(formula: str) -> str:
    """The notation of the mhchem package as ordinary TeX."""
    formula = re.sub(r"\^\{?(\d*[+-]|\d+)\}?|(?<=[\w)\]])([+-])(?= |$|\()", r"^{\1\2}", formula)
    formula = re.sub(r"(?<=[A-Za-z)\]])(\d+)", r"_{\1}", formula)
    return formula.replace("<=>", "⇌").replace("->", "→").replace(" ", r"\ ")


def _omml(element: Element) -> str:
    tag = tag_of(element)
    if tag == "t":
        return element.text or ""
    if tag in ("del", "moveFrom", "phant") or (tag == "r" and _is_struck(element)):
        return ""
    children = [(tag_of(child), _omml(child)) for child in element if not tag_of(child).endswith("Pr")]
    parts, texts = dict(children), [text for _, text in children]
    base, below, above = parts.get("e", ""), parts.get("sub", ""), parts.get("sup", "")
    match tag:
        case "f":
            return _stacked(parts.get("num", ""), parts.get("den", ""), _setting(element, "type", "") != "noBar")
        case "sSup" | "sSub" | "sSubSup":
            return _scripted(base, below, above)
        case "sPre":
            return superscript(above) + subscript(below) + base
        case "rad":
            return root(base, parts.get("deg", ""))
        case "d":
            inside = _setting(element, "sepChr", "|").join(texts)
            return _setting(element, "begChr", "(") + inside + _setting(element, "endChr", ")")
        case "nary":
            return f"{_scripted(_setting(element, 'chr', '∫'), below, above)} {base}"
        case "func":
            return GAP + parts.get("fName", "") + (f" {base}" if base.isalnum() else grouped(base))
        case "limLow":
            return base + subscript(parts.get("lim", ""))
        case "limUpp":
            return _over(base, parts.get("lim", ""))
        case "acc" | "bar":
            return _over(base, _setting(element, "chr", "\u0302" if tag == "acc" else "\u0304"))
        case "groupChr" if (arrow := _setting(element, "chr", "")) in _SPACED_SIGNS:
            return _over(arrow, base)
    return {"m": "; ", "eqArr": "; ", "oMathPara": "; ", "mr": ", "}.get(tag, "").join(texts)


def _is_struck(run: Element) -> bool:
    marks = (mark for name in ("strike", "dstrike", "vanish") for mark in run.iterfind(f"{{*}}rPr/{{*}}{name}"))
    return any(attribute(mark, "val") not in ("0", "false", "off") for mark in marks)


def _mathml(element: Element) -> str:
    tag = tag_of(element)
    children = [child for child in element if not tag_of(child).startswith("annotation")]
    parts = [_mathml(child) for child in children]
    match tag, parts:
        case "mphantom", _:
            return ""
        case _, []:
            return _token(element)
        case "mfrac", [above, below]:
            return _stacked(above, below, not re.fullmatch(r"0\D*", element.get("linethickness", "")))
        case "msup", [base, above]:
            return _scripted(base, "", above)
        case "mover", [base, above]:
            return _over(base, above)
        case "msub" | "munder", [base, below]:
            return _scripted(base, below, "")
        case "msubsup" | "munderover", [base, below, above]:
            return _scripted(base, below, above)
        case "mmultiscripts", [base, *scripts]:
            split = next((i for i, child in enumerate(children[1:]) if tag_of(child) == "mprescripts"), len(scripts))
            after, before = scripts[:split], scripts[split + 1 :]
            prefix = superscript("".join(before[1::2])) + subscript("".join(before[::2]))
            return prefix + _scripted(base, "".join(after[::2]), "".join(after[1::2]))
        case "mroot", [base, degree]:
            return root(base, degree)
        case "msqrt", _:
            return root("".join(parts))
        case "mfenced", _:
            return element.get("open", "(") + ", ".join(parts) + element.get("close", ")")
    return {"mtable": "; ", "mtr": " "}.get(tag, "").join(parts)


def _token(element: Element) -> str:
    # The TeX converter leaves its characters as numeric references.
    text = re.sub(r"&#x([0-9A-Fa-f]{1,5});", lambda found: chr(int(found[1], 16)), element.text or "")
    text = re.sub("[\u2061-\u2064]", "", text)
    if tag_of(element) == "mtext":
        return text
    if tag_of(element) == "mspace":
        return "" if element.get("width", "").startswith(("-", "negative")) else " "
    text = text.strip().replace("∗", "*")
    if _FUNCTIONS.fullmatch(text):
        return GAP + text + GAP
    return f" {text} " if text in _SPACED_SIGNS else text


def _setting(element: Element, name: str, default: str) -> str:
    found = element.find(f"{{*}}{tag_of(element)}Pr/{{*}}{name}")
    return default if found is None else next(iter(found.attrib.values()), default)


def _stacked(above: str, below: str, has_bar: bool) -> str:
    return fraction(above, below) if has_bar else f"{grouped(above)} choose {grouped(below)}"


def _scripted(base: str, below: str, above: str) -> str:
    """A base with its index and power. A power of a fraction, a sum or a power covers all of it."""
    base, below, above = base.rstrip(f" {GAP}"), below.strip(f" {GAP}"), above.strip(f" {GAP}")
    if not base.strip():  # The numbers before an isotope's symbol.
        return superscript(above) + subscript(below)
    outside_brackets = re.sub(r"\(.*\)|\[.*\]", "", base)
    if above and len(base) > 1 and re.search(r"[/+−=×·^√⁰¹²³⁴-ⁿ-]", outside_brackets):
        base = grouped(base)
    return base + subscript(below) + superscript(above)


def _over(base: str, mark: str) -> str:
    """A letter with an accent, or an arrow with the conditions of a reaction."""
    mark = mark.strip()
    if base.strip() in _SPACED_SIGNS:
        return f" {base.strip()} ({mark}) " if mark else base
    accent = _ACCENTS.get(mark, mark)
    if len(accent) == 1 and unicodedata.combining(accent):
        return "".join(character + accent for character in base) if base.isalnum() else grouped(base) + accent
    return base + superscript(mark)
