"""Makes headings and paragraphs of the lines on printed pages, across columns, figures and page breaks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from quizwright.documents.blocks import Block, Kind, section_break, unread
from quizwright.documents.cleaning import BULLET, clean, ends_mid_sentence, ends_sentence, starts_item
from quizwright.documents.pdf.layout import Line, Page, reading_order, usual_size, without_furniture
from quizwright.documents.structure.hyphens import Joiner
from quizwright.documents.structure.roles import CAPTION, ends_like_contents, reads_as_heading
from quizwright.documents.structure.tables import table_blocks

_CHAPTER_LABEL = re.compile(r"(?i)(?:chapter|part|unit|lesson|appendix) \w{1,5}")
_LOWEST_LEVEL = 1000
_LOOK_BACK = 40
_SLIDE_WORDS = 120


@dataclass
class _Piece:
    """Lines that stand together, each with its page."""

    lines: list[Line]
    pages: list[int]
    kind: Kind = "prose"
    level: int = 1

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def page_blocks(pages: list[Page]) -> Iterator[Block]:
    """The blocks of some pages, which need not be neighbours."""
    pages = without_furniture(pages)
    lines = [line for page in pages for line in page.lines]
    if not lines:
        return
    ordered = [reading_order(page.lines) for page in pages]
    size, leading, slides = usual_size(lines), _leading(ordered), _are_slides(pages)
    # A whole text in bold or in a typewriter's face is neither a heading nor code.
    plain = sum(not (line.stressed or line.monospaced) for line in lines) > len(lines) / 3
    slide_margin = max(line.right for line in lines) if slides else None
    pieces: list[_Piece] = []
    for i, (page, on_page) in enumerate(zip(pages, ordered, strict=True)):
        if i and page.number > pages[i - 1].number + 1:
            pieces.append(_Piece([], [], "heading"))
        found = [_Piece(group, [page.number] * len(group)) for group in _groups(on_page, leading, slide_margin)]
        if slides:
            pieces += _slide(found, size, page)
            continue
        body_size = _body_size(page, size)
        for piece in found:
            _classify(piece, body_size, plain)
        _mark_figure_labels(found)
        for piece in found:
            _add(piece, pieces)
    joiner = Joiner(line.text for line in lines)
    waiting = [page for page in reversed(pages) if page.unread]
    for piece in pieces:
        while waiting and piece.pages and waiting[-1].number < piece.pages[0]:
            yield from _unread(waiting.pop())
        if piece.kind == "row":
            yield from _table(piece)
        else:
            yield _block(piece, joiner) if piece.lines else section_break()
    yield from (block for page in reversed(waiting) for block in _unread(page))


def _unread(page: Page) -> Iterator[Block]:
    return (replace(unread(thing), page=page.number) for thing in page.unread)


def _table(piece: _Piece) -> list[Block]:
    """A table that may go on over several pages, with its header repeated or not."""
    header = [cell.text for cell in piece.lines[0].table[0]]
    rows = [
        [replace(cell, blocks=[replace(block, page=page) for block in cell.blocks]) for cell in row]
        for part, (line, page) in enumerate(zip(piece.lines, piece.pages, strict=True))
        for row in line.table
        if not part or [cell.text for cell in row] != header
    ]
    return table_blocks(rows)


def _are_slides(pages: list[Page]) -> bool:
    words = [sum(line.text.count(" ") + 1 for line in page.lines) for page in pages if page.width > page.height]
    return len(words) == len(pages) > 1 and median(words) < _SLIDE_WORDS


def _leading(pages: list[list[Line]]) -> float:
    """The usual step from line to line inside a paragraph, in type sizes."""
    steps = Counter(
        round((below.baseline - above.baseline) / above.size, 1)
        for lines in pages
        for above, below in pairwise(lines)
        if below.text[0].islower() and 0.9 < (below.baseline - above.baseline) / above.size < 3
    )
    return max(steps, key=steps.__getitem__, default=1.2)


def _body_size(page: Page, size: float) -> float:
    """A page that is nearly all in one size has no small print, whatever the other pages use."""
    own = usual_size(page.lines)
    length = sum(len(line.text) for line in page.lines if abs(line.size - own) < 0.5)
    return own if length > max(300, 0.8 * sum(len(line.text) for line in page.lines)) else size


def _groups(lines: list[Line], leading: float, slide_margin: float | None) -> Iterator[list[Line]]:
    """The paragraphs of one page, or their parts in one column."""
    stacks: list[list[Line]] = []
    for line in lines:
        if stacks and _is_under(stacks[-1][-1], line, leading):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    for stack in stacks:
        margin = max(line.right for line in stack)
        group = stack[:1]
        for line in stack[1:]:
            if _starts_paragraph(group, line, margin) or _starts_point(group[-1], line, margin, slide_margin):
                yield group
                group = []
            group.append(line)
        yield group


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.07 * one.size


def _is_under(above: Line, line: Line, leading: float) -> bool:
    step = (line.baseline - above.baseline) / above.size
    overlap = line.left < above.right and above.left < line.right
    allowed = max(leading, 1.2) + (0.5 if line.text[0].islower() and not ends_sentence(above.text) else 0.25)
    return overlap and 0 < step <= allowed and _same_size(above, line) and not (above.apart or line.apart)


def _starts_paragraph(group: list[Line], line: Line, margin: float) -> bool:
    above = group[-1]
    closed = ends_sentence(above.text) or above.text.endswith(":")
    room = _room(above, line, margin)
    in_item = starts_item(group[0].text)
    if line.is_note or ends_like_contents(above.text) or (BULLET.match(line.text) and line.text[0] not in "-–*+"):
        return True
    if starts_item(line.text) and (closed or in_item or room > 0):
        return True
    if line.text[0].islower() and not closed:
        return False
    if all(member.stressed for member in group) and not line.stressed:
        return closed or room > 0 or len(group) < 3
    indent = (line.left - above.left) / line.size
    if closed:
        return room > line.size or (indent > 0.6 and not (in_item and len(group) == 1)) or (in_item and indent < -0.6)
    return room > 0.25 * (margin - above.left) and not above.text.endswith((",", "-")) and not above.stressed


def _starts_point(above: Line, line: Line, margin: float, slide_margin: float | None) -> bool:
    """A slide's bullets are often drawn rather than typed, and its points seldom end in a full stop."""
    if slide_margin is None or ends_mid_sentence(above.text):
        return False
    if not line.text[0].isupper():
        return _room(above, line, margin) > 3 * line.size
    return _room(above, line, slide_margin) > line.size or above.left - line.left > 0.6 * line.size


