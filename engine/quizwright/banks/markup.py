"""Turns the HTML or Markdown of a bank's question into plain text that says the same."""

import re
from dataclasses import dataclass, field
from typing import Any

from quizwright.documents.readers.equations import mathml_text
from quizwright.documents.runs import lowered, raised

_BLOCKS = re.compile(r"p|div|h[1-6r]|[ou]l|li|d[dlt]|pre|blockquote|table|tr|caption|figure|figcaption|section")
_UNSEEN = ("head", "script", "style", "template", "del", "s", "strike")
_MEDIA = {"img": "picture", "svg": "picture", "audio": "recording", "video": "video"} | dict.fromkeys(
    ("iframe", "object", "embed"), "embedded page"
)
_LINKED_FILE = re.compile(r"(?i)^@@PLUGINFILE@@|\.(?:mp[34]|wav|ogg|m4a|webm|mov|png|jpe?g|gif)$")
_KEEPS_SPACES = re.compile(r"white-space:\s*(?:pre|break-spaces)")
# Moodle's own format may hold HTML, but `List<String>` and `a<b` in it are the teacher's words.
_HOLDS_HTML = re.compile(r"(?i)</[a-z]\w*>|<(?:br|hr|img)\b[^<>]*>|&(?:#\d+|#x[\da-f]+|[a-z]{2,8});")
_KEPT_SPACE, _KEPT_TAB, _BLOCK_EDGE = "\u00a0", "\x01", "\x02"


@dataclass
class Shown:
    """What a pupil sees. `media` names the kinds of thing in it that text cannot hold, such as "picture"."""

    text: str
    media: list[str] = field(default_factory=list)


def shown(markup: str, text_format: str) -> Shown:
    """`text_format` is Moodle's name for it: html, markdown, plain or, for anything else, Moodle's own."""
    if text_format == "markdown":
        from markdown_it import MarkdownIt

        return _from_html(
            MarkdownIt().enable("table").render(re.sub(r"_{3,}", lambda run: r"\_" * len(run[0]), markup))
        )
    if text_format == "html":
        return _from_html(markup)
    if not text_format.startswith("plain") and _HOLDS_HTML.search(markup):
        return _from_html(re.sub(r"(?<!>)\n", "<br>", markup.strip()))
    return Shown(markup.strip())


def _from_html(markup: str) -> Shown:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(f"<body>{markup}</body>".encode(errors="replace"), parser)
    media: list[str] = []
    text = re.sub(r" +", " ", _inside(root, media, keeps_spaces=False))
    text = re.sub(rf"\n? ?{_BLOCK_EDGE}[ {_BLOCK_EDGE}]*", "\n", text)
    lines = (line.strip(" ").replace(_KEPT_SPACE, " ").replace(_KEPT_TAB, "\t").rstrip() for line in text.split("\n"))
    text = "\n".join(lines).strip("\n")
    return Shown(text if "\n" in text else text.strip(), media)


def _inside(element: Any, media: list[str], *, keeps_spaces: bool) -> str:
    def spaced(text: str | None) -> str:
        if keeps_spaces:
            return (text or "").replace(" ", _KEPT_SPACE).replace("\t", _KEPT_TAB)
        return re.sub(r"[\t\r\n]", " ", text or "")

    pieces, number = [spaced(element.text)], 0
    for child in element:
        if child.tag == "li":
            number += 1
            pieces.append(_BLOCK_EDGE + _list_label(element, number))
        pieces += [_whole(child, media, keeps_spaces=keeps_spaces), spaced(child.tail)]
    return "".join(pieces)


def _whole(element: Any, media: list[str], *, keeps_spaces: bool) -> str:
    tag, style = str(element.tag), element.get("style", "")
    if tag in _UNSEEN or re.search(r"display:\s*none", style):
        return ""
    if tag == "br":
        return "\n"
    if tag == "math":
        return mathml_text(element)
    if tag in _MEDIA:
        media.append(_MEDIA[tag])
        description = " ".join(element.get("alt", "").split())
        return f"[{_MEDIA[tag]}: {description}]" if description else f"[{_MEDIA[tag]}]"
    text = _inside(element, media, keeps_spaces=keeps_spaces or tag == "pre" or bool(_KEEPS_SPACES.search(style)))
    if tag == "a" and _LINKED_FILE.search(element.get("href", "")):
        media.append("linked file")
    if tag == "sup" or re.search(r"vertical-align:\s*super", style):
        return raised(text)
    if tag == "sub" or re.search(r"vertical-align:\s*sub", style):
        return lowered(text)
    if tag in ("td", "th"):
        return text.replace(_BLOCK_EDGE, " ") + (" | " if element.getnext() is not None else "")
    if tag == "li":
        return text.lstrip(f" {_BLOCK_EDGE}") + _BLOCK_EDGE
    return f"{_BLOCK_EDGE}{text}{_BLOCK_EDGE}" if _BLOCKS.fullmatch(tag) else text


def _list_label(parent: Any, number: int) -> str:
    """Options may refer to a list's items, as in "I and III only", so they keep their numbers."""
    if parent.tag != "ol":
        return "• "
    start = parent.get("start", "")
    number += int(start) - 1 if re.fullmatch(r"[1-9]\d{0,2}", start) else 0
    style = re.search(r"(lower|upper)-(roman|alpha|latin)", parent.get("style", ""))
    kind = ("i" if style[2] == "roman" else "a") if style else parent.get("type", "1")
    if kind.lower() == "a" and number <= 26:
        label = chr(ord("a") + number - 1)
    elif kind.lower() == "i" and number < 40:
        label = "x" * (number // 10) + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[number % 10]
    else:
        label = str(number)
    return f"{label.upper() if kind.isupper() or (style and style[1] == 'upper') else label}. "
