"""Reads Markdown, by way of the HTML that it stands for."""

import re

from quizwright.core.files import decode_text
from quizwright.documents.blocks import InputFile, Reading
from quizwright.documents.cleaning import visible
from quizwright.documents.readers.web import html_blocks, parse_html

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w[\w-]*:.*?)\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_TITLE = re.compile(r"""^title: *["']?(.*?)["']? *$""", re.MULTILINE)
_FENCED_DIV = re.compile(r"^:{3,} *[{.]*([\w-]*).*$", re.MULTILINE)
# Pandoc's and kramdown's settings for a picture, a link, a heading or a block.
_ATTRIBUTES = re.compile(r"(?m)(?<=[)\]])\{(?:[#.:]|[\w-]{2,}=)[^{}]*\}|(?<!\S)\{(?:[#.][^\W\d]|:)[^{}\n]*\}(?= *$)")


def read(file: InputFile) -> Reading:
    """Read a Markdown file, with its front matter, tables, footnotes and `:::` boxes."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    text = "\n".join(visible(line).replace("\u00a0", " ") for line in decode_text(file.data, file.name).splitlines())
    front = _FRONT_MATTER.match(text)
    title = _TITLE.search(front[1]) if front else None
    body = text[front.end() :] if front else text
    body = _FENCED_DIV.sub(lambda fence: f'\n<div class="{fence[1]}">\n' if fence[1] else "\n</div>\n", body)
    html = MarkdownIt().enable(["table", "strikethrough"]).use(footnote_plugin).render(_ATTRIBUTES.sub("", body))
    return Reading(html_blocks(parse_html(html)), title[1] if title else "")
