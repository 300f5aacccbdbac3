"""The look that a page's tags and styles give to its text."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from quizwright.documents.readers.archive import Element, tag_of
from quizwright.documents.runs import Look, Shift
from quizwright.documents.symbols import symbol_font

Declarations = dict[str, str]
_SIMPLE_SELECTOR = re.compile(r"([a-z][a-z\d]*)?((?:[.#][\w-]+)*)")
_SHIFTED_BY_NAME: dict[str, Shift] = {"sup": "raised", "super": "raised", "superscript": "raised"}
_SHIFTED_BY_NAME |= {"sub": "lowered", "subscript": "lowered"}
_IN_EMS = {"em": 1.0, "rem": 1.0, "ex": 0.5, "%": 0.01, "px": 1 / 16, "pt": 1 / 12}
_LEAST_SHIFT_EMS = 0.12


class StyleSheet:
    """The rules that name an element by its tag, classes or id. Those for a context or a screen are passed over."""

    def __init__(self, sheets: Iterable[str]) -> None:
        import tinycss2

        self._rules: dict[str, list[tuple[tuple[int, int], set[str], Any]]] = defaultdict(list)
        parsed = (rule for sheet in sheets for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True))
        for order, rule in enumerate(rule for rule in parsed if rule.type == "qualified-rule"):
            for selector in tinycss2.serialize(rule.prelude).split(","):
                simple = _SIMPLE_SELECTOR.fullmatch(selector.strip())
                if simple and (names := re.findall(r"[.#]?[\w-]+", simple[0])):
                    weight = 100 * selector.count("#") + 10 * selector.count(".") + bool(simple[1])
                    self._rules[names[-1]].append(((weight, order), set(names), rule.content))
        self._matched = lru_cache(maxsize=4_096)(self._match)

    def declarations(self, element: Element) -> Declarations:
        """What the rules and the element's own `style` say."""
        names = [tag_of(element), *(f".{name}" for name in element.get("class", "").split())]
        names += [name] if (name := f"#{element.get('id')}") in self._rules else []
        return self._matched(frozenset(names), element.get("style", ""))

    def _match(self, names: frozenset[str], inline: str) -> Declarations:
        import tinycss2

        rules = sorted((r for name in names for r in self._rules.get(name, ()) if r[1] <= names), key=lambda r: r[0])
        found = (
            declaration
            for content in (*(content for _, _, content in rules), inline)
            for declaration in tinycss2.parse_declaration_list(content, skip_comments=True)
        )
        return {d.lower_name: tinycss2.serialize(d.value).strip().lower() for d in found if d.type == "declaration"}


def is_hidden(element: Element, style: Declarations) -> bool:
    """Whether a browser would not show the element."""
    unseen = style.get("display") == "none" or style.get("visibility") == "hidden" or style.get("mso-hide") == "all"
    return unseen or element.get("hidden") not in (None, "until-found")


def is_bold(element: Element, style: Declarations) -> bool:
    """Whether the element sets its text in bold."""
    default = "bold" if tag_of(element) in ("b", "strong", "th") else ""
    return style.get("font-weight", default) in ("bold", "600", "700", "800", "900")


def look_of(element: Element, style: Declarations, outer: Look, is_block: bool) -> Look:
    """The look of the text inside an element."""
    tag = tag_of(element)
    line = style.get("text-decoration", "") + style.get("text-decoration-line", "")
    family = style.get("font-family") or (element.get("face") if tag == "font" else None)
    return Look(
        "level" if is_block else _shift(element, style) or outer.shift,
        struck=outer.struck or tag in ("s", "strike", "del") or "line-through" in line,
        font=symbol_font(family.split(",")[0]) if family else outer.font,
    )


def _shift(element: Element, style: Declarations) -> Shift | None:
    align = style.get("vertical-align", "")
    names = (tag_of(element), align, style.get("font-variant-position"), *element.get("class", "").lower().split())
    if named := next((_SHIFTED_BY_NAME[name] for name in names if name in _SHIFTED_BY_NAME), None):
        return named
    if align in ("top", "text-top") and re.fullmatch(
        r"0?\.[0-8]\d*r?em|[1-8]\d%|(?:x+-)?small(?:er)?", style.get("font-size", "")
    ):
        return "raised"
    moved = _ems(style.get("bottom", "")) - _ems(style.get("top", "")) if style.get("position") == "relative" else 0
    height = _ems(align) + moved
    return None if abs(height) < _LEAST_SHIFT_EMS else "raised" if height > 0 else "lowered"


def _ems(length: str) -> float:
    found = re.fullmatch(r"(-?\d*\.?\d+)([a-z%]+)", length)
    return float(found[1]) * _IN_EMS.get(found[2], 0) if found else 0.0
