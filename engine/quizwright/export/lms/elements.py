"""Builds XML as a tree, so that text is always escaped."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element


def element(tag: str, *content: Element | str, **attributes: str) -> Element:
    """An element that holds either one string or other elements."""
    made = Element(tag, attributes)
    for part in content:
        if isinstance(part, str):
            made.text = part
        else:
            made.append(part)
    return made


def to_bytes(root: Element) -> bytes:
    ElementTree.indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, encoding="utf-8") + b"\n"
