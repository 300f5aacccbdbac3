"""Finds a printed quiz wherever it stands, so that its wrong options are never taught."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from quizwright.documents.blocks import Block

OPTION = re.compile(r"(?:[☐☑☒□○◯*✓✔] ?|\[[ xX]\] )?\(?([a-hA-H])[.)] ")
_LOOSE_OPTION = re.compile(r"(?:[☐☑☒□○◯*✓✔] ?|\[[ xX]\] )?\(?([a-hA-H])(?:[.):]| [–-])? ")
_BOX = re.compile(r"[☐☑☒◯]|\[[ xX]\] |\( ?\) ")
_IN_ONE_LINE = re.compile(r"(?:^|\s)\(?[aA][.)] .{1,200}?\s\(?[bB][.)] .{1,200}?\s\(?[cC][.)] ")
_CHOOSE = re.compile(
    r"(?i)\bwhich (?:one |two )?(?:of|statement|sentence|answer|option)|\bodd one out|\bmultiple[- ]choice"
    r"|\b(?:choose|select|circle|tick|pick|underline) (?:the |one|all |two)"
)
_NUMBERED = re.compile(r"(?i)(?:Q|question )?\d{1,3}[.:)] ")
_KEY = re.compile(r"(?i)\W*(?:correct )?(?:answer|ans|key)\W+[a-h]\b")
_MARKED_RIGHT = re.compile(r"(?i)\((?:correct|right)(?: answer)?\)|^\*|[✓✔✅*]$")
_STEM_LENGTH = 400
_LEAST_OPTIONS = 3


def mark_exercises(blocks: list[Block]) -> None:
    """Clear `teaching` on numbered runs of questions and on multiple-choice items, whose options become asides."""
    for run in _questions(blocks):
        for block in run:
            block.teaching = False
    for stem, options in list(_choices(blocks)):
        for block in options:
            block.kind, block.teaching = "aside", False
        if stem is not None and stem.kind != "heading" and len(stem.text) < _STEM_LENGTH / 2:
            stem.teaching = False


def _asks(text: str) -> bool:
    return bool(re.search(r"\?(?: ?[(\[][\w ]{1,12}[)\]])?$|___", text))


def _questions(blocks: list[Block]) -> Iterator[list[Block]]:
    for listed, group in groupby(blocks, lambda block: block.kind == "item" or bool(OPTION.match(block.text))):
        run = list(group)
        asked = sum(_asks(block.text) for block in run)
        options = sum(bool(OPTION.match(block.text)) for block in run)
        if (
            listed
            and len(run) >= _LEAST_OPTIONS
            and (asked >= 0.75 * len(run) or (asked and options >= _LEAST_OPTIONS))
        ):
            yield run


def _choices(blocks: list[Block]) -> Iterator[tuple[Block | None, list[Block]]]:
    """Each stem with its options."""
    index = 0
    while index < len(blocks):
        stem = blocks[index]
        if (inline := _IN_ONE_LINE.search(stem.text)) and stem.kind != "heading":
            asking = stem.text[: inline.start()] or (blocks[index - 1].text if index else "")
            if _asks(asking) or _CHOOSE.search(asking):
                yield None, [stem]
        options = _options(blocks, index)
        index += 1
        after = blocks[index + len(options) : index + len(options) + 1]
        key = [block for block in after if _KEY.match(block.text)]
        if len(options) > 1 and (key or _is_set(stem, options)):
            yield stem, options + key
            index += len(options)


def _options(blocks: list[Block], index: int) -> list[Block]:
    """The lettered lines after a block, or the list after one that asks for a choice."""
    stem, options = blocks[index], list[Block]()
    for position, block in enumerate(blocks[index + 1 : index + 9]):
        letter = _LOOSE_OPTION.match(block.text)
        if not letter or letter[1].lower() != chr(ord("a") + position):
            break
        options.append(block)
    if len(options) > 1 or len(stem.text) > _STEM_LENGTH:
        return options
    if not _asks_for_choice(stem.text) and not _asks(stem.text):
        return []
    options = []
    for block in blocks[index + 1 : index + 9]:
        listed = block.kind == "item" and (not options or block.depth == options[0].depth)
        if _asks(block.text) or not (listed or _BOX.match(block.text)):
            break
        options.append(block)
    after = "".join(block.text for block in blocks[index + 1 + len(options) : index + 2 + len(options)])
    return options if are_options(stem.text, [block.text for block in options], after) else []


def are_options(stem: str, listed: Sequence[str], after: str) -> bool:
    """A list below an open question is its answer, unless it has boxes to tick, a marked key or an answer `after`."""
    marked = any(_BOX.match(text) or _MARKED_RIGHT.search(text) for text in listed)
    answered = any(re.match(r"(?i)(?:correct )?answer:", text) for text in (*listed[-1:], after))
    return _asks_for_choice(stem) or marked or answered


def _asks_for_choice(stem: str) -> bool:
    return bool(_CHOOSE.search(stem)) and (_asks(stem) or bool(re.search(r"(?i)correct|answer|best", stem)))


def _is_set(stem: Block, options: list[Block]) -> bool:
    """Whether the list is to choose from. "Plants need: a) light b) water" is not."""
    if _asks(stem.text) or _CHOOSE.search(stem.text) or any(_MARKED_RIGHT.search(block.text) for block in options):
        return True
    if not OPTION.match(options[0].text) or len(options) < _LEAST_OPTIONS:
        return False
    is_numbered = bool(_NUMBERED.match(stem.text)) or stem.kind == "item"
    unfinished = re.search(r"(?:…|\.\.\.|\b(?:is|was|because|called|by|in|the|an?):?)$", stem.text)
    return bool(unfinished) or (is_numbered and not stem.text.endswith(".") and len(options) > _LEAST_OPTIONS)
