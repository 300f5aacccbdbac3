"""Parses Rich Text Format into its groups, control words and text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,10})? ?|(?P<bytes>(?:\\'[0-9a-fA-F]{2}[\r\n]*)+)|\\(?P<sign>.)"
    r"|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_SIGNS = {"~": " ", "_": "-", "-": "", "\\": "\\", "{": "{", "}": "}"}


@dataclass(frozen=True)
class Word:
    """A control word, such as `\\b0`."""

    name: str
    number: int | None = None


@dataclass
class Group:
    """What stands between two braces. Its `bytes` are in the code page of their font."""

    children: list["Group | Word | str | bytes"] = field(default_factory=list)
    is_optional: bool = False

    @property
    def name(self) -> str:
        """The control word that opens the group."""
        return self.children[0].name if self.children and isinstance(self.children[0], Word) else ""

    @property
    def text(self) -> str:
        """The plain text in the group and in those inside it."""
        parts = (child.text if isinstance(child, Group) else child for child in self.children)
        return "".join(part for part in parts if isinstance(part, str))

    def number(self, name: str) -> int | None:
        """The number of the group's first control word with this name."""
        return next((child.number for child in self.children if isinstance(child, Word) and child.name == name), None)

    def groups(self, *names: str) -> Iterator["Group"]:
        """The groups with one of these names, however deep."""
        for child in self.children:
            if isinstance(child, Group):
                yield from [child] if child.name in names else child.groups(*names)


def parse(markup: str) -> Group:
    """The whole file as a group. A `\\u` becomes its character, and the stand-in after it is dropped."""
    stack, stand_in_lengths, to_skip, position = [Group()], [1], 0, 0
    while token := _TOKEN.search(markup, position):
        position, children = token.end(), stack[-1].children
        number = int(token["number"]) if token["number"] else None
        skipping, to_skip = to_skip, 0
        if token["brace"] == "{":
            children.append(group := Group())
            stack.append(group)
            stand_in_lengths.append(stand_in_lengths[-1])
        elif token["brace"]:
            if len(stack) > 2:
                stack.pop()
                stand_in_lengths.pop()
        elif token["text"] or token["bytes"]:
            content = token["text"] or bytes.fromhex(token["bytes"].replace("\\'", ""))
            children.append(content[skipping:])
            to_skip = max(0, skipping - len(content))
        elif token["sign"] == "*":
            stack[-1].is_optional = True
        elif token["sign"]:
            children.append(Word("par") if token["sign"] in "\r\n" else _SIGNS.get(token["sign"], ""))
        elif token["word"] == "u":
            children.append(chr((number or 0) % 0x10000))
            to_skip = stand_in_lengths[-1]
        elif token["word"] == "uc":
            stand_in_lengths[-1] = number or 0
        elif token["word"] == "bin":
            position += max(number or 0, 0)
        else:
            children.append(Word(token["word"], number))
    return stack[1]
