"""Reads HTML: a saved web page, a chapter of an EPUB, or rendered Markdown."""

import re
from dataclasses import dataclass, replace

from quizwright.core.files import decode_text
from quizwright.documents.blocks import Block, InputFile, Kind, Reading, table_row
from quizwright.documents.cleaning import clean, ends_sentence, lowered, raised
from quizwright.documents.readers.archive import Element, tag_of
from quizwright.documents.readers.equations import mathml_text

_BLOCK = re.compile(
    r"address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form"
    r"|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|table|t[dhr]"
)
_UNSEEN = re.compile(r"head|script|style|noscript|template|svg|button|select|textarea|iframe|object|dialog|del|s|rt")
_UNSEEN_NAME = re.compile(
    r"noteref|footnote-?(?:ref|reference|backref)|pagebreak|editsection|headerlink|sr-only|visually-hidden|backlink"
    r"|inline-template|katex-html"
)
_ASIDE_NAME = re.compile(r"(?:thumb|fig)?caption|(?:foot|end|hat)notes?|infobox")
_OTHER_MATTER_NAME = re.compile(
    r"nav|nav(?:bar|box|igation)|menu|dropdown|noprint|sidebar|footer|masthead|banner|contentinfo|complementary|search|breadcrumbs?"
    r"|cookies?|consent|toc|share|social|comments|related|advert(?:isement)?|ads?|newsletter|catlinks|references"
    r"|reflist|cover|titlepage|copyright|colophon|bibliography|objectives|exercises?|challenge|instructor"
)
# What a publisher declares a part to be, in `epub:type` or `role`.
_OTHER_MATTER_TYPE = re.compile(
    r"(?:doc-)?(?:cover|(?:half)?titlepage|copyright-page|imprint|colophon|dedication|acknowledgments|contributors"
    r"|(?:other-)?credits|preface|foreword|toc|loi|lot|index|bibliography|endnotes|rearnotes|assessments?|practices?"
    r"|learning-objectives?)"
)


@dataclass(frozen=True)
class _Context:
    kind: Kind = "prose"
    level: int = 1
    teaching: bool = True
    linked: bool = False
    first_block: int = 0


def read(file: InputFile) -> Reading:
    """Read a saved web page."""
    root = parse_html(decode_text(file.data, file.name))
    blocks = html_blocks(root)
    title = clean(root.findtext("head/title") or "")
    headline = next((b.text for b in blocks if b.kind == "heading" and b.level == 1 and b.teaching), "")
    # The title bar adds the site's name to the headline.
    return Reading(blocks, headline if headline and (headline in title or not title) else title)