def _room(above: Line, line: Line, margin: float) -> float:
    """The space that would be left after `above` with the first word of `line` on it."""
    return margin - above.right - (line.right - line.left) * (len(line.text.split(" ", 1)[0]) + 1) / len(line.text)


def _classify(piece: _Piece, body_size: float, plain: bool) -> None:
    first, text = piece.lines[0], piece.text
    scale = first.size / body_size
    stressed = plain and all(line.stressed for line in piece.lines)
    code = plain and all(line.monospaced for line in piece.lines)
    fragment = len(text) < 60 and not ends_sentence(text) and not starts_item(text)
    small_print = scale < (0.95 if first.is_note or fragment else 0.82)
    if first.table:
        piece.kind = "row"
    elif first.apart or code or small_print or CAPTION.match(text) or ends_like_contents(text):
        piece.kind = "aside"
    elif (scale > 1.12 or stressed or text.isupper()) and not BULLET.match(text) and reads_as_heading(text, True):
        piece.kind, piece.level = "heading", _LOWEST_LEVEL - round(first.size)


def _mark_figure_labels(pieces: list[_Piece]) -> None:
    """The loose words over a caption are part of its figure."""
    in_figure = False
    for piece in reversed(pieces):
        if CAPTION.match(piece.text):
            in_figure = True
        elif in_figure and piece.kind == "prose" and _is_label(piece):
            piece.kind = "aside"
        elif piece.kind != "aside":
            in_figure = False


