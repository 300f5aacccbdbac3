"""Tells what an element of a web page is for, by its tag and the names that its authors gave it."""

import re

from quizwright.documents.readers.archive import Element

_UNSEEN = re.compile(r"head|script|style|noscript|template|button|dialog|r[pt]|comment|title|desc|defs|datalist|xml")
_UNSEEN_NAME = re.compile(
    r"noteref|footnote-?(?:ref|reference|backref)|pagebreak|editsection|headerlink|sr-only|visually-hidden|backlink"
    r"|inline-template"
)
_ASIDE_NAME = re.compile(r"(?:thumb|fig)?caption|(?:foot|end|hat)notes?")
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
# A reviewer's comments, as Google Docs and Word export them.
_COMMENT_NAME = re.compile(r"msocom(?:txt|anchor|off|menttext|mentreference)")
_NOTE_MARK_LENGTH = 12


def is_unseen(element: Element, names: list[str], is_block: bool) -> bool:
    """Whether the element is no part of the text: a script, a comment, or a mark that points to a note."""
    if _UNSEEN.fullmatch(element.tag) or any(map(_COMMENT_NAME.fullmatch, names)):
        return True
    if is_block:
        return _leads_back_to(element, "#cmnt_ref") or "mso-element:comment" in element.get("style", "")
    is_linked = element.tag == "sup" and element.xpath("parent::a[starts-with(@href, '#')]|.//a[@href]")
    if is_linked and len("".join(element.itertext())) < _NOTE_MARK_LENGTH:
        return True
    return any(map(_UNSEEN_NAME.fullmatch, names)) or bool(
        re.match(r"#(?:cmnt|ftnt|_ftn|_edn|sdfootnote)", element.get("href", ""))
    )


def is_aside(element: Element, names: list[str]) -> bool:
    """Whether a block is code, a caption or a note."""
    is_note = _leads_back_to(element, "#ftnt_ref", "#_ftnref", "#_ednref")
    return element.tag in ("pre", "figcaption", "caption") or is_note or any(map(_ASIDE_NAME.fullmatch, names))


def _leads_back_to(element: Element, *anchors: str) -> bool:
    """Whether the element is a note or comment that opens with a link to its place in the text."""
    link = element.find("p[1]/a") if element.tag == "div" else element.find("a") if element.tag == "p" else None
    return link is not None and link.get("href", "").startswith(anchors)


def names_of(element: Element) -> list[str]:
    """The element's classes and roles, whole and by their last part: "site-footer" is a footer."""
    values = [element.get(name, "") for name in ("class", "role", "epub:type")]
    # A section's id is made from its heading, so it names a topic ("social", "search").
    if element.tag in ("div", "ul", "table") and not len(element.xpath("h1|h2|h3|h4")):
        values.append(element.get("id", ""))
    names = " ".join(values).lower().split()
    return names + [re.split(r"[-_]", name)[-1] for name in names]


def is_declared_other_matter(element: Element) -> bool:
    """Whether the publisher says that the element is a cover, an index or the like."""
    return any(map(_OTHER_MATTER_TYPE.fullmatch, f"{element.get('epub:type', '')} {element.get('role', '')}".split()))


def is_other_matter(element: Element, names: list[str]) -> bool:
    """Whether a block looks like a menu, a footer or the like."""
    tag = element.tag
    if tag == "header":
        return not element.xpath("ancestor::main|ancestor::article|ancestor::section|.//h1")
    if tag in ("nav", "footer", "form") or (
        tag == "aside" and not element.xpath("ancestor::article|ancestor::section")
    ):
        return True
    return any(map(_OTHER_MATTER_NAME.fullmatch, names))
