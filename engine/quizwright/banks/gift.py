"""Reads GIFT, Moodle's plain-text format."""

import re
from collections.abc import Iterator
from functools import partial

from quizwright.banks import cloze, entries
from quizwright.banks.entries import FULL_CREDIT, Answer, Bank, CannotHold, Entry, within_limit
from quizwright.banks.markup import shown
from quizwright.banks.our_exports import names_instructions
from quizwright.core.results import BLANK, Question, Quiz

# While a question is taken apart, each escaped character is a noncharacter, which no text holds.
_ESCAPED = "\\:#={}~n"
_STAND_INS = "".join(chr(0xFDD0 + index) for index in range(len(_ESCAPED)))
_RESTORED = str.maketrans(_STAND_INS, _ESCAPED.replace("n", "\n"))
_ANSWERS = re.compile(r"(?<!\\)\{\s*(?:(?:TRUE|FALSE|T|F)\s*[#}]|[=~#}])|(?<!\\)\{[^{}\n=~]{1,200}~")
_FORMAT = re.compile(r"\s*\[(html|plain|markdown|moodle)\]")
_WEIGHT = re.compile(r"\s*%(-?[\d.,]+)%")


def is_gift(text: str) -> bool:
    """Whether the text has GIFT's answers in braces, or Moodle's embedded ones."""
    return bool(_ANSWERS.search(text) or cloze.GAP.search(text) or re.search(r"(?m)^(?:\$CATEGORY:|::.+::)", text))


def read(text: str, name: str) -> Quiz:
    """The questions of a GIFT file."""
    bank, blocks = Bank(name), within_limit(_blocks(text), name)
    for line, block in blocks:
        if block.startswith("$CATEGORY:"):
            bank.open_category(block.removeprefix("$CATEGORY:"))
        elif not bank.instructions and (instructions := _instructions(block)):
            bank.instructions = instructions
        else:
            bank.add(partial(_question, block), line)
    return bank.quiz()


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each run of lines without its comments, and the line that it starts on. A category is a block of its own."""
    lines: list[str] = []
    start = 0
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if line.lstrip().startswith("//"):
            continue
        if lines and (not line.strip() or line.startswith(("$CATEGORY:", "::")) or lines[0].startswith("$CATEGORY:")):
            yield start, "\n".join(lines).strip()
            lines = []
        if line.strip():
            start = start if lines else number
            lines.append(line)


def _instructions(block: str) -> str:
    description = re.fullmatch(r"::([^:]*)::([^{}]*)", _masked(block))
    return (
        shown(*_formatted(description[2], "moodle")).text if description and names_instructions(description[1]) else ""
    )


def _masked(block: str) -> str:
    return re.sub(r"\\([\\:#={}~n])", lambda escape: _STAND_INS[_ESCAPED.index(escape[1])], block)


def _formatted(masked: str, default_format: str) -> tuple[str, str]:
    """A part's markup and its format."""
    tag = _FORMAT.match(masked)
    markup = masked[tag.end() :] if tag else masked
    return markup.strip().translate(_RESTORED), tag[1] if tag else default_format


def _question(block: str, entry: Entry) -> Question:
    text = _masked(block)
    if title := re.match(r"(?s)::(.*?)::", text):
        entry.name, text = title[1].translate(_RESTORED), text[title.end() :]
    entry.name = entry.name or shown(*_formatted(text.partition("{")[0], "moodle")).text
    if cloze.GAP.search(text):
        return cloze.question(entry, block, "moodle")
    parts = re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", text)
    if not parts:
        raise CannotHold(_fault(text))
    before, inside, after = parts.groups()
    inside, _, feedback = (part.strip() for part in inside.partition("####"))
    # Words after the answers make their place a blank. A lone full stop does so only in an unfinished sentence.
    is_finished = before.rstrip().endswith(("?", ".", "!")) or not inside or _is_true_false(inside)
    has_blank = bool(re.search(r"\w", after)) or (bool(after.strip()) and not is_finished)
    markup, text_format = _formatted(f"{before}{BLANK}{after}" if has_blank else before, "moodle")
    question = _of_answers(entry, entry.text(markup, text_format), inside, text_format)
    return entries.with_feedback(entry, question, shown(*_formatted(feedback, text_format)).text)


def _fault(text: str) -> str:
    if text.count("{") != text.count("}"):
        return "a brace is missing, or a blank line stands among its answers"
    if "{" in text:
        return "it has several sets of braces. Put a blank line between questions, and write a brace in the text as \\{"
    return "it has no answers in braces, so it asks nothing"


def _is_true_false(inside: str) -> bool:
    return inside.partition("#")[0].strip().upper() in ("T", "TRUE", "F", "FALSE")


def _of_answers(entry: Entry, stem: str, inside: str, text_format: str) -> Question:
    """The answers' marks give the type, in the order in which Moodle tries them."""
    if not inside:
        return entries.essay(stem, "")
    if inside.startswith("#"):
        numbers = re.split(r"(?=[=~])", inside[1:])
        return entries.credited_number(entry, stem, [_answer(part, text_format) for part in numbers if part.strip()])
    parts = [part for part in re.split(r"(?=[=~])", inside) if part.strip()]
    if "~" in inside:
        if parts[0][0] not in "=~":
            parts[0] = f"~{parts[0]}"
        answers = [_answer(part, text_format, entry) for part in parts]
        single = any(answer.credit >= FULL_CREDIT for answer in answers)
        return entries.credited_choice(entry, stem, answers, single=single)
    if "=" in inside and "->" in inside:
        return entries.matching(stem, [_row(entry, part.removeprefix("="), text_format) for part in parts])
    if _is_true_false(inside):
        key, if_wrong, if_right = [*inside.split("#", 2), "", ""][:3]
        feedback = [
            Answer("", credit, shown(*_formatted(words, text_format)).text)
            for credit, words in ((FULL_CREDIT, if_right), (0, if_wrong))
        ]
        return entries.with_answer_feedback(entry, entries.statement(stem, is_true=key[0] in "Tt"), feedback)
    return entries.credited_typed(entry, stem, [_answer(part, text_format) for part in parts])


def _answer(part: str, text_format: str, entry: Entry | None = None) -> Answer:
    """An option of `entry`, which may have markup, or without one an answer to be typed, which has none."""
    credit = 0 if part.startswith("~") else FULL_CREDIT
    part = part[1:] if part.startswith(("=", "~")) else part
    if weight := _WEIGHT.match(part):
        credit, part = entries.percentage(weight[1]), part[weight.end() :]
    words, _, feedback = part.partition("#")
    markup, own_format = _formatted(words, text_format)
    feedback = " ".join(shown(*_formatted(feedback, text_format)).text.split())
    return Answer(entry.text(markup, own_format) if entry else markup, credit, feedback)


def _row(entry: Entry, part: str, text_format: str) -> tuple[str, str]:
    term, arrow, definition = part.partition("->")
    if not arrow:
        raise CannotHold("one of its pairs has no ->")
    return entry.text(*_formatted(term, text_format)), definition.strip().translate(_RESTORED)
