"""Reads HTML: a saved web page, a chapter of an EPUB, or rendered Markdown."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from quizwright.core.files import decode_text
from quizwright.core.results import BLANK
from quizwright.documents.blocks import Block, InputFile, Kind, Reading, picture, unread
from quizwright.documents.cleaning import clean, ends_sentence
from quizwright.documents.readers import css
from quizwright.documents.readers.archive import Element, tag_of
from quizwright.documents.readers.equations import with_tex_read
from quizwright.documents.readers.html_tree import parse_html
from quizwright.documents.readers.numbering import BY_FIRST_NUMERAL, labelled, numeral
from quizwright.documents.readers.web_maths import formula_text
from quizwright.documents.readers.web_parts import (
    is_aside,
    is_declared_other_matter,
    is_other_matter,
    is_unseen,
    names_of,
)
from quizwright.documents.runs import PLAIN, Look, Run, render
from quizwright.documents.structure.tables import Cell, table_blocks

_BLOCK = re.compile(
    r"address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form"
    r"|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|table|t[dhr]|text"
)
_POINTS_PER_PIXEL = 0.75
_USUAL_PICTURE_PIXELS = 300
_EMBEDDED = {"iframe": "embedded object", "object": "embedded object", "embed": "embedded object"}
_EMBEDDED |= {"video": "recording", "audio": "recording", "canvas": "picture"}
_LIST_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}


@dataclass
class _List:
    first_numeral: str
    count: int = 0


@dataclass(frozen=True)
class _Context:
    """What an element passes on to those inside it."""

    kind: Kind = "prose"
    level: int = 1
    depth: int = -1
    teaching: bool = True
    linked: bool = False
    bold: bool = False
    look: Look = PLAIN
    first_block: int = 0
    listing: _List | None = None
    rows: list[list[Cell]] = field(default_factory=list)


def read(file: InputFile) -> Reading:
    """Read a saved web page."""
    root = parse_html(decode_text(file.data, file.name))
    blocks = html_blocks(root)
    title = clean(root.findtext("head/title") or "")
    headline = next((b.text for b in blocks if b.kind == "heading" and b.level == 1 and b.teaching), "")
    # The title bar adds the site's name to the headline.
    return Reading(blocks, headline if headline and (headline in title or not title) else title)


def page_blocks(markup: str) -> list[Block]:
    """The blocks of some HTML that another format holds or stands for."""
    return html_blocks(parse_html(markup))


def html_blocks(root: Element, sheets: Iterable[str] = ()) -> list[Block]:
    """The page's text in order, with menus and the like marked as not teaching. `sheets` is its linked CSS."""
    from lxml import etree

    walk = _Walk(root, css.StyleSheet([*sheets, *(style.text or "" for style in root.iter("style"))]))
    events = etree.iterwalk(root, events=("start", "end"))
    for event, element in events:
        if event == "end":
            walk.leave(element)
        elif not walk.enter(element):
            events.skip_subtree()
    return walk.blocks


