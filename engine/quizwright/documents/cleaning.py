"""Takes typesetting out of text, and leaves its meaning: `x²` and `µ` stay."""

import re
import unicodedata

from quizwright.documents.symbols import without_private_codes

SOFT_HYPHEN = "\u00ad"
BULLET = re.compile(r"(?:[•◦▪▫■□●○‣⁃∙·➢➤►▶✓✔❖◆\ue000-\uf8ff]\s*|[-–*+]\s+)(?=\S)")
NUMBER = re.compile(r"\(?(?:\d{1,2}|[a-h]|[A-H](?=\))|i{1,3}|iv|vi{0,3})[.)]\s+(?=\S)(?!.{0,60}, \([2b]\) )")
PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[ ]*(?:(?:page|p[áa]gina|seite) |p\. ?)?(?:\d{1,2}[-–]\d{1,3}|\d{1,6}|[ivx]{1,6})"
    r"(?: ?(?:of|d[ei]|sur|von|/) ?\d{1,4})?[-–—\] ]*"
)

_LETTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\u2010": "-", "\u2011": "-"}
)
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|"  # A terminal's colours.
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff\ufffc\ufffe\uffff]"
)
_SENTENCE_END = re.compile(r"[.!?…。](?: »|[“«](?=$))?[\"'”’»)\]]*(?:\[\d+\]|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)?\s*$")
_MID_SENTENCE = re.compile(r"(?:,| (?:the|an?|of|and|or|in|to|by|with|from|for|that|is|was))$")


def visible(text: str) -> str:
    """The text without control codes and characters of no width."""
    return _INVISIBLE.sub("", text)


def clean(text: str) -> str:
    """The text on one line, with single spaces, and without ligatures or invisible characters."""
    return unicodedata.normalize("NFC", without_private_codes(" ".join(visible(text).translate(_LETTERS).split())))


def clean_line(line: str) -> str:
    """Like `clean`, but a soft hyphen at the end stays, to show that the word goes on in the next line."""
    text = clean(line)
    return text + SOFT_HYPHEN if text and line.rstrip().endswith(SOFT_HYPHEN) else text


def ends_sentence(text: str) -> bool:
    """Whether the text ends in a full stop or the like."""
    return bool(_SENTENCE_END.search(text[-20:]))


def ends_mid_sentence(text: str) -> bool:
    """Whether the text ends in a comma, or in a word that needs another after it."""
    return bool(_MID_SENTENCE.search(text[-8:]))


def starts_item(text: str) -> bool:
    """Whether the text starts with a bullet or a list number."""
    return bool(BULLET.match(text) or NUMBER.match(text))
