"""Parses HTML of any depth. A page that never closes its tags would otherwise end at the parser's limit."""

import re
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress

from quizwright.documents.readers.archive import Element

_MOST_OPEN_ALIKE = 60
_MOST_OPEN_OF_A_TAG = 400
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parse_html(text: str) -> Element:
    """The root of a page. This parser loads nothing that the page names."""
    from lxml import etree

    # XHTML may write <title/>, which in HTML would swallow the rest of the page.
    text = re.sub(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>", "", text.lstrip("\ufeff"))
    # Browsers also show what follows the page's end, as when two pages were joined.
    text = re.sub(r"(?i)</(?:body|html)\s*>", "", text)
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, target=_Builder())
    return etree.fromstring(text.encode(errors="replace") or b" ", parser)


class _Builder:
    """A parser's target. A tag that is open too many times already is left empty, and its contents follow it."""

    def __init__(self) -> None:
        from lxml import etree

        self._make = etree.HTMLParser().makeelement
        self._root = self._make("html")
        self._open: list[tuple[Element, tuple[Hashable, ...]]] = [(self._root, ())]
        self._counts: Counter[Hashable] = Counter()
        self._last: Element | None = None  # The element whose tail is being read.
        self._text: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._flush()
        parent = self._open[-1][0]
        if tag == "html":
            self._open.append((parent, ()))
            return
        element = self._make(tag if re.fullmatch(r"[\w:.-]+", tag) else "span")
        for name, value in attributes.items():
            with suppress(ValueError):
                element.set(name, value)
        parent.append(element)
        alike = (tag, *attributes.items())
        if self._counts[tag] < _MOST_OPEN_OF_A_TAG and self._counts[alike] < _MOST_OPEN_ALIKE:
            self._counts.update((tag, alike))
            self._open.append((element, (tag, alike)))
            self._last = None
        else:
            self._open.append((parent, ()))
            self._last = element

    def end(self, tag: str) -> None:
        self._flush()
        element, keys = self._open.pop()
        if keys:
            self._counts.subtract(keys)
            self._last = element

    def data(self, text: str) -> None:
        self._text.append(text)

    def close(self) -> Element:
        self._flush()
        return self._root

    def _flush(self) -> None:
        if self._text:
            text, self._text = _NOT_XML.sub(" ", "".join(self._text)), []
            if self._last is None:
                self._open[-1][0].text = (self._open[-1][0].text or "") + text
            else:
                self._last.tail = (self._last.tail or "") + text
