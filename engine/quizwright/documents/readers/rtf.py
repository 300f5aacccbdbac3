"""Reads Rich Text Format."""

import re

from quizwright.core.errors import InputError
from quizwright.core.files import decode_text
from quizwright.documents.blocks import Block, InputFile, Reading
from quizwright.documents.cleaning import lowered, raised

_SHIFTED = re.compile(r"\\(super|sub)\b((?:\\[a-z]+-?\d*\s?|\s)*+)([\d+-]+)(?=[\\}])")
_LINK = re.compile(r'(?i)HYPERLINK(?=\s")')


def read(file: InputFile) -> Reading:
    """Read an RTF file."""
    from striprtf.striprtf import rtf_to_text

    markup = decode_text(file.data, file.name)
    if not markup.rstrip("\0 \r\n").endswith("}"):
        raise InputError(f"{file.name} is damaged or incomplete. Save or download it again.")
    # striprtf drops all formatting, and would make 103 of 10³.
    markup = _SHIFTED.sub(
        lambda found: f"\\plain{found[2]}{(raised if found[1] == 'super' else lowered)(found[3])}", markup
    )
    # It also writes a link's address into the sentence, if it sees the field's name.
    lines = rtf_to_text(_LINK.sub("", markup), errors="replace").splitlines()
    return Reading(
        Block(line.rstrip("|").replace("|", " | "), "aside") if line.endswith("|") else Block(line) for line in lines
    )
