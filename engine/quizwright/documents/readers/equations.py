"""Writes Word's equations and MathML on one line, so that they leave no hole in their sentence."""

import re

from quizwright.documents.cleaning import lowered, raised
from quizwright.documents.readers.archive import Element, tag_of

_GAP = "\0"  # Becomes a space where a letter follows, so that x^k a is not read as x^ka.


def omml_text(element: Element) -> str:
    """An Office equation."""
    return _spaced(_omml(element))


def mathml_text(element: Element) -> str:
    """A MathML formula."""
    return _spaced(_mathml(element))


def _spaced(text: str) -> str:
    return re.sub(rf"{_GAP}+(?=[\w(])", " ", text).replace(_GAP, "")


def _omml(element: Element) -> str:
    tag = tag_of(element)
    if tag == "t":
        return element.text or ""
    children = [(tag_of(child), _omml(child)) for child in element if not tag_of(child).endswith("Pr")]
    parts, texts = dict(children), [text for _, text in children]
    base, scripts = parts.get("e", ""), _script("_", parts.get("sub", "")) + _script("^", parts.get("sup", ""))
    match tag:
        case "f":
            bar = " choose " if _setting(element, "type", "") == "noBar" else "/"
            return _grouped(parts.get("num", "")) + bar + _grouped(parts.get("den", "")) + _GAP
        case "sSup" | "sSub" | "sSubSup":
            return base + scripts
        case "sPre":
            return scripts + base
        case "rad":
            return _root(base, parts.get("deg", ""))
        case "d":
            inside = _setting(element, "sepChr", "|").join(texts)
            return _setting(element, "begChr", "(") + inside + _setting(element, "endChr", ")")
        case "nary":
            return f"{_setting(element, 'chr', '∫')}{scripts} {base}"
        case "func":
            return parts.get("fName", "") + (f" {base}" if base.isalnum() else _grouped(base))
        case "limLow" | "limUpp":
            return base + _script("_" if tag == "limLow" else "^", parts.get("lim", ""))
        case "acc":
            return base + _setting(element, "chr", "\u0302")
    return {"m": "; ", "eqArr": "; ", "oMathPara": "; ", "mr": ", "}.get(tag, "").join(texts)


def _mathml(element: Element) -> str:
    tag = tag_of(element)
    parts = [_mathml(child) for child in element if not tag_of(child).startswith("annotation")]
    match tag, parts:
        case _, []:
            text = re.sub("[\u2061-\u2064]", "", element.text or "").strip()
            return f" {text} " if text in ("=", "<", ">", "≤", "≥", "≈", "→") else text
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}{_GAP}"
        case "msup", [base, above]:
            return base + _script("^", above)
        case "msub" | "munder", [base, below]:
            return base + _script("_", below)
        case "msubsup" | "munderover", [base, below, above]:
            return base + _script("_", below) + _script("^", above)
        case "mroot", [base, degree]:
            return _root(base, degree)
        case "msqrt", _:
            return _root("".join(parts), "")
        case "mfenced", _:
            return element.get("open", "(") + ", ".join(parts) + element.get("close", ")")
    return {"mtable": "; ", "mtr": " "}.get(tag, "").join(parts)


def _setting(element: Element, name: str, default: str) -> str:
    found = element.find(f"{{*}}{tag_of(element)}Pr/{{*}}{name}")
    return default if found is None else next(iter(found.attrib.values()), default)


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\d.]+|\w[⁰¹²³⁴-⁹₀-₉]*|\([^()]*\)", text) else f"({text})"


def _script(sign: str, text: str) -> str:
    small = raised(text) if sign == "^" else lowered(text)
    return small if small != text or not text else sign + _grouped(text) + _GAP


def _root(base: str, degree: str) -> str:
    return f"{raised(degree)}√{_grouped(base)}"