def _is_label(piece: _Piece) -> bool:
    return all(len(line.text) < 25 for line in piece.lines) and not ends_sentence(piece.text)


def _slide(pieces: list[_Piece], body_size: float, page: Page) -> list[_Piece]:
    """A slide's title, which is its largest text, and then its other lines."""
    if not pieces:
        return []
    for piece in pieces:
        line = piece.lines[0]
        piece.kind = "row" if line.table else "aside" if line.size < 0.6 * body_size or line.apart else "item"
    worded = [piece for piece in pieces if piece.kind != "row"]
    if not worded:
        return [_Piece([], [], "heading"), *pieces]
    first = max(worded, key=lambda piece: (round(piece.lines[0].size), -piece.lines[0].baseline))
    larger = [piece for piece in worded if piece.lines[0].size > 1.1 * body_size]
    parts = [piece for piece in larger if _same_size(piece.lines[0], first.lines[0])] or [first]
    lines = [line for piece in parts for line in piece.lines]
    title = _Piece(lines, [page.number] * len(lines), "heading", min(page.number, 2))
    if len(title.text) > 120 or BULLET.match(title.text):
        return [_Piece([], [], "heading"), *pieces]
    return [title, *(piece for piece in pieces if piece not in parts)]


def _add(piece: _Piece, pieces: list[_Piece]) -> None:
    """Add a piece to the paragraph or heading that it finishes, or else to the end."""
    start = _unfinished(piece, pieces) if piece.kind == "prose" else None
    if pieces and piece.kind == pieces[-1].kind == "heading" and _CHAPTER_LABEL.fullmatch(pieces[-1].text):
        start = pieces[-1]
        start.level = min(start.level, piece.level)
    if pieces and piece.kind == pieces[-1].kind == "row" and _continues_table(pieces[-1], piece):
        start = pieces[-1]
    if start is None:
        pieces.append(piece)
    else:
        start.lines += piece.lines
        start.pages += piece.pages


def _continues_table(table: _Piece, piece: _Piece) -> bool:
    before, after = table.lines[-1], piece.lines[0]
    same_shape = len(before.table[-1]) == len(after.table[0]) and abs(before.left - after.left) < after.size
    has_own_header = all(cell.stands_out for cell in after.table[0])
    return piece.pages[0] == table.pages[-1] + 1 and same_shape and not has_own_header


def _unfinished(piece: _Piece, pieces: list[_Piece]) -> _Piece | None:
    first = piece.lines[0]
    if starts_item(first.text):
        return None
    for earlier in reversed(pieces[-_LOOK_BACK:]):
        if not earlier.lines or piece.pages[0] - earlier.pages[-1] > 2:
            return None
        last = earlier.lines[-1]
        if earlier.kind == "heading" and not first.text[0].islower():
            return None
        if earlier.kind != "prose" or _is_label(earlier) or not _same_size(last, first):
            continue
        if ends_sentence(last.text) or last.text.endswith(":"):
            return None
        moved = piece.pages[0] != earlier.pages[-1] or first.baseline < last.baseline
        full = last.right - last.left > 0.8 * max(line.right - line.left for line in (*earlier.lines[-4:], first))
        return earlier if first.text[0].islower() or (moved and full and len(last.text) >= 25) else None
    return None


def _block(piece: _Piece, joiner: Joiner) -> Block:
    text, breaks = "", []
    for (line, page), (following, next_page) in pairwise(zip(piece.lines, piece.pages, strict=True)):
        text += joiner.lead_into(line.text, following.text)
        if next_page != page:
            breaks.append((len(text), next_page))
    return Block(clean(text + piece.lines[-1].text), piece.kind, piece.level, piece.pages[0], tuple(breaks))
