"""Reads Aiken: a question, lettered options and a line such as `ANSWER: B`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from quizwright.banks.entries import Bank, CannotHold, Entry, choice, within_limit
from quizwright.core.results import Question, Quiz

_OPTION = re.compile(r"\(?([A-Za-z])[.)]\s*(.*)")
_FIRST_OPTION = re.compile(r"\(?[Aa][.)]")
_KEY = re.compile(r"(?i)ANSWER\s*:\s*(.*)")
# Our export puts this before a question that Moodle would take for an option.
_WORD_JOINER = "\u2060"


@dataclass
class _Block:
    line: int
    stem: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    key: str | None = None


def is_aiken(text: str) -> bool:
    """Whether the text has a line that gives a letter as the answer."""
    return bool(re.search(r"(?im)^[ \t]*ANSWER[ \t]*:[ \t]*[A-Z][.)]?[ \t]*$", text))


def read(text: str, name: str) -> Quiz:
    """The questions of an Aiken file."""
    bank = Bank(name)
    for block in within_limit(_blocks(text), name):
        bank.add(partial(_question, block), block.line)
    return bank.quiz()


def _blocks(text: str) -> Iterator[_Block]:
    lines = [line.strip() for line in text.split("\n")]
    block = None
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        option, key = _OPTION.fullmatch(line), _KEY.fullmatch(line)
        # Letters run in order, so "E. coli is ..." is no option unless it follows option D.
        is_option = option and ord(option[1].upper()) - ord("A") == (len(block.options) if block else 0)
        precedes_options = bool(_FIRST_OPTION.match("".join(lines[number : number + 1])))
        is_option = is_option and (block is not None or not precedes_options)
        follows_gap = not lines[number - 2]
        if block and not is_option and not key and follows_gap:
            yield block
            block = None
        block = block or _Block(number)
        if key:
            block.key = key[1]
            yield block
            block = None
        elif option and is_option:
            block.options.append(option[2])
        elif not block.options:
            block.stem.append(line.removeprefix(_WORD_JOINER))
        elif option or precedes_options:
            # The letters are out of order, or the next question starts with no ANSWER line before it.
            yield block
            block = _Block(number, [] if option else [line])
        else:
            block.options[-1] += f" {line}"
    if block:
        yield block


def _question(block: _Block, entry: Entry) -> Question:
    entry.name = "\n".join(block.stem)
    if not block.stem:
        raise CannotHold("it has no question above its options")
    if len(block.options) < 2:
        raise CannotHold("it needs at least two options, lettered in order from A")
    if block.key is None:
        raise CannotHold("it has no ANSWER line, or its options are not lettered in order")
    letter = re.fullmatch(r"\(?([A-Z])[.)]?", block.key.upper())
    if not letter or ord(letter[1]) - ord("A") >= len(block.options):
        raise CannotHold(f"its answer, “{block.key}”, is not the letter of one option")
    return choice(entry.name, block.options, ord(letter[1]) - ord("A"))
