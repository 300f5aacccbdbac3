"""Reads plain text, whether it is hard-wrapped, has a paragraph on each line, or was pasted from a PDF."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import median

from quizwright.core.files import decode_text
from quizwright.documents.blocks import MAX_WORDS, Block, InputFile, Reading, check_length
from quizwright.documents.cleaning import PAGE_NUMBER, SOFT_HYPHEN, clean_line, ends_sentence, starts_item
from quizwright.documents.structure.hyphens import Joiner

_RULE = re.compile(r"(?:[-=_*~#] ?){3,}")
_MARKED_HEADING = re.compile(r"#{1,6} (?=[^a-z])")
_TABLE_ROW = re.compile(r"\S\t+[^\t]+\t+\S|^\|.*\|$")
_NARROWEST, _WIDEST = 25, 200


@dataclass(frozen=True)
class _Line:
    text: str
    indent: int
    after_blank: bool
    is_row: bool


def read(file: InputFile) -> Reading:
    """Read a text file."""
    return read_plain(decode_text(file.data, file.name), file.name)


def read_plain(text: str, name: str) -> Reading:
    """The paragraphs of a text. Its headings are found later, as for any format that does not mark them."""
    check_length(sum(1 for _ in islice(re.finditer(r"\S+", text), MAX_WORDS + 1)), name)
    lines = _without_page_furniture(list(_lines(text)))
    margin = _margin(lines)
    paragraphs = [[line] for line in lines[:1]]
    for before, line in pairwise(lines):
        if _continues(paragraphs[-1][0], before, line, margin):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    joiner = Joiner(line.text for line in lines)
    return Reading(_block(paragraph, joiner) for paragraph in paragraphs)


def _block(lines: list[_Line], joiner: Joiner) -> Block:
    text = joiner.join(line.text for line in lines)
    if mark := _MARKED_HEADING.match(text):
        return Block(text[mark.end() :], "heading", level=mark[0].count("#"))
    return Block(text, "aside" if lines[0].is_row else "prose")


def _lines(text: str) -> Iterator[_Line]:
    after_blank = False
    for raw in text.splitlines():
        line = clean_line(raw)
        if not line or _RULE.fullmatch(line):
            after_blank = True
            continue
        is_row = bool(_TABLE_ROW.search(raw.strip()[:_WIDEST])) and not ends_sentence(line)
        yield _Line(line, len(raw) - len(raw.lstrip()), after_blank, is_row)
        after_blank = False


def _without_page_furniture(lines: list[_Line]) -> list[_Line]:
    """Drop page numbers, and running headers: short lines that keep coming back beside one or inside a sentence."""
    numbers = {i for i, line in enumerate(lines) if _is_page_number(line.text)}
    if len(numbers) > len(lines) / 4:  # A column of figures.
        return lines
    kept = [(i, line) for i, line in enumerate(lines) if i not in numbers]
    wording = {i: line.text.strip("0123456789 ") for i, line in kept if not ends_sentence(line.text)}
    repeats = Counter(wording.values())
    beside = Counter(wording[i] for i in wording if i - 1 in numbers or i + 1 in numbers)
    headers = {words for words, count in beside.items() if count > 1}
    for (_, before), (i, line), (_, after) in zip(kept, kept[1:], kept[2:], strict=False):
        if i in wording and not line.text[0].islower() and _runs_on(before, after) and not starts_item(line.text):
            numbered_capitals = line.text.isupper() and wording[i] != line.text
            if numbered_capitals or (repeats[wording[i]] > 1 and len(line.text) < 0.7 * len(before.text)):
                headers.add(wording[i])
    return [line for i, line in kept if not i or wording.get(i) not in headers]


def _is_page_number(text: str) -> bool:
    # Alone on a line, four digits are more often a year, and "I" a chapter or a word.
    return bool(PAGE_NUMBER.fullmatch(text)) and bool(re.search(r"(?<![\d–-])\d{1,3}(?![\d–-])|^-\d+-$", text))


def _reach(before: _Line, line: _Line) -> int:
    """How long `before` would be with the next word on it."""
    return len(before.text) + 1 + len(line.text.split(" ", 1)[0])


def _runs_on(before: _Line, line: _Line) -> bool:
    return line.text[0].islower() and not ends_sentence(before.text) and not starts_item(line.text)


def _margin(lines: list[_Line]) -> float | None:
    """The reach at which this text's lines wrap, or None if they do not."""
    reaches = [_reach(*pair) for pair in pairwise(lines) if _runs_on(*pair)]
    neighbours = sum(not line.after_blank for line in lines)
    if not reaches or len(reaches) < neighbours / 8 or not _NARROWEST <= (usual := median(reaches)) <= _WIDEST:
        return None
    longest = max(len(line.text) for line in lines)
    return min(longest + 1, *(reach for reach in reaches if reach >= 0.8 * usual))


def _continues(first: _Line, before: _Line, line: _Line, margin: float | None) -> bool:
    """Whether `line` belongs to the paragraph that runs from `first` to `before`."""
    if before.is_row or line.is_row or _MARKED_HEADING.match(before.text):
        return False
    if before.text.endswith(SOFT_HYPHEN):
        return True
    if margin is None:
        unfinished = before.text[-1] in ",-" or len(before.text) > 2 * _NARROWEST
        return _runs_on(before, line) and unfinished and not line.after_blank and not line.text.startswith("by ")
    reach = _reach(before, line)
    closed = ends_sentence(before.text) or before.text.endswith(":")
    if _runs_on(before, line) and not line.after_blank:
        return reach >= 0.6 * margin or not (before is first and line.text.startswith("by "))
    if line.after_blank:
        return _runs_on(before, line) and not closed and reach >= 0.8 * margin
    if starts_item(line.text) and (closed or starts_item(first.text)):
        return False
    if closed:
        return reach + before.indent >= margin and (line.indent <= before.indent or starts_item(first.text))
    return reach >= 0.8 * margin
