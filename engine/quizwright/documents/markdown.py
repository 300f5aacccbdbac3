"""Reads Markdown, by way of the HTML that it stands for."""

import re

from quizwright.documents.blocks import Reading, Source
from quizwright.documents.web import html_blocks, parse_html
from quizwright.files import decode_text

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w[\w-]*:.*?)\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_TITLE = re.compile(r"""^title: *["']?(.*?)["']? *$""", re.MULTILINE)
_FENCED_DIV = re.compile(r"^:{3,} *[{.]*([\w-]*).*$", re.MULTILINE)


def read(source: Source) -> Reading:
    """Read a Markdown file, with its front matter, tables, footnotes and `:::` boxes."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    text = "\n".join(decode_text(source.data, source.name).lstrip("\ufeff").replace("\u00a0", " ").splitlines())
    front = _FRONT_MATTER.match(text)
    title = _TITLE.search(front[1]) if front else None
    body = text[front.end() :] if front else text
    body = _FENCED_DIV.sub(lambda fence: f'\n<div class="{fence[1]}">\n' if fence[1] else "\n</div>\n", body)
    html = MarkdownIt().enable(["table", "strikethrough"]).use(footnote_plugin).render(body)
    return Reading(html_blocks(parse_html(html)), title[1] if title else "")
