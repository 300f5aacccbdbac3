"""Tells headings, list items and captions by their wording, where the format does not mark them."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

from quizwright.documents.blocks import Block
from quizwright.documents.cleaning import BULLET, NUMBER, clean, ends_mid_sentence, ends_sentence, starts_item
from quizwright.documents.structure.hyphens import Joiner

BOLD_LEVEL = 10
CAPTION = re.compile(
    r"(?:(?i:fig(?:ure|ura|\.)?|table(?:au)?|tabla|tabel(?:a|l[ae])|abb(?:ildung|\.)|plate|exhibit|listing)"
    r" ?[A-Z]?\d+(?:[.\-–]\d+)*[a-z]?"
    r"(?:[:.|]? ?[–—-] |[:.|] |[.:]?$| (?=[A-Z(]))|(?i:source|credit|(?:photo|image)(?: credit| source)?)s?: )"
)
_BYLINE = re.compile(r"(?:[Ww]ritten b|[Bb])y(?: (?:[A-Z][\w.'’-]*,?|and|de|van|von)){1,8}")
_FOOTNOTE = re.compile(r"\[\d{1,3}\] ")
_LEADER = re.compile(r"(?:(?:[.·] ?){4}|… ?…) ?(?:\d{1,4}|[ivxl]{1,6})$")
_SPEAKER = re.compile(r"([^:\d]{1,40}): ")
_CHAPTER = re.compile(r"(?i)(?:chapter|part|unit|lesson|section) (?:\d+|[ivxlc]+)\b")
_MAX_HEADING_WORDS = 14
_LIST_LENGTH = 4


def styled_block(text: str, style_names: list[str], *, level: int | None, bold: bool) -> Block:
    """A word processor's paragraph. `level` is its place in the outline, and `bold` says that all of it is."""
    names = " / ".join(style_names).lower()
    # LibreOffice's "Table Contents" and "Frame Contents" are ordinary text.
    if re.search(r"\b(?:toc|contents (?:\d+|heading)|index|bibliography|table of (?:contents|figures))\b", names):
        return Block(text, teaching=False)
    if re.search(r"caption|subtitle|author|footnote|code|preformatted|verbatim", names):
        return Block(text, "aside")
    if "title" in names.split(" / "):
        return Block(text, "heading", level=0)
    if level is None and (named := re.search(r"heading (\d)", names)):
        level = int(named[1])
    # Heading styles are also used to make whole paragraphs stand out.
    if level is not None and len(text) < 200:
        return Block(text, "heading", level=level)
    label = clean(text).removesuffix(":")
    if bold and not starts_item(label) and not CAPTION.match(label) and reads_as_heading(label, True):
        return Block(text, "heading", level=BOLD_LEVEL)
    return Block(text, "item" if re.search(r"list (?:bullet|number)", names) else "prose")


def rejoined(blocks: list[Block]) -> list[Block]:
    """Mend sentences that paragraph marks cut up, as in text pasted from a PDF into a word processor."""
    runs = [[block] for block in blocks[:1]]
    for before, block in pairwise(blocks):
        is_cut = before.kind == block.kind == "prose" and len(before.text) > 40 and before.text[-1] not in ":;"
        goes_on = block.text[:1].islower() or ends_mid_sentence(before.text)
        if is_cut and goes_on and not ends_sentence(before.text):
            runs[-1].append(block)
        else:
            runs.append([block])
    if len(runs) == len(blocks):
        return blocks
    joiner = Joiner(block.text for block in blocks)
    return [replace(run[0], text=joiner.join(block.text for block in run)) for run in runs]


def mark_roles(blocks: list[Block]) -> None:
    """Mark items, captions, footnotes, bylines and lines of contents, and take the bullets off the items."""
    for block in blocks:
        if block.kind not in ("prose", "item"):
            continue
        if (bullet := BULLET.match(block.text)) is not None:
            block.kind, block.text = "item", block.text[bullet.end() :]
            block.page_breaks = tuple((start - bullet.end(), page) for start, page in block.page_breaks)
        elif _is_aside(block.text):
            block.kind = "aside"
        elif NUMBER.match(block.text):
            block.kind = "item"


def mark_headings(blocks: list[Block]) -> None:
    """Make a title of a short first line and, if no heading is marked, headings of short lines over text."""
    if any(block.kind == "heading" for block in blocks[1:]):
        first = blocks[0]
        if (
            first.kind == "prose"
            and first.teaching
            and blocks[1].kind == "prose"
            and reads_as_heading(first.text, True)
        ):
            first.kind, first.level = "heading", 0
        return
    labels = Counter(match[1] for block in blocks if (match := _SPEAKER.match(block.text)))
    speakers = tuple(f"{label}: " for label, count in labels.items() if count > 2)

    def could_be_heading(i: int) -> bool:
        block = blocks[i]
        if block.kind == "item" and NUMBER.match(block.text):  # "2. The Water Cycle", but not one line of a list
            around = blocks[max(i - 1, 0) : i] + blocks[i + 1 : i + 2]
            return all(other.kind != "item" for other in around) and reads_as_heading(block.text)
        return block.kind == "prose" and not block.text.startswith(speakers) and reads_as_heading(block.text, i == 0)

    for candidates, indexes in groupby(range(len(blocks)), could_be_heading):
        if not candidates:
            continue
        run = list(indexes)
        introduced = run[0] > 0 and blocks[run[0] - 1].text.endswith(":")
        is_list = len(run) >= _LIST_LENGTH or introduced
        for i in run:
            over_text = i == run[-1] and i + 1 < len(blocks)
            if len(blocks) > 1 and i == 0:
                blocks[i].kind, blocks[i].level = "heading", 0
            elif run[-1] + 1 < len(blocks) and (not is_list or (over_text and _stands_out(blocks[i].text))):
                blocks[i].kind, blocks[i].level = "heading", BOLD_LEVEL + 1
            elif is_list:
                blocks[i].kind = "item"


def ends_like_contents(text: str) -> bool:
    """Whether the text ends in a row of dots that leads to a page number."""
    return bool(_LEADER.search(text[-30:]))


def reads_as_heading(text: str, opens_document: bool = False) -> bool:
    """Whether the text is short, and worded as a heading rather than as a sentence."""
    if len(text) > 120 or len(text.split()) > _MAX_HEADING_WORDS or not re.search(r"[^\W\d_]{2}", text):
        return False
    if text[0].islower() and not text[1].isupper():  # "pH and Buffers" is a heading.
        return False
    if text[-1] in ",;:-–—" or re.search(
        r"[=→{}]|__|://|[A-Z], \d{1,3}$|[.!?] [A-Z]\w* [a-z]", NUMBER.sub("", text, count=1)
    ):
        return False
    if not ends_sentence(text):
        return True
    if text[-1] in "?!" and (text[0].isalnum() or text[0] in "¿¡"):
        return opens_document or _stands_out(text)
    return bool(_CHAPTER.match(text)) and _stands_out(text)


def _stands_out(text: str) -> bool:
    """Whether the text is in capitals or in title case."""
    words = re.findall(r"[^\W\d_][\w'’]{3,}", text)
    return all(word[0].isupper() for word in words) and (len(words) > 1 or text.isupper())


def _is_aside(text: str) -> bool:
    return bool(CAPTION.match(text) or _FOOTNOTE.match(text)) or _is_byline(text) or ends_like_contents(text)


def _is_byline(text: str) -> bool:
    return bool(_BYLINE.fullmatch(text)) and not ends_sentence(text)