class _Walk:
    """Gathers runs until a block element starts or ends."""

    def __init__(self, root: Element, styles: css.StyleSheet) -> None:
        self.blocks: list[Block] = []
        self._styles = styles
        self._runs: list[Run] = []
        self._unread: list[Block] = []
        self._label = ""
        self._linked_length = 0
        self._all_bold = True
        self._prose_length = _prose_length(root)
        mains = [main for main in root.xpath("//main|//*[@role='main']") if self._holds_the_article(main)]
        self._main = mains[0] if mains else None
        self._contexts = [_Context(teaching=self._main is None)]

    def enter(self, element: Element) -> bool:
        """Start an element, and say whether to go on to its children."""
        tag, names, style = tag_of(element), names_of(element), self._styles.declarations(element)
        is_block, outer = bool(_BLOCK.fullmatch(tag)), self._contexts[-1]
        if is_block or (tag == "br" and self._runs[-1:] == [Run("\n", outer.look)]):
            self._flush()
        whole = self._whole(element, names, style, is_block)
        if whole is not None:
            self._contexts.append(outer)
            self._runs += [whole] * bool(whole.text)
            return False
        inner = replace(
            outer,
            look=css.look_of(element, style, outer.look, is_block),
            bold=outer.bold or css.is_bold(element, style),
            linked=element.get("href") is not None if tag == "a" else outer.linked,
        )
        self._contexts.append(self._block_context(element, names, style, inner) if is_block else inner)
        self._add(element.text)
        return True

    def leave(self, element: Element) -> None:
        """End an element."""
        tag = tag_of(element)
        if _BLOCK.fullmatch(tag):
            self._flush()
        context = self._contexts.pop()
        if context is not self._contexts[-1]:
            if tag in ("td", "th") and context.rows:
                spans = (element.get(name, "").strip() for name in ("colspan", "rowspan"))
                columns, rows = (int(span[:4]) if span.isdecimal() else 1 for span in spans)
                context.rows[-1].append(
                    Cell(self.blocks[context.first_block :], columns, rows, stands_out=self._all_bold)
                )
                del self.blocks[context.first_block :]
            elif tag == "table":
                self.blocks += table_blocks(context.rows)
        if tag != "br" or (element.tail or "").strip():
            self._add(element.tail)

    def _whole(self, element: Element, names: list[str], style: css.Declarations, is_block: bool) -> Run | None:
        """What stands for an element that is taken whole, or None for one whose children are read."""
        tag, look = tag_of(element), self._contexts[-1].look
        if (formula := formula_text(element)) is not None:
            return Run(formula, Look(struck=look.struck, equation=True))
        # A script may show a page that its styles hide, and a picture of a formula may hide its MathML.
        hidden = css.is_hidden(element, style) and element.find("math") is None
        if is_unseen(element, names, is_block) or (hidden and not (is_block and self._is_most_of_page(element))):
            return Run("")
        if tag in ("img", *_EMBEDDED) or "language-mermaid" in names:
            self._unread += _unread(element)
            return Run("")
        shown = "\n" if tag == "br" else _field_text(element)
        return None if shown is None else Run(shown, look)

    def _block_context(self, element: Element, names: list[str], style: css.Declarations, inner: _Context) -> _Context:
        tag = tag_of(element)
        context = replace(inner, first_block=len(self.blocks))
        if element is self._main:
            return replace(context, teaching=True)
        if context.teaching and (
            is_declared_other_matter(element)
            or (is_other_matter(element, names) and not self._holds_the_article(element))
        ):
            context = replace(context, teaching=False)
        match tag:
            case "table":
                context = replace(context, rows=[], kind="aside" if context.kind == "aside" else "prose")
            case "tr" if next(element.iterancestors("table"), None) is not None:
                context.rows.append([])
            case "td" | "th":
                self._all_bold = True
                context = replace(context, bold=context.bold or bool(element.xpath("parent::tr/parent::thead")))
            case "ol" | "ul":
                first = _LIST_STYLES.get(
                    style.get("list-style-type") or style.get("list-style", ""), element.get("type", "")
                )
                context = replace(context, depth=context.depth + 1, listing=_List(first))
            case "li" if context.listing and context.listing.first_numeral in BY_FIRST_NUMERAL:
                context.listing.count += 1
                self._label = numeral(context.listing.count, BY_FIRST_NUMERAL[context.listing.first_numeral]) + ")"
        if context.kind == "aside" or is_aside(element, names):
            return replace(context, kind="aside")
        if re.fullmatch(r"h\d", tag) and context.teaching:
            return replace(context, kind="heading", level=int(tag[1]))
        return replace(context, kind="item") if tag in ("li", "dt", "text") else context

    def _holds_the_article(self, element: Element) -> bool:
        """A wrapper named "has-sidebar" is not a sidebar."""
        return _prose_length(element) > self._prose_length / 2

    def _is_most_of_page(self, element: Element) -> bool:
        wraps = element.tag == "body" or element.find(".//h1") is not None
        return wraps and self._holds_the_article(element)

    def _add(self, text: str | None) -> None:
        if text:
            context = self._contexts[-1]
            self._runs.append(Run(text, context.look))
            self._linked_length += len(text.strip()) * context.linked
            self._all_bold &= context.bold or not text.strip()

    def _flush(self) -> None:
        context = self._contexts[-1]
        if text := clean(render(self._runs)):
            only_links = self._linked_length > 0.8 * len(text) and not ends_sentence(text)
            kind = "aside" if only_links and context.kind != "heading" else context.kind
            text = labelled(self._label, text if kind == "aside" else with_tex_read(text))
            self.blocks.append(Block(text, kind, context.level, teaching=context.teaching, depth=max(context.depth, 0)))
            self._label = ""
        self.blocks += [replace(block, teaching=context.teaching) for block in self._unread]
        self._runs, self._unread, self._linked_length = [], [], 0


def _prose_length(element: Element) -> int:
    unread_tags = ("a", "script", "style")
    everything = sum(len(text.strip()) for text in element.itertext())
    return everything - sum(len(text.strip()) for other in element.iter(*unread_tags) for text in other.itertext())


def _unread(element: Element) -> list[Block]:
    if element.tag != "img":
        return [unread(_EMBEDDED.get(element.tag, "diagram"))]
    sides = [
        int(found[0]) for name in ("width", "height") if (found := re.fullmatch(r"\d{1,5}", element.get(name, "")))
    ]
    width, height = (sides * 2)[:2] if sides else (_USUAL_PICTURE_PIXELS, _USUAL_PICTURE_PIXELS)
    return picture(width * _POINTS_PER_PIXEL, height * _POINTS_PER_PIXEL)


def _field_text(element: Element) -> str | None:
    """What a form's field shows. A list with nothing chosen is a blank, and not its first entry."""
    if element.tag == "select":
        return next((option.text or "" for option in element.iter("option") if "selected" in option.attrib), BLANK)
    if element.tag != "input":
        return None
    sort = element.get("type", "text").lower()
    if sort in ("radio", "checkbox"):
        return "☑ " if "checked" in element.attrib else "☐ "
    return (element.get("value") or BLANK) if sort in ("text", "number") else ""
