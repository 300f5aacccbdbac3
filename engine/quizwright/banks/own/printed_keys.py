"""The keys that a document prints: a mark on an option, an answer below a question, or a list of answers."""

import re
from collections.abc import Sequence

from quizwright.banks.own.lines import Line

_MARK = re.compile(
    r"(?i)^(?:\*(?!.*\*)|[✓✔☑☒✅]|\[x\])\s*"
    r"|\s*(?:(?<![*\d])\*|[✓✔✅]|[(\[](?:correct|right)(?: answer)?[)\]]|[-–—←]+ ?correct)$"
)
_EMPTY_BOX = re.compile(r"^(?:[☐□]|\[ ?\])\s*")
_ENTRY = re.compile(
    r"(?:^|(?<=[\s,;]))Q?(\d{1,3})(?:[.):]\s+|\s?[.):=–|-]\s*(?=[^\d\s])|\s?(?=[A-Ha-h](?:[,;]|\s\d|$)))"
)


def unmarked(options: Sequence[str]) -> tuple[tuple[str, ...], list[int]]:
    """The options without their marks, and which had one. A sign that every option has is part of them."""
    marked = [index for index, option in enumerate(options) if _MARK.search(option) and _MARK.sub("", option)]
    if len(marked) == len(options):
        return tuple(options), []
    bare = (_MARK.sub("", option) if index in marked else option for index, option in enumerate(options))
    return tuple(_EMPTY_BOX.sub("", option) or option for option in bare), marked


def named_option(answer: str, options: Sequence[str]) -> tuple[int, str] | None:
    """The option that an answer such as "B", "b) Paris" or "Paris. It is ..." names, and what else it says."""
    said = _bare(answer)
    lettered = re.match(r"\(?([A-Ha-h])(?:[.):,]\s*|\s+[-–—(]\s*|$)(.*)", answer)
    whole = [index for index, option in enumerate(options) if _bare(option) == said]
    if lettered and not re.match(r"(?:and |& )?\(?[A-Ha-h](?:[.),]|$)", lettered[2]):
        index = ord(lettered[1].lower()) - ord("a")
        if index < len(options) and not (whole and lettered[2]):
            return index, "" if _bare(lettered[2]) == _bare(options[index]) else lettered[2]
    if whole:
        return whole[0], ""
    if said in ("t", "f") and [_bare(option) for option in options] == ["true", "false"]:
        return "tf".index(said), ""
    for index, option in sorted(enumerate(options), key=lambda each: -len(each[1])):
        if rest := re.match(rf"(?i){re.escape(option.rstrip('.'))}(?:[.,:;]| [-–—]) (.*)", answer):
            return index, rest[1]
    return None


def _bare(text: str) -> str:
    return text.casefold().strip(" .")


def answer_lists(lines: Sequence[Line]) -> list[dict[int, str]]:
    """The answers in these lines by their numbers. A number that falls back starts another list."""
    lists: list[dict[int, str]] = []
    last = 0
    for line in lines:
        if line.is_heading:
            last = 0
            continue
        found = _entries(line.text) or ([(last + 1, line.text)] if line.is_listed else [])
        for number, answer in found:
            if not last or number <= last:
                lists.append({})
            lists[-1][number], last = answer, number
    return lists


def _entries(text: str) -> list[tuple[int, str]]:
    """The entries of "1. B 2. C", in which each number follows the one before."""
    starts: list[re.Match[str]] = []
    for start in _ENTRY.finditer(text):
        if int(start[1]) == int(starts[-1][1]) + 1 if starts else start.start() == 0:
            starts.append(start)
    ends = [start.start() for start in starts[1:]]
    return [
        (int(start[1]), text[start.end() : end].strip(" ,;|"))
        for start, end in zip(starts, [*ends, None], strict=False)
    ]
