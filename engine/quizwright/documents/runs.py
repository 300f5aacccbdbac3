"""A run of text with its look, as every reader reports it, and the one way in which each look becomes plain text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from quizwright.documents.symbols import in_font

Shift = Literal["level", "raised", "lowered"]
UNREAD_EQUATION = "[equation]"
# Becomes a space between two letters or digits, so that x^k a is not read as x^ka, nor 2 1/2 as 21/2.
GAP = "\x02"

_RAISED = str.maketrans("0123456789+-−–‑=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789+-−–‑=()nx.", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₋₌₍₎ₙₓ.")
_CONTEXT = 24
_ALREADY_HIGH = re.compile(r"[*∗†‡§®©™°ºª′″'’\"⁰¹²³⁴-ⁿ]+|[.,;:!?]+")
_WORDS = re.compile(r"[^\W\d]{3} +\w|\w +[^\W\d]{3}")
_ORDINAL = re.compile(r"(?:\d\|(?:st|nd|rd|th|er|re|ère|ème)|n\|th|[IVX]{2}\|e|\bM\|(?:c|me|lle|r|rs)|\bN\|o)$", re.I)
_STATE = re.compile(r" ?\((?:aq|s|l|g)\)$")
_END_OF_WORDS = re.compile(r"(?:[a-z]{4}|[.,;:?!”’])$")
_NOTE_MARK = re.compile(r"\d{1,3}(?: ?[,–-] ?\d{1,3})+|[a-h]")
_ONE_TERM = re.compile(r"\d+(?:[.,]\d+)*|\w[⁰¹²³⁴-⁹₀-₉]*|\([^()]*\)")


@dataclass(frozen=True)
class Look:
    """How text is set. `font` is one of `symbols.symbol_font`'s, and `equation` text is already on one line."""

    shift: Shift = "level"
    struck: bool = False
    hidden: bool = False
    font: str = ""
    equation: bool = False

    @property
    def is_seen(self) -> bool:
        """Whether the text is part of what the document says."""
        return not (self.struck or self.hidden)


PLAIN = Look()


@dataclass(frozen=True)
class Run:
    """Neighbouring characters with one look."""

    text: str
    look: Look = PLAIN


def render(runs: Iterable[Run]) -> str:
    """The runs as plain text that means the same: 10⁸, 2^x, CO₂, 100°C, μm, and nothing for what is struck out."""
    groups = [(shift, "".join(map(_signs, group))) for shift, group in groupby(_seen(runs), lambda r: r.look.shift)]
    pieces, before = [], ""
    for index, (shift, text) in enumerate(groups):
        if shift != "level":
            after = "".join(part for _, part in groups[index + 1 : index + 2])[:_CONTEXT]
            text = _shifted(text, shift, before, after)
        pieces.append(text)
        before = (before + text[-_CONTEXT:])[-_CONTEXT:]
    return spaced("".join(pieces))


def raised(text: str, before: str = "0", after: str = "") -> str:
    """Raised text by itself, read as if a number stood before it unless its neighbours are given."""
    return spaced(_shifted(text, "raised", before, after))


def lowered(text: str) -> str:
    """Lowered text by itself."""
    return spaced(_shifted(text, "lowered", "0", ""))


def _shifted(text: str, shift: Shift, before: str, after: str) -> str:
    """Raised or lowered text. Its neighbours show whether it is a power, a degree sign, an ending or a note's mark."""
    if shift == "level" or not (core := text.strip()):
        return text
    after = text[len(text.rstrip()) :] + after
    return text.replace(core, _written_high(core, before, after) if shift == "raised" else _written_low(core, before))


def superscript(text: str) -> str:
    """A power or a charge: in small figures where Unicode has them all, and else after a caret."""
    if text in ("∘", "◦"):
        return "°"
    if not text or _ALREADY_HIGH.fullmatch(text):
        return text
    return _small(text, _RAISED) or f"^{grouped(text)}{GAP}"


def subscript(text: str) -> str:
    """An index: in small figures where Unicode has them all, and else after an underscore."""
    state = found[0] if (found := _STATE.search(text)) else ""
    index = text.removesuffix(state)
    if not index or re.fullmatch(r"[₀-ₜ]+|[.,;:!?]+", index):
        return text
    return (_small(index, _LOWERED) or f"_{index if index.isalnum() else grouped(index)}{GAP}") + state


def grouped(text: str) -> str:
    """The text in brackets, unless it is one term."""
    text = text.strip(f" {GAP}")
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def fraction(above: str, below: str) -> str:
    """A stacked fraction on one line."""
    return f"{GAP}{grouped(above)}/{grouped(below)}{GAP}"


def spaced(text: str) -> str:
    """The text with each `GAP` made a space, or taken out."""
    return re.sub(rf"(?<=[\w)]){GAP}+(?=[\w(])", " ", text).replace(GAP, "") if GAP in text else text


def _seen(runs: Iterable[Run]) -> list[Run]:
    seen: list[Run] = []
    after_cut = False
    for run in runs:
        if not run.look.is_seen:
            after_cut = True
        elif run.text:
            if after_cut and seen and re.match(r"[.,;:!?](?!\d)", run.text):
                seen[-1] = Run(seen[-1].text.rstrip(), seen[-1].look)
            if after_cut and seen and seen[-1].text.endswith("(") and run.text.startswith(")"):
                seen[-1], run = Run(seen[-1].text[:-1].rstrip(), seen[-1].look), Run(run.text[1:], run.look)
            seen.append(run)
            after_cut = False
    return seen


def _signs(run: Run) -> str:
    if run.look.equation:
        return GAP * run.text[:1].isdigit() + run.text
    return in_font(run.text, run.look.font) if run.look.font else run.text


def _small(text: str, table: dict[int, int]) -> str:
    closed = text.replace(" ", "")
    return closed.translate(table) if all(ord(character) in table for character in closed) else ""


def _is_words(text: str, before: str) -> bool:
    """Whether the text is only set high or low for its looks."""
    return len(text) > _CONTEXT or bool(_WORDS.search(text)) or (not before.strip() and not text.isdigit())


def _written_high(text: str, before: str, after: str) -> str:
    before_scale = re.match(r" ?[CF]\b", after)
    if text in ("o", "O", "º", "˚") and (before.rstrip()[-1:].isdigit() or before_scale):
        return "°"
    if text == "0" and before_scale and not re.search(r"[×x*] ?10$", before):
        return "°"
    if text == "TM":
        return "™"
    if re.fullmatch(r"(?:\[\w{1,3}\])+", text) or (_NOTE_MARK.fullmatch(text) and _END_OF_WORDS.search(before)):
        return ""
    return text if _ORDINAL.search(f"{before}|{text}") or _is_words(text, before) else superscript(text)


def _written_low(text: str, before: str) -> str:
    return text if _is_words(text, before) else subscript(text)