def parse_html(text: str) -> Element:
    """The root of a page. This parser loads nothing that the page names."""
    from lxml import etree

    # XHTML may write <title/>, which in HTML would swallow the rest of the page.
    text = re.sub(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>", "", text.lstrip("\ufeff"))
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(text.encode(errors="replace") or b" ", parser)
    return etree.Element("html") if root is None else root


def html_blocks(root: Element) -> list[Block]:
    """The page's text in order, with menus and the like marked as not teaching."""
    from lxml import etree

    walk = _Walk(root)
    events = etree.iterwalk(root, events=("start", "end"))
    for event, element in events:
        if event == "end":
            walk.leave(element)
        elif not walk.enter(element):
            events.skip_subtree()
    return walk.blocks


class _Walk:
    """Gathers text until a block element starts or ends."""

    def __init__(self, root: Element) -> None:
        self.blocks: list[Block] = []
        self._pieces: list[str] = []
        self._linked_length = 0
        self._prose_length = _prose_length(root)
        mains = [main for main in root.xpath("//main|//*[@role='main']") if self._holds_the_article(main)]
        self._main = mains[0] if mains else None
        self._contexts = [_Context(teaching=self._main is None)]

    def enter(self, element: Element) -> bool:
        """Start an element, and say whether to go on to its children."""
        tag, names = tag_of(element), _names(element)
        if _BLOCK.fullmatch(tag) or (tag == "br" and self._pieces[-1:] == ["\n"]):
            self._flush()
        whole = _inline_text(element, tag, names)
        self._contexts.append(self._contexts[-1] if whole is not None else self._context(element, tag, names))
        self._add(element.text if whole is None else whole)
        return whole is None

    def leave(self, element: Element) -> None:
        """End an element."""
        tag = tag_of(element)
        if _BLOCK.fullmatch(tag):
            self._flush()
        context = self._contexts.pop()
        if tag == "tr" and context is not self._contexts[-1]:
            self.blocks[context.first_block :] = table_row(self.blocks[context.first_block :])
        if tag != "br" or (element.tail or "").strip():
            self._add(element.tail)

    def _context(self, element: Element, tag: str, names: list[str]) -> _Context:
        context = replace(self._contexts[-1], first_block=len(self.blocks))
        if element is self._main:
            return replace(context, teaching=True)
        if tag == "a":
            return replace(context, linked=element.get("href") is not None)
        if context.teaching and (
            _is_declared_other_matter(element)
            or (_is_other_matter(element, tag, names) and not self._holds_the_article(element))
        ):
            context = replace(context, teaching=False)
        if context.kind == "aside" or tag in ("pre", "figure", "caption") or any(map(_ASIDE_NAME.fullmatch, names)):
            return replace(context, kind="aside") if _BLOCK.fullmatch(tag) else context
        if re.fullmatch(r"h\d", tag) and context.teaching:
            return replace(context, kind="heading", level=int(tag[1]))
        return replace(context, kind="item") if tag in ("li", "dt") else context

    def _holds_the_article(self, element: Element) -> bool:
        """A wrapper named "has-sidebar" is not a sidebar."""
        return _prose_length(element) > self._prose_length / 2

    def _add(self, text: str | None) -> None:
        if text:
            self._pieces.append(text)
            self._linked_length += len(text.strip()) * self._contexts[-1].linked

    def _flush(self) -> None:
        context = self._contexts[-1]
        if text := clean("".join(self._pieces)):
            only_links = self._linked_length > 0.8 * len(text) and not ends_sentence(text)
            kind = "aside" if only_links and context.kind != "heading" else context.kind
            self.blocks.append(Block(text, kind, context.level, teaching=context.teaching))
        self._pieces, self._linked_length = [], 0


def _prose_length(element: Element) -> int:
    texts = element.xpath(".//text()[not(ancestor::a or parent::script or parent::style)]", smart_strings=False)
    return sum(len(text.strip()) for text in texts)


def _names(element: Element) -> list[str]:
    """The element's classes and roles, whole and by their last part: "site-footer" is a footer."""
    values = [element.get(name, "") for name in ("class", "role", "epub:type")]
    # A section's id is made from its heading, so it names a topic ("social", "search").
    if element.tag in ("div", "ul", "table") and not len(element.xpath("h1|h2|h3|h4")):
        values.append(element.get("id", ""))
    names = " ".join(values).lower().split()
    return names + [re.split(r"[-_]", name)[-1] for name in names]


def _is_declared_other_matter(element: Element) -> bool:
    return any(map(_OTHER_MATTER_TYPE.fullmatch, f"{element.get('epub:type', '')} {element.get('role', '')}".split()))


def _is_other_matter(element: Element, tag: str, names: list[str]) -> bool:
    if tag == "header":
        return not element.xpath("ancestor::main|ancestor::article|ancestor::section|.//h1")
    if tag in ("nav", "footer", "form") or (
        tag == "aside" and not element.xpath("ancestor::article|ancestor::section")
    ):
        return True
    return bool(_BLOCK.fullmatch(tag)) and any(map(_OTHER_MATTER_NAME.fullmatch, names))


def _inline_text(element: Element, tag: str, names: list[str]) -> str | None:
    """What stands for an element that is taken whole, or None for one whose children are read."""
    if tag == "math":
        return mathml_text(element)
    if tag == "br":
        return "\n"
    hidden = element.get("hidden") is not None or re.search(r"display: *none", element.get("style", ""))
    if hidden and element.find("math") is None:  # Wikipedia hides the MathML behind a picture of it.
        return ""
    if _UNSEEN.fullmatch(tag) or (not _BLOCK.fullmatch(tag) and any(map(_UNSEEN_NAME.fullmatch, names))):
        return ""
    if tag in ("sup", "sub"):
        text = "".join(element.itertext())
        is_note_mark = element.xpath("parent::a[starts-with(@href, '#')]|.//a[@href]") and len(text) < 12
        return "" if is_note_mark else (raised if tag == "sup" else lowered)(text)
    return None
