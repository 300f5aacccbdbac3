"""Reads a formula on a web page once, however many times the page holds it: as MathML, TeX, spans or a picture."""

import re
from urllib.parse import unquote

from quizwright.documents.readers.archive import Element, tag_of
from quizwright.documents.readers.equations import TEX, mathml_text, root, tex_text
from quizwright.documents.readers.html_tree import parse_html
from quizwright.documents.runs import UNREAD_EQUATION, fraction, spaced, subscript, superscript

_CONTAINER = re.compile(r"MathJax(?:_(?:Display|Preview|SVG|SVG_Display|CHTML))?|MJXc-display|katex|mwe-math-element")
_PICTURE_HINT = re.compile(r"(?i)latex|\btex\b|\bmath\b|mathtex|equation_image|\bequation\b(?![-_ ]\w)|codecogs|wiris")
_HAS_TEX = re.compile(r"\\[A-Za-z]{2}|\^[\d{]|_\{")
_TEX_ATTRIBUTES = ("data-equation-content", "data-latex", "data-tex", "data-math")


def formula_text(element: Element) -> str | None:
    """The formula that an element shows, "" if another element gives it, or None if it is not a formula."""
    tag, classes = tag_of(element), element.get("class", "").split()
    if tag == "math":
        return mathml_text(element)
    if tag == "script" and _is_source(element):
        text = element.text or ""
        return tex_text(text) if "tex" in element.get("type") else mathml_text(parse_html(text))
    if tag == "img":
        return _pictured(element)
    if tag != "mjx-container" and not any(map(_CONTAINER.fullmatch, classes)):
        return None
    if "MathJax_Preview" in classes or (element.getnext() is not None and _is_source(element.getnext())):
        return ""
    if (mathml := element.find(".//math")) is not None:
        return mathml_text(mathml)
    for inner in element.iter():
        if markup := inner.get("data-mathml"):
            return mathml_text(parse_html(markup))
        if tex := _tex_attribute(inner) or (inner.get("alt") if inner.tag == "img" else ""):
            return tex_text(tex)
    return " ".join(spaced(_katex(element)).split()) if "katex" in classes else UNREAD_EQUATION


def _is_source(element: Element) -> bool:
    return element.tag == "script" and element.get("type", "").startswith("math/")


def _tex_attribute(element: Element) -> str:
    return next(filter(None, map(element.get, _TEX_ATTRIBUTES)), "")


def _pictured(image: Element) -> str | None:
    address = image.get("src", "")[:2000]
    is_formula = _PICTURE_HINT.search(
        f"{image.get('class', '')} {'' if address.startswith('data:') else address}".replace("/math/", "/")
    )
    tex = _tex_attribute(image) or image.get("alt", "").removeprefix("LaTeX: ").strip()
    if re.search(r"[A-Za-z]:\\|\.(?:png|gif|jpe?g)$", tex):  # A file's name.
        tex = ""
    if not is_formula and not _HAS_TEX.search(tex):
        return None
    if not tex and (query := re.search(r"(?:latex\?|[?&](?:latex|chl)=)([^&]+)", address)):
        tex = unquote(query[1])
    if delimited := TEX.fullmatch(tex):
        tex = delimited[delimited.lastindex or 0]
    if re.fullmatch(r"(?i)(?:equation|formula|image)?", tex):
        return UNREAD_EQUATION
    return tex if re.fullmatch(r"[\w ,]+", tex) and "_" not in tex else tex_text(tex)


def _katex(element: Element) -> str:
    """KaTeX stacks the parts of a power or a fraction in a list, each with its height."""
    classes = element.get("class", "").split()
    if {"msupsub", "mfrac", "sqrt"} & set(classes) and (stack := element.find(".//*[@class='vlist']")) is not None:
        parts = [(_height(row), text) for row in stack if (text := _katex(row).strip())]
        above = "".join(text for height, text in parts if height > 0)
        below = "".join(text for height, text in parts if height <= 0)
        if "sqrt" in classes:
            return root(parts[-1][1], "".join(text for _, text in parts[:-1])) if parts else ""
        return fraction(above, below) if "mfrac" in classes else subscript(below) + superscript(above)
    text = (element.text or "") + "".join(_katex(child) + (child.tail or "") for child in element)
    return f" {text} " if "mrel" in classes else text.replace("\u200b", "")


def _height(row: Element) -> float:
    top = re.search(r"top: *(-?[\d.]+)em", row.get("style", ""))
    strut = re.search(r"height: *([\d.]+)em", row[0].get("style", "")) if len(row) else None
    return -float(top[1]) - (float(strut[1]) if strut else 0) if top else 0.0
