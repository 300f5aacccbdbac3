"""Reads plain text, whether it is hard-wrapped, has a paragraph on each line, or was pasted from a PDF."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, islice, pairwise
from statistics import median

from quizwright.core.files import decode_text
from quizwright.documents.blocks import MAX_WORDS, Block, InputFile, Reading, check_length
from quizwright.documents.cleaning import PAGE_NUMBER, SOFT_HYPHEN, clean_line, ends_sentence, starts_item
from quizwright.documents.readers.equations import with_tex_read
from quizwright.documents.readers.subtitles import read_spoken
from quizwright.documents.readers.timestamps import spoken_lines, without_bracketed_stamps
from quizwright.documents.structure.hyphens import Joiner
from quizwright.documents.structure.line_numbers import counts_lines
from quizwright.documents.structure.tables import table_blocks, text_cell

_RULE = re.compile(r"(?:[-=_*~#] ?){3,}")
_MARKED_HEADING = re.compile(r"#{1,6} (?=[^a-z])")
_TABLE_RULE = re.compile(r"(?=.*[|+])(?=.*[-=]{2})[-=|+: ]+")
_LINE_NUMBER = re.compile(r"\s*(\d{1,4})\s+(?=\S)")
_STRUCK = re.compile("(?:.[\u0335\u0336])+|~~[^~\\s][^~\n]{0,200}~~")
_NARROWEST, _WIDEST = 25, 200


@dataclass(frozen=True)
class _Line:
    text: str
    indent: int
    after_blank: bool
    cells: tuple[str, ...]
    over_rule: bool = False


def read(file: InputFile) -> Reading:
    """Read a text file."""
    return read_plain(decode_text(file.data, file.name), file.name)


def read_plain(text: str, name: str) -> Reading:
    """The paragraphs of a text. Its headings are found later, as for any format that does not mark them."""
    check_length(sum(1 for _ in islice(re.finditer(r"\S+", text), MAX_WORDS + 1)), name)
    if spoken := spoken_lines(text):
        return read_spoken(spoken)
    text = _STRUCK.sub("", with_tex_read(without_bracketed_stamps(text)))
    lines = _without_page_furniture(list(_lines(_without_line_numbers(text.splitlines()))))
    margin = _margin(lines)
    paragraphs = [[line] for line in lines[:1]]
    for before, line in pairwise(lines):
        if _continues(paragraphs[-1][0], before, line, margin):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    joiner = Joiner(line.text for line in lines)
    return Reading(_blocks(paragraphs, joiner))


def _blocks(paragraphs: list[list[_Line]], joiner: Joiner) -> Iterator[Block]:
    tables = accumulate(lines[0].after_blank or not lines[0].cells for lines in paragraphs)
    for (is_table, _), group in groupby(paragraphs, lambda lines: (bool(lines[0].cells), next(tables))):
        if is_table:
            rows = [lines[0] for lines in group]
            yield from table_blocks([[text_cell(cell, row.over_rule) for cell in row.cells] for row in rows])
        else:
            yield from (_block(lines, joiner) for lines in group)


def _block(lines: list[_Line], joiner: Joiner) -> Block:
    text = joiner.join(line.text for line in lines)
    if mark := _MARKED_HEADING.match(text):
        return Block(text[mark.end() :], "heading", level=mark[0].count("#"))
    return Block(text, depth=lines[0].indent)


def _lines(raws: list[str]) -> Iterator[_Line]:
    lines: list[_Line] = []
    after_blank = False
    for raw in raws:
        text = clean_line(raw)
        is_rule = bool(_RULE.fullmatch(text) or _TABLE_RULE.fullmatch(text))
        if is_rule and lines and lines[-1].cells and not after_blank:
            lines[-1] = replace(lines[-1], over_rule=True)
        elif is_rule or not text:
            after_blank = True
        else:
            lines.append(_Line(text, len(raw) - len(raw.lstrip()), after_blank, _cells(raw)))
            after_blank = False
    for index, line in enumerate(lines):
        near = (other for other in lines[max(index - 1, 0) : index + 2] if other is not line)
        is_row = line.text.startswith("|") or any(len(other.cells) == len(line.cells) for other in near)
        yield line if is_row or not line.cells else replace(line, cells=())


def _cells(raw: str) -> tuple[str, ...]:
    """The line's parts between bars, tabs or wide gaps, if it may be a row of a table."""
    if " | " in raw or raw.lstrip().startswith("|"):
        cells = raw.strip().strip("|").split("|")
    elif "\t" in raw.strip():
        # One tab parts copied cells, even empty ones. Several in a row are typed, to line columns up.
        cells = raw.split("\t") if "\t\t" not in raw else re.split(r"\t+", raw.strip())
    else:
        cells = re.split(r"(?<![.!?:\s]) {3,}", raw.strip())
    is_item = len(cells) == 2 and starts_item(f"{cells[0].strip()} x") and len(cells[0].strip()) < 5
    return tuple(cells) if len(cells) > 1 and not is_item else ()


def _without_line_numbers(raws: list[str]) -> list[str]:
    """A passage without the numbers that its margin had. Numbered points end with their line, and these do not."""
    filled = [index for index, raw in enumerate(raws) if raw.strip()]
    marks = {place: found for place, index in enumerate(filled) if (found := _LINE_NUMBER.match(raws[index]))}
    if len(marks) < len(filled) / 2:
        marks = {place: found for place, found in marks.items() if int(found[1]) % 5 == 0}
    runs_on = any(
        place
        and not ends_sentence(raws[filled[place - 1]])
        and len(found.string) > 2 * _NARROWEST
        and found.string[found.end()].islower()
        for place, found in marks.items()
    )
    if not runs_on or not counts_lines([(place, int(found[1])) for place, found in marks.items()]):
        return raws
    bare = {filled[place]: found.string[found.end() :] for place, found in marks.items()}
    return [bare.get(index, raw) for index, raw in enumerate(raws)]


def _without_page_furniture(lines: list[_Line]) -> list[_Line]:
    """Drop page numbers, and running headers: short lines that keep coming back beside one or inside a sentence."""
    numbers = {i for i, line in enumerate(lines) if _is_page_number(line.text)}
    if len(numbers) > len(lines) / 4:  # A column of figures.
        return lines
    kept = [(i, line) for i, line in enumerate(lines) if i not in numbers]
    wording = {i: line.text.strip("0123456789 ") for i, line in kept if not (line.cells or ends_sentence(line.text))}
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
    if before.cells or line.cells or _MARKED_HEADING.match(before.text):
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
