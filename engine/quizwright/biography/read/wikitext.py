"""Reads infoboxes from Wikipedia's source text, and turns their markup into plain values."""

import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, HTMLEntity, Node, Tag, Template, Text, Wikilink
from mwparserfromhell.wikicode import Wikicode

from quizwright.biography.read.template_quantities import formula
from quizwright.biography.read.templates import template_text
from quizwright.biography.roles import role_of
from quizwright.documents.runs import lowered, raised

Rows = list[tuple[str, str]]

_HIDDEN = re.compile(r"(?is)<!--.*?(?:-->|$)|<ref\b[^>]*/\s*>|<(ref|gallery)\b[^>]*>.*?</\1\s*>")


def is_wikitext(text: str) -> bool:
    """Whether the text holds an infobox template, or the `| field = value` lines of one."""
    return bool(re.search(r"(?i)\{\{\s*infobox", text)) or len(re.findall(r"(?m)^\s*\|[^=|\n]+=", text)) > 1


def read_wikitext(text: str) -> list[Rows]:
    """The rows of each outermost infobox. The first row is the infobox's type."""
    if not re.search(r"(?i)\{\{\s*infobox", text):
        text = "{{Infobox person\n" + text[text.index("|") :]
    # A copy often stops short of the closing braces.
    code = _parse(text + "\n}}")
    boxes = [list(_rows(template)) for template in code.filter_templates(recursive=False) if _is_infobox(template)]
    prose = "".join(str(node) for node in code.nodes if not isinstance(node, Template))
    bold = re.search(r"'''(.+?)'''", prose)
    nameless = [rows for rows in boxes if not any(role_of(field) == "name" and value.strip() for field, value in rows)]
    if bold and nameless:
        nameless[0].insert(1, ("name", plain(bold[1])))
    return boxes


def plain(markup: str) -> str:
    """Wikitext as a reader sees it, with each list item on a line of its own."""
    return _text(_parse(markup))


def _parse(text: str) -> Wikicode:
    # Wikitext that was copied out of an API's JSON keeps its escapes.
    text = re.sub(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), text)
    text = re.sub(r"(?i)<\s*/?\s*(?:br|hr)\b[^<>]*>", "<br/>", _HIDDEN.sub("", text.replace('\\"', '"')))
    return mwparserfromhell.parse(text, skip_style_tags=True)


def _name(template: Template) -> str:
    return " ".join(str(template.name).replace("_", " ").split()).casefold().removeprefix("template:")


def _is_infobox(template: Template) -> bool:
    return _name(template).startswith("infobox")


def _rows(infobox: Template, *, outermost: bool = True) -> Iterator[tuple[str, str]]:
    kind = " ".join(str(infobox.name).replace("_", " ").split())[len("infobox") :].strip()
    if outermost:
        yield "infobox_type", kind
    for parameter in infobox.params:
        field = str(parameter.name).strip()
        is_switch = str(parameter.value).strip().casefold() in ("yes", "no", "y", "true") and not role_of(
            field
        ).startswith("death")
        if parameter.showkey and not is_switch and (outermost or field != "name"):
            yield field, _text(parameter.value)
        for inner in filter(_is_infobox, parameter.value.filter_templates(recursive=False)):
            yield from _rows(inner, outermost=False)


def _text(code: Wikicode) -> str:
    text = "".join(map(_node_text, code.nodes))
    return re.sub(r"'{2,}|\[\[|\]\]|\{\{|\}\}|</?[a-zA-Z]+\b[^<>]*>|\(\s*\)", "", text)


def _node_text(node: Node) -> str:
    if isinstance(node, Text):
        return str(node)
    if isinstance(node, HTMLEntity):
        return node.normalize()
    if isinstance(node, Wikilink):
        hidden = re.match(r"(?i)\s*(file|image|category)\s*:", str(node.title))
        return "" if hidden else _text(node.text or node.title)
    if isinstance(node, ExternalLink):
        return _text(node.title) if node.title else "" if node.brackets else str(node.url)
    if isinstance(node, Tag):
        tag, inside = str(node.tag).casefold(), _text(node.contents) if node.contents else ""
        if tag in ("br", "li", "dd", "dt", "p", "div", "tr"):
            return f"\n{inside}"
        if tag in ("s", "del", "strike") or (
            node.has("style") and re.search(r"display: *none", str(node.get("style")))
        ):
            return ""
        return {"sup": raised, "sub": lowered, "chem": formula, "ce": formula}.get(tag, str)(inside)
    return _template_text(node) if isinstance(node, Template) else ""


def _template_text(template: Template) -> str:
    named = {str(parameter.name).strip(): _text(parameter.value).strip() for parameter in template.params}
    return template_text(_name(template), str(template.name).strip(), named)
