"""Reads Markdown, by way of the HTML that it stands for."""

import html
import re
from collections.abc import Callable
from typing import Any

from quizwright.core.errors import InputError
from quizwright.core.files import decode_text
from quizwright.documents.blocks import InputFile, Reading
from quizwright.documents.cleaning import visible
from quizwright.documents.readers.equations import TEX, tex_text
from quizwright.documents.readers.web import page_blocks

_MAX_NESTING = 120  # A list uses two levels for each of its own.
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w[\w-]*:.*?)\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_TITLE = re.compile(r"""^title: *["']?(.*?)["']? *$""", re.MULTILINE)
_FENCED_DIV = re.compile(r"^:{3,} *[{.]*([\w-]*).*$", re.MULTILINE)
# Pandoc's and kramdown's settings for a picture, a link, a heading or a block, and Obsidian's name for a block.
_ATTRIBUTES = re.compile(
    r"(?m)(?<=[)\]])\{(?:[#.:]|[\w-]{2,}=)[^{}]*\}|(?<!\S)\{(?:[#.][^\W\d]|:)[^{}\n]*\}(?= *$)|(?<=[.!?]) \^[\w-]+$"
)
_COMMENT_BLOCK = re.compile(r"(?ms)^%%(?![^\n]*%%).{0,20000}?%% *$")
_DISPLAYED_TEX = re.compile(r"(?ms)^ *(?:\$\$ *$[^$]{1,2000}\$\$|\\\[ *$.{1,2000}?\\\])|^```math *$([^`]{1,2000})```")
_CALLOUT = re.compile(r"(?m)^((?: *>)+ *)\[!(\w+)\][+-]? *(.*)$")
_ADMONITION = re.compile(r'(?m)^(?:!!!|\?\?\?\+?) +[\w-]+(?: +"(.*)")? *\n((?:(?: {4}.*)?\n)*(?: {4}.*\Z)?)')

# What Obsidian, Pandoc, GitHub and CriticMarkup add to Markdown, and the HTML that each mark stands for.
_MARKS: tuple[tuple[re.Pattern[str], Callable[[re.Match[str]], str]], ...] = (
    (TEX, lambda found: f"<math><mtext>{html.escape(tex_text(found[found.lastindex or 0].strip('`')))}</mtext></math>"),
    (re.compile(r"!\[\[[^\[\]]{1,300}\]\]"), lambda _: "<img>"),
    (re.compile(r"\[\[(?![\d\W]+\]\])(?:[^\[\]|]{1,300}\|)?([^\[\]]{1,300})\]\]"), lambda found: _link_text(found[1])),
    (
        re.compile(r"(?s)%%.{0,2000}?%%|\{>>.{0,2000}?<<\}|\{--.{0,2000}?--\}|\{\+\+|\+\+\}|\^\[[^\[\]]{8,500}\]"),
        lambda _: "",
    ),
    (re.compile(r"\{~~[^~]{0,500}~>([^~]{0,500})~~\}"), lambda found: html.escape(found[1])),
    (re.compile(r"\^([\w.+−–-]{1,12})\^(?![({])"), lambda found: f"<sup>{found[1]}</sup>"),
    (re.compile(r"(?<=[^\s~])~([\w.()+]{1,12})~(?!~)"), lambda found: f"<sub>{found[1]}</sub>"),
    (re.compile(r"(?<![\w~])~([^\W\d][^~\n]{0,200})(?<=\S)~(?![\w~])"), lambda found: "<s></s>"),
)
_HIGHLIGHT = re.compile(r"(?<![\w=)\]])==(?=[^\s=])(.{1,1000}?)(?<=[^\s=])==(?![\w=])")
_TIMES = re.compile(r"(?<=[\d)²³])\*\*?(?=[\d(])|(?<=[^\W_]|\))\*(?=[^\W_]|\()")


def read(file: InputFile) -> Reading:
    """Read a Markdown file, with its front matter, tables, footnotes, formulas and boxes."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    text = "\n".join(visible(line).replace("\u00a0", " ") for line in decode_text(file.data, file.name).splitlines())
    front = _FRONT_MATTER.match(text)
    title = _TITLE.search(front[1]) if front else None
    parser = MarkdownIt(options_update={"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False).inline.ruler.before("escape", "marks", _read_mark)
    notes: dict[str, Any] = {}
    tokens = parser.parse(_as_common_markdown(text[front.end() :] if front else text), notes)
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        raise InputError(f"{file.name} has lists or quotations more than 50 levels deep. Indent them less.")
    return Reading(page_blocks(parser.renderer.render(tokens, parser.options, notes)), title[1] if title else "")


def _as_common_markdown(text: str) -> str:
    text = _FENCED_DIV.sub(lambda fence: f'\n<div class="{fence[1]}">\n' if fence[1] else "\n</div>\n", text)
    text = _DISPLAYED_TEX.sub(lambda found: " ".join((f"$${found[1]}$$" if found[1] else found[0]).split()), text)
    text = _CALLOUT.sub(lambda found: f"{found[1]}{_callout_title(found[2], found[3])}\n{found[1]}", text)
    text = _ADMONITION.sub(lambda found: f"{found[1] or ''}\n\n{re.sub('(?m)^ {4}', '', found[2])}", text)
    return _HIGHLIGHT.sub(r"<mark>\1</mark>", _ATTRIBUTES.sub("", _COMMENT_BLOCK.sub("", text)))


def _callout_title(sort: str, title: str) -> str:
    return title or ("Myth:" if sort.lower() in ("myth", "misconception") else "")


def _link_text(target: str) -> str:
    return html.escape(target.rpartition("#")[2].lstrip("^") if "#" in target[:-1] else target)


def _read_mark(state: Any, silent: bool) -> bool:
    """A markdown-it rule for `_MARKS`, and for an asterisk that means "times"."""
    marks = ((pattern.match(state.src, state.pos, state.posMax), written) for pattern, written in _MARKS)
    found, markup = next(((found, written(found)) for found, written in marks if found), (None, ""))
    if found is None and (found := _TIMES.match(state.src, state.pos, state.posMax)):
        last = state.delimiters[-1] if state.delimiters else None
        if last and last.marker == ord("*") and not last.close and not state.src[found.end()].isdigit():
            return False  # It closes an emphasis, as in "the *n*th term".
        markup = found[0]
    if found is None:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = markup
    state.pos = found.end()
    return True
