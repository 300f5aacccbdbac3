"""Marks what a book or a page holds besides its teaching: front and back matter, objectives and exercises."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise, takewhile

from quizwright.documents.blocks import Block
from quizwright.documents.cleaning import NUMBER, ends_sentence
from quizwright.documents.structure.exercises import OPTION
from quizwright.documents.structure.other_headings import in_english

_NUMBERING = re.compile(
    r"(?i)^(?:(?:appendix|chapter|section) \w{1,3}\b|[A-Z]?[\d.]+|[A-Z]\.|[IVX]+\.)\W*|[\d.:!?\s]+$"
)
# These open a list, and the lesson may go on below it with no heading of its own.
_PREVIEW = re.compile(
    r"(?:table of |brief )?contents|list of (?:figures|tables|illustrations)|(?:lesson |chapter )?(?:outline|agenda)"
    r"|(?:learning|lesson|chapter|section|course|unit) (?:objectives?|outcomes?|goals?|aims?|intentions?|topics)"
    r"|objectives?|aims|success criteria|in this (?:chapter|section|lesson)|what you(?: will|['’]ll) learn|on this page"
)
_MATTER = re.compile(
    r"bibliography|works cited|literature cited|reference list|(?:further|suggested|recommended) readings?|see also"
    r"|(?:additional|further|other|online) resources|external links|acknowledge?ments?|preface|foreword|dedication"
    r"|(?:photo|image|picture) credits|credits|colophon|imprint|about the (?:authors?|publisher|online edition)"
    r"|(?:foot|end)notes|(?:review|study|discussion|practice|comprehension|critical thinking|self-check|chapter"
    r"|multiple[- ]choice|end[- ]of[- ]chapter|exam[- ]style) (?:questions|exercises|problems)|answer key|homework"
    r"|(?:check|test) your(?:self| understanding| knowledge)|self[- ](?:test|check)|quiz|questions for \w+"
    r"|(?:answers|solutions) to (?:\w+ )?(?:exercises|questions|problems)|thank you|exercises"
    r"|(?:printing|publication|revision) history"
)
# These also name topics ("Solutions" in chemistry, "Sources" in history), so what stands under them decides.
_MAYBE_EXERCISES = re.compile(r"(?:questions?|problems?|exercise|activity|activities|practice|review|tasks?)(?::.*)?")
_MAYBE_LISTING = re.compile(
    r"index|(?:notes and )?references?|citations|sources|notes|resources|(?:\w+ )?readings|links"
    r"|answers|solutions|contributors|authors"
)
_MAYBE_CREDITS = re.compile(r"about\b.*|copyright.*|licen[cs](?:e|ing).*|attribution")

_PROMISE = re.compile(
    r"(?i)(?:(?:by|at) the end of|after (?:complet|read|study)ing|(?:up)?on completi\w+(?: of)?|in) this \w+,? "
    r".{0,40}\b(?:will|should|can|['’]ll)\b.*(?::|able to|…|\.\.\.)$|(?:you|students|pupils) will be able to:?$"
)
_TASK = re.compile(
    r"(?:Explain|Describe|Calculate|List|Name|Define|Compare|Discuss|Identify|Write|Draw|Find|Show|Give|State|Solve"
    r"|Complete|Match|Choose|Answer|Use|Prove|Suggest|Outline|Summari[sz]e|Evaluate|Understand|Recogni[sz]e)\b"
)
_CITATION = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?[).,;]|https?://|www\.|\bdoi\b|\bISBN\b|\bpp?\. ?\d")
_PAGE_REFERENCE = re.compile(r"(?:\. ?){4,}\s*\w{1,5}$|…\s*\d+$|[^\W\d], \d{1,3}(?:[,–-] ?\d{1,3})*$")
_RIGHTS = re.compile(
    r"(?i)^©|(?:copyright|©) (?:© ?|\(c\) ?)?(?:19|20)\d\d|(?:all|no|some) rights reserved|\bISBN[ :-]+\d"
    r"|this .{0,30}(?:licensed|available|released) under (?:a|the) creative commons|^suggested citation"
)
_NOT_A_LESSON_LINE = re.compile(
    r"(?i)CC[ -](?:BY|image|0)|(?:photo|image|illustration)s? (?:by|courtesy|from)\b|(?:https?://|www\.)\S+$"
    r"|(?:Q|question|exercise) ?\d+[:.)] |(?:name|date|class) ?: ?[_.]{3}"
)
_REFERENCE = re.compile(r"(?:\d{1,3}\. )?[A-Z][\w'’-]+, (?:[A-Z]\.[ ,]|[A-Z]\.[A-Z]).{0,200}\b(?:1[5-9]|20)\d\d")


def names_other_matter(heading: str) -> bool:
    """Whether a heading says by itself that no teaching follows."""
    label = _label(heading)
    return bool(_PREVIEW.fullmatch(label) or _MATTER.fullmatch(label))


def mark_teaching(blocks: list[Block], page_count: int | None) -> None:
    """Clear `teaching` on every block that no question should come from."""
    starts = sorted({0, len(blocks), *(i for i, block in enumerate(blocks) if block.kind == "heading")})
    inside: int | None = None  # The level of the heading whose subsections are being left out.
    for start, end in pairwise(starts):
        section, head = blocks[start:end], blocks[start]
        body = [block for block in section if block.kind != "heading"]
        if inside is None or head.level <= inside:
            named = head.kind == "heading" and _is_other_matter(_label(head.text), body)
            # What opens a document may be its title ("Homework"), with the whole lesson below it.
            if len(section) == len(blocks) and _share(body, _is_lesson_text) >= 0.5:
                named = False
            inside = head.level if named and start > 0 else None
        if inside is not None or named or _is_listing(body):
            _leave_out(section)
    for run in (*_previews(blocks), *_cover(blocks, page_count)):
        _leave_out(run)
    for block in blocks:
        if block.kind != "heading" and (_states_rights(block.text) or _NOT_A_LESSON_LINE.match(block.text)):
            block.kind = "aside"


def _leave_out(blocks: list[Block]) -> None:
    for block in blocks:
        block.teaching = False


def _label(heading: str) -> str:
    return in_english(_NUMBERING.sub("", heading[:120]).lower())


def _share(body: list[Block], test: Callable[[str], object]) -> float:
    """The share of the text that is in paragraphs that pass the test."""
    return sum(len(block.text) for block in body if test(block.text)) / max(1, sum(len(block.text) for block in body))


def _is_running_text(text: str) -> bool:
    return ends_sentence(text) and len(text.split()) >= 12


def _states_rights(text: str) -> bool:
    return len(text) < 400 and bool(_RIGHTS.search(text))


def _is_task(text: str) -> bool:
    return "?" in text or "___" in text or bool(OPTION.match(text) or _TASK.match(NUMBER.sub("", text, count=1)))


def _is_lesson_text(text: str) -> bool:
    return _is_running_text(text) and not _is_task(text) and not _REFERENCE.match(text)


def _is_other_matter(label: str, body: list[Block]) -> bool:
    if _MATTER.fullmatch(label):
        return True
    if _MAYBE_EXERCISES.fullmatch(label):
        unlisted = [block for block in body if block.kind == "prose" or _is_task(block.text)]
        return _share(unlisted, _is_task) >= 0.5 or (not body and label == "questions")
    if _MAYBE_CREDITS.fullmatch(label):
        return _share(body, _RIGHTS.search) >= 0.2
    if not _MAYBE_LISTING.fullmatch(label):
        return False
    cited = _share(body, _CITATION.search) >= 0.5
    if label in ("index", "references", "citations", "answers", "contributors", "authors"):
        return cited or _share(body, _is_running_text) < 0.4
    return cited or (bool(body) and all(block.kind in ("aside", "row") for block in body))


def _is_listing(body: list[Block]) -> bool:
    """Contents, an index, references or credits, whatever their heading."""
    entries = _share(body, lambda text: _PAGE_REFERENCE.search(text[-60:]) or _REFERENCE.match(text))
    return len(body) >= 4 and (entries >= 0.6 or _share(body, _states_rights) >= 0.35)


def _previews(blocks: list[Block]) -> Iterator[list[Block]]:
    """Objectives and contents: the line that announces them, and the list below it."""
    for i, block in enumerate(blocks):
        if len(block.text) < 200 and (_PREVIEW.fullmatch(_label(block.text)) or _PROMISE.match(block.text)):
            end = i + 1
            while end < len(blocks) and _is_entry(blocks[end], blocks[end - 1]):
                end += 1
            if end > i + 1:
                yield blocks[i:end]


def _is_entry(block: Block, before: Block) -> bool:
    if block.kind != "prose":
        return block.kind not in ("heading", "notes") and not (block.kind == "row" and before.kind == "item")
    opens_list = block.text.endswith(":") and before.kind != "item"
    aim = _TASK.match(block.text) or _PROMISE.match(block.text) or re.match(r"To |I can |.{0,80} able to", block.text)
    return opens_list or (len(block.text) < 250 and bool(aim or not ends_sentence(block.text)))


def _cover(blocks: list[Block], page_count: int | None) -> Iterator[list[Block]]:
    """The opening pages of a longer document, for as long as they hold only titles, names and rights."""
    if page_count is None or page_count < 3:
        return
    for page, group in groupby(takewhile(lambda block: (block.page or 1) <= 4, blocks), lambda block: block.page):
        on_page = list(group)
        words = sum(len(block.text.split()) for block in on_page)
        bare = words < 60 and not any(_is_running_text(block.text) for block in on_page)
        bare &= sum(block.kind == "item" for block in on_page) < 4
        if (bare and page == 1) or (words < 400 and len(on_page) > 3 and _share(on_page, _states_rights) >= 0.25):
            yield on_page
